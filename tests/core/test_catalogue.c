// What must hold for every formula, at its corners and at seeded inputs. UBSan watches the arithmetic.
#include <sandtable/statistics.h>

#include "support/check.h"

enum { ALL_RULES = (1 << 24) - 1 };

typedef enum { AT_CORNERS, ANYWHERE, IN_USUAL_RANGES } Reach;

static st_query draw_query(const st_formula *formula, Reach reach, st_rng *rng) {
    st_query query = st_query_make(formula);
    query.rules = (st_rules)st_rng_next(rng) & ALL_RULES;
    for (size_t i = 0; i < formula->param_count; i++) {
        const st_param *param = &formula->params[i];
        const double unit = st_rng_unit(rng);
        const double corners[] = {param->min, param->min + 1, param->max - 1, param->max};
        const double top = reach == ANYWHERE ? param->max : param->usual_max;
        query.values[i] = st_param_fit(param, reach == AT_CORNERS ? corners[(int)(unit * 4)]
                                                                  : lerp(param->min - 0.5, top + 0.5, unit));
    }
    return query;
}

static void for_many_queries(int each, void (*check)(const st_query *query)) {
    for (size_t i = 0; i < st_formula_count(); i++) {
        st_rng rng = st_rng_make(3, i);
        for (int n = 0; n < each; n++) {
            const st_query query = draw_query(st_formula_at(i), (Reach)(n % 3), &rng);
            check(&query);
        }
    }
}

static st_summary summary_of(const st_query *query) {
    st_summary summary;
    assert_int_equal(st_summarize(query, &summary), ST_OK);
    return summary;
}

static void check_defined(const st_query *query) {
    const st_summary summary = summary_of(query);
    if (!(summary.min <= summary.mean && summary.mean <= summary.max && summary.max < 0x1p62)) {
        fail_msg("%s gives %.17g in %.17g..%.17g", query->formula->id, summary.mean, summary.min,
                 summary.max);
    }
    assert_true(!query->formula->is_percent || (summary.min >= 0 && summary.max <= 100));
}

TEST(every_input_in_range_has_a_result) {
    for_many_queries(1500, check_defined);
}

// Some formulas have a sweep compiled for them, which must give the very same bits.
static void check_sweep(const st_query *query) {
    for (size_t param = 0; param < query->formula->param_count; param++) {
        const double inputs[] = {query->formula->params[param].min, query->values[param],
                                 query->formula->params[param].max};
        st_summary results[COUNT_OF(inputs)];
        assert_int_equal(st_sweep(query, param, inputs, COUNT_OF(inputs), results), ST_OK);
        st_query point = *query;
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            point.values[param] = inputs[i];
            const st_summary alone = summary_of(&point);
            assert_memory_equal(&results[i], &alone, sizeof alone);
        }
    }
}

TEST(a_sweep_is_its_points_one_by_one) {
    for_many_queries(60, check_sweep);
}

TEST(every_corner_has_a_result) {
    for (size_t i = 0; i < st_formula_count(); i++) {
        st_query query = st_query_make(st_formula_at(i));
        for (uint32_t corner = 0; corner < 1U << query.formula->param_count; corner++) {
            for (size_t p = 0; p < query.formula->param_count; p++) {
                query.values[p] =
                    corner >> p & 1 ? query.formula->params[p].max : query.formula->params[p].min;
            }
            query.rules = 0;
            check_defined(&query);
            query.rules = query.formula->rules;
            check_defined(&query);
        }
    }
}

static void check_answers_agree(const st_query *query) {
    const st_summary summary = summary_of(query);
    const double tolerance = 1e-11 * fmax(1, fabs(summary.mean));
    st_distribution exact;
    assert_int_equal(st_distribute(query, &exact), ST_OK);
    assert_near(st_mean(&exact), summary.mean, tolerance);
    assert_near(exact.outcomes[0].value, summary.min, 0);
    assert_near(exact.outcomes[exact.count - 1].value, summary.max, 0);
    assert_true(query->formula->is_random || exact.count == 1);
    double total = 0;
    for (size_t i = 0; i < exact.count; i++) {
        total += exact.outcomes[i].probability;
    }
    assert_near(total, 1, 1e-12);
    st_distribution_free(&exact);
    st_breakdown breakdown;
    assert_int_equal(st_explain(query, &breakdown), ST_OK);
    double sum = 0;
    double size = 1;
    for (size_t i = 0; i < breakdown.count; i++) {
        sum += breakdown.rows[i].change;
        size += fabs(breakdown.rows[i].change);
    }
    assert_near(sum, summary.mean, 1e-12 * size);
}

TEST(summary_distribution_and_breakdown_agree) {
    for_many_queries(150, check_answers_agree);
}

// Kolmogorov and Smirnov: 2.5/sqrt(n) is passed by chance less than once in 100,000 times.
static void check_samples(const st_query *query) {
    st_query sampled = *query;
    sampled.samples = query->formula->is_random ? 4000 : 1;
    st_distribution exact;
    st_distribution drawn;
    assert_int_equal(st_distribute(query, &exact), ST_OK);
    assert_int_equal(st_distribute(&sampled, &drawn), ST_OK);
    for (size_t i = 0; i < exact.count; i++) {
        assert_near(st_at_least(&drawn, exact.outcomes[i].value),
                    st_at_least(&exact, exact.outcomes[i].value), 2.5 / sqrt(4000));
    }
    for (size_t i = 0, j = 0; i < drawn.count; i++) {
        while (j + 1 < exact.count && exact.outcomes[j].value < drawn.outcomes[i].value) {
            j++;
        }
        assert_near(drawn.outcomes[i].value, exact.outcomes[j].value, 0);
    }
    st_distribution_free(&exact);
    st_distribution_free(&drawn);
}

TEST(sampling_agrees_with_the_exact_distribution) {
    for_many_queries(12, check_samples);
}

TEST(a_formula_lists_exactly_the_options_that_change_it) {
    for (size_t i = 0; i < st_formula_count(); i++) {
        st_rng rng = st_rng_make(4, i);
        st_rules changing = 0;
        for (int n = 0; n < 240; n++) {
            st_query query = draw_query(st_formula_at(i), (Reach)(n % 3), &rng);
            const double mean = summary_of(&query).mean;
            for (size_t r = 0; r < st_rule_count(); r++) {
                query.rules ^= st_rule_at(r)->bit;
                changing |= summary_of(&query).mean != mean ? st_rule_at(r)->bit : 0;
                query.rules ^= st_rule_at(r)->bit;
            }
        }
        if (changing != st_formula_at(i)->rules) {
            fail_msg("%s lists %x, and is changed by %x", st_formula_at(i)->id, st_formula_at(i)->rules,
                     changing);
        }
    }
}

static void assert_bilingual(st_text text) {
    assert_true(text.en && text.zh && text.en[0] && text.zh[0]);
}

TEST(every_entry_is_complete) {
    for (size_t i = 0; i < st_formula_count(); i++) {
        const st_formula *formula = st_formula_at(i);
        assert_ptr_equal(st_formula_find(formula->id, NULL), formula);
        assert_bilingual(formula->name);
        assert_bilingual(formula->source);
        assert_bilingual(st_standing_meaning(formula->standing));
        assert_true(formula->equation[0] && formula->usual_x < formula->param_count);
        for (size_t p = 0; p < formula->param_count; p++) {
            const st_param *param = &formula->params[p];
            size_t found = ST_MAX_PARAMS;
            assert_true(st_param_find(formula, param->label.zh, &found, NULL) && found == p);
            assert_true(param->min <= param->usual_min && param->usual_max <= param->max);
            assert_true(param->usual_min <= param->initial && param->initial <= param->usual_max);
        }
    }
}

TEST(rule_lists_read_back) {
    st_rng rng = st_rng_make(5, 0);
    for (int n = 0; n < 200; n++) {
        const st_rules extra[] = {0, ST_RULES_PATCHED, ST_RULES_FIXED};
        const st_rules rules = n == 0 ? 0 : ((st_rules)st_rng_next(&rng) & ALL_RULES) | extra[n % 3];
        char text[ST_RULES_TEXT_SIZE];
        st_rules read = 0;
        st_rules_format(rules, text);
        assert_true(st_rules_parse(text, &read, NULL));
        assert_int_equal(read, rules);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_input_in_range_has_a_result),
                                       cmocka_unit_test(a_sweep_is_its_points_one_by_one),
                                       cmocka_unit_test(every_corner_has_a_result),
                                       cmocka_unit_test(summary_distribution_and_breakdown_agree),
                                       cmocka_unit_test(sampling_agrees_with_the_exact_distribution),
                                       cmocka_unit_test(a_formula_lists_exactly_the_options_that_change_it),
                                       cmocka_unit_test(every_entry_is_complete),
                                       cmocka_unit_test(rule_lists_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
