#include "core/boss/bound.h"

#include <math.h>

bool st_boss_bound_make(BossBound *bound, const st_boss_fight *fight, const BossMoves *useful,
                        const st_boss_state *from, BossAim aim, const st_progress *progress) {
    static const struct {
        double hp, mana;
    } shares[BOUND_TARIFFS] = {{1, 1}, {0.8, 1.5}, {1.25, 1}, {1.1, 0.5}};
    st_boss_market_open(&bound->market, fight, useful, from->enemy_hp, aim);
    for (int i = 0; i < BOUND_TARIFFS; i++) {
        double stock[MOST_GOODS];
        const int32_t enemy_hp = st_boss_market_stock(&bound->market, from, stock);
        stock[GOOD_HP] *= shares[i].hp;
        stock[GOOD_MANA] *= shares[i].mana;
        st_boss_tariff_find(&bound->market, stock, enemy_hp, &bound->tariffs[i]);
        if (!st_progress_report(progress, 0)) {
            return false;
        }
    }
    return true;
}

double st_boss_bound_at(const BossBound *bound, const st_boss_state *state) {
    double stock[MOST_GOODS];
    const int32_t enemy_hp = st_boss_market_stock(&bound->market, state, stock);
    double least = 0;
    for (int i = 0; i < BOUND_TARIFFS; i++) {
        const double figure = st_boss_tariff_bound(&bound->tariffs[i], stock, enemy_hp);
        least = figure > least ? figure : least;
    }
    const BossAim aim = bound->market.aim;
    return least + (aim == BOSS_AIM_MANA     ? (double)state->mana_spent
                    : aim == BOSS_AIM_ROUNDS ? state->round
                                             : 0);
}
