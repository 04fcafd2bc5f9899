// The win map and the knife edge: many solves of one fight with its numbers changed.
#include "core/boss/search.h"

// A solve within a larger piece of work can be stopped, but its own progress is not the work's.
typedef struct {
    const st_progress *outer;
    double done;
    st_progress progress;
    st_boss_limits limits;
    st_boss_fight fight;
} Trials;

static bool report_outer(void *data, double fraction) {
    const Trials *trials = data;
    (void)fraction;
    return st_progress_report(trials->outer, trials->done);
}

static void begin_trials(Trials *trials, const st_boss_fight *fight, const st_boss_limits *limits) {
    trials->outer = limits ? limits->progress : NULL;
    trials->done = 0;
    trials->progress = (st_progress){report_outer, trials};
    trials->limits = (st_boss_limits){&trials->progress, st_boss_state_limit(limits)};
    trials->fight = *fight;
}

static BossAnswer run_trial(Trials *trials, BossWant want, int32_t *rounds, st_boss_plan *last_win) {
    return report_outer(trials, 0)
               ? st_boss_count_rounds(&trials->fight, want, &trials->limits, rounds, last_win)
               : BOSS_STOPPED;
}

static bool check_number(const st_boss_fight *fight, st_boss_number number, st_error *error) {
    return st_boss_check(fight, error) &&
           (st_boss_get(fight, number) >= 0 ||
            st_fail(error, "the fight has no such number", "这场战斗没有该数值"));
}

static void set_on_axis(st_boss_fight *fight, st_boss_axis axis, int32_t at) {
    const int64_t value = axis.first + (int64_t)axis.step * at;
    st_boss_set(fight, axis.number, value < 0 ? 0 : st_boss_least(value, ST_BOSS_MAX_NUMBER));
}

bool st_boss_win_map(const st_boss_fight *fight, st_boss_axis x, st_boss_axis y, const st_boss_limits *limits,
                     int32_t *rounds, st_error *error) {
    if (!check_number(fight, x.number, error) || !check_number(fight, y.number, error)) {
        return false;
    }
    Trials trials;
    begin_trials(&trials, fight, limits);
    for (int32_t row = 0; row < y.count; row++) {
        for (int32_t column = 0; column < x.count; column++, rounds++) {
            trials.done = (row + (double)column / x.count) / y.count;
            trials.fight.hero = fight->hero; // the caps follow from where they stood
            set_on_axis(&trials.fight, x, column);
            set_on_axis(&trials.fight, y, row);
            const BossAnswer answer = run_trial(&trials, st_boss_want_for_rounds(fight), rounds, NULL);
            if (answer == BOSS_STOPPED) {
                return st_boss_explain(answer, limits, error);
            }
            *rounds = answer == BOSS_SOLVED ? *rounds : ST_BOSS_UNSOLVED;
        }
    }
    return true;
}

enum { ONE_BY_ONE = 32 }; // steps tried in turn, where halving could miss a flip

typedef struct {
    Trials trials;
    const st_boss_fight *fight;
    st_boss_number number;
    int32_t present;
    bool won;
    BossAnswer answer;
    st_boss_plan last_win; // often wins the next trial too, which then needs no search
} Knife;

// 1 if more of the number never hurts the hero, -1 if it never helps, 0 if it may do either.
static int32_t leaning(const st_boss_fight *fight, st_boss_field field) {
    const int32_t unless_phases = fight->enemy.phase_count == 0;
    switch (field) {
    case ST_BOSS_HERO_BLEED:
    case ST_BOSS_ENEMY_ATTACK:
    case ST_BOSS_PHASE_ATTACK:
    case ST_BOSS_SKILL_COST:
    case ST_BOSS_SKILL_COOLDOWN:
        return -1;
    case ST_BOSS_ENEMY_HP:
        return -unless_phases;
    case ST_BOSS_HERO_ATTACK:
    case ST_BOSS_SKILL_DAMAGE:
    case ST_BOSS_EFFECT_DAMAGE:
        return unless_phases;
    case ST_BOSS_PHASE_BELOW_HP:
    case ST_BOSS_EFFECT_TICKS: // a longer effect also puts off the next cast
        return 0;
    default:
        return 1;
    }
}

static bool still_wins(const st_boss_fight *fight, const st_boss_plan *plan) {
    st_boss_state state;
    st_boss_start(fight, &state, NULL);
    for (int32_t i = 0; i < plan->move_count; i++) {
        st_boss_play(fight, &state, plan->moves[i], NULL); // any legal part of it will do
    }
    return state.outcome == ST_BOSS_WON;
}

static bool wins_at(Knife *knife, int32_t value) {
    int32_t rounds = 0;
    knife->trials.fight.hero = knife->fight->hero;
    st_boss_set(&knife->trials.fight, knife->number, value);
    if (still_wins(&knife->trials.fight, &knife->last_win)) {
        return true;
    }
    if (knife->answer == BOSS_SOLVED) {
        knife->answer = run_trial(&knife->trials, BOSS_WANT_ANY_WIN, &rounds, &knife->last_win);
    }
    return rounds > 0;
}

static int32_t room_toward(const Knife *knife, int32_t direction) {
    return direction < 0
               ? knife->present
               : st_boss_least((int64_t)knife->present * 10 + 1000, ST_BOSS_MAX_NUMBER) - knife->present;
}

// The distance to the nearest flip that way, up to `room`; 0 for none. Strides double after `singles` steps.
static int32_t distance_to_flip(Knife *knife, int32_t direction, int32_t singles, int32_t room) {
    int32_t same = 0, flipped = 0;
    while (flipped == 0 ? same < room : flipped - same > 1) {
        const int32_t onward = st_boss_least(same < singles ? same + 1 : (int64_t)same * 2, room);
        const int32_t distance = flipped == 0 ? onward : same + (flipped - same) / 2;
        *(wins_at(knife, knife->present + direction * distance) == knife->won ? &same : &flipped) = distance;
    }
    return flipped;
}

static st_boss_edge nearest_either_way(Knife *knife) {
    const int32_t down = distance_to_flip(knife, -1, ONE_BY_ONE, room_toward(knife, -1));
    const int32_t up = distance_to_flip(
        knife, 1, ONE_BY_ONE, st_boss_least(down > 0 ? down - 1 : INT32_MAX, room_toward(knife, 1)));
    const int32_t distance = up > 0 ? up : down;
    return (st_boss_edge){distance > 0, distance > 0 && distance <= ONE_BY_ONE,
                          knife->present + (up > 0 ? up : -down)};
}

bool st_boss_knife_edge(const st_boss_fight *fight, st_boss_number number, const st_boss_limits *limits,
                        st_boss_edge *edge, st_error *error) {
    if (!check_number(fight, number, error)) {
        return false;
    }
    Knife knife = {.fight = fight, .number = number, .present = st_boss_get(fight, number)};
    begin_trials(&knife.trials, fight, limits);
    knife.won = wins_at(&knife, knife.present);
    const int32_t direction = leaning(fight, number.field) * (knife.won ? -1 : 1);
    if (direction == 0) {
        *edge = nearest_either_way(&knife);
    } else {
        const int32_t distance = distance_to_flip(&knife, direction, 1, room_toward(&knife, direction));
        *edge = (st_boss_edge){distance > 0, true, knife.present + direction * distance};
    }
    st_boss_plan_free(&knife.last_win);
    return st_boss_explain(knife.answer, limits, error);
}
