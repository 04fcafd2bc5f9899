#ifndef IO_SCENARIO_HISTOGRAM_SECTION_H
#define IO_SCENARIO_HISTOGRAM_SECTION_H

#include "io/scenario/binder.h"

typedef struct {
    bool pending;
} HistogramSection;

// The section arrives zeroed.
void histogram_section_defaults(HistogramSection *section);

// `root` is the scenario's outermost object.
void histogram_section_bind(Binder *root, HistogramSection *section);

#endif
