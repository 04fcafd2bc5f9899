// The plan of a player who never thinks ahead.
#include "core/boss/moves.h"

#include <stdlib.h>

enum { MAX_GREEDY_ROUNDS = 10000 };

// Of two moves that do as much, the cheaper.
static int32_t hardest_hit(const st_boss_fight *fight, const st_boss_state *state) {
    int32_t best = 0, best_damage = -1, best_cost = 0;
    for (int32_t move = 0; move <= fight->skill_count; move++) {
        const st_boss_skill skill = st_boss_skill_of(fight, move);
        const int64_t in_all = skill.damage + (int64_t)skill.effect.ticks * skill.effect.damage;
        const int32_t damage =
            skill.damage >= state->enemy_hp ? INT32_MAX : st_boss_least(in_all, state->enemy_hp);
        if ((damage > best_damage || (damage == best_damage && skill.cost < best_cost)) &&
            st_boss_may(fight, state, move) == ST_BOSS_LEGAL) {
            best = move;
            best_damage = damage;
            best_cost = skill.cost;
        }
    }
    return best;
}

bool st_boss_play_on(const st_boss_fight *fight, st_boss_state *state, st_boss_plan *plan) {
    int32_t *moves = realloc(plan->moves, ((size_t)plan->move_count + MAX_GREEDY_ROUNDS) * sizeof *moves);
    if (!moves) {
        return false;
    }
    int32_t count = plan->move_count;
    while (state->outcome == ST_BOSS_OPEN && count < plan->move_count + MAX_GREEDY_ROUNDS) {
        moves[count] = hardest_hit(fight, state);
        st_boss_play(fight, state, moves[count++], NULL);
    }
    *plan = (st_boss_plan){state->outcome, state->round, state->enemy_hp, state->mana_spent, count, moves};
    return true;
}

bool st_boss_greedy(const st_boss_fight *fight, st_boss_plan *plan, st_error *error) {
    *plan = (st_boss_plan){0};
    if (!st_boss_check(fight, error)) {
        return false;
    }
    st_boss_state state;
    st_boss_start(fight, &state, NULL);
    return st_boss_play_on(fight, &state, plan) || st_fail_memory(error);
}
