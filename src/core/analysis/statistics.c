// The figures that describe one distribution.
#include <sandtable/statistics.h>

#include "core/analysis/scan.h"

double st_mean(const st_distribution *distribution) {
    const double lowest = distribution->outcomes[0].value;
    double above = 0;
    for (size_t i = 0; i < distribution->count; i++) {
        above += (distribution->outcomes[i].value - lowest) * distribution->outcomes[i].probability;
    }
    return lowest + above;
}

double st_deviation(const st_distribution *distribution) {
    const double mean = st_mean(distribution);
    double variance = 0;
    for (size_t i = 0; i < distribution->count; i++) {
        const double distance = distribution->outcomes[i].value - mean;
        variance += distance * distance * distribution->outcomes[i].probability;
    }
    return sqrt(variance);
}

double st_percentile(const st_distribution *distribution, double percent) {
    double so_far = 0;
    for (size_t i = 0; percent < 100 && i + 1 < distribution->count; i++) {
        so_far += distribution->outcomes[i].probability;
        if (so_far >= percent / 100 - 1e-11) {
            return distribution->outcomes[i].value;
        }
    }
    return distribution->outcomes[distribution->count - 1].value;
}

double st_at_least(const st_distribution *distribution, double value) {
    double chance = 0;
    size_t below = distribution->count;
    while (below > 0 && compare_means(distribution->outcomes[below - 1].value, value) >= 0) {
        chance += distribution->outcomes[--below].probability;
    }
    return below == 0 ? 1 : fmin(chance, nextafter(1, 0));
}
