#include "core/analysis/scan.h"

enum { FEWEST_CELLS = 20, MOST_CELLS = 1000000, MOST_REAL_CELLS = 20000 };

st_span st_span_make(const st_query *query, size_t param) {
    const st_param *range = &query->formula->params[param];
    return (st_span){param, range->min, range->max, ST_FULL_EFFORT};
}

// The dice can depend on the parameter, so both ends are tried.
static size_t point_cost(st_query query, const st_span *span) {
    query.values[span->param] = span->from;
    const size_t first = st_query_cost(&query);
    query.values[span->param] = span->to;
    const size_t last = st_query_cost(&query);
    return first > last ? first : last;
}

// 1, 2 or 5 times a power of ten, so that the grid of a round range meets its round numbers.
static double round_count(double most) {
    const double power = pow(10, floor(log10(most) + 1e-9));
    return most >= 5 * power ? 5 * power : most >= 2 * power ? 2 * power : power;
}

st_scan st_scan_make(const st_query *query, const st_span *span) {
    st_scan scan = {.query = *query,
                    .span = *span,
                    .is_whole = query->formula->params[span->param].kind != ST_PARAM_REAL};
    if (scan.is_whole) {
        scan.span.from = ceil(span->from);
        scan.span.to = fmax(scan.span.from, floor(span->to));
    }
    const double width = scan.span.to - scan.span.from;
    const double affordable =
        fmax(FEWEST_CELLS, (double)span->effort / (double)point_cost(*query, &scan.span));
    const double cells = fmin(affordable, scan.is_whole ? MOST_CELLS : MOST_REAL_CELLS);
    scan.count = 1 + (size_t)((scan.is_whole && width <= cells) || width == 0 ? width : round_count(cells));
    return scan;
}

double st_scan_input(const st_scan *scan, size_t index) {
    if (index + 1 >= scan->count) {
        return scan->span.to;
    }
    const double offset = (scan->span.to - scan->span.from) * (double)index / (double)(scan->count - 1);
    return scan->span.from + (scan->is_whole ? floor(offset) : offset);
}

double st_scan_mean(st_scan *scan, double input) {
    st_summary summary = {NAN, NAN, NAN};
    scan->query.values[scan->span.param] = input;
    if (scan->status == ST_OK && st_summarize(&scan->query, &summary) == ST_TOO_MANY_PATHS) {
        scan->status = ST_TOO_MANY_PATHS;
    }
    return summary.mean;
}

bool st_scan_middle(const st_scan *scan, st_bracket bracket, double *middle) {
    const double half = bracket.low + (bracket.high - bracket.low) / 2;
    *middle = scan->is_whole ? floor(half) : half;
    return *middle > bracket.low && *middle < bracket.high &&
           bracket.high - bracket.low > 1e-18 * (scan->span.to - scan->span.from);
}

st_bracket st_scan_narrow(st_scan *scan, st_bracket bracket, st_holds holds, void *data) {
    double middle = 0;
    while (st_scan_middle(scan, bracket, &middle)) {
        *(holds(scan, middle, data) ? &bracket.high : &bracket.low) = middle;
    }
    return bracket;
}

double st_scan_tidy(const st_scan *scan, double input) {
    const double slack = 1e-11 * fabs(input) + 1e-17 * (scan->span.to - scan->span.from);
    for (int decimals = 0; decimals <= 12; decimals++) {
        const double scale = pow(10, decimals);
        const double rounded = round(input * scale) / scale;
        if (fabs(rounded - input) <= slack && rounded >= scan->span.from && rounded <= scan->span.to) {
            return rounded;
        }
    }
    return input;
}
