// A query as caches and background jobs need it: a key, and a copy that outlasts an edit.
#ifndef VIEWS_HELD_QUERY_H
#define VIEWS_HELD_QUERY_H

#include <sandtable/expression.h>
#include <sandtable/query.h>

#include "base/common.h"

#define NO_PARAM SIZE_MAX

// The value of `ignored`, which may be NO_PARAM, does not count.
uint64_t query_key(uint64_t seed, const st_query *query, size_t ignored);

// It has its own copy of a user's formula.
typedef struct {
    st_query query;
    st_expression *copy;
} HeldQuery;

HeldQuery query_hold(const st_query *query);
void query_release(HeldQuery *held);

#endif
