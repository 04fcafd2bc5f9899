#include "views/formula/subject.h"

#include "base/utf8.h"
#include "io/param_text.h"
#include "views/own/components.h"

#include <ctype.h>
#include <string.h>

st_query subject_query(const Scene *scene, const FormulaChoice *choice, st_rules rules) {
    const st_formula *formula = own_resolve(scene, choice->id);
    return choice_query(choice, formula ? formula : st_formula_at(0), rules);
}

bool baseline_query(const Scene *scene, const Baseline *baseline, st_query *query) {
    const st_formula *formula = baseline->formula.id[0] ? own_resolve(scene, baseline->formula.id) : NULL;
    if (formula) {
        *query = choice_query(&baseline->formula, formula, baseline->rules);
    }
    return formula != NULL;
}

size_t param_named(const st_formula *formula, const char *name) {
    size_t index = 0;
    return name[0] && st_param_find(formula, name, &index, NULL) ? index : NO_PARAM;
}

size_t param_like(const st_formula *other, const st_param *param) {
    const size_t by_name = param_named(other, param->name);
    return by_name != NO_PARAM ? by_name : param_named(other, param->label.zh);
}

uint64_t query_key(uint64_t seed, const st_query *query, size_t ignored) {
    const st_formula *formula = query->formula;
    const uintptr_t address = (uintptr_t)formula; // caches point at it
    seed = hash_text(hash_text(HASH(HASH(seed, address), query->rules), formula->equation), formula->name.en);
    for (size_t i = 0; i < formula->param_count; i++) {
        seed = hash_number(hash_number(seed, formula->params[i].min), formula->params[i].max);
        seed = hash_number(seed, i == ignored ? 0 : query->values[i]);
    }
    return seed;
}

HeldQuery query_hold(const st_query *query) {
    const st_expression *expression = st_expression_of(query->formula);
    HeldQuery held = {*query, expression ? st_expression_copy(expression) : NULL};
    if (expression) { // with no memory for a copy, the job must still not read the original
        held.query = held.copy ? held.query : st_query_make(st_formula_at(0));
        held.query.formula = held.copy ? st_expression_formula(held.copy) : held.query.formula;
    }
    return held;
}

void query_release(HeldQuery *held) {
    st_expression_free(held->copy);
    *held = (HeldQuery){0};
}

const char *in_sentence(Ui *ui, st_text label) {
    const char *text = ui_text(ui, label);
    if (strcmp(label.en, label.zh) == 0) { // a user's names stay as typed
        return text;
    }
    const char *remark = strstr(text, tr(ui, " (", "（"));
    const int length = (int)(remark ? (size_t)(remark - text) : strlen(text));
    const bool is_word = isupper((unsigned char)text[0]) && islower((unsigned char)text[1]);
    return ui_format(ui, "%c%.*s", is_word ? tolower((unsigned char)text[0]) : text[0], length - 1, text + 1);
}

const char *capitalised(Ui *ui, const char *text) {
    return islower((unsigned char)text[0]) ? ui_format(ui, "%c%s", toupper((unsigned char)text[0]), text + 1)
                                           : text;
}

const char *share_text(Ui *ui, double share) {
    return ui_format(ui, "%s%%",
                     number_trimmed(fabs(share) * 100, fabs(share) < 0.01 ? 2 : fabs(share) < 0.1).text);
}

const char *formula_title(Ui *ui, const st_formula *formula) {
    const bool is_unnamed = formula->name.en[0] == '=' || strcmp(formula->name.en, formula->equation) == 0;
    return is_unnamed ? tr(ui, "Your formula", "自定义公式") : ui_text(ui, formula->name);
}

const char *subject_name(Ui *ui, const st_formula *formula) {
    const bool is_long = strlen(ui_text(ui, formula->name)) > 36;
    if (is_long || formula->name.en[0] == '=') {
        return tr(ui, "the result", "结果");
    }
    // Most chances are named after the event: "Capture". An ability (力) is a figure already.
    const bool is_event = formula->is_percent && !text_ends_with(formula->name.zh, "力");
    const char *name = in_sentence(ui, formula->name);
    return is_event ? say(ui, "%s chance", "%s几率", name) : name;
}

const char *value_text(Ui *ui, const st_param *param, double value) {
    return ui_format(ui, "%s", value_words(ui->language, param, value).text);
}

const char *result_text(Ui *ui, const st_formula *formula, double value) {
    return ui_format(ui, "%s", result_words(formula, value).text);
}

const char *setting_text(Ui *ui, const st_param *param, double value) {
    const bool is_number = param->kind == ST_PARAM_INTEGER || param->kind == ST_PARAM_REAL;
    return ui_format(ui, "%s%s%s", in_sentence(ui, param->label), is_number ? " " : tr(ui, ": ", "："),
                     value_text(ui, param, value));
}

const char *condition_text(Ui *ui, const st_param *param, double value) {
    const char *label = in_sentence(ui, param->label);
    const char *figure = value_text(ui, param, value);
    if (param->kind > ST_PARAM_REAL) {
        return say(ui, "With %s set to %s", "%s为“%s”时", label, figure);
    }
    const bool is_count = value != 1 && (text_same(label, "troops") || text_ends_with(label, " units"));
    return is_count ? say(ui, "With %2$s %1$s", "%1$s为 %2$s 时", label, figure)
                    : say(ui, "With %s at %s", "%s为 %s 时", label, figure);
}

const char *settings_text(Ui *ui, const st_query *query, size_t ignored, size_t also_ignored, int most) {
    bool listed[ST_MAX_PARAMS] = {false};
    for (int moved = 1; moved >= 0; moved--) {
        for (size_t i = 0; i < query->formula->param_count && most > 0; i++) {
            const st_param *param = &query->formula->params[i];
            const bool tells = moved ? query->values[i] != param->initial
                                     : param->kind <= ST_PARAM_REAL && query->values[i] != 0;
            if (tells && !listed[i] && i != ignored && i != also_ignored) {
                listed[i] = true;
                most--;
            }
        }
    }
    const char *text = "";
    for (size_t i = 0; i < query->formula->param_count; i++) {
        if (listed[i]) {
            text = ui_format(ui, "%s%s%s", text, text[0] ? tr(ui, ", ", "，") : "",
                             setting_text(ui, &query->formula->params[i], query->values[i]));
        }
    }
    return text;
}

const char *subject_caption(Ui *ui, const st_query *query) {
    const st_formula *formula = query->formula;
    return ui_format(ui, "%s · %s", formula->standing == ST_STANDING_CUSTOM ? formula->equation : formula->id,
                     settings_text(ui, query, NO_PARAM, NO_PARAM, ST_MAX_PARAMS));
}

const char *setup_formula_id(Scenario *scenario, const Setup *setup, st_error *error) {
    const bool is_expression = setup->formula[0] == '=';
    const OwnFormula *own = is_expression ? own_formula_add(&scenario->own, "", setup->formula, error)
                                          : own_formula_find(&scenario->own, setup->formula);
    const st_formula *formula = own || is_expression ? NULL : st_formula_find(setup->formula, error);
    return own ? own->id : formula ? formula->id : NULL;
}

static bool assign_all(const Setup *setup, st_query *query, char x[ST_NAME_SIZE], st_error *error) {
    bool given[ST_MAX_PARAMS] = {false};
    for (int i = 0; i < setup->assignment_count; i++) {
        if (!query_assign(query, setup->assignments[i], given, error)) {
            return false;
        }
    }
    size_t index = 0;
    if (setup->x && !st_param_find(query->formula, setup->x, &index, error)) {
        return false;
    }
    return !x || !setup->x || text_copy(x, ST_NAME_SIZE, query->formula->params[index].name);
}

// The names of an expression take any value, and their sliders are widened to hold it.
static bool setup_own(OwnFormula *own, const Setup *setup, FormulaChoice *choice, char x[ST_NAME_SIZE],
                      st_error *error) {
    st_expression *ranged = own_formula_compile(own, error);
    st_expression *open = ranged ? st_expression_compile(own->text, NULL, error) : NULL;
    bool done = open != NULL;
    if (done) {
        const st_formula *formula = st_expression_formula(ranged);
        st_query query = choice_query(choice, formula, 0);
        query.formula = st_expression_formula(open);
        done = assign_all(setup, &query, x, error);
        for (size_t i = 0; done && i < formula->param_count; i++) {
            const st_param *param = &formula->params[i];
            const double value = query.values[i] = clamp(query.values[i], -1e14, 1e14);
            if (value < param->min || value > param->max) {
                own_formula_set_range(own, param->name, fmin(param->min, 2 * value),
                                      fmax(param->max, 2 * value), value);
            }
        }
        choice_store(choice, &query);
    }
    st_expression_free(ranged);
    st_expression_free(open);
    return done;
}

bool setup_values(Scenario *scenario, const Setup *setup, FormulaChoice *choice, char x[ST_NAME_SIZE],
                  st_error *error) {
    const OwnFormula *own = own_formula_find(&scenario->own, choice->id);
    const st_formula *formula = st_formula_find(choice->id, NULL);
    if (own && !formula) {
        return setup_own(&scenario->own.formulas[own - scenario->own.formulas], setup, choice, x, error);
    }
    st_query query = choice_query(choice, formula ? formula : st_formula_at(0), 0);
    const bool done = assign_all(setup, &query, x, error);
    choice_store(choice, &query);
    return done;
}
