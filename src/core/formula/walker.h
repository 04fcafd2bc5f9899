// The dice that walk every path: a formula is run again for each, and they replay the draws so far.
#ifndef CORE_FORMULA_WALKER_H
#define CORE_FORMULA_WALKER_H

#include <sandtable/query.h>

#include "core/formula/steps.h"

typedef struct {
    st_dice dice;
    struct {
        uint32_t face, faces;
    } draws[ST_MAX_DRAWS];
    size_t depth, drawn;
    uint32_t paths_left;
    double probability; // of the present path
    bool overflowed;
    bool may_fold;   // only the mean and the extremes are wanted
    bool has_folded; // the present path ended in last_roll, and `fold` stands for its result
    st_summary fold;
    st_rng rng; // only for a query that asks for samples, each of which is then a path
    bool is_sampling;
} st_walker;

void st_walker_start(st_walker *walker, const st_query *query);

// Moves to the next path; false after the last, or past the limits (`overflowed`).
bool st_walker_next(st_walker *walker);

int64_t st_walker_roll(st_dice *dice, int64_t low, int64_t high);

typedef double (*st_outcome_of)(const st_context *context, const void *inputs, int64_t face);

// A roll after which only `outcome` is left to do; the formula must return its result untouched.
// For a mean, every face is tried here, in place of running the whole formula once for each.
static inline double last_roll(const st_context *context, int64_t low, int64_t high, st_outcome_of outcome,
                               const void *inputs) {
    st_dice *dice = dice_of(context);
    if (!dice || dice->roll != st_walker_roll || !((st_walker *)dice)->may_fold) {
        return outcome(context, inputs, st_roll(dice, low, high));
    }
    st_summary fold = {0, INFINITY, -INFINITY};
    for (int64_t face = low; face <= high; face++) {
        const double value = outcome(NULL, inputs, face);
        fold.mean += value;
        fold.min = value < fold.min ? value : fold.min;
        fold.max = value > fold.max ? value : fold.max;
    }
    fold.mean /= (double)(high - low + 1);
    ((st_walker *)dice)->fold = fold;
    ((st_walker *)dice)->has_folded = true;
    return fold.min;
}

#endif
