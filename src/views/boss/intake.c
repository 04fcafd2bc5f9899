#include "views/boss/intake.h"

#include "io/boss_text.h"
#include "io/file.h"
#include "io/scenario/document.h"
#include "io/table/decode.h"

#include <string.h>

// Fails if any case is bad, so that a table of numbers is not mistaken for a fight.
static bool read_cases(Buffer *contents, BossCase *first, int64_t *count, st_error *error) {
    BossText text = boss_text_open(contents, NULL);
    BossCase later;
    BossTextStep step = boss_text_next(&text, first, error);
    for (*count = 0; step == BOSS_TEXT_CASE; ++*count) {
        step = boss_text_next(&text, &later, error);
    }
    return step == BOSS_TEXT_END &&
           (*count > 0 || st_fail(error, "the text has no fight before 0 0 0", "0 0 0 之前没有任何战斗"));
}

static void load(Scene *scene, const BossCase *found, int64_t cases) {
    Ui *ui = scene->ui;
    BossSection *section = &scene->scenario->boss;
    memset(&section->fight, 0, sizeof section->fight);
    section->fight.rules = found->fight;
    boss_section_fight_replaced(section);
    section->display.page = BOSS_PAGE_SHOW;
    if (found->listed > found->fight.skill_count) {
        ui_notify(ui, say(ui, "Of %lld skills, the strongest for each cost was kept.",
                          "%lld 个技能中，每种消耗只保留了最强的一个。", (long long)found->listed));
    } else if (cases > 1) {
        ui_notify(ui, say(ui, "This is the first of %lld fights; `sandtable boss` solves them all.",
                          "这是 %lld 场战斗中的第一场；`sandtable boss` 可以全部求解。", (long long)cases));
    }
    scene_replay(scene);
}

static bool read_delivery(Delivery delivery, Buffer *text) {
    Buffer bytes = {0};
    if (delivery.pasted) {
        buffer_add_text(&bytes, delivery.pasted);
    }
    const bool read = (delivery.pasted || file_read(delivery.path, MAX_SCENARIO_BYTES, &bytes, NULL)) &&
                      decode_text(buffer_text(&bytes), bytes.size, text, NULL);
    buffer_free(&bytes);
    return read;
}

Intake boss_take(void *self, Scene *scene, Delivery delivery, st_error *error) {
    (void)self;
    Buffer text = {0};
    Intake intake = INTAKE_NOT_MINE;
    if (read_delivery(delivery, &text) && looks_like_boss_text(buffer_text(&text))) {
        BossCase found;
        int64_t cases = 0;
        if (read_cases(&text, &found, &cases, error)) {
            load(scene, &found, cases);
            intake = INTAKE_TAKEN;
        } else {
            intake = INTAKE_REFUSED;
        }
    }
    if (intake == INTAKE_REFUSED && delivery.path) {
        file_blame(delivery.path, error);
    }
    buffer_free(&text);
    return intake;
}
