// What a table's first rows tell: its separator, and where its header and its data begin.
#ifndef IO_TABLE_LAYOUT_H
#define IO_TABLE_LAYOUT_H

#include "io/table/grid.h"

// May edit the text: a "sep=;" line is blanked, and full-width commas that separate become plain.
char layout_separator(Buffer *text, const char *const *expected);

typedef struct {
    bool has_header;
    size_t header_row, first_row;
} Layout;

// The grid must have a row.
Layout layout_find(const Grid *grid, const char *const *expected);

// With `loosely`, what follows an opening bracket in `heading` is ignored.
bool heading_is(const char *heading, const char *name, bool loosely);
bool heading_among(const char *heading, const char *const *names, bool loosely);

// With either decimal mark.
bool looks_like_number(const char *text);

#endif
