// A fight's moves and states, as what they take and give.
#include "core/boss/market.h"

#include <math.h>
#include <string.h>

// The highest HP below `enemy_hp` at which a phase begins; 0 if there is none.
static int32_t next_phase(const st_boss_enemy *enemy, int32_t enemy_hp) {
    int32_t next = 0;
    for (int32_t i = 0; i < enemy->phase_count; i++) {
        const int32_t top = enemy->phases[i].below_hp - 1;
        next = top < enemy_hp && top > next ? top : next;
    }
    return next;
}

// A phase that is no harder than one before it takes that one's place.
static void list_moods(BossMarket *market, int64_t most_pending) {
    const st_boss_enemy *enemy = &market->fight->enemy;
    for (int32_t hp = market->enemy_hp; hp > 0; hp = next_phase(enemy, hp)) {
        BossMood mood = {market->mood_count > 0 ? hp - st_boss_least(most_pending, hp) : hp,
                         st_boss_attack_at(enemy, hp)};
        while (market->mood_count > 0 && market->moods[market->mood_count - 1].attack >= mood.attack) {
            mood.top_hp = market->moods[--market->mood_count].top_hp;
        }
        market->moods[market->mood_count++] = mood;
    }
}

static int32_t rounds_of(int32_t ticks) {
    return (ticks + 1) / 2;
}

static BossDeal deal_of(const BossMarket *market, const st_boss_skill *skill) {
    const st_boss_effect *effect = &skill->effect;
    return (BossDeal){
        .cost = skill->cost,
        .relief = skill->heal + (double)effect->armor * rounds_of(effect->ticks),
        .mana = (double)effect->mana * effect->ticks,
        .damage = st_boss_least(skill->damage + (int64_t)effect->ticks * effect->damage, market->enemy_hp),
        .period = st_boss_period(skill)};
}

static double worth_of(const BossDeal *deal) {
    return deal->period > 1 && deal->good == 0 ? 1 + deal->damage + deal->relief + deal->mana : 0;
}

static void choose_goods(BossMarket *market, const BossMoves *useful) {
    for (market->good_count = FIRST_CAST_GOOD; market->good_count < MOST_GOODS; market->good_count++) {
        int32_t best = 0;
        for (int32_t i = 1; i < useful->count; i++) {
            best = worth_of(&market->deals[i]) > worth_of(&market->deals[best]) ? i : best;
        }
        if (worth_of(&market->deals[best]) == 0) {
            return;
        }
        market->deals[best].good = market->goods[useful->moves[best]] = market->good_count;
        market->periods[market->good_count] = market->deals[best].period;
    }
}

void st_boss_market_open(BossMarket *market, const st_boss_fight *fight, const BossMoves *useful,
                         int32_t enemy_hp, BossAim aim) {
    *market = (BossMarket){.fight = fight, .aim = aim, .enemy_hp = enemy_hp, .deal_count = useful->count};
    for (int32_t i = 0; i < useful->count; i++) {
        const st_boss_skill skill = st_boss_skill_of(fight, useful->moves[i]);
        market->deals[i] = deal_of(market, &skill);
    }
    int64_t most_pending = 0;
    for (int32_t i = 0; i < fight->skill_count; i++) {
        const st_boss_effect *effect = &fight->skills[i].effect;
        most_pending +=
            effect->ticks ? st_boss_least((effect->ticks - INT64_C(1)) * effect->damage, enemy_hp) : 0;
    }
    list_moods(market, most_pending);
    choose_goods(market, useful);
}

int32_t st_boss_market_stock(const BossMarket *market, const st_boss_state *state, double stock[MOST_GOODS]) {
    memset(stock, 0, MOST_GOODS * sizeof *stock);
    stock[GOOD_HP] = state->hp - 1;
    stock[GOOD_MANA] = state->mana;
    int32_t enemy_hp = state->enemy_hp;
    for (const st_boss_timer *timer = state->timers; timer < state->timers + state->timer_count; timer++) {
        const st_boss_effect *effect = &market->fight->skills[timer->move - 1].effect;
        const int32_t good = market->goods[timer->move], rounds = rounds_of(timer->ticks);
        stock[GOOD_HP] += (double)effect->armor * rounds;
        stock[GOOD_MANA] += (double)effect->mana * timer->ticks;
        enemy_hp -= st_boss_least((int64_t)effect->damage * timer->ticks, enemy_hp);
        if (good > 0) {
            stock[good] = -(double)(rounds > timer->wait ? rounds : timer->wait) / market->periods[good];
        }
    }
    return enemy_hp;
}
