#include "io/scenario/curves_section.h"

void curves_section_defaults(CurvesSection *section) {
    section->pending = true;
}

void curves_section_bind(Binder *root, CurvesSection *section) {
    (void)root;
    (void)section;
}
