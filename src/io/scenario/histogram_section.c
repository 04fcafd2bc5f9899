#include "io/scenario/histogram_section.h"

void histogram_section_defaults(HistogramSection *section) {
    section->pending = true;
}

void histogram_section_bind(Binder *root, HistogramSection *section) {
    (void)root;
    (void)section;
}
