// The two ways to run a tree: one dice path at a time, or many for their mean.
#ifndef CORE_EXPRESSION_EVALUATE_H
#define CORE_EXPRESSION_EVALUATE_H

#include "core/expression/tree.h"
#include "core/formula/walker.h"

typedef struct {
    const double *values;
    st_dice *dice;
    st_trace *trace;
} st_run;

// NaN if it is undefined.
double st_node_value(const st_run *run, const st_node *node);

// Does for an expression what last_roll does for a formula, but its faces count as paths.
double st_tree_fold(const st_run *run, const st_node *root, st_walker *walker);

#endif
