// Two Sanzhan armies face to face: their generals' stats in battle, and the hit that one aims at another.
#ifndef CORE_BATTLE_SANZHAN_BOUT_H
#define CORE_BATTLE_SANZHAN_BOUT_H

#include <sandtable/sanzhan_battle.h>

typedef struct {
    const st_sanzhan_general *general;
    int side, index;
    double war, leadership, intelligence, speed;
} Fighter;

typedef struct {
    const st_sanzhan_battle *battle;
    const st_sanzhan_side *sides[2];
    Fighter fighters[2][ST_MAX_GENERALS];
} Bout;

Bout st_bout_make(const st_sanzhan_battle *battle, int bout);

// `skill` is NULL for a normal attack.
st_sanzhan_hit st_bout_hit(const Bout *bout, const Fighter *from, const Fighter *to,
                           const st_sanzhan_skill *skill, double troops);

#endif
