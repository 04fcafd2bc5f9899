// A formula compiled into a sweep of its own, for those that are swept most. It has no trace, and along the
// usual parameter the compiler lifts out of the loop what does not depend on it.
#ifndef CORE_FORMULA_SWEEPER_H
#define CORE_FORMULA_SWEEPER_H

#include "core/formula/walker.h"

#include <string.h>

// `sweep` answers as st_sweep does, for as long as each point is defined and has one path; it returns how
// many points that was.
typedef struct {
    const st_formula *formula;
    size_t (*sweep)(const st_query *query, size_t param, const double *inputs, size_t count,
                    st_summary *results);
} st_sweeper;

// Listed in query.c.
extern const st_sweeper st_sanzhan_damage_sweeper, st_san9_normal_damage_sweeper;

#if defined(__GNUC__)
#define WITH_CALLS_INLINED __attribute__((flatten))
#else
#define WITH_CALLS_INLINED
#endif

// A macro, because the compiler will not inline through a pointer to the formula.
#define SWEEPER(name, entry, evaluate)                                                                       \
    static inline size_t entry##_along(const st_query *query, size_t param, const double *inputs,            \
                                       size_t count, st_summary *results) {                                  \
        double values[ST_MAX_PARAMS];                                                                        \
        memcpy(values, query->values, sizeof values);                                                        \
        st_walker walker;                                                                                    \
        st_walker_start(&walker, query);                                                                     \
        walker.may_fold = true;                                                                              \
        const st_context context = {query->rules, &walker.dice, NULL};                                       \
        for (size_t i = 0; i < count; i++) {                                                                 \
            values[param] = inputs[i];                                                                       \
            walker.has_folded = false;                                                                       \
            const double value = evaluate(&(entry), &context, values);                                       \
            results[i] = walker.has_folded ? walker.fold : (st_summary){value, value, value};                \
            if (walker.depth > 0 || walker.overflowed || !isfinite(value)) {                                 \
                return i;                                                                                    \
            }                                                                                                \
        }                                                                                                    \
        return count;                                                                                        \
    }                                                                                                        \
    WITH_CALLS_INLINED static size_t entry##_sweep(                                                          \
        const st_query *query, size_t param, const double *inputs, size_t count, st_summary *results) {      \
        return param == (entry).usual_x ? entry##_along(query, (entry).usual_x, inputs, count, results)      \
                                        : entry##_along(query, param, inputs, count, results);               \
    }                                                                                                        \
    const st_sweeper name = {&(entry), entry##_sweep}

#endif
