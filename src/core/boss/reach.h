// The fast path. Where every move is simple and there are no phases, the hero's life is a fixed number
// of moves, and one table of the most damage by moves left and mana settles the fight.
#ifndef CORE_BOSS_REACH_H
#define CORE_BOSS_REACH_H

#include "core/boss/moves.h"

typedef struct {
    int32_t last_round; // of the quickest win, or else of the hero's life
    int32_t enemy_hp;   // the least that it can be left with
    int32_t top_mana, width;
    int16_t *damage; // a row of `width` for each count of moves from 1, if kept; release with free
} BossReach;

// False if the fight is not of that kind, or too large for the table.
bool st_boss_reach(const st_boss_fight *fight, const BossMoves *useful, const st_boss_state *from,
                   bool keep_rows, BossReach *reach);

// Whether an open state is on a path to that best end. Needs the rows.
bool st_boss_reach_allows(const BossReach *reach, const st_boss_state *state);

#endif
