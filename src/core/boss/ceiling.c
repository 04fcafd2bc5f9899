#include "core/boss/ceiling.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double damage, net_cost;
    int32_t casts;
    double profit;
} Offer;

static Offer offer_of(const BossCeiling *ceiling, int32_t move, int32_t moves_left) {
    const st_boss_skill skill = st_boss_skill_of(ceiling->fight, move);
    const double ticks = st_boss_least(skill.effect.ticks, 2 * moves_left - 1);
    return (Offer){.damage = fmin(skill.damage + ticks * skill.effect.damage, ceiling->fight->enemy.hp),
                   .net_cost = skill.cost - ticks * skill.effect.mana,
                   .casts = 1 + (moves_left - 1) / st_boss_period(&skill)};
}

void st_boss_ceiling_begin(BossCeiling *ceiling, const st_boss_fight *fight, const BossMoves *useful) {
    ceiling->fight = fight;
    ceiling->useful = useful;
    ceiling->known = 0;
    double price = 0;
    for (int32_t i = 0; i < useful->count; i++) {
        const Offer offer = offer_of(ceiling, useful->moves[i], CEILING_MOVES);
        price = offer.net_cost > 0 ? fmax(price, offer.damage / offer.net_cost) : price;
    }
    for (int i = 0; i < CEILING_PRICES; i++) {
        ceiling->prices[i] = i < CEILING_PRICES - 1 ? price : 0;
        price *= 0.7;
    }
}

static int by_falling_profit(const void *a, const void *b) {
    const double first = ((const Offer *)a)->profit, second = ((const Offer *)b)->profit;
    return (first < second) - (first > second);
}

static void fill_row(BossCeiling *ceiling, int32_t moves) {
    Offer offers[ST_BOSS_MAX_SKILLS + 1];
    const int32_t count = ceiling->useful->count;
    for (int32_t i = 0; i < count; i++) {
        offers[i] = offer_of(ceiling, ceiling->useful->moves[i], moves);
    }
    for (int price = 0; price < CEILING_PRICES; price++) {
        for (int32_t i = 0; i < count; i++) {
            offers[i].profit = fmax(0, offers[i].damage - ceiling->prices[price] * offers[i].net_cost);
        }
        qsort(offers, (size_t)count, sizeof offers[0], by_falling_profit);
        ceiling->profit[moves][price] = 0;
        for (int32_t i = 0, left = moves; i < count && left > 0; left -= offers[i++].casts) {
            ceiling->profit[moves][price] += st_boss_least(offers[i].casts, left) * offers[i].profit;
        }
    }
}

bool st_boss_might_win_by(BossCeiling *ceiling, const st_boss_state *state, int32_t deadline) {
    const int32_t moves = deadline - state->round + 1;
    if (moves < 1 || moves > CEILING_MOVES) {
        return moves > 0;
    }
    while (ceiling->known < moves) {
        fill_row(ceiling, ++ceiling->known);
    }
    double needed = state->enemy_hp - 0.5; // damage is whole, and the half absorbs rounding
    double mana = state->mana + (moves - 1.0) * ceiling->fight->hero.regen;
    for (int32_t i = 0; i < state->timer_count; i++) {
        const st_boss_effect *effect = &ceiling->fight->skills[state->timers[i].move - 1].effect;
        const double ticks = st_boss_least(state->timers[i].ticks, 2 * moves - 1);
        needed -= ticks * effect->damage;
        mana += ticks * effect->mana;
    }
    bool might = true;
    for (int price = 0; price < CEILING_PRICES; price++) {
        might &= ceiling->profit[moves][price] + ceiling->prices[price] * mana >= needed;
    }
    return might;
}
