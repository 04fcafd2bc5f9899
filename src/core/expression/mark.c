// An expression's breakdown. Its steps follow the main line of the sum or product from left to right,
// and out through the rounding and limits around it. Dice, conditions and the like are notes.
#include "core/expression/tree.h"

typedef struct {
    st_expression *expression;
    size_t used;
    size_t spare; // marks that are neither used nor promised
} Marker;

static st_mark *add_mark(Marker *marker, st_text label, st_span where) {
    st_mark *mark = &marker->expression->marks[marker->used++];
    *mark = (st_mark){.label = label, .equation = st_excerpt_of(marker->expression->text, where)};
    return mark;
}

static bool promise(Marker *marker, size_t count) {
    if (marker->spare < count) {
        return false;
    }
    marker->spare -= count;
    return true;
}

static st_role role_of(const st_node *node) {
    return node->kind == NODE_CALL ? node->function->role : ROLE_PLAIN;
}

static st_text role_label(st_role role) {
    static const st_text labels[] = {
        [ROLE_PLAIN] = {"Value", "取值"},
        [ROLE_ROUNDING] = {"Rounding", "取整"},
        [ROLE_FLOOR] = {"Floor", "下限"},
        [ROLE_CAP] = {"Cap", "上限"},
        [ROLE_CLAMP] = {"Kept in range", "限定范围"},
        [ROLE_ROLL] = {"Roll", "随机数"},
        [ROLE_CHANCE] = {"Chance", "概率判定"},
    };
    return labels[role];
}

static bool is_limit(st_role role) {
    return role == ROLE_FLOOR || role == ROLE_CAP || role == ROLE_CLAMP;
}

// In MAX(1, atk - def) it is atk - def that is held back; in MAX(atk * 5%, atk - def) the longer, too.
static st_node *subject_of(const st_node *node) {
    st_node *best = node->first;
    for (st_node *other = best->next; other && role_of(node) != ROLE_CLAMP; other = other->next) {
        const bool is_longer = other->where.end - other->where.start > best->where.end - best->where.start;
        best = !other->is_constant && (best->is_constant || is_longer) ? other : best;
    }
    return best;
}

static st_mark *mark_value(Marker *marker, st_node *node) {
    st_mark *mark = add_mark(marker, role_label(role_of(node)), node->where);
    mark->is_limit = is_limit(role_of(node));
    node->subject = mark->is_limit ? subject_of(node) : NULL;
    node->mark = mark;
    return mark;
}

static size_t count_joins(const st_node *node) {
    size_t count = 0;
    for (const st_node *operand = node->first->next; operand; operand = operand->next) {
        count++;
    }
    return count;
}

static bool is_arithmetic(const st_node *node) {
    return node->kind == NODE_CHAIN && node->first->next->sign >= TOKEN_PLUS &&
           node->first->next->sign <= TOKEN_DIVIDE;
}

// Makes sure that the node's value is recorded as a step. One mark has been promised to it.
static void mark_main_line(Marker *marker, st_node *node) {
    static const st_text joins[] = {
        {"Addition", "加项"}, {"Subtraction", "减项"}, {"Multiplication", "乘项"}, {"Division", "除项"}};
    const st_role role = role_of(node);
    if (!node->is_constant && is_arithmetic(node) && promise(marker, count_joins(node))) {
        for (st_node *operand = node->first->next; operand; operand = operand->next) {
            operand->join_mark = add_mark(marker, joins[operand->sign - TOKEN_PLUS],
                                          (st_span){operand->sign_start, operand->where.end});
        }
        mark_main_line(marker, node->first);
    } else if (node->kind == NODE_BRANCH && count_joins(node) == 2 && promise(marker, 1)) {
        mark_main_line(marker, node->first->next);
        mark_main_line(marker, node->first->next->next);
    } else {
        mark_value(marker, node);
        if ((is_limit(role) || role == ROLE_ROUNDING) && promise(marker, 1)) {
            mark_main_line(marker, is_limit(role) ? subject_of(node) : node->first);
        }
    }
}

static bool is_marked(const st_node *node) {
    return node->mark || (node->kind == NODE_CHAIN && node->first->next->join_mark);
}

static void mark_note(Marker *marker, st_node *node, const st_text *label) {
    if (!is_marked(node) && !node->is_constant && promise(marker, 1)) {
        st_mark *mark = mark_value(marker, node);
        mark->is_note = true;
        mark->label = label ? *label : mark->label;
    }
}

void st_tree_mark(st_expression *expression) {
    static const st_text condition = {"Condition", "条件"};
    Marker marker = {expression, 0, ST_MAX_STEPS - 1};
    mark_main_line(&marker, expression->root);
    for (size_t i = 0; i < expression->node_count; i++) {
        st_node *node = &expression->nodes[i];
        const st_role role = role_of(node);
        if (node->kind == NODE_BRANCH) {
            mark_note(&marker, node->first, &condition);
        } else if (is_limit(role) || role == ROLE_ROLL || role == ROLE_CHANCE) {
            mark_note(&marker, node, NULL);
        }
    }
}
