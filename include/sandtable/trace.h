// The named steps of one evaluation, recorded by the formula itself.
#ifndef SANDTABLE_TRACE_H
#define SANDTABLE_TRACE_H

#include <sandtable/dice.h>
#include <sandtable/error.h>
#include <sandtable/rules.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { ST_MAX_STEPS = 48 };

// The strings belong to the formula.
typedef struct {
    st_text label;
    const char *equation; // in parameter names; may be empty
    double value;
    double unclamped; // differs from `value` only where a limit bit
    bool is_note;     // an ingredient; otherwise `value` is the result so far
    bool is_limit;
} st_step;

// The last step that is not a note holds the result.
typedef struct {
    st_step steps[ST_MAX_STEPS];
    size_t count;
} st_trace;

// A full trace keeps its latest result in the last place, and drops further notes.
void st_trace_add(st_trace *trace, const st_step *step);

// What every formula takes first. NULL, or all zero, is the original rules with no trace.
typedef struct {
    st_rules rules;
    st_dice *dice;
    st_trace *trace;
} st_context;

#ifdef __cplusplus
}
#endif
#endif
