// A population run as rows for a spreadsheet.
#ifndef IO_POPULATION_SHEET_H
#define IO_POPULATION_SHEET_H

#include "io/sheet.h"
#include "io/world.h"

typedef enum { POPULATION_CITIES, POPULATION_FLOWS, POPULATION_LEDGER } PopulationRows;

bool population_sheet(const World *world, const PopulationSection *section, st_rules rules,
                      PopulationRows rows, Sheet *sheet, st_error *error);

#endif
