// Solving the easier fight at given prices, and finding the prices.
#include "core/boss/market.h"

#include <math.h>
#include <string.h>

// The search for prices ends after so many trials, or so many moves tried in all their tables.
enum { MOST_TRIALS = 4000, MOST_STEPS = 1 << 24, LAST_ROUNDS = 8, LAST_MOVE = -1 };

// How a cell is best left: by this deal, with a strike in this mood or as the last move, for that cell.
typedef struct {
    int16_t deal, mood, next;
} Way;

typedef struct {
    const BossMarket *market;
    BossTariff *tariff;
    double casts_gained;                  // the worth of what a round gives back of the casts
    double spare[MOST_GOODS];             // casts that the end of the fight forgives
    int32_t tops[ST_BOSS_MAX_PHASES + 2]; // the cells of the moods' top HP, then 0
    Way ways[MOST_CELLS + 1];
} Table;

static int32_t cell_of(const BossTariff *tariff, int32_t hp) {
    return (hp + tariff->unit - 1) / tariff->unit;
}

static double worth_of(const double *prices, const double *amounts) {
    double worth = 0;
    for (int good = 0; good < MOST_GOODS; good++) {
        worth += prices[good] * amounts[good];
    }
    return worth;
}

// A skill may still be cooling when the fight ends, but only k skills were cast in its last k rounds.
static void forgive_last_casts(Table *table) {
    const int32_t *periods = table->market->periods;
    const double *prices = table->tariff->prices;
    for (int32_t good = FIRST_CAST_GOOD; good < table->market->good_count; good++) {
        int32_t dearer[LAST_ROUNDS + 1] = {0};
        for (int32_t other = FIRST_CAST_GOOD; other < table->market->good_count; other++) {
            const double lead = prices[other] * periods[good] - prices[good] * periods[other];
            for (int32_t k = 1; (lead > 0 || (lead == 0 && other < good)) && k <= LAST_ROUNDS; k++) {
                dearer[k] += periods[other] > k;
            }
        }
        int32_t rounds = periods[good] - 1;
        for (int32_t k = 1; k <= LAST_ROUNDS && k < periods[good]; k++) {
            rounds -= dearer[k] >= k;
        }
        table->spare[good] = (double)rounds / periods[good];
    }
}

// What a move adds to the aim. Its use of HP and mana goes in `used`.
static double play(const BossMarket *market, const BossDeal *deal, int32_t mood,
                   double used[FIRST_CAST_GOOD]) {
    const st_boss_hero *hero = &market->fight->hero;
    const bool last = mood == LAST_MOVE;
    used[GOOD_HP] = last ? 0 : market->moods[mood].attack + hero->bleed - deal->relief;
    used[GOOD_MANA] = deal->cost - (last ? 0 : hero->regen + deal->mana);
    return market->aim == BOSS_AIM_MANA ? deal->cost : market->aim == BOSS_AIM_ROUNDS && !last;
}

static double cost_of(const Table *table, const BossDeal *deal, int32_t mood) {
    const double *prices = table->tariff->prices;
    double used[FIRST_CAST_GOOD];
    const double aim = play(table->market, deal, mood, used);
    return aim + prices[GOOD_HP] * used[GOOD_HP] + prices[GOOD_MANA] * used[GOOD_MANA] +
           (deal->good ? prices[deal->good] : 0) - table->casts_gained -
           (mood == LAST_MOVE ? worth_of(prices, table->spare) : 0);
}

static void add_use(const Table *table, Way way, double uses[MOST_GOODS]) {
    const BossMarket *market = table->market;
    const BossDeal *deal = &market->deals[way.deal];
    double used[FIRST_CAST_GOOD];
    play(market, deal, way.mood, used);
    for (int32_t good = 0; good < market->good_count; good++) {
        uses[good] += good < FIRST_CAST_GOOD ? used[good]
                                             : (good == deal->good) - 1.0 / market->periods[good] -
                                                   (way.mood == LAST_MOVE ? table->spare[good] : 0);
    }
}

static void offer_way(Table *table, int32_t cell, double cost, Way way) {
    if (cost < table->tariff->costs[cell]) {
        table->tariff->costs[cell] = cost;
        table->ways[cell] = way;
    }
}

// A deal's costs as the last move, and then with a strike in each mood.
typedef struct {
    int32_t cells;
    double last, with_strike[ST_BOSS_MAX_PHASES + 1];
} Quote;

static void fill_cell(Table *table, const Quote *quotes, int32_t cell, int32_t present_mood) {
    const BossMarket *market = table->market;
    BossTariff *tariff = table->tariff;
    tariff->costs[cell] = INFINITY;
    for (int16_t deal = 0; deal < market->deal_count; deal++) {
        const int32_t left = cell - quotes[deal].cells;
        if (left <= 0 || market->aim == BOSS_AIM_ENEMY_HP) {
            offer_way(table, cell, quotes[deal].last + (left > 0 ? (left - 1.0) * tariff->unit + 1 : 0),
                      (Way){deal, LAST_MOVE, 0});
        }
        for (int32_t mood = present_mood; table->tops[mood] >= left && table->tops[mood] > 0; mood++) {
            const int32_t next = left > table->tops[mood + 1] ? left : table->tops[mood + 1] + 1;
            if (next < cell) {
                offer_way(table, cell, quotes[deal].with_strike[mood] + tariff->costs[next],
                          (Way){deal, (int16_t)mood, (int16_t)next});
            }
        }
    }
}

static void take_prices(Table *table, const double *prices) {
    memcpy(table->tariff->prices, prices, sizeof table->tariff->prices);
    table->casts_gained = 0;
    for (int32_t good = FIRST_CAST_GOOD; good < table->market->good_count; good++) {
        table->casts_gained += prices[good] / table->market->periods[good];
    }
    forgive_last_casts(table);
}

static void fill(Table *table) {
    const BossMarket *market = table->market;
    BossTariff *tariff = table->tariff;
    tariff->unit = (market->enemy_hp + MOST_CELLS - 1) / MOST_CELLS;
    Quote quotes[ST_BOSS_MAX_SKILLS + 1];
    for (int32_t i = 0; i < market->deal_count; i++) {
        quotes[i].cells = cell_of(tariff, market->deals[i].damage);
        quotes[i].last = cost_of(table, &market->deals[i], LAST_MOVE);
        for (int32_t mood = 0; mood < market->mood_count; mood++) {
            quotes[i].with_strike[mood] = cost_of(table, &market->deals[i], mood);
        }
    }
    table->tops[0] = cell_of(tariff, market->enemy_hp);
    for (int32_t mood = 1; mood < market->mood_count; mood++) { // a cell on a border has the calmer mood
        table->tops[mood] = market->moods[mood].top_hp / tariff->unit;
    }
    for (int32_t cell = 0, mood = market->mood_count - 1; cell <= table->tops[0]; cell++) {
        while (cell > table->tops[mood]) {
            mood--;
        }
        fill_cell(table, quotes, cell, mood);
    }
}

// Prices are unsound if one is below 0, or if a move earns the hero something, as he could repeat it for
// ever. Returns by how much, or 0, with the way to mend it in `slope`.
static double unsoundness(const Table *table, double slope[MOST_GOODS]) {
    for (int32_t good = 0; good < table->market->good_count; good++) {
        if (table->tariff->prices[good] < 0) {
            slope[good] = 1;
            return -table->tariff->prices[good];
        }
    }
    for (int16_t deal = 0; deal < table->market->deal_count; deal++) {
        const double cost = cost_of(table, &table->market->deals[deal], 0);
        if (cost < 0) {
            add_use(table, (Way){deal, 0, 0}, slope);
            return -cost;
        }
    }
    return 0;
}

// What the best plan of the easier fight overdraws, which is how the bound rises with each price.
static void overdraft(const Table *table, const double *stock, int32_t enemy_hp, double slope[MOST_GOODS]) {
    Way way = {.next = (int16_t)cell_of(table->tariff, enemy_hp)};
    while (way.mood != LAST_MOVE) {
        way = table->ways[way.next];
        add_use(table, way, slope);
    }
    for (int32_t good = 0; good < MOST_GOODS; good++) {
        slope[good] -= stock[good];
    }
}

// No good is worth more than a few dozen of the dearest moves.
static Ellipsoid plausible_prices(const BossMarket *market) {
    double cost = 1, damage = 1, radii[MOST_GOODS];
    for (int32_t i = 0; i < market->deal_count; i++) {
        cost = fmax(cost, market->deals[i].cost);
        damage = fmax(damage, market->deals[i].damage);
    }
    const double most = 30 * (market->aim == BOSS_AIM_MANA     ? cost
                              : market->aim == BOSS_AIM_ROUNDS ? 1
                                                               : damage);
    for (int32_t good = 0; good < MOST_GOODS; good++) {
        radii[good] = most / (good == GOOD_HP ? market->moods[0].attack : good == GOOD_MANA ? cost : 1);
    }
    return st_ellipsoid_make(market->good_count, radii);
}

void st_boss_tariff_find(const BossMarket *market, const double stock[MOST_GOODS], int32_t enemy_hp,
                         BossTariff *tariff) {
    Table table = {.market = market, .tariff = tariff};
    Ellipsoid untried = plausible_prices(market);
    double best[MOST_GOODS] = {0}, highest = -INFINITY;
    for (int32_t trial = 0, steps = 0; trial < MOST_TRIALS && steps < MOST_STEPS; trial++) {
        double slope[MOST_GOODS] = {0};
        take_prices(&table, untried.centre);
        double depth = unsoundness(&table, slope), enough = 0;
        if (depth == 0) {
            fill(&table);
            steps += table.tops[0] * market->deal_count;
            const double bound = st_boss_tariff_bound(tariff, stock, enemy_hp);
            if (bound > highest) {
                highest = bound;
                memcpy(best, untried.centre, sizeof best);
            }
            if (isinf(bound)) {
                break;
            }
            overdraft(&table, stock, enemy_hp, slope);
            depth = highest - bound;
            enough = 0.003 * fabs(highest);
        }
        if (!st_ellipsoid_cut(&untried, slope, depth, enough)) {
            break;
        }
    }
    take_prices(&table, best);
    fill(&table);
}

double st_boss_tariff_bound(const BossTariff *tariff, const double stock[MOST_GOODS], int32_t enemy_hp) {
    const double cost = tariff->costs[cell_of(tariff, enemy_hp)], worth = worth_of(tariff->prices, stock);
    return isinf(cost) ? cost : cost - worth - 1e-9 * (fabs(cost) + fabs(worth) + 1000); // less its rounding
}
