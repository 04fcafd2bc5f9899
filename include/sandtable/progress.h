// How a long computation reports to its caller, and is stopped.
#ifndef SANDTABLE_PROGRESS_H
#define SANDTABLE_PROGRESS_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    bool (*report)(void *data, double fraction); // returns false to stop the work
    void *data;
} st_progress;

// False once the caller wants the work stopped. `progress` may be NULL.
static inline bool st_progress_report(const st_progress *progress, double fraction) {
    return !progress || progress->report(progress->data, fraction);
}

#ifdef __cplusplus
}
#endif
#endif
