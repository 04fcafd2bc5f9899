#ifndef IO_SCENARIO_CURVES_SECTION_H
#define IO_SCENARIO_CURVES_SECTION_H

#include "io/scenario/binder.h"

typedef struct {
    bool pending;
} CurvesSection;

// The section arrives zeroed.
void curves_section_defaults(CurvesSection *section);

// `root` is the scenario's outermost object.
void curves_section_bind(Binder *root, CurvesSection *section);

#endif
