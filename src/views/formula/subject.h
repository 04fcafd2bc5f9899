// The formula that a view is about: finding it, keeping it for a job, and naming it.
#ifndef VIEWS_FORMULA_SUBJECT_H
#define VIEWS_FORMULA_SUBJECT_H

#include "study/formula_words.h"
#include "views/view.h"

#define NO_PARAM SIZE_MAX

// The catalogue's first formula stands in for one of the user's that is gone.
st_query subject_query(const Scene *scene, const FormulaChoice *choice, st_rules rules);

// False if nothing is pinned, or its formula is gone.
bool baseline_query(const Scene *scene, const Baseline *baseline, st_query *query);

// NO_PARAM if the formula has none of that name.
size_t param_named(const st_formula *formula, const char *name);

// The other formula's parameter with the same name or label, or NO_PARAM.
size_t param_like(const st_formula *other, const st_param *param);

// For caches. The value of `ignored`, which may be NO_PARAM, does not count.
uint64_t query_key(uint64_t seed, const st_query *query, size_t ignored);

// A query with its own copy of a user's formula, so that a job can outlast an edit.
typedef struct {
    st_query query;
    st_expression *copy;
} HeldQuery;

HeldQuery query_hold(const st_query *query);
void query_release(HeldQuery *held);

// A label as it stands inside a sentence.
const char *in_sentence(Ui *ui, st_text label);
const char *capitalised(Ui *ui, const char *text);

// The size of a share, as "33%".
const char *share_text(Ui *ui, double share);
// A formula as a label, and as what a sentence is about.
const char *formula_title(Ui *ui, const st_formula *formula);
const char *subject_name(Ui *ui, const st_formula *formula);
const char *value_text(Ui *ui, const st_param *param, double value);
const char *result_text(Ui *ui, const st_formula *formula, double value);

// "troops 10,000"
const char *setting_text(Ui *ui, const st_param *param, double value);

// To open a sentence: "With 10,000 troops", "With morale at 80".
const char *condition_text(Ui *ui, const st_param *param, double value);

// The first `most` settings that tell most, but for two parameters: those moved from their defaults come
// first.
const char *settings_text(Ui *ui, const st_query *query, size_t ignored, size_t also_ignored, int most);

const char *subject_caption(Ui *ui, const st_query *query);

// The id that `render --formula` names, after adding an expression to the user's formulas. NULL on failure.
const char *setup_formula_id(Scenario *scenario, const Setup *setup, st_error *error);

// Applies --x, where `x` is not NULL, and NAME=VALUE.
bool setup_values(Scenario *scenario, const Setup *setup, FormulaChoice *choice, char x[ST_NAME_SIZE],
                  st_error *error);

#endif
