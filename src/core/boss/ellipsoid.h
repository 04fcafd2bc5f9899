// The ellipsoid method: closes in on the top of a concave function, given a slope at each point tried.
#ifndef CORE_BOSS_ELLIPSOID_H
#define CORE_BOSS_ELLIPSOID_H

#include <stdbool.h>

enum { ELLIPSOID_AXES = 18 };

typedef struct {
    int axes; // 2 or more
    double centre[ELLIPSOID_AXES];
    double shape[ELLIPSOID_AXES][ELLIPSOID_AXES];
} Ellipsoid;

// Centred on 0, and so long along each axis.
Ellipsoid st_ellipsoid_make(int axes, const double *radii);

// Shrinks around the points that lie `depth` or more up `slope` from the centre. False, with no change, if
// none lies more than `enough` beyond that.
bool st_ellipsoid_cut(Ellipsoid *ellipsoid, const double *slope, double depth, double enough);

#endif
