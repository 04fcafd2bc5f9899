// eval --table: a formula for each row of a table.
#ifndef CLI_EVAL_TABLE_H
#define CLI_EVAL_TABLE_H

#include "cli/formula_call.h"

ExitCode eval_table(FormulaCall *asked);

#endif
