// The moves that a solver has to try.
#ifndef CORE_BOSS_MOVES_H
#define CORE_BOSS_MOVES_H

#include <sandtable/boss.h>

typedef struct {
    int32_t count;
    int32_t moves[ST_BOSS_MAX_SKILLS + 1];
} BossMoves;

// The plain attack is a free skill with no frills.
static inline st_boss_skill st_boss_skill_of(const st_boss_fight *fight, int32_t move) {
    return move == ST_BOSS_PLAIN_ATTACK ? (st_boss_skill){.damage = fight->hero.attack}
                                        : fight->skills[move - 1];
}

// It costs mana and does damage, and that is all.
static inline bool st_boss_is_simple(const st_boss_skill *skill) {
    return (skill->heal | skill->cooldown | skill->effect.ticks) == 0;
}

// The fewest rounds from one cast to the next.
static inline int32_t st_boss_period(const st_boss_skill *skill) {
    const int32_t effect_rounds = (skill->effect.ticks + 1) / 2;
    return effect_rounds > skill->cooldown ? effect_rounds : skill->cooldown + 1;
}

// What the enemy deals at that HP, before armour.
static inline int32_t st_boss_attack_at(const st_boss_enemy *enemy, int32_t enemy_hp) {
    const int32_t phase = st_boss_phase_at(enemy, enemy_hp);
    const int32_t listed = phase < 0 ? enemy->attack : enemy->phases[phase].attack;
    return listed > 1 ? listed : 1;
}

static inline int32_t st_boss_least(int64_t amount, int32_t limit) {
    return amount < limit ? (int32_t)amount : limit;
}

// Leaves out each simple move that another matches for no more mana. The simple ones come first, cheapest
// first.
void st_boss_useful_moves(const st_boss_fight *fight, BossMoves *useful);

// Adds greedy moves to a plan that has led to `state`. False if memory runs out.
bool st_boss_play_on(const st_boss_fight *fight, st_boss_state *state, st_boss_plan *plan);

#endif
