// A fight's numbers: making, checking, reading and changing them.
#include "core/boss/moves.h"

#include <string.h>

void st_boss_classic(st_boss_fight *fight, int32_t regen, int32_t enemy_attack) {
    memset(fight, 0, sizeof *fight);
    fight->hero =
        (st_boss_hero){.hp = 100, .hp_max = 100, .mana = 100, .mana_max = 100, .regen = regen, .attack = 1};
    fight->enemy.hp = 100;
    fight->enemy.attack = enemy_attack;
}

static bool in_range(int32_t value, int32_t least, int32_t most) {
    return value >= least && value <= most;
}

static bool is_number(int32_t value) {
    return in_range(value, 0, ST_BOSS_MAX_NUMBER);
}

static bool hero_is_valid(const st_boss_hero *hero) {
    return is_number(hero->hp_max) && is_number(hero->mana_max) && in_range(hero->hp, 1, hero->hp_max) &&
           in_range(hero->mana, 0, hero->mana_max) && is_number(hero->regen) && is_number(hero->bleed) &&
           in_range(hero->attack, ST_BOSS_NO_ATTACK, ST_BOSS_MAX_NUMBER);
}

static bool enemy_is_valid(const st_boss_enemy *enemy) {
    bool valid = in_range(enemy->hp, 1, ST_BOSS_MAX_NUMBER) && is_number(enemy->attack) &&
                 in_range(enemy->phase_count, 0, ST_BOSS_MAX_PHASES);
    for (int32_t i = 0; valid && i < enemy->phase_count; i++) {
        valid = is_number(enemy->phases[i].below_hp) && is_number(enemy->phases[i].attack);
    }
    return valid;
}

static bool skill_is_valid(const st_boss_skill *skill) {
    const st_boss_effect *effect = &skill->effect;
    return is_number(skill->cost) && is_number(skill->damage) && is_number(skill->heal) &&
           is_number(skill->cooldown) && is_number(effect->ticks) && is_number(effect->damage) &&
           is_number(effect->armor) && is_number(effect->mana);
}

bool st_boss_check(const st_boss_fight *fight, st_error *error) {
    if (!hero_is_valid(&fight->hero)) {
        return st_fail(error, "hero: numbers must be 0..%d, with hp 1..hp_max and mana 0..mana_max",
                       "英雄：数值须在 0..%d 之间，hp 为 1..hp_max，mana 为 0..mana_max", ST_BOSS_MAX_NUMBER);
    }
    if (!enemy_is_valid(&fight->enemy)) {
        return st_fail(error, "enemy: numbers must be 0..%d, with hp at least 1 and at most %d phases",
                       "敌人：数值须在 0..%d 之间，hp 至少为 1，阶段最多 %d 个", ST_BOSS_MAX_NUMBER,
                       ST_BOSS_MAX_PHASES);
    }
    if (!in_range(fight->skill_count, 0, ST_BOSS_MAX_SKILLS)) {
        return st_fail(error, "a fight has 0..%d skills", "技能数须在 0..%d 之间", ST_BOSS_MAX_SKILLS);
    }
    for (int32_t i = 0; i < fight->skill_count; i++) {
        if (!skill_is_valid(&fight->skills[i])) {
            return st_fail(error, "skill %d: numbers must be 0..%d", "技能 %d：数值须在 0..%d 之间", i + 1,
                           ST_BOSS_MAX_NUMBER);
        }
    }
    return true;
}

// Where each number is in a fight, for the first phase or skill.
static const size_t first_offsets[ST_BOSS_FIELD_COUNT] = {
    offsetof(st_boss_fight, hero.hp),
    offsetof(st_boss_fight, hero.hp_max),
    offsetof(st_boss_fight, hero.mana),
    offsetof(st_boss_fight, hero.mana_max),
    offsetof(st_boss_fight, hero.regen),
    offsetof(st_boss_fight, hero.attack),
    offsetof(st_boss_fight, hero.bleed),
    offsetof(st_boss_fight, enemy.hp),
    offsetof(st_boss_fight, enemy.attack),
    offsetof(st_boss_fight, enemy.phases[0].below_hp),
    offsetof(st_boss_fight, enemy.phases[0].attack),
    offsetof(st_boss_fight, skills[0].cost),
    offsetof(st_boss_fight, skills[0].damage),
    offsetof(st_boss_fight, skills[0].heal),
    offsetof(st_boss_fight, skills[0].cooldown),
    offsetof(st_boss_fight, skills[0].effect.ticks),
    offsetof(st_boss_fight, skills[0].effect.damage),
    offsetof(st_boss_fight, skills[0].effect.armor),
    offsetof(st_boss_fight, skills[0].effect.mana),
};

static bool locate(const st_boss_fight *fight, st_boss_number number, size_t *offset) {
    const bool of_skill = number.field >= ST_BOSS_SKILL_COST;
    const bool of_phase = !of_skill && number.field >= ST_BOSS_PHASE_BELOW_HP;
    const int32_t count = of_skill ? fight->skill_count : of_phase ? fight->enemy.phase_count : 1;
    if ((unsigned)number.field >= ST_BOSS_FIELD_COUNT || !in_range(number.index, 0, count - 1)) {
        return false;
    }
    *offset = first_offsets[number.field] +
              (size_t)number.index * (of_skill ? sizeof(st_boss_skill) : sizeof(st_boss_phase));
    return true;
}

int32_t st_boss_get(const st_boss_fight *fight, st_boss_number number) {
    int32_t value = -1;
    size_t offset = 0;
    if (locate(fight, number, &offset)) {
        memcpy(&value, (const char *)fight + offset, sizeof value);
    }
    return value;
}

void st_boss_set(st_boss_fight *fight, st_boss_number number, int32_t value) {
    const st_boss_field field = number.field;
    const int32_t least =
        field == ST_BOSS_HERO_HP || field == ST_BOSS_HERO_HP_MAX || field == ST_BOSS_ENEMY_HP;
    st_boss_hero *hero = &fight->hero;
    size_t offset = 0;
    if (!locate(fight, number, &offset)) {
        return;
    }
    value = value < least ? least : st_boss_least(value, ST_BOSS_MAX_NUMBER);
    if (field == ST_BOSS_HERO_HP && (hero->hp == hero->hp_max || value > hero->hp_max)) {
        hero->hp_max = value;
    }
    if (field == ST_BOSS_HERO_MANA && (hero->mana == hero->mana_max || value > hero->mana_max)) {
        hero->mana_max = value;
    }
    memcpy((char *)fight + offset, &value, sizeof value);
    hero->hp = st_boss_least(hero->hp, hero->hp_max);
    hero->mana = st_boss_least(hero->mana, hero->mana_max);
}
