#ifndef IO_SCENARIO_OWN_SECTION_H
#define IO_SCENARIO_OWN_SECTION_H

#include "io/scenario/binder.h"

typedef struct {
    bool pending;
} OwnSection;

// The section arrives zeroed.
void own_section_defaults(OwnSection *section);

// `root` is the scenario's outermost object.
void own_section_bind(Binder *root, OwnSection *section);

#endif
