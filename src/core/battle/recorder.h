// Gathers the workings of an event and hands both to the observer. Without one it costs a test.
#ifndef CORE_BATTLE_RECORDER_H
#define CORE_BATTLE_RECORDER_H

#include <sandtable/battle.h>

// Large: a fight sets the first three members, and leaves the rest uninitialised.
typedef struct {
    st_context context;
    const st_battle_observer *observer;
    size_t count;
    st_working workings[ST_MAX_WORKINGS];
} Recorder;

static inline void recorder_start(Recorder *recorder, st_rules rules, st_dice *dice,
                                  const st_battle_observer *observer) {
    recorder->context = (st_context){.rules = rules, .dice = dice};
    recorder->observer = observer;
    recorder->count = 0;
}

// The context for one call of a formula, whose steps then belong to the next event.
static inline const st_context *working(Recorder *recorder, const char *formula, int32_t officer) {
    if (recorder->observer) {
        st_working *next = &recorder->workings[recorder->count++];
        next->formula = formula;
        next->officer = officer;
        next->trace.count = 0;
        recorder->context.trace = &next->trace;
    }
    return &recorder->context;
}

// Stamps the event with the state after it.
static inline void announce(Recorder *recorder, const st_battle_outcome *now, st_battle_event *event) {
    event->step = now->steps;
    event->bout = now->beaten;
    event->after[0] = now->armies[0];
    event->after[1] = now->armies[1];
    recorder->observer->hear(recorder->observer->data, event, recorder->workings, recorder->count);
    recorder->count = 0;
}

// A macro, so that a batch never builds the event.
#define ANNOUNCE(recorder, now, ...)                                                                         \
    do {                                                                                                     \
        if ((recorder)->observer) {                                                                          \
            announce(recorder, now, &(st_battle_event){__VA_ARGS__});                                        \
        }                                                                                                    \
    } while (0)

// For events that name no officer.
#define NO_OFFICERS .officer = ST_NOBODY, .target = ST_NOBODY

#endif
