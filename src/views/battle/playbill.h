// When each event of a replay is played.
#ifndef VIEWS_BATTLE_PLAYBILL_H
#define VIEWS_BATTLE_PLAYBILL_H

#include "study/match.h"

// Seconds. The state changes at `impact`. A blow and its answer share a start and an end.
typedef struct {
    double start, impact, end;
} Beat;

typedef struct {
    Replay replay;
    Beat *beats;       // one for each event
    double *stops;     // where each event that shows is best seen
    double *step_ends; // from step 0, the entrance
    int stop_count;
    int heaviest; // the event that took most troops
    double poster, decided, duration;
} Playbill;

// Start from {0}.
void playbill_write(Playbill *playbill, const Match *match, int64_t run);
void playbill_free(Playbill *playbill);

// The last event to have landed, and the last to have started.
int playbill_landed(const Playbill *playbill, double time);
int playbill_started(const Playbill *playbill, double time);

// The last landed event that has a line in the log.
int playbill_current(const Playbill *playbill, double time);
double playbill_stop(const Playbill *playbill, int event);

// Between time and days or rounds, with their fraction.
double playbill_step_at(const Playbill *playbill, double time);
double playbill_time_of(const Playbill *playbill, double step);

#endif
