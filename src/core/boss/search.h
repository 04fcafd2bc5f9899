// The exact search, for any fight.
#ifndef CORE_BOSS_SEARCH_H
#define CORE_BOSS_SEARCH_H

#include "core/boss/reach.h"

typedef struct {
    const st_boss_fight *fight;
    const BossMoves *useful;
    const st_boss_state *from;
    const st_boss_limits *limits;
    const BossReach *reach; // or NULL
    bool ignore_spending;   // any of the quickest plans will do
} BossQuestion;

typedef enum { BOSS_SOLVED, BOSS_TOO_LARGE, BOSS_STOPPED } BossAnswer;

// Always gives a plan to release. Unless solved, it is the one that has left the enemy weakest so far.
BossAnswer st_boss_search(const BossQuestion *question, st_boss_plan *plan);

// st_boss_rounds for a fight that is known to be valid, under any goal.
BossAnswer st_boss_count_rounds(const st_boss_fight *fight, st_boss_goal goal, const st_boss_limits *limits,
                                int32_t *rounds);

// True if solved; otherwise says why not.
bool st_boss_explain(BossAnswer answer, const st_boss_limits *limits, st_error *error);

static inline int32_t st_boss_state_limit(const st_boss_limits *limits) {
    return limits && limits->max_states > 0 ? st_boss_least(limits->max_states, ST_BOSS_MAX_STATES)
                                            : ST_BOSS_MAX_STATES;
}

#endif
