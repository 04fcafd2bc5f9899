// The rounds of a Sanzhan battle, and the bouts of a gauntlet.
#include "core/battle/recorder.h"
#include "core/battle/sanzhan_bout.h"

#include <math.h>

typedef struct {
    Bout bout;
    const Fighter *order[2 * ST_MAX_GENERALS]; // fastest first
    int order_count;
    st_dice *dice;
    Recorder *recorder;
    st_battle_outcome now;
} Fight;

static int32_t troops_of(const Fight *fight, int side, int general) {
    return fight->now.armies[side].led[general];
}

static bool is_decided(const Fight *fight) {
    return troops_of(fight, 0, 0) == 0 || troops_of(fight, 1, 0) == 0;
}

// `source` is 0 for a normal attack, or a skill's number from 1.
static void strike(Fight *fight, const Fighter *from, int target, int source) {
    const int enemy = 1 - from->side;
    st_army *army = &fight->now.armies[enemy];
    const st_sanzhan_hit hit = st_bout_hit(&fight->bout, from, &fight->bout.fighters[enemy][target],
                                           source ? &from->general->skills[source - 1] : NULL,
                                           troops_of(fight, from->side, from->index));
    const int32_t rolled = (int32_t)fmin(
        INT32_MAX, st_sanzhan_damage(working(fight->recorder, "sanzhan.damage", from->index), &hit));
    const int32_t losses = rolled < army->led[target] ? rolled : army->led[target];
    army->led[target] -= losses;
    army->troops -= losses;
    army->dead += losses;
    army->fallen |= (uint8_t)((army->led[target] == 0) << target);
    fight->now.lost[enemy] += losses;
    fight->now.dealt[from->side][from->index][source] += losses;
    ANNOUNCE(fight->recorder, &fight->now, .kind = source ? ST_EVENT_TACTIC : ST_EVENT_BLOW,
             .side = from->side, .officer = from->index, .target = target, .skill = source ? source - 1 : 0,
             .rolled = rolled, .amount = losses);
}

static void attack(Fight *fight, const Fighter *from, int source, bool all) {
    int living[ST_MAX_GENERALS] = {0};
    int count = 0;
    for (int i = 0; i < ST_MAX_GENERALS; i++) {
        if (troops_of(fight, 1 - from->side, i) > 0) {
            living[count++] = i;
        }
    }
    if (!all) {
        strike(fight, from, living[st_roll(fight->dice, 0, count - 1)], source);
        return;
    }
    while (count-- > 0) { // the commander last, so that nothing follows his fall
        strike(fight, from, living[count], source);
    }
}

static void take_turn(Fight *fight, const Fighter *fighter) {
    for (int i = 0; i < fighter->general->skill_count && !is_decided(fight); i++) {
        const st_sanzhan_skill *skill = &fighter->general->skills[i];
        if (st_chance(fight->dice, skill->chance)) {
            attack(fight, fighter, i + 1, skill->targets == ST_TARGETS_ALL);
        }
    }
    if (!is_decided(fight)) {
        attack(fight, fighter, 0, false);
    }
}

// Among generals of one speed, each takes a place by lot.
static void join_order(Fight *fight, const Fighter *fighter) {
    int faster = 0;
    int equal = 0;
    for (int i = 0; i < fight->order_count; i++) {
        faster += fight->order[i]->speed > fighter->speed;
        equal += fight->order[i]->speed == fighter->speed;
    }
    const int drawn = faster + (int)st_roll(fight->dice, 0, equal);
    int place = fight->order_count++;
    for (; place > drawn && place > 0; place--) {
        fight->order[place] = fight->order[place - 1];
    }
    fight->order[place] = fighter;
}

static st_army fresh_army(const st_sanzhan_side *side) {
    st_army army = {.morale = (int32_t)side->morale};
    for (int i = 0; i < side->general_count; i++) {
        army.led[i] = side->generals[i].troops;
        army.troops += army.led[i];
    }
    return army;
}

static void begin_bout(Fight *fight, const st_sanzhan_battle *battle) {
    fight->bout = st_bout_make(battle, fight->now.beaten);
    fight->now.armies[1] = fresh_army(fight->bout.sides[1]);
    fight->order_count = 0;
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < fight->bout.sides[side]->general_count; i++) {
            join_order(fight, &fight->bout.fighters[side][i]);
        }
    }
    ANNOUNCE(fight->recorder, &fight->now, .kind = ST_EVENT_ENTER, .side = 1, NO_OFFICERS);
}

static int32_t fight_bout(Fight *fight, const st_sanzhan_battle *battle) {
    begin_bout(fight, battle);
    for (int round = 0; round < battle->rounds * (1 + battle->rematches) && !is_decided(fight); round++) {
        fight->now.steps++;
        for (int i = 0; i < fight->order_count; i++) {
            if (troops_of(fight, fight->order[i]->side, fight->order[i]->index) > 0) {
                take_turn(fight, fight->order[i]);
            }
        }
        ANNOUNCE(fight->recorder, &fight->now, .kind = ST_EVENT_STEP_END, NO_OFFICERS);
    }
    return is_decided(fight) ? troops_of(fight, 0, 0) == 0 : ST_NOBODY;
}

st_battle_outcome st_sanzhan_fight(const st_sanzhan_battle *battle, st_dice *dice,
                                   const st_battle_observer *observer) {
    Recorder recorder;
    recorder_start(&recorder, ST_RULES_ORIGINAL, dice, observer);
    Fight fight = {.dice = dice, .recorder = &recorder, .now.armies[0] = fresh_army(&battle->sides[0])};
    do {
        fight.now.winner = fight_bout(&fight, battle);
        fight.now.beaten += fight.now.winner == 0;
    } while (fight.now.winner == 0 && fight.now.beaten < battle->gauntlet);
    return fight.now;
}
