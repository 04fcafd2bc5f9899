// A plan's events, laid out in time. Any moment of the show is read off this list.
#ifndef VIEWS_BOSS_SCRIPT_H
#define VIEWS_BOSS_SCRIPT_H

#include <sandtable/boss.h>

#include "base/common.h"

enum { MAX_BADGES = 6, MAX_BEATS = 20000 };

typedef struct {
    int32_t hp, mana, enemy_hp;
} Vitals;

typedef enum { VITAL_HP, VITAL_ENEMY_HP, VITAL_MANA, VITAL_COUNT } Vital;

static inline int32_t vital_of(Vitals vitals, Vital vital) {
    return vital == VITAL_HP ? vitals.hp : vital == VITAL_MANA ? vitals.mana : vitals.enemy_hp;
}

typedef struct {
    st_boss_event event;
    int32_t round;
    Vitals before, after;
    double start, impact, end; // all equal for an event with nothing to see
    double weight;             // 0..1: how much of a life bar it moves
    int32_t timer_count;       // the newest, after the event
    st_boss_timer timers[MAX_BADGES];
} Beat;

typedef struct {
    Beat *beats; // at least one
    int count;
    int32_t *moves; // one for each round
    int32_t move_count;
    st_boss_state end;
    Vitals most; // the full lengths of the bars
    double duration;
    bool cut; // the plan is too long to act out in full
} Script;

// Plays the moves for as long as they are legal.
void script_write(Script *script, const st_boss_fight *fight, const int32_t *moves, int32_t count);
void script_free(Script *script);

// Delays rounds until both scripts start each one together.
void script_align(Script *a, Script *b);

// The last beat that has begun, and the last that has landed (NULL before the first).
const Beat *script_beat_at(const Script *script, double time);
const Beat *script_landed_at(const Script *script, double time);

// Just after the impact, where a beat makes its best still.
double beat_moment(const Beat *beat);

// The moment of the last blow.
double script_poster(const Script *script);

// Has a line in the log, and a stop on the timeline. Regained mana shows in the next line's figures.
static inline bool beat_is_logged(const Beat *beat) {
    return beat->end > beat->start && beat->event.kind != ST_BOSS_REGEN;
}

static inline bool beat_hurts_hero(const Beat *beat) {
    return beat->event.kind == ST_BOSS_STRIKE || beat->event.kind == ST_BOSS_BLEED;
}

#endif
