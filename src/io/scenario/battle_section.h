#ifndef IO_SCENARIO_BATTLE_SECTION_H
#define IO_SCENARIO_BATTLE_SECTION_H

#include "io/scenario/binder.h"

typedef struct {
    bool pending;
} BattleSection;

// The section arrives zeroed.
void battle_section_defaults(BattleSection *section);

// `root` is the scenario's outermost object.
void battle_section_bind(Binder *root, BattleSection *section);

#endif
