// An easier fight, whose best is never worse than the real one's (a Lagrangian relaxation). The hero may
// overdraw his HP, his mana and his cooldowns at a price, an effect pays out at once, and a blow may be
// pulled. All that is left of a state is then the enemy's HP, so one table solves it.
#ifndef CORE_BOSS_MARKET_H
#define CORE_BOSS_MARKET_H

#include "core/boss/ellipsoid.h"
#include "core/boss/moves.h"

// What is to be least: the rounds or the mana of a win, or the HP that the enemy is left with.
typedef enum { BOSS_AIM_ROUNDS, BOSS_AIM_MANA, BOSS_AIM_ENEMY_HP } BossAim;

// After these two come the casts of the hardest-hitting skills that take time to be ready again.
enum { GOOD_HP, GOOD_MANA, FIRST_CAST_GOOD, MOST_GOODS = ELLIPSOID_AXES, MOST_CELLS = 1024 };

// A move, with its effect paid out.
typedef struct {
    double cost, relief, mana; // `relief` is the HP that it heals or spares
    int32_t damage, period;
    int32_t good; // 0 if its casts have no price
} BossDeal;

// The enemy strikes at least so hard from this much HP down, not counting damage that is still to tick.
typedef struct {
    int32_t top_hp, attack;
} BossMood;

typedef struct {
    const st_boss_fight *fight;
    BossAim aim;
    int32_t enemy_hp; // the most that is asked about
    int32_t deal_count, mood_count, good_count;
    BossDeal deals[ST_BOSS_MAX_SKILLS + 1];
    BossMood moods[ST_BOSS_MAX_PHASES + 1]; // the calmest first
    int32_t periods[MOST_GOODS];
    int32_t goods[ST_BOSS_MAX_SKILLS + 1]; // by move
} BossMarket;

void st_boss_market_open(BossMarket *market, const st_boss_fight *fight, const BossMoves *useful,
                         int32_t enemy_hp, BossAim aim);

// What an open state has of each good. Returns the enemy's HP once the active effects have paid out.
int32_t st_boss_market_stock(const BossMarket *market, const st_boss_state *state, double stock[MOST_GOODS]);

// The least that the rest of the fight costs, with the goods that it uses up, by the enemy's HP.
typedef struct {
    double prices[MOST_GOODS];
    int32_t unit; // HP to a cell
    double costs[MOST_CELLS + 1];
} BossTariff;

// Finds the prices that make the cost from this stock highest, and so the bound tightest there.
void st_boss_tariff_find(const BossMarket *market, const double stock[MOST_GOODS], int32_t enemy_hp,
                         BossTariff *tariff);

// No plan from this stock adds less to the aim. It may be infinite.
double st_boss_tariff_bound(const BossTariff *tariff, const double stock[MOST_GOODS], int32_t enemy_hp);

#endif
