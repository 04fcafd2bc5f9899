#include "views/battle/playbill.h"

#include "views/stage/easing.h"

#include <math.h>
#include <stdlib.h>

static const double answer_lag = 0.05;
static const double curtain = 1.6;

static Beat beat_of(const Match *match, const st_battle_event *event, double now) {
    const bool san9 = match->game == GAME_SAN9;
    switch (event->kind) {
    case ST_EVENT_STEP_END:
        return (Beat){now, now, now};
    case ST_EVENT_ENTER:
        return (Beat){now, now, now + 0.8};
    case ST_EVENT_BLOW:
        return (Beat){now, now + 0.2, now + (san9 ? 0.48 : 0.44)};
    case ST_EVENT_WALL:
        return (Beat){now, now + 0.16, now + 0.34};
    case ST_EVENT_TACTIC:
    case ST_EVENT_STRATAGEM:
        return san9 ? (Beat){now, now + 0.75, now + 1.6} : (Beat){now, now + 0.35, now + 0.85};
    default:
        return (Beat){now, now + 0.35, now + 1};
    }
}

static void time_events(Playbill *playbill, const Match *match) {
    const st_battle_event *events = playbill->replay.events;
    double now = 0;
    for (int i = 0; i < playbill->replay.count; i++) {
        Beat *beat = &playbill->beats[i];
        if (events[i].answers && events[i].kind == ST_EVENT_BLOW) {
            *beat = playbill->beats[i - 1];
            beat->impact += events[i - 1].kind == ST_EVENT_BLOW ? answer_lag : 6 * answer_lag;
        } else {
            *beat = beat_of(match, &events[i], now + (events[i].kind == ST_EVENT_ENTER && i > 0 ? 0.5 : 0));
        }
        now = beat->end;
        if (events[i].kind == ST_EVENT_STEP_END) {
            playbill->step_ends[events[i].step] = playbill->decided = now;
        }
    }
    playbill->step_ends[0] = playbill->beats[0].end;
    playbill->duration = now + curtain;
}

// A still shows a heavy blow while both armies are yet in the field, and a wall that has begun to fall.
static double fit_for_a_still(const Replay *replay, int index) {
    const st_army *start = replay->events[0].after;
    const st_army *now = replay->events[index].after;
    const int wall = start[0].durability + start[1].durability;
    const double standing =
        fmin(1, fmin((double)now[0].troops / start[0].troops, (double)now[1].troops / start[1].troops));
    const double ruin = wall > 0 ? 1.1 - (double)(now[0].durability + now[1].durability) / wall : 1;
    return replay->events[index].amount * (0.01 + standing * sqrt(standing)) * ruin;
}

static void find_highlights(Playbill *playbill) {
    const st_battle_event *events = playbill->replay.events;
    double most_telling = -1;
    playbill->heaviest = 1;
    playbill->stop_count = 0;
    for (int i = 1; i < playbill->replay.count; i++) {
        const int enemy = 1 - events[i].side;
        const bool harms = events[i].after[enemy].troops < events[i - 1].after[enemy].troops &&
                           events[i].kind != ST_EVENT_ENTER;
        const double telling = harms ? fit_for_a_still(&playbill->replay, i) : 0;
        if (events[i].kind != ST_EVENT_STEP_END) {
            playbill->stops[playbill->stop_count++] = playbill_stop(playbill, i);
        }
        if (harms && events[i].amount > events[playbill->heaviest].amount) {
            playbill->heaviest = i;
        }
        if (telling > most_telling) {
            most_telling = telling;
            playbill->poster = playbill_stop(playbill, i);
        }
    }
}

static void free_times(Playbill *playbill) {
    free(playbill->beats);
    free(playbill->stops);
    free(playbill->step_ends);
}

void playbill_write(Playbill *playbill, const Match *match, int64_t run) {
    free_times(playbill);
    replay_record(&playbill->replay, match, run);
    playbill->beats = allocate((size_t)playbill->replay.count, sizeof *playbill->beats);
    playbill->stops = allocate((size_t)playbill->replay.count, sizeof *playbill->stops);
    playbill->step_ends = allocate((size_t)playbill->replay.outcome.steps + 1, sizeof *playbill->step_ends);
    time_events(playbill, match);
    find_highlights(playbill);
}

void playbill_free(Playbill *playbill) {
    free_times(playbill);
    replay_free(&playbill->replay);
}

static int last_before(const Playbill *playbill, double time, bool by_impact) {
    int low = 0;
    int high = playbill->replay.count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if ((by_impact ? playbill->beats[middle].impact : playbill->beats[middle].start) <= time) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

int playbill_landed(const Playbill *playbill, double time) {
    return last_before(playbill, time, true);
}

int playbill_started(const Playbill *playbill, double time) {
    return last_before(playbill, time, false);
}

int playbill_current(const Playbill *playbill, double time) {
    const int landed = playbill_landed(playbill, time);
    return landed - (playbill->replay.events[landed].kind == ST_EVENT_STEP_END);
}

double playbill_stop(const Playbill *playbill, int event) {
    const Beat *beat = &playbill->beats[event];
    switch (playbill->replay.events[event].kind) {
    case ST_EVENT_ENTER:
        return beat->end - answer_lag;
    case ST_EVENT_BLOW:
        return beat->impact + 0.8 * answer_lag;
    default:
        return beat->impact + 0.1;
    }
}

double playbill_step_at(const Playbill *playbill, double time) {
    const st_battle_event *event = &playbill->replay.events[playbill_started(playbill, time)];
    return event->kind == ST_EVENT_ENTER
               ? event->step
               : event->step - 1 +
                     phase(time, playbill->step_ends[event->step - 1], playbill->step_ends[event->step]);
}

double playbill_time_of(const Playbill *playbill, double step) {
    const int whole = (int)clamp(step, 0, playbill->replay.outcome.steps - 1);
    return lerp(playbill->step_ends[whole], playbill->step_ends[whole + 1], clamp(step - whole, 0, 1));
}
