#include "io/scenario/boss_section.h"

void boss_section_defaults(BossSection *section) {
    section->pending = true;
}

void boss_section_bind(Binder *root, BossSection *section) {
    (void)root;
    (void)section;
}
