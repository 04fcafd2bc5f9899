#ifndef IO_SCENARIO_BOSS_SECTION_H
#define IO_SCENARIO_BOSS_SECTION_H

#include "io/scenario/binder.h"

typedef struct {
    bool pending;
} BossSection;

// The section arrives zeroed.
void boss_section_defaults(BossSection *section);

// `root` is the scenario's outermost object.
void boss_section_bind(Binder *root, BossSection *section);

#endif
