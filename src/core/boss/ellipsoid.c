#include "core/boss/ellipsoid.h"

#include <math.h>

Ellipsoid st_ellipsoid_make(int axes, const double *radii) {
    Ellipsoid ellipsoid = {.axes = axes};
    for (int i = 0; i < axes; i++) {
        ellipsoid.shape[i][i] = radii[i] * radii[i];
    }
    return ellipsoid;
}

bool st_ellipsoid_cut(Ellipsoid *ellipsoid, const double *slope, double depth, double enough) {
    const int axes = ellipsoid->axes;
    double toward[ELLIPSOID_AXES] = {0};
    double squared = 0;
    for (int i = 0; i < axes; i++) {
        for (int j = 0; j < axes; j++) {
            toward[i] += ellipsoid->shape[i][j] * slope[j];
        }
        squared += toward[i] * slope[i];
    }
    const double reach = sqrt(squared);
    if (!(reach > depth + enough)) {
        return false;
    }
    const double share = depth / reach;
    const double step = (1 + axes * share) / (axes + 1);
    const double swell = axes * axes * (1 - share * share) / (axes * axes - 1);
    const double squeeze = 2 * step / (1 + share) / squared;
    for (int i = 0; i < axes; i++) {
        ellipsoid->centre[i] += step * toward[i] / reach;
        for (int j = 0; j < axes; j++) {
            ellipsoid->shape[i][j] = swell * (ellipsoid->shape[i][j] - squeeze * toward[i] * toward[j]);
        }
    }
    return true;
}
