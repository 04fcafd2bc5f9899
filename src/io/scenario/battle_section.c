#include "io/scenario/battle_section.h"

void battle_section_defaults(BattleSection *section) {
    section->pending = true;
}

void battle_section_bind(Binder *root, BattleSection *section) {
    (void)root;
    (void)section;
}
