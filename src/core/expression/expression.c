// The owned object: its making, its name and its parameters' ranges.
#include "core/expression/tree.h"
#include "core/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ANY_VALUE 1e300

typedef struct {
    double min, max, initial;
} Guess;

static bool mentions(const char *name, const char *word) {
    char lower[ST_NAME_SIZE] = {0};
    for (size_t i = 0; name[i]; i++) {
        lower[i] = st_lower(name[i]);
    }
    return strstr(lower, word) != NULL;
}

static Guess guess_by_name(const char *name) {
    static const struct {
        const char *words[5];
        Guess guess;
    } kinds[] = {
        {{"rate", "chance", "percent", "pct", "率"}, {0, 100, 25}},
        {{"level", "lv", "等级"}, {1, 100, 50}},
        {{"troops", "兵力"}, {0, 30000, 10000}},
        {{"atk", "attack", "攻"}, {0, 1000, 300}},
    };
    for (size_t kind = 0; kind < sizeof kinds / sizeof kinds[0]; kind++) {
        for (size_t i = 0; i < 5 && kinds[kind].words[i]; i++) {
            if (mentions(name, kinds[kind].words[i])) {
                return kinds[kind].guess;
            }
        }
    }
    return (Guess){0, 1000, 100};
}

// A name's use says more than its spelling: an exponent of 100 would overflow at once.
static Guess guess_range(const st_expression *expression, size_t param) {
    for (size_t i = 0; i < expression->node_count; i++) {
        const st_node *node = &expression->nodes[i];
        if (node->kind == NODE_PARAM && node->param == param && node->sign == TOKEN_POWER) {
            return (Guess){0, 3, 1};
        }
        const bool takes_percent =
            node->kind == NODE_PERCENT || (node->kind == NODE_CALL && node->function->role == ROLE_CHANCE);
        if (takes_percent && node->first->kind == NODE_PARAM && node->first->param == param) {
            return (Guess){0, 100, 25};
        }
    }
    return guess_by_name(expression->names[param]);
}

static void describe(st_expression *expression) {
    st_formula *formula = &expression->formula;
    for (size_t i = 0; i < formula->param_count; i++) {
        const char *name = expression->names[i];
        const Guess guess = guess_range(expression, i);
        expression->params[i] = (st_param){.name = name,
                                           .label = {name, name},
                                           .kind = ST_PARAM_REAL,
                                           .min = -ANY_VALUE,
                                           .max = ANY_VALUE,
                                           .usual_min = guess.min,
                                           .usual_max = guess.max,
                                           .initial = guess.initial};
    }
    formula->id = formula->equation = expression->text;
    formula->name = (st_text){expression->text, expression->text};
    formula->group = (st_text){"My formulas", "我的公式"};
    formula->source = (st_text){"Typed by you", "自行输入"};
    formula->standing = ST_STANDING_CUSTOM;
    formula->params = expression->params;
    formula->evaluate = st_tree_evaluate;
    formula->data = expression;
}

st_expression *st_expression_compile(const char *text, st_span *where, st_error *error) {
    st_span unused;
    where = where ? where : &unused;
    const size_t length = strlen(text);
    *where = (st_span){0, length};
    if (length > ST_MAX_EXPRESSION_BYTES) {
        st_fail(error, "the formula is longer than the limit of %d bytes", "公式超过 %d 字节的长度上限",
                ST_MAX_EXPRESSION_BYTES);
        return NULL;
    }
    st_expression *expression =
        calloc(1, sizeof *expression + st_most_nodes(length) * sizeof(st_node) + length + 1);
    if (!expression) {
        st_fail_memory(error);
        return NULL;
    }
    expression->text = memcpy(expression->nodes + st_most_nodes(length), text, length + 1);
    if (!st_tree_parse(expression, where, error)) {
        st_fail_at(error, "character %zu", "第 %zu 个字符", st_character_number(text, where->start));
        free(expression);
        return NULL;
    }
    st_tree_mark(expression);
    st_tree_choose_fold(expression);
    describe(expression);
    return expression;
}

st_expression *st_expression_copy(const st_expression *expression) {
    st_expression *copy = st_expression_compile(expression->text, NULL, NULL);
    for (size_t i = 0; copy && i < copy->formula.param_count; i++) {
        st_param param = expression->params[i];
        param.name = param.label.en = param.label.zh = copy->names[i];
        copy->params[i] = param;
    }
    if (copy && expression->is_named) {
        st_expression_set_name(copy, expression->id, expression->name);
    }
    return copy;
}

void st_expression_free(st_expression *expression) {
    free(expression);
}

const st_formula *st_expression_formula(const st_expression *expression) {
    return &expression->formula;
}

const st_expression *st_expression_of(const st_formula *formula) {
    return formula->evaluate == st_tree_evaluate ? formula->data : NULL;
}

bool st_expression_set_range(st_expression *expression, size_t param, double min, double max, double initial,
                             st_error *error) {
    if (param >= expression->formula.param_count) {
        return st_fail(error, "the formula has no parameter %zu", "公式没有第 %zu 个参数", param + 1);
    }
    if (!(min < max && min >= -ANY_VALUE && max <= ANY_VALUE)) {
        return st_fail(error, "the range of %s must run from a lower number to a higher one",
                       "%s 的范围必须从小到大", expression->names[param]);
    }
    st_param *changed = &expression->params[param];
    changed->min = changed->usual_min = min;
    changed->max = changed->usual_max = max;
    changed->initial = st_param_fit(changed, initial);
    return true;
}

bool st_expression_set_name(st_expression *expression, const char *id, const char *name) {
    if (strlen(id) >= ST_NAME_SIZE || strlen(name) >= ST_NAME_SIZE) {
        return false;
    }
    expression->formula.id = memmove(expression->id, id, strlen(id) + 1);
    expression->formula.name.en = expression->formula.name.zh =
        memmove(expression->name, name, strlen(name) + 1);
    expression->is_named = true;
    return true;
}

bool st_expression_use_at(const st_expression *expression, size_t index, size_t *param, st_span *where) {
    for (const st_node *node = expression->nodes; node < expression->nodes + expression->node_count; node++) {
        if (node->kind == NODE_PARAM && index-- == 0) {
            *param = node->param;
            *where = node->name;
            return true;
        }
    }
    return false;
}

const st_expression_warning *st_expression_warning_at(const st_expression *expression, size_t index) {
    return index < expression->warning_count ? &expression->warnings[index] : NULL;
}
