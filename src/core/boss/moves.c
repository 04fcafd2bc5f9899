#include "core/boss/moves.h"

#include <string.h>

// Simple moves in order of cost, each stronger than the one before.
typedef struct {
    int32_t count;
    struct Rung {
        int32_t cost, damage, move;
    } rungs[ST_BOSS_MAX_SKILLS + 1];
} Ladder;

static void ladder_offer(Ladder *ladder, struct Rung rung) {
    int32_t above = 0;
    for (int32_t span = ladder->count; span > 0;) {
        const int32_t half = span / 2;
        const bool affordable = ladder->rungs[above + half].cost <= rung.cost;
        above += affordable ? span - half : 0;
        span = half;
    }
    if (above > 0 && ladder->rungs[above - 1].damage >= rung.damage) {
        return;
    }
    const int32_t at = above > 0 && ladder->rungs[above - 1].cost == rung.cost ? above - 1 : above;
    while (above < ladder->count && ladder->rungs[above].damage <= rung.damage) {
        above++;
    }
    memmove(&ladder->rungs[at + 1], &ladder->rungs[above], (size_t)(ladder->count - above) * sizeof rung);
    ladder->rungs[at] = rung;
    ladder->count += at + 1 - above;
}

void st_boss_useful_moves(const st_boss_fight *fight, BossMoves *useful) {
    Ladder ladder;
    BossMoves others;
    ladder.count = others.count = 0;
    for (int32_t move = fight->hero.attack == ST_BOSS_NO_ATTACK ? 1 : 0; move <= fight->skill_count; move++) {
        const st_boss_skill skill = st_boss_skill_of(fight, move);
        if (skill.cost > fight->hero.mana_max) {
            continue;
        }
        // With phases a weaker blow can be the better one: it keeps the enemy calm.
        if (st_boss_is_simple(&skill) && fight->enemy.phase_count == 0) {
            ladder_offer(&ladder,
                         (struct Rung){skill.cost, st_boss_least(skill.damage, fight->enemy.hp), move});
        } else {
            others.moves[others.count++] = move;
        }
    }
    for (int32_t i = 0; i < ladder.count; i++) {
        useful->moves[i] = ladder.rungs[i].move;
    }
    memcpy(&useful->moves[ladder.count], others.moves, (size_t)others.count * sizeof others.moves[0]);
    useful->count = ladder.count + others.count;
}
