// The catalogue as the manual's reference page, docs/formulas.md.
#ifndef IO_REFERENCE_PAGE_H
#define IO_REFERENCE_PAGE_H

#include "base/buffer.h"

void reference_page(Buffer *page);

#endif
