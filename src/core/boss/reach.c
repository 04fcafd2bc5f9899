#include "core/boss/reach.h"

#include <stdlib.h>
#include <string.h>

// Sixteen bits a cell and blocks of a fixed length let the compiler keep a block in vector registers.
enum {
    BLOCK = 16,
    MAX_DAMAGE = 16000,
    UNAFFORDABLE = -MAX_DAMAGE,
    MAX_WIDTH = 4096,
    MAX_CELLS = 1 << 22,
    MAX_STEPS = 1 << 27
};

typedef struct {
    int32_t count, regen, top_mana, width;
    int16_t enemy_hp;
    int32_t costs[ST_BOSS_MAX_SKILLS + 1];
    int16_t damages[ST_BOSS_MAX_SKILLS + 1];
    int16_t
        later[BLOCK + MAX_WIDTH]; // the last row, by the mana that a move leaves, after a margin for debts
} Table;

static bool load_moves(const st_boss_fight *fight, const BossMoves *useful, Table *table) {
    table->count = useful->count;
    for (int32_t i = 0; i < useful->count; i++) {
        const st_boss_skill skill = st_boss_skill_of(fight, useful->moves[i]);
        if (!st_boss_is_simple(&skill)) {
            return false;
        }
        table->costs[i] = skill.cost;
        table->damages[i] = (int16_t)st_boss_least(skill.damage, table->enemy_hp);
    }
    return true;
}

static void fill_block(const Table *table, int32_t first_mana, int16_t *cells) {
    int16_t best[BLOCK] = {0};
    for (int32_t i = 0; i < table->count && table->costs[i] < first_mana + BLOCK; i++) {
        const int16_t *later = &table->later[BLOCK + first_mana - table->costs[i]];
#pragma GCC unroll 1 // unrolled first, gcc no longer sees a loop to vectorise
        for (int lane = 0; lane < BLOCK; lane++) {
            const int16_t total = (int16_t)(later[lane] + table->damages[i]);
            best[lane] = total > best[lane] ? total : best[lane];
        }
    }
#pragma GCC unroll 1
    for (int lane = 0; lane < BLOCK; lane++) {
        cells[lane] = best[lane] < table->enemy_hp ? best[lane] : table->enemy_hp;
    }
}

static void fill_row(Table *table, int16_t *row) {
    for (int32_t mana = 0; mana < table->width; mana += BLOCK) {
        fill_block(table, mana, &row[mana]);
    }
    const int32_t below_cap = table->top_mana - table->regen;
    memcpy(&table->later[BLOCK], &row[table->regen], (size_t)below_cap * sizeof *row);
    for (int32_t mana = below_cap; mana <= table->top_mana; mana++) {
        table->later[BLOCK + mana] = row[table->top_mana];
    }
}

static bool prepare(const st_boss_fight *fight, const BossMoves *useful, const st_boss_state *from,
                    int32_t life, Table *table) {
    table->top_mana = st_boss_least(from->mana + (int64_t)life * fight->hero.regen, fight->hero.mana_max);
    table->width = (table->top_mana / BLOCK + 1) * BLOCK;
    table->regen = st_boss_least(fight->hero.regen, table->top_mana);
    table->enemy_hp = (int16_t)st_boss_least(from->enemy_hp, MAX_DAMAGE);
    const int64_t cells = (int64_t)life * table->width;
    if (table->width > MAX_WIDTH || cells > MAX_CELLS || cells * useful->count > MAX_STEPS) {
        return false;
    }
    for (int lane = 0; lane < BLOCK; lane++) {
        table->later[lane] = UNAFFORDABLE;
    }
    memset(&table->later[BLOCK], 0, (size_t)table->width * sizeof table->later[0]);
    return load_moves(fight, useful, table);
}

bool st_boss_reach(const st_boss_fight *fight, const BossMoves *useful, const st_boss_state *from,
                   bool keep_rows, BossReach *reach) {
    const int32_t loss_a_round = (fight->enemy.attack > 1 ? fight->enemy.attack : 1) + fight->hero.bleed;
    const int32_t life = 1 + (from->hp - 1) / loss_a_round;
    Table table;
    *reach = (BossReach){.last_round = from->round - 1, .enemy_hp = from->enemy_hp};
    if (from->outcome != ST_BOSS_OPEN || from->timer_count > 0 || fight->enemy.phase_count > 0 ||
        from->enemy_hp > MAX_DAMAGE || !prepare(fight, useful, from, life, &table)) {
        return false;
    }
    reach->top_mana = table.top_mana;
    reach->width = table.width;
    reach->damage = keep_rows ? malloc((size_t)life * (size_t)table.width * sizeof *reach->damage) : NULL;
    if (keep_rows && !reach->damage) {
        return false;
    }
    int16_t only_row[MAX_WIDTH];
    for (int32_t moves = 0; moves < life && reach->enemy_hp > 0; moves++) {
        int16_t *row = keep_rows ? &reach->damage[moves * table.width] : only_row;
        fill_row(&table, row);
        reach->enemy_hp = from->enemy_hp - row[from->mana];
        reach->last_round++;
    }
    return true;
}

bool st_boss_reach_allows(const BossReach *reach, const st_boss_state *state) {
    const int32_t later_moves = reach->last_round - state->round;
    return later_moves >= 0 &&
           state->enemy_hp - reach->damage[later_moves * reach->width + state->mana] <= reach->enemy_hp;
}
