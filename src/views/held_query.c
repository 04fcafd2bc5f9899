#include "views/held_query.h"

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
