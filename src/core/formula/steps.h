// What formulas are written with: rule tests, dice, and steps that record themselves in the trace.
#ifndef CORE_FORMULA_STEPS_H
#define CORE_FORMULA_STEPS_H

#include <sandtable/trace.h>

#include <math.h>

static inline int64_t min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

// Exact below 2^52, far above any input.
static inline int64_t isqrt(int64_t value) {
    return (int64_t)sqrt((double)value);
}

static inline bool under(const st_context *context, st_rules option) {
    return context && (context->rules & option) != 0;
}

static inline st_dice *dice_of(const st_context *context) {
    return context ? context->dice : NULL;
}

static inline bool chance(const st_context *context, int64_t percent) {
    return st_chance(dice_of(context), (double)percent);
}

// For calling one formula from another without recording its steps.
static inline st_context untraced(const st_context *context) {
    return (st_context){.rules = context ? context->rules : 0, .dice = dice_of(context)};
}

// The result so far.
static inline double real_step(const st_context *context, const char *en, const char *zh,
                               const char *equation, double value) {
    if (context && context->trace) {
        st_trace_add(context->trace, &(st_step){{en, zh}, equation, value, value, false, false});
    }
    return value;
}

static inline int64_t step(const st_context *context, const char *en, const char *zh, const char *equation,
                           int64_t value) {
    real_step(context, en, zh, equation, (double)value);
    return value;
}

// An ingredient of a later step.
static inline int64_t note(const st_context *context, const char *en, const char *zh, const char *equation,
                           int64_t value) {
    if (context && context->trace) {
        st_trace_add(context->trace,
                     &(st_step){{en, zh}, equation, (double)value, (double)value, true, false});
    }
    return value;
}

// The result so far, held to a limit.
static inline double real_limit(const st_context *context, const char *en, const char *zh,
                                const char *equation, double before, double after) {
    if (context && context->trace) {
        st_trace_add(context->trace, &(st_step){{en, zh}, equation, after, before, false, true});
    }
    return after;
}

// An ingredient, held to a limit.
static inline double real_note_limit(const st_context *context, const char *en, const char *zh,
                                     const char *equation, double before, double after) {
    if (context && context->trace) {
        st_trace_add(context->trace, &(st_step){{en, zh}, equation, after, before, true, true});
    }
    return after;
}

static inline int64_t note_limit(const st_context *context, const char *en, const char *zh,
                                 const char *equation, int64_t before, int64_t after) {
    real_note_limit(context, en, zh, equation, (double)before, (double)after);
    return after;
}

static inline int64_t at_most(const st_context *context, const char *equation, int64_t value, int64_t cap) {
    real_limit(context, "Cap", "上限", equation, (double)value, (double)min64(value, cap));
    return min64(value, cap);
}

static inline int64_t at_least(const st_context *context, const char *equation, int64_t value,
                               int64_t lowest) {
    real_limit(context, "Floor", "下限", equation, (double)value, (double)max64(value, lowest));
    return max64(value, lowest);
}

static inline int64_t as_percent(const st_context *context, int64_t value) {
    const int64_t clamped = max64(0, min64(100, value));
    real_limit(context, "Kept within 0-100%", "限于 0-100%", "", (double)value, (double)clamped);
    return clamped;
}

#endif
