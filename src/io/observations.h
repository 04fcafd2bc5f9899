// A table's columns as points, for the window and for `fit` alike.
#ifndef IO_OBSERVATIONS_H
#define IO_OBSERVATIONS_H

#include "io/sheet.h"
#include "io/table.h"
#include "study/chords.h"

// x is NO_COLUMN where the table has only one column of numbers: repeated hits, all at x = 0.
typedef struct {
    int x, y;
} Columns;

// Each is a heading, a number from 1, or "" for the first numeric column that is free.
bool observations_choose(const Table *table, const char *x, const char *y, Columns *columns, st_error *error);

typedef struct {
    Points points;  // sorted
    size_t skipped; // rows with a gap in one of the two columns
    st_error note;  // says so, if there are any
} Observations;

// Text or an ambiguous number in either column is an error. Free `points` with points_free.
bool observations_take(const Table *table, Columns columns, Observations *observations, st_error *error);

// The heading, if an expression can use it as a name; otherwise "x".
const char *observations_variable(const char *heading);

// Rows of x, y and the slope on to the next row.
void chords_write(const Chords *chords, const char *x_name, const char *y_name, Sheet *sheet);
void chords_write_rows(const Chords *chords, Sheet *sheet);

#endif
