#include "views/boss/model.h"

#include <stdlib.h>
#include <string.h>

// The states allowed for each of a job's many solves.
enum { UNBIDDEN_STATES = 200000, BIDDEN_STATES = 1000000 };

BossModel *boss_model_create(st_error *error) {
    BossModel *model = allocate(1, sizeof *model);
    if (!puppets_load((const char *const[]){"hero", "boss"}, model->puppets, COUNT_OF(model->puppets),
                      error)) {
        free(model);
        return NULL;
    }
    model->solution = solution_task_create();
    model->advice = advice_task_create();
    model->margins = margins_task_create();
    model->tuning = tuning_task_create();
    for (size_t i = 0; i < COUNT_OF(model->maps); i++) {
        model->maps[i] = win_map_task_create();
    }
    return model;
}

void boss_model_destroy(BossModel *model) {
    task_destroy(model->solution);
    task_destroy(model->advice);
    task_destroy(model->margins);
    task_destroy(model->tuning);
    for (size_t i = 0; i < COUNT_OF(model->maps); i++) {
        task_destroy(model->maps[i]);
        layer_free(&model->map_layers[i]);
        layer_free(&model->backdrops[i].calm);
        layer_free(&model->backdrops[i].angry);
        puppet_destroy(model->puppets[i]);
    }
    script_free(&model->shown);
    script_free(&model->rival);
    free(model);
}

BossFrame boss_frame(BossModel *model, Scene *scene) {
    return (BossFrame){scene->ui, &scene->scenario->boss, model, scene, scene->time, model->solved};
}

// What only adorns the fight must not hold up a drag, so it is waited for only when it is sure to be quick.
static void *side_result(const BossFrame *frame, Task *task) {
    return (frame->solution->effort == EFFORT_TABLE ? scene_await : scene_glance)(frame->scene, task);
}

BossPlanKind boss_shown_plan(const BossFrame *frame) {
    const BossDisplay *display = &frame->section->display;
    const BossPlanKind wanted = display->page == BOSS_PAGE_SHOW ? display->plan : BOSS_PLAN_BEST;
    return wanted == BOSS_PLAN_BEST && !frame->solution->solved ? BOSS_PLAN_GREEDY : wanted;
}

BossPlanKind boss_rival_plan(const BossFrame *frame) {
    return frame->section->display.plan == BOSS_PLAN_OWN ? BOSS_PLAN_OWN : BOSS_PLAN_GREEDY;
}

static void write_script(const BossFrame *frame, BossPlanKind kind, Script *script) {
    const BossDisplay *display = &frame->section->display;
    const st_boss_plan *plan = kind == BOSS_PLAN_BEST ? &frame->solution->best : &frame->solution->greedy;
    const bool own = kind == BOSS_PLAN_OWN;
    script_write(script, &frame->solution->fight.rules, own ? display->own_moves : plan->moves,
                 own ? display->own_count : plan->move_count);
}

static void refresh_scripts(const BossFrame *frame) {
    const BossDisplay *display = &frame->section->display;
    BossModel *model = frame->model;
    uint64_t key = HASH(HASH(HASH(0, frame->solution->fight.rules), display->page), display->plan);
    key = hash_bytes(HASH(key, display->own_count), display->own_moves,
                     (size_t)display->own_count * sizeof(int32_t));
    if (key == model->scripts_key) {
        return;
    }
    model->scripts_key = key;
    write_script(frame, boss_shown_plan(frame), &model->shown);
    if (display->page == BOSS_PAGE_COMPARE) {
        write_script(frame, boss_rival_plan(frame), &model->rival);
        script_align(&model->shown, &model->rival);
    }
}

void boss_refresh(BossFrame *frame) {
    Task *task = frame->model->solution;
    const NamedFight *fight = &frame->section->fight;
    const uint64_t key = HASH(0, fight->rules);
    if (scene_wants_job(frame->scene, task, key)) {
        Solution *job = allocate(1, sizeof *job);
        job->fight = *fight;
        task_start(task, key, job);
    }
    Solution *solution = scene_await(frame->scene, task);
    frame->solution = frame->model->solved = solution;
    if (solution && !task_is_busy(task) && !task_is_stale(task, key)) {
        solution->fight = *fight; // a new name needs no new solution
    }
    if (solution) {
        refresh_scripts(frame);
    }
}

const Advice *boss_advice(const BossFrame *frame) {
    BossModel *model = frame->model;
    const bool compares = frame->section->display.page == BOSS_PAGE_COMPARE;
    if (!frame->solution->solved || task_is_busy(model->solution)) {
        return NULL;
    }
    if (task_is_stale(model->advice, model->scripts_key)) {
        Advice *job = allocate(1, sizeof *job);
        job->fight = frame->solution->fight.rules;
        job->state = compares ? model->rival.end : model->shown.end;
        task_start(model->advice, model->scripts_key, job);
    }
    const Advice *advice = scene_await(frame->scene, model->advice);
    return task_is_busy(model->advice) ? NULL : advice;
}

Margins boss_margins(const BossFrame *frame, bool brief) {
    Task *task = frame->model->margins;
    const uint64_t key = HASH(HASH(0, frame->solution->fight.rules), brief);
    if (task_is_stale(task, key)) {
        MarginsJob *job = allocate(1, sizeof *job);
        job->fight = frame->solution->fight.rules;
        job->brief = brief;
        job->max_states = brief ? UNBIDDEN_STATES : BIDDEN_STATES;
        frame->model->measured = job;
        task_start(task, key, job);
    }
    side_result(frame, task);
    const MarginsJob *job = frame->model->measured;
    const int count = job->margin_count;
    Margin *rows = ui_scratch(frame->ui, (size_t)count + 1, sizeof *rows);
    memcpy(rows, job->margins, (size_t)count * sizeof *rows);
    margins_sort(rows, count);
    return (Margins){!task_is_busy(task), count, job->without_count, rows, job->without};
}

const WinMap *boss_win_map(const BossFrame *frame, bool large, st_boss_axis x, st_boss_axis y) {
    Task *task = frame->model->maps[large];
    const uint64_t key = HASH(HASH(HASH(0, frame->solution->fight.rules), x), y);
    if (scene_wants_job(frame->scene, task, key)) {
        WinMap *job = allocate(1, sizeof *job);
        job->fight = frame->solution->fight.rules;
        job->x = x;
        job->y = y;
        job->max_states = large ? BIDDEN_STATES : UNBIDDEN_STATES;
        task_start(task, key, job);
    }
    return side_result(frame, task);
}

void boss_show_progress(const BossFrame *frame, Task *task, Rect rect) {
    if (task_is_busy(task)) {
        ui_progress(frame->ui, rect, task_progress(task));
    }
}
