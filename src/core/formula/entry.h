// What catalogue entries are written with.
#ifndef CORE_FORMULA_ENTRY_H
#define CORE_FORMULA_ENTRY_H

#include <sandtable/catalogue.h>

#include "core/formula/steps.h"

// A file's formulas, ended by NULL.
extern const st_formula *const st_sanzhan_formulas[];
extern const st_formula *const st_san9_combat_formulas[];
extern const st_formula *const st_san9_tactic_formulas[];
extern const st_formula *const st_san9_stratagem_formulas[];
extern const st_formula *const st_san9_fate_formulas[];
extern const st_formula *const st_san9_population_formulas[];
extern const st_formula *const st_san9_officer_formulas[];
extern const st_formula *const st_san9_mission_formulas[];
extern const st_formula *const st_san9_raid_formulas[];

// Defines `name`, which hands the catalogue's values `v` to a typed function.
#define ADAPTER(name, call)                                                                                  \
    static double name(const st_formula *self, const st_context *context, const double *v) {                 \
        (void)self;                                                                                          \
        return (double)(call);                                                                               \
    }
#define WHOLE(index) ((int64_t)v[index])
#define YES(index) (v[index] != 0)

#define PARAMS(list) .params = (list), .param_count = sizeof(list) / sizeof((list)[0])

// These give the fields of one st_param; the entry adds the braces and any further field.
#define NUMBER(type, id, en, zh, low, high, usual, start)                                                    \
    .name = (id), .label = {en, zh}, .kind = (type), .min = (low), .max = (high), .usual_min = (low),        \
    .usual_max = (usual), .initial = (start)
#define INTEGER(id, en, zh, low, high, start) NUMBER(ST_PARAM_INTEGER, id, en, zh, low, high, high, start)
#define WIDE_INTEGER(id, en, zh, high, usual, start)                                                         \
    NUMBER(ST_PARAM_INTEGER, id, en, zh, 0, high, usual, start)
#define FLAG(id, en, zh) NUMBER(ST_PARAM_FLAG, id, en, zh, 0, 1, 1, 0)
#define CHOICE(id, en, zh, list, count)                                                                      \
    NUMBER(ST_PARAM_CHOICE, id, en, zh, 0, (count)-1, (count)-1, 0), .choices = (list),                      \
                                                                     .choice_count = (count)
#define OPTION(id, en, zh) .name = (id), .label = {en, zh}

#endif
