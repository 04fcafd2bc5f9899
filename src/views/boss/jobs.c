#include "views/boss/jobs.h"

#include <math.h>
#include <stdlib.h>

enum { LIGHT_REPORTS = 24, LIGHT_SKILLS = 12 };

// One of several solves in a job.
typedef struct {
    const st_progress *whole;
    double from, span;
    int reports;
} Part;

static bool report_part(void *data, double fraction) {
    Part *part = data;
    part->reports++;
    return st_progress_report(part->whole, part->from + part->span * fraction);
}

static bool begin_part(Part *part, int index, int count) {
    part->from = (double)index / count;
    part->span = 1.0 / count;
    return report_part(part, 0);
}

static Effort effort_of(const st_boss_fight *fight, int reports) {
    bool simple = fight->enemy.phase_count == 0 && fight->goal == ST_BOSS_FEWEST_ROUNDS &&
                  fight->hero.hp <= 1000 && fight->enemy.hp <= 1000 && fight->hero.mana_max <= 1000;
    for (int32_t i = 0; i < fight->skill_count; i++) {
        simple &= (fight->skills[i].heal | fight->skills[i].cooldown | fight->skills[i].effect.ticks) == 0;
    }
    if (simple) {
        return EFFORT_TABLE;
    }
    return reports <= LIGHT_REPORTS && fight->skill_count <= LIGHT_SKILLS ? EFFORT_LIGHT : EFFORT_HEAVY;
}

static void solve(void *job, const st_progress *progress) {
    Solution *solution = job;
    const st_boss_fight *fight = &solution->fight.rules;
    Part part = {.whole = progress, .span = 1};
    st_boss_greedy(fight, &solution->greedy, NULL);
    solution->solved = st_boss_solve(fight, NULL, &(st_boss_limits){&(st_progress){report_part, &part}, 0},
                                     &solution->best, &solution->error);
    solution->effort = effort_of(fight, part.reports);
}

static void release_solution(void *job) {
    Solution *solution = job;
    st_boss_plan_free(&solution->best);
    st_boss_plan_free(&solution->greedy);
    free(solution);
}

Task *solution_task_create(void) {
    return task_create(solve, release_solution);
}

static Prospect take_prospect(bool known, st_boss_plan *plan) {
    const Prospect prospect = {known, plan->outcome == ST_BOSS_WON, plan->rounds, plan->enemy_hp,
                               plan->mana_spent};
    st_boss_plan_free(plan);
    return prospect;
}

static void advise(void *job, const st_progress *progress) {
    Advice *advice = job;
    const int32_t moves = advice->fight.skill_count + 1;
    Part part = {.whole = progress, .span = 1.0 / (moves + 1)};
    const st_boss_limits limits = {&(st_progress){report_part, &part}, 0};
    const bool solvable = st_boss_solve(&advice->fight, &advice->state, &limits, &advice->rest, NULL);
    for (int32_t move = 0; solvable && move < moves && begin_part(&part, move + 1, moves + 1); move++) {
        st_boss_state next = advice->state;
        st_boss_plan plan;
        if (st_boss_play(&advice->fight, &next, move, NULL)) {
            const bool known = st_boss_solve(&advice->fight, &next, &limits, &plan, NULL);
            advice->after[move] = take_prospect(known, &plan);
        }
    }
}

static void release_advice(void *job) {
    Advice *advice = job;
    st_boss_plan_free(&advice->rest);
    free(advice);
}

Task *advice_task_create(void) {
    return task_create(advise, release_advice);
}

static bool is_in_use(const st_boss_fight *fight, st_boss_number number) {
    const int32_t value = st_boss_get(fight, number);
    switch (number.field) {
    case ST_BOSS_HERO_HP_MAX:
        return value != fight->hero.hp && value < ST_BOSS_MAX_NUMBER;
    case ST_BOSS_HERO_MANA_MAX:
        return value != fight->hero.mana && value < ST_BOSS_MAX_NUMBER;
    case ST_BOSS_HERO_MANA:
    case ST_BOSS_HERO_REGEN:
    case ST_BOSS_ENEMY_ATTACK:
    case ST_BOSS_SKILL_COST:
        return true;
    default:
        return value > 0;
    }
}

int fight_numbers(const st_boss_fight *fight, bool in_use, st_boss_number numbers[MAX_NUMBERS]) {
    static const int group_starts[] = {ST_BOSS_HERO_HP, ST_BOSS_PHASE_BELOW_HP, ST_BOSS_SKILL_COST,
                                       ST_BOSS_FIELD_COUNT};
    const int32_t group_sizes[] = {1, fight->enemy.phase_count, fight->skill_count};
    int count = 0;
    for (size_t group = 0; group < COUNT_OF(group_sizes); group++) {
        for (int32_t index = 0; index < group_sizes[group]; index++) {
            for (int field = group_starts[group]; field < group_starts[group + 1]; field++) {
                numbers[count] = (st_boss_number){(st_boss_field)field, index};
                count +=
                    st_boss_get(fight, numbers[count]) >= 0 && (!in_use || is_in_use(fight, numbers[count]));
            }
        }
    }
    return count;
}

double margin_share(const Margin *margin) {
    return margin->known && margin->edge.found
               ? fabs((double)margin->edge.value - margin->present) / fmax(1, margin->present)
               : INFINITY;
}

static int by_thinness(const void *a, const void *b) {
    const Margin *first = a, *second = b;
    if (margin_share(first) != margin_share(second)) {
        return margin_share(first) < margin_share(second) ? -1 : 1;
    }
    const int by_index = first->number.index - second->number.index;
    return by_index ? by_index : (int)first->number.field - (int)second->number.field;
}

void margins_sort(Margin *margins, int count) {
    qsort(margins, (size_t)count, sizeof *margins, by_thinness);
}

// These are settled by halving; the boss's health only where no phase hangs on it.
static bool is_quick_to_measure(const st_boss_fight *fight, st_boss_field field) {
    return field == ST_BOSS_SKILL_COST || field == ST_BOSS_HERO_HP || field == ST_BOSS_HERO_MANA ||
           field == ST_BOSS_ENEMY_ATTACK || (field == ST_BOSS_ENEMY_HP && fight->enemy.phase_count == 0);
}

static void measure_margin(MarginsJob *job, st_boss_number number, const st_boss_limits *limits) {
    Margin *margin = &job->margins[job->margin_count];
    *margin = (Margin){.number = number, .present = st_boss_get(&job->fight, number)};
    margin->known = st_boss_knife_edge(&job->fight, number, limits, &margin->edge, NULL);
    job->margin_count++;
}

// The quick answers come first, to be read while the slow ones are looked for.
static void measure_margins(void *data, const st_progress *progress) {
    MarginsJob *job = data;
    const st_boss_fight *fight = &job->fight;
    st_boss_number numbers[MAX_NUMBERS];
    const int count = fight_numbers(fight, true, numbers), parts = count + fight->skill_count + 1;
    Part part = {.whole = progress};
    const st_boss_limits limits = {&(st_progress){report_part, &part}, job->max_states};
    int done = 0;
    for (int i = 0; i < count; i++) {
        if (is_quick_to_measure(fight, numbers[i].field) && begin_part(&part, done++, parts)) {
            measure_margin(job, numbers[i], &limits);
        }
    }
    for (int32_t move = 0; !job->brief && move <= fight->skill_count && begin_part(&part, done++, parts);
         move++) {
        st_boss_plan plan;
        const bool known = st_boss_solve_without(fight, move, &limits, &plan, NULL);
        job->without[move] = take_prospect(known, &plan);
        job->without_count++;
    }
    for (int i = 0; !job->brief && i < count; i++) {
        if (!is_quick_to_measure(fight, numbers[i].field) && begin_part(&part, done++, parts)) {
            measure_margin(job, numbers[i], &limits);
        }
    }
}

Task *margins_task_create(void) {
    return task_create(measure_margins, free);
}

static void fill_map(void *job, const st_progress *progress) {
    WinMap *map = job;
    st_boss_win_map(&map->fight, map->x, map->y, &(st_boss_limits){progress, map->max_states}, map->rounds,
                    NULL);
}

Task *win_map_task_create(void) {
    return task_create(fill_map, free);
}

static void tune(void *job, const st_progress *progress) {
    Tuning *tuning = job;
    tuning->tuned = boss_tune(&tuning->fight, tuning->rounds, progress, &tuning->enemy, &tuning->error);
}

Task *tuning_task_create(void) {
    return task_create(tune, free);
}
