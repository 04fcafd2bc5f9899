// An upper bound on the damage that the hero can still do, so that a search with a deadline can drop
// hopeless states. Mana is given a price in damage (a Lagrangian relaxation); every price gives a true
// bound, and the lowest is used.
#ifndef CORE_BOSS_CEILING_H
#define CORE_BOSS_CEILING_H

#include "core/boss/moves.h"

enum { CEILING_PRICES = 10, CEILING_MOVES = 256 };

typedef struct {
    const st_boss_fight *fight;
    const BossMoves *useful;
    double prices[CEILING_PRICES];
    int32_t known; // the rows of `profit` that are filled
    double profit[CEILING_MOVES + 1]
                 [CEILING_PRICES]; // by count of moves: the most damage, less the price of its mana
} BossCeiling;

void st_boss_ceiling_begin(BossCeiling *ceiling, const st_boss_fight *fight, const BossMoves *useful);

// False only if no plan from this open state wins by the round `deadline`.
bool st_boss_might_win_by(BossCeiling *ceiling, const st_boss_state *state, int32_t deadline);

#endif
