// The catalogue against values from outside the code.
#include <sandtable/query.h>
#include <sandtable/sanzhan.h>

#include "support/check.h"

static void check_case(json_t *example) {
    const st_formula *formula = st_formula_find(json_string_value(json_object_get(example, "id")), NULL);
    assert_non_null(formula);
    st_query query = st_query_make(formula);
    assert_true(st_rules_parse(json_string_value(json_object_get(example, "rules")), &query.rules, NULL));
    const char *name = NULL;
    json_t *given = NULL;
    json_object_foreach(json_object_get(example, "params"), name, given) {
        size_t index = 0;
        double value = json_number_value(given);
        assert_true(st_param_find(formula, name, &index, NULL));
        assert_true(!json_is_string(given) ||
                    st_choice_find(&formula->params[index], json_string_value(given), &value, NULL));
        st_error error;
        if (!st_query_set(&query, name, value, &error)) {
            fail_msg("%s: %s", formula->id, error.en);
        }
    }
    st_summary summary;
    assert_int_equal(st_summarize(&query, &summary), ST_OK);
    const char *const keys[] = {"mean", "min", "max"};
    const double found[] = {summary.mean, summary.min, summary.max};
    for (size_t i = 0; i < 3; i++) {
        const double expected = json_number_value(json_object_get(example, keys[i]));
        if (fabs(found[i] - expected) > 1e-12 * fmax(1, fabs(expected))) {
            fail_msg("%s is %.15g in %s", keys[i], found[i], json_dumps(example, 0));
        }
    }
}

TEST(every_case_passes) {
    assert_int_equal(for_each_case(TEST_DATA("formulas.jsonl"), check_case), 682);
    assert_int_equal(st_formula_count(), 48);
    assert_int_equal(st_rule_count(), 24);
}

static st_query hit(st_sanzhan_model model, double troops, double gap) {
    st_query query = st_query_make(st_formula_find("sanzhan.damage", NULL));
    assert_true(st_query_set(&query, "model", model, NULL) && st_query_set(&query, "troops", troops, NULL) &&
                st_query_set(&query, "attack", 200 + gap, NULL));
    return query;
}

static double mean_with(st_query query, const char *name, double value) {
    st_summary summary;
    assert_true(st_query_set(&query, name, value, NULL));
    assert_int_equal(st_summarize(&query, &summary), ST_OK);
    return summary.mean;
}

TEST(the_articles_figures) {
    assert_near(st_sanzhan_general_damage(NULL, 200.17), 204.9, 0.25);
    assert_near(st_sanzhan_general_damage(NULL, 500), 580, 0.5);
    assert_near(st_sanzhan_troop_damage(NULL, 30000, 200.17) / st_sanzhan_troop_damage(NULL, 10000, 200.17),
                1.42, 0.005);
    const st_query query = hit(ST_MODEL_POWER, 10000, 200.17);
    const double mean = mean_with(query, "troops", 10000);
    assert_near(mean_with(query, "troops", 30000) / mean, 1.33, 0.005);
    assert_near(mean_with(query, "counter", ST_COUNTER_STRONG) / mean_with(query, "counter", ST_COUNTER_WEAK),
                1.247, 0.001);
    assert_near(mean_with(query, "crit_rate", 25) / mean, 1.25, 0.001);
}

TEST(nine_equal_rolls) {
    const st_query query = hit(ST_MODEL_POWER, 10000, 200.17);
    st_distribution rolls;
    assert_int_equal(st_distribute(&query, &rolls), ST_OK);
    assert_int_equal(rolls.count, 9);
    for (size_t i = 0; i < 9; i++) {
        assert_near(rolls.outcomes[i].probability, 1.0 / 9, 1e-15);
        assert_near(rolls.outcomes[i].value / rolls.outcomes[4].value, 1 + 0.011 * ((double)i - 4), 0.0015);
    }
    st_distribution_free(&rolls);
}

TEST(the_players_figures) {
    static const double seen[] = {455, 461, 466, 471, 477, 482, 487, 492, 498};
    static const double middles[] = {108, 216, 285, 340, 387, 411, 431, 448, 463, 477};
    const st_query query = hit(ST_MODEL_MEASURED, 10000, 0);
    st_distribution rolls;
    assert_int_equal(st_distribute(&query, &rolls), ST_OK);
    assert_int_equal(rolls.count, 9);
    for (size_t i = 0; i < 9; i++) {
        assert_near(rolls.outcomes[i].value, seen[i], 0);
    }
    st_distribution_free(&rolls);
    for (size_t i = 0; i < 10; i++) {
        const st_query at = hit(ST_MODEL_MEASURED, 1000 * ((double)i + 1), 0);
        assert_near(st_sample(&at, NULL), middles[i], 0);
    }
}

TEST(a_small_gap_carries_a_caution) {
    const st_query small = hit(ST_MODEL_POWER, 10000, 49);
    const st_formula *damage = small.formula;
    assert_near(damage->caution(small.values)->value, ST_MODEL_MEASURED, 0);
    assert_null(damage->caution(hit(ST_MODEL_POWER, 10000, 50).values));
    assert_null(damage->caution(hit(ST_MODEL_MEASURED, 10000, 0).values));
    assert_non_null(st_formula_find("sanzhan.troop_damage", NULL)->caution((const double[]){10000, 0}));
    assert_null(st_formula_find("sanzhan.general_damage", NULL)->caution((const double[]){200}));
    const st_query measured = hit(ST_MODEL_MEASURED, 10000, 0);
    assert_string_equal(st_standing_name(st_query_standing(&measured)).en, "measured");
    const st_query execution = st_query_make(st_formula_find("san9.execution", NULL));
    assert_int_equal(st_query_standing(&execution), ST_STANDING_PUBLISHED);
}

TEST(mistakes_are_named) {
    st_query query = hit(ST_MODEL_POWER, 10000, 0);
    st_error error;
    double choice = 0;
    assert_null(st_formula_find("wonded", &error));
    assert_contains(error.en, "'san9.wounded'");
    assert_false(st_query_set(&query, "atack", 1, &error));
    assert_contains(error.en, "'attack'");
    assert_false(st_query_set(&query, "troops", NAN, &error));
    assert_contains(error.zh, "0..100000");
    assert_false(st_query_set(&query, "troops", 0.5, &error));
    assert_contains(error.en, "whole number");
    assert_false(st_choice_find(&query.formula->params[0], "mesured", &choice, &error));
    assert_contains(error.en, "'measured'");
    const char *const causes[] = {[ST_UNDEFINED] = "undefined",
                                  [ST_TOO_MANY_PATHS] = "dice paths",
                                  [ST_NO_MEMORY] = "memory",
                                  [ST_TOO_LARGE] = "totals",
                                  [ST_STOPPED] = "stopped"};
    for (st_status status = ST_UNDEFINED; status <= ST_STOPPED; status++) {
        assert_false(st_status_check(status, &error));
        assert_contains(error.en, causes[status]);
    }
}

TEST(a_sweep_stops_at_too_many_paths) {
    st_query query = hit(ST_MODEL_MEASURED, 10000, 0);
    size_t crit_rate = 0;
    st_summary results[3];
    query.max_paths = 1;
    assert_true(st_param_find(query.formula, "会心几率", &crit_rate, NULL));
    assert_int_equal(st_sweep(&query, crit_rate, (const double[]){0, 50, 100}, 3, results),
                     ST_TOO_MANY_PATHS);
    assert_true(results[0].min == 455 && results[0].max == 498 && isnan(results[1].mean) &&
                isnan(results[2].mean));
}

TEST(a_game_can_call_the_typed_functions) {
    st_sanzhan_hit attack = st_sanzhan_hit_make(10000, 200, 200);
    attack.model = ST_MODEL_MEASURED;
    assert_near(st_sanzhan_damage(NULL, &attack), 477, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_passes),
                                       cmocka_unit_test(the_articles_figures),
                                       cmocka_unit_test(nine_equal_rolls),
                                       cmocka_unit_test(the_players_figures),
                                       cmocka_unit_test(a_small_gap_carries_a_caution),
                                       cmocka_unit_test(mistakes_are_named),
                                       cmocka_unit_test(a_sweep_stops_at_too_many_paths),
                                       cmocka_unit_test(a_game_can_call_the_typed_functions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
