// The points of a stretch that an analysis tries.
#ifndef CORE_ANALYSIS_SCAN_H
#define CORE_ANALYSIS_SCAN_H

#include <sandtable/analysis.h>

#include <math.h>

typedef struct {
    st_query query;
    st_stretch stretch;
    size_t count;
    bool is_whole;
    st_status status; // ST_TOO_MANY_PATHS from the first point that had them; every mean is then NaN
} st_scan;

typedef struct {
    double x, y;
} st_point;

// Two neighbouring inputs, between which something happens.
typedef struct {
    double low, high;
} st_bracket;

st_scan st_scan_make(const st_query *query, const st_stretch *stretch);
double st_scan_input(const st_scan *scan, size_t index);

// NaN where it is undefined.
double st_scan_mean(st_scan *scan, double input);

// False when no input worth trying lies between the two.
bool st_scan_middle(const st_scan *scan, st_bracket bracket, double *middle);

// Narrows a bracket where `holds` is false at the low end and true at the high end.
typedef bool (*st_holds)(st_scan *scan, double input, void *data);
st_bracket st_scan_narrow(st_scan *scan, st_bracket bracket, st_holds holds, void *data);

// The shortest decimal that differs from `input` only by what halving leaves over.
double st_scan_tidy(const st_scan *scan, double input);

// The sign of a - b, or 0 if they differ only by rounding or either is NaN.
static inline int compare_means(double a, double b) {
    const double slack = 1e-13 * (fabs(a) + fabs(b));
    return (a - b > slack) - (b - a > slack);
}

#endif
