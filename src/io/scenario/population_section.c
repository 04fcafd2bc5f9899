#include "io/scenario/population_section.h"

void population_section_defaults(PopulationSection *section) {
    section->pending = true;
}

void population_section_bind(Binder *root, PopulationSection *section) {
    (void)root;
    (void)section;
}
