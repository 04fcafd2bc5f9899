// The exact distribution of a query.
#include <sandtable/query.h>

#include "core/formula/walker.h"

#include <stdlib.h>

void st_distribution_free(st_distribution *distribution) {
    free(distribution->outcomes);
    *distribution = (st_distribution){0};
}

static int by_value(const void *a, const void *b) {
    const double left = ((const st_outcome *)a)->value;
    const double right = ((const st_outcome *)b)->value;
    return (left > right) - (left < right);
}

// 0.1 + 0.2 and 0.3 are one outcome; two whole numbers never are.
static bool same_value(double low, double high) {
    return high - low <= fmin(0.25, fabs(high) * 1e-14);
}

void st_distribution_merge(st_distribution *distribution) {
    if (distribution->count == 0) {
        return;
    }
    st_outcome *outcomes = distribution->outcomes;
    qsort(outcomes, distribution->count, sizeof *outcomes, by_value);
    size_t last = 0;
    for (size_t i = 1; i < distribution->count; i++) {
        if (same_value(outcomes[last].value, outcomes[i].value)) {
            outcomes[last].probability += outcomes[i].probability;
        } else {
            outcomes[++last] = outcomes[i];
        }
    }
    distribution->count = last + 1;
    if (last == 0 && fabs(outcomes[0].probability - 1) < 1e-9) {
        outcomes[0].probability = 1;
    }
}

static st_status collect(const st_query *query, st_distribution *distribution) {
    st_walker walker;
    st_walker_start(&walker, query);
    size_t capacity = 0;
    do {
        const double value = st_sample(query, &walker.dice);
        if (!isfinite(value) && !walker.overflowed) {
            return ST_UNDEFINED;
        }
        if (distribution->count == capacity) {
            capacity = capacity ? capacity * 2 : 32;
            st_outcome *grown = realloc(distribution->outcomes, capacity * sizeof *grown);
            if (!grown) {
                return ST_NO_MEMORY;
            }
            distribution->outcomes = grown;
        }
        distribution->outcomes[distribution->count++] = (st_outcome){value, walker.probability};
    } while (st_walker_next(&walker));
    return walker.overflowed ? ST_TOO_MANY_PATHS : ST_OK;
}

st_status st_distribute(const st_query *query, st_distribution *distribution) {
    *distribution = (st_distribution){0};
    const st_status status = collect(query, distribution);
    if (status == ST_OK) {
        st_distribution_merge(distribution);
    } else {
        st_distribution_free(distribution);
    }
    return status;
}
