// A descent finds only the nearest valley. So many starts are tried on a few of the points, and the best
// is finished on them all. The starts are seeded, so the answer never varies.
#include "study/fit/solvers.h"

#include <cminpack.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SCOUTS = 200,
    STARTS = 120,
    SCOUT_STEPS = 60,
    FINAL_STEPS = 400,
    SEARCH_BUDGET = 20000000,
    FINAL_BUDGET = 400000000,
    MOST_CELLS = 40000000
};

// Stands for an undefined value, so that the descent backs away from it.
#define FAR_OFF 1e100

typedef struct {
    const Points *points;
    Fit trial;
    double x_size, y_size;
    const st_progress *progress;
    double fraction;
    size_t evaluations;
    bool stopped;
    double *work; // the residuals, their scratch copy and the Jacobian
} Search;

// A power law is sought as A*(x/x_size)^b, in which A and b hardly pull at each other.
static double trial_value(const Search *search, double x) {
    return fit_value(&search->trial, search->trial.model == FIT_POWER ? x / search->x_size : x);
}

static int residuals(void *data, int rows, int count, const double *params, double *out, int flag) {
    (void)flag;
    Search *search = data;
    memcpy(search->trial.params, params, (size_t)count * sizeof *params);
    for (int i = 0; i < rows; i++) {
        if (i % 4096 == 0 && !st_progress_report(search->progress, search->fraction)) {
            search->stopped = true;
            return -1;
        }
        const double miss =
            (trial_value(search, search->points->at[i].x) - search->points->at[i].y) / search->y_size;
        out[i] = fabs(miss) < FAR_OFF ? miss : FAR_OFF;
    }
    search->evaluations += (size_t)rows;
    return 0;
}

// Moves `params` downhill and returns the length of the residuals. A coarse step sees past ROUND's stairs.
static double descend(Search *search, double *params, int steps, bool coarse) {
    const int rows = (int)search->points->count;
    const int count = (int)search->trial.param_count;
    double scratch[5][ST_MAX_PARAMS];
    int pivots[ST_MAX_PARAMS];
    int calls = 0;
    lmdif(residuals, search, rows, count, params, search->work, 1e-15, 1e-15, 0, steps * (count + 1),
          coarse ? 1e-3 : 0, scratch[0], 1, 100, 0, &calls, search->work + 2 * (size_t)rows, rows, pivots,
          scratch[1], scratch[2], scratch[3], scratch[4], search->work + rows);
    return search->stopped ? INFINITY : enorm(rows, search->work);
}

// Coefficients tend to be about as large as 1, x, y or a ratio of them.
static void choose_start(const Search *search, int start, double *params) {
    const double x = search->x_size;
    const double y = search->y_size;
    const double sizes[] = {1, 1, y, y, x, 1 / x, y / x, y / x / x};
    st_rng rng = st_rng_make(1, (uint64_t)start);
    for (size_t i = 0; i < search->trial.param_count; i++) {
        const double size = sizes[st_roll(&rng.dice, 0, COUNT_OF(sizes) - 1)];
        const double sign = st_chance(&rng.dice, 20) ? -1 : 1;
        params[i] = start == 0 ? 1 : sign * size * pow(10, st_rng_unit(&rng) * 1.5 - 1);
    }
    if (search->trial.model == FIT_POWER) {
        params[0] = start % 2 ? -y : y;
        params[1] = start < 2 ? 1 : st_rng_unit(&rng) * 12 - 4;
    }
}

static void scout(Search *search, double *best) {
    const int starts = search->trial.model == FIT_POWER ? 12 : STARTS;
    double least = INFINITY;
    for (int start = 0;
         start < starts && least > 1e-13 && search->evaluations < SEARCH_BUDGET && !search->stopped;
         start++) {
        double params[ST_MAX_PARAMS];
        search->fraction = 0.5 * start / starts;
        choose_start(search, start, params);
        const double length = descend(search, params, SCOUT_STEPS, start % 4 == 3);
        if (length < least * (1 - 1e-7)) {
            least = length;
            memcpy(best, params, search->trial.param_count * sizeof *params);
        }
    }
}

static void measure(Search *search, const Points *points) {
    for (size_t i = 0; i < points->count; i++) {
        search->x_size = fmax(search->x_size, fabs(points->at[i].x));
        search->y_size = fmax(search->y_size, fabs(points->at[i].y));
    }
    search->x_size = search->x_size > 0 ? search->x_size : 1;
    search->y_size = search->y_size > 0 ? search->y_size : 1;
}

bool solve_nonlinear(const Points *points, Fit *fit, const st_progress *progress) {
    const size_t cells = points->count * fit->param_count;
    if (cells > MOST_CELLS) {
        return st_fail(&fit->why_not, "points times coefficients is more than the limit of %d",
                       "数据点数与系数个数之积超过上限 %d", MOST_CELLS);
    }
    Sample chosen[SCOUTS];
    const Points scouts = {chosen, points->count < SCOUTS ? points->count : SCOUTS};
    for (size_t i = 0; i < scouts.count; i++) {
        chosen[i] = points->at[i == 0 ? 0 : i * (points->count - 1) / (scouts.count - 1)];
    }
    Search search = {.points = &scouts,
                     .trial = *fit,
                     .progress = progress,
                     .work = malloc((cells + 2 * points->count + 1) * sizeof(double))};
    if (!search.work) {
        return st_fail_memory(&fit->why_not);
    }
    measure(&search, points);
    scout(&search, fit->params);
    search.points = points;
    descend(&search, fit->params,
            clamp_int((int)(FINAL_BUDGET / (cells + points->count + 1)), 10, FINAL_STEPS), false);
    free(search.work);
    if (fit->model == FIT_POWER) {
        fit->params[0] /= pow(search.x_size, fit->params[1]);
    }
    return !search.stopped || st_fail(&fit->why_not, "stopped", "已停止");
}
