// Running a tree. As in a spreadsheet, an undefined part makes the whole undefined: MIN(1/0, 5) is not 5.
#include "core/expression/evaluate.h"

static double defined(double value) {
    return isfinite(value) ? value : NAN;
}

static void record(const st_run *run, const st_mark *mark, double value, double unclamped) {
    if (run->trace && mark) {
        st_trace_add(run->trace, &(st_step){mark->label, mark->equation.text, value, unclamped, mark->is_note,
                                            mark->is_limit});
    }
}

static double evaluate_chain(const st_run *run, const st_node *node) {
    double value = st_node_value(run, node->first);
    for (const st_node *operand = node->first->next; operand && !isnan(value); operand = operand->next) {
        if (operand->sign == (value != 0 ? TOKEN_OR : TOKEN_AND)) {
            return value != 0;
        }
        const double right = st_node_value(run, operand);
        value = isnan(right) ? NAN : defined(st_operate(operand->sign, value, right));
        record(run, operand->join_mark, value, value);
    }
    return value;
}

static double evaluate_branch(const st_run *run, const st_node *node) {
    const double condition = st_node_value(run, node->first);
    if (isnan(condition)) {
        return NAN;
    }
    const st_node *taken = condition != 0 ? node->first->next : node->first->next->next;
    return taken ? st_node_value(run, taken) : 0;
}

static double evaluate_call(const st_run *run, const st_node *node) {
    const st_function *function = node->function;
    double values[3] = {0, function->omitted, 0};
    double subject = 0;
    size_t count = 0;
    for (const st_node *operand = node->first; operand; operand = operand->next) {
        if (count == 2 && function->most == ANY_NUMBER_OF_VALUES) {
            values[0] = function->apply(values);
            count = 1;
        }
        const double value = values[count++] = st_node_value(run, operand);
        if (isnan(value)) {
            return NAN;
        }
        subject = operand == node->subject ? value : subject;
    }
    const double result = function->apply               ? defined(function->apply(values))
                          : function->role == ROLE_ROLL ? st_roll_between(run->dice, values[0], values[1])
                                                        : st_chance(run->dice, values[0]);
    record(run, node->mark, result, node->subject ? subject : result);
    return result;
}

static double evaluate_operator(const st_run *run, const st_node *node) {
    switch (node->kind) {
    case NODE_NUMBER:
        return node->number;
    case NODE_PARAM:
        return run->values[node->param];
    case NODE_CHAIN:
        return evaluate_chain(run, node);
    case NODE_BRANCH:
        return evaluate_branch(run, node);
    case NODE_NEGATE:
        return -st_node_value(run, node->first);
    case NODE_PERCENT:
        return st_node_value(run, node->first) / node->number;
    default: {
        const double operand = st_node_value(run, node->first);
        return isnan(operand) ? operand : operand == 0;
    }
    }
}

double st_node_value(const st_run *run, const st_node *node) {
    if (node->kind == NODE_CALL) {
        return evaluate_call(run, node);
    }
    const double value = evaluate_operator(run, node);
    record(run, node->mark, value, value);
    return value;
}

double st_tree_evaluate(const st_formula *self, const st_context *context, const double *values) {
    const st_expression *expression = self->data;
    const st_run run = {values, dice_of(context), context ? context->trace : NULL};
    if (expression->folds && run.dice && run.dice->roll == st_walker_roll &&
        ((st_walker *)run.dice)->may_fold) {
        return st_tree_fold(&run, expression->root, (st_walker *)run.dice);
    }
    return st_node_value(&run, expression->root) + 0.0; // no negative zero
}
