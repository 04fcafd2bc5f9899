#include "core/analysis/scan.h"

#include <string.h>

enum { FEWEST_CELLS = 20, MOST_CELLS = 1000000, REAL_CELLS = 20000, CELLS_A_UNIT = 100, BYTES_A_RUN = 128 };

st_stretch st_stretch_make(const st_query *query, size_t param) {
    const st_param *range = &query->formula->params[param];
    return (st_stretch){param, range->min, range->max, ST_FULL_EFFORT};
}

// The dice can depend on the parameter, so both ends are tried. A long expression counts as several.
static size_t point_cost(st_query query, const st_stretch *stretch) {
    query.values[stretch->param] = stretch->from;
    const size_t first = st_query_cost(&query);
    query.values[stretch->param] = stretch->to;
    const size_t last = st_query_cost(&query);
    const size_t length = query.formula->standing == ST_STANDING_CUSTOM && query.formula->equation
                              ? strlen(query.formula->equation)
                              : 0;
    return (first > last ? first : last) * (1 + length / BYTES_A_RUN);
}

// 1, 2 or 5 times a power of ten, so that the grid of a round range meets its round numbers.
static double round_count(double most) {
    const double power = pow(10, floor(log10(most) + 1e-9));
    return most >= 5 * power ? 5 * power : most >= 2 * power ? 2 * power : power;
}

st_scan st_scan_make(const st_query *query, const st_stretch *stretch) {
    st_scan scan = {.query = *query,
                    .stretch = *stretch,
                    .is_whole = query->formula->params[stretch->param].kind != ST_PARAM_REAL};
    if (scan.is_whole) {
        scan.stretch.from = ceil(stretch->from);
        scan.stretch.to = fmax(scan.stretch.from, floor(stretch->to));
    }
    const double width = scan.stretch.to - scan.stretch.from;
    const double affordable =
        fmax(FEWEST_CELLS, (double)stretch->effort / (double)point_cost(*query, &scan.stretch));
    const double cells = fmin(affordable, fmin(MOST_CELLS, fmax(REAL_CELLS, width * CELLS_A_UNIT)));
    scan.count = 1 + (size_t)((scan.is_whole && width <= cells) || width == 0 ? width : round_count(cells));
    return scan;
}

double st_scan_input(const st_scan *scan, size_t index) {
    if (index + 1 >= scan->count) {
        return scan->stretch.to;
    }
    const double offset = (scan->stretch.to - scan->stretch.from) * (double)index / (double)(scan->count - 1);
    return scan->stretch.from + (scan->is_whole ? floor(offset) : offset);
}

double st_scan_mean(st_scan *scan, double input) {
    st_summary summary = {NAN, NAN, NAN};
    scan->query.values[scan->stretch.param] = input;
    if (scan->status == ST_OK && st_summarize(&scan->query, &summary) == ST_TOO_MANY_PATHS) {
        scan->status = ST_TOO_MANY_PATHS;
    }
    return summary.mean;
}

bool st_scan_middle(const st_scan *scan, st_bracket bracket, double *middle) {
    const double half = bracket.low + (bracket.high - bracket.low) / 2;
    *middle = scan->is_whole ? floor(half) : half;
    return *middle > bracket.low && *middle < bracket.high &&
           bracket.high - bracket.low > 1e-18 * (scan->stretch.to - scan->stretch.from);
}

st_bracket st_scan_narrow(st_scan *scan, st_bracket bracket, st_holds holds, void *data) {
    double middle = 0;
    while (st_scan_middle(scan, bracket, &middle)) {
        *(holds(scan, middle, data) ? &bracket.high : &bracket.low) = middle;
    }
    return bracket;
}

double st_scan_tidy(const st_scan *scan, double input) {
    const double slack = 1e-11 * fabs(input) + 1e-17 * (scan->stretch.to - scan->stretch.from);
    for (int decimals = 0; decimals <= 12; decimals++) {
        const double scale = pow(10, decimals);
        const double rounded = round(input * scale) / scale;
        if (fabs(rounded - input) <= slack && rounded >= scan->stretch.from && rounded <= scan->stretch.to) {
            return rounded;
        }
    }
    return input;
}
