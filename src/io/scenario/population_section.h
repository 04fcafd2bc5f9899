#ifndef IO_SCENARIO_POPULATION_SECTION_H
#define IO_SCENARIO_POPULATION_SECTION_H

#include "io/scenario/binder.h"

typedef struct {
    bool pending;
} PopulationSection;

// The section arrives zeroed.
void population_section_defaults(PopulationSection *section);

// `root` is the scenario's outermost object.
void population_section_bind(Binder *root, PopulationSection *section);

#endif
