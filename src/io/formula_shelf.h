// The formulas that a user has saved for use in any scenario: formulas.json in the settings folder.
#ifndef IO_FORMULA_SHELF_H
#define IO_FORMULA_SHELF_H

#include "io/scenario/own_section.h"

enum { MAX_SHELVED = 100 };

typedef struct {
    OwnFormula formulas[MAX_SHELVED];
    int32_t count;
} Shelf;

// A missing file is an empty shelf, and so is one that cannot be read.
bool shelf_load(Shelf *shelf, st_error *error);

// Holds a formula of this name, text and ranges.
bool shelf_has(const Shelf *shelf, const OwnFormula *formula);

// Each reads the file afresh, changes the formula of this name, and writes it back.
// A file that cannot be read is left alone.
bool shelf_put(Shelf *shelf, const OwnFormula *formula, st_error *error);
bool shelf_remove(Shelf *shelf, const char *name, st_error *error);

#endif
