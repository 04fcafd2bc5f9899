// The two ways in which coefficients are found. Each fills in `params`, or `why_not`.
#ifndef STUDY_FIT_SOLVERS_H
#define STUDY_FIT_SOLVERS_H

#include "study/fit.h"

// Linear, log, quadratic and piecewise, which have one exact answer.
bool solve_linear(const Points *points, Fit *fit);

// Power and expressions, by Levenberg-Marquardt from many starts.
bool solve_nonlinear(const Points *points, Fit *fit, const st_progress *progress);

#endif
