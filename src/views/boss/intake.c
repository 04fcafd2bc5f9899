#include "views/boss/intake.h"

#include "io/boss_text.h"
#include "io/file.h"
#include "io/scenario/document.h"
#include "io/skill_table.h"
#include "io/table/decode.h"
#include "views/boss/names.h"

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

static Intake take_classic(Scene *scene, Buffer *text, st_error *error) {
    BossCase found;
    int64_t cases = 0;
    if (!read_cases(text, &found, &cases, error)) {
        return INTAKE_REFUSED;
    }
    load(scene, &found, cases);
    return INTAKE_TAKEN;
}

static Intake take_skills(Scene *scene, const Table *table, st_error *error) {
    Ui *ui = scene->ui;
    BossSection *section = &scene->scenario->boss;
    if (!table || !is_skill_table(table)) {
        return INTAKE_NOT_MINE;
    }
    if (!skill_table_read(table, &section->fight, error)) {
        return INTAKE_REFUSED;
    }
    boss_section_fight_replaced(section);
    st_error warning;
    ui_notify(ui, say(ui, "Skills loaded: %d. %s", "已载入 %d 个技能。%s", section->fight.rules.skill_count,
                      table_warning(table, &warning) ? tr(ui, warning.en, warning.zh) : ""));
    scene_replay(scene);
    return INTAKE_TAKEN;
}

Intake boss_take(void *self, Scene *scene, Delivery delivery, st_error *error) {
    (void)self;
    Buffer text = {0};
    Intake intake = INTAKE_NOT_MINE;
    const bool read = read_delivery(delivery, &text);
    if (read && looks_like_boss_text(buffer_text(&text))) {
        intake = take_classic(scene, &text, error);
    } else if (read) {
        Table *table = table_parse(buffer_text(&text), text.size, skill_table_headings, NULL);
        intake = take_skills(scene, table, error);
        table_free(table);
    }
    if (intake == INTAKE_REFUSED && delivery.path) {
        file_blame(delivery.path, error);
    }
    buffer_free(&text);
    return intake;
}

static void write_skills(const void *data, Scene *scene, Sheet *sheet) {
    const NamedFight *fight = data;
    const char *names[ST_BOSS_MAX_SKILLS] = {0};
    for (int32_t i = 0; i < fight->rules.skill_count; i++) {
        names[i] = boss_move_name(scene->ui, fight, i + 1);
    }
    skill_table_write(&fight->rules, names, scene->ui->language, sheet);
}

void boss_skill_table_menu(Scene *scene, Rect rect) {
    Ui *ui = scene->ui;
    const ListItem items[] = {{.label = tr(ui, "Copy the skills as a table", "复制技能表")},
                              {.label = tr(ui, "Load a table of skills", "载入技能表")}};
    const Button button = {.name = "skill_table",
                           .icon = ICON_FILE,
                           .tip = tr(ui,
                                     "Edit the skills in a spreadsheet, and paste them back with Ctrl+V. It "
                                     "needs skill, cost and damage.",
                                     "在 Excel 里编辑技能，再按 Ctrl+V 贴回。需要技能、消耗、伤害三列。")};
    const int picked = ui_popup(ui, "skill_table_menu", rect, ui_button_at(ui, rect, button),
                                (List){items, COUNT_OF(items), -1, .is_menu = true});
    if (picked == 0) {
        scene_copy_table(scene, write_skills, &scene->scenario->boss.fight);
    } else if (picked == 1) {
        scene_ask_for_file(scene);
    }
}
