#include "io/scenario/own_section.h"

void own_section_defaults(OwnSection *section) {
    section->pending = true;
}

void own_section_bind(Binder *root, OwnSection *section) {
    (void)root;
    (void)section;
}
