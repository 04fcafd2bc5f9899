// The rules of a round. The solver and every replay go through these same functions.
#include "core/boss/moves.h"

typedef struct {
    const st_boss_fight *fight;
    st_boss_state *state;
    const st_boss_watcher *watcher;
} Round;

static void tell(const Round *round, const st_boss_event *event) {
    if (round->watcher) {
        round->watcher->see(round->watcher->data, event, round->state);
    }
}

static bool end(const Round *round, st_boss_outcome outcome) {
    round->state->outcome = outcome;
    tell(round, &(st_boss_event){.kind = ST_BOSS_END});
    return false;
}

int32_t st_boss_phase_at(const st_boss_enemy *enemy, int32_t enemy_hp) {
    int32_t found = -1;
    for (int32_t i = 0; i < enemy->phase_count; i++) {
        const int32_t below = enemy->phases[i].below_hp;
        if (enemy_hp < below && (found < 0 || below < enemy->phases[found].below_hp)) {
            found = i;
        }
    }
    return found;
}

static void wound(int32_t *hp, int32_t damage, st_boss_event *event) {
    event->damage = st_boss_least(damage, *hp);
    event->overkill = damage - event->damage;
    *hp -= event->damage;
}

// This and the steps below return whether the fight goes on.
static bool hurt_hero(const Round *round, int32_t damage, st_boss_event *event) {
    wound(&round->state->hp, damage, event);
    tell(round, event);
    return round->state->hp > 0 || end(round, ST_BOSS_KILLED);
}

static bool hurt_enemy(const Round *round, int32_t damage, st_boss_event *event) {
    const st_boss_enemy *enemy = &round->fight->enemy;
    const int32_t before = round->state->enemy_hp;
    wound(&round->state->enemy_hp, damage, event);
    tell(round, event);
    if (round->state->enemy_hp == 0) {
        return end(round, ST_BOSS_WON);
    }
    if (round->watcher &&
        st_boss_phase_at(enemy, before) != st_boss_phase_at(enemy, round->state->enemy_hp)) {
        tell(round, &(st_boss_event){.kind = ST_BOSS_PHASE});
    }
    return true;
}

static void give_mana(const Round *round, int32_t mana, st_boss_event *event) {
    event->mana_gained = st_boss_least(mana, round->fight->hero.mana_max - round->state->mana);
    event->mana_wasted = mana - event->mana_gained;
    round->state->mana += event->mana_gained;
}

static bool tick_effects(const Round *round, int64_t *armor) {
    for (int32_t i = 0; i < round->state->timer_count; i++) {
        st_boss_timer *timer = &round->state->timers[i];
        if (timer->ticks == 0) {
            continue;
        }
        const st_boss_effect *effect = &round->fight->skills[timer->move - 1].effect;
        st_boss_event event = {.kind = ST_BOSS_TICK, .move = timer->move};
        timer->ticks--;
        *armor += effect->armor;
        give_mana(round, effect->mana, &event);
        if (!hurt_enemy(round, effect->damage, &event)) {
            return false;
        }
    }
    return true;
}

static void count_down(st_boss_state *state) {
    int32_t kept = 0;
    for (int32_t i = 0; i < state->timer_count; i++) {
        st_boss_timer timer = state->timers[i];
        timer.wait -= timer.wait > 0;
        if (timer.wait > 0 || timer.ticks > 0) {
            state->timers[kept++] = timer;
        }
    }
    state->timer_count = kept;
}

st_boss_legality st_boss_may(const st_boss_fight *fight, const st_boss_state *state, int32_t move) {
    if (state->outcome != ST_BOSS_OPEN || move < 0 || move > fight->skill_count) {
        return ST_BOSS_NO_SUCH_MOVE;
    }
    if (move == ST_BOSS_PLAIN_ATTACK) {
        return fight->hero.attack == ST_BOSS_NO_ATTACK ? ST_BOSS_NO_SUCH_MOVE : ST_BOSS_LEGAL;
    }
    for (int32_t i = 0; i < state->timer_count; i++) {
        if (state->timers[i].move == move) {
            return state->timers[i].ticks > 0 ? ST_BOSS_STILL_ACTIVE : ST_BOSS_COOLING;
        }
    }
    return fight->skills[move - 1].cost > state->mana ? ST_BOSS_TOO_DEAR : ST_BOSS_LEGAL;
}

static bool can_act(const Round *round) {
    for (int32_t move = 0; move <= round->fight->skill_count; move++) {
        if (st_boss_may(round->fight, round->state, move) == ST_BOSS_LEGAL) {
            return true;
        }
    }
    return false;
}

static void open_round(const Round *round) {
    const st_boss_hero *hero = &round->fight->hero;
    int64_t unused_armor = 0;
    round->state->round++;
    if (hero->bleed > 0 && !hurt_hero(round, hero->bleed, &(st_boss_event){.kind = ST_BOSS_BLEED})) {
        return;
    }
    if (!tick_effects(round, &unused_armor)) {
        return;
    }
    count_down(round->state);
    st_boss_event regen = {.kind = ST_BOSS_REGEN};
    give_mana(round, hero->regen, &regen);
    tell(round, &regen);
    if (!can_act(round)) {
        end(round, ST_BOSS_STUCK);
    }
}

static bool act(const Round *round, int32_t move) {
    st_boss_state *state = round->state;
    const st_boss_skill skill = st_boss_skill_of(round->fight, move);
    st_boss_event event = {.kind = ST_BOSS_ACT, .move = move, .cost = skill.cost};
    event.healed = st_boss_least(skill.heal, round->fight->hero.hp_max - state->hp);
    state->hp += event.healed;
    state->mana -= skill.cost;
    state->mana_spent += skill.cost;
    if (skill.cooldown > 0 || skill.effect.ticks > 0) {
        state->timers[state->timer_count++] =
            (st_boss_timer){move, skill.effect.ticks, skill.cooldown > 0 ? skill.cooldown + 1 : 0};
    }
    return hurt_enemy(round, skill.damage, &event);
}

static bool enemy_strikes(const Round *round, int64_t armor) {
    const int32_t attack = st_boss_attack_at(&round->fight->enemy, round->state->enemy_hp);
    st_boss_event event = {.kind = ST_BOSS_STRIKE, .blocked = st_boss_least(armor, attack - 1)};
    return hurt_hero(round, attack - event.blocked, &event);
}

void st_boss_start(const st_boss_fight *fight, st_boss_state *state, const st_boss_watcher *watcher) {
    state->outcome = ST_BOSS_OPEN;
    state->round = state->timer_count = 0;
    state->hp = fight->hero.hp;
    state->mana = fight->hero.mana;
    state->enemy_hp = fight->enemy.hp;
    state->mana_spent = 0;
    open_round(&(Round){fight, state, watcher});
}

bool st_boss_play(const st_boss_fight *fight, st_boss_state *state, int32_t move,
                  const st_boss_watcher *watcher) {
    if (st_boss_may(fight, state, move) != ST_BOSS_LEGAL) {
        return false;
    }
    const Round round = {fight, state, watcher};
    int64_t armor = 0;
    if (act(&round, move) && tick_effects(&round, &armor) && enemy_strikes(&round, armor)) {
        open_round(&round);
    }
    return true;
}
