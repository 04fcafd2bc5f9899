#include "support/check.h"

static const char observed[] = PROJECT_ROOT "/assets/sanzhan-observed.csv";

static json_t *json_of(Run run) {
    assert_int_equal(run.code, 0);
    json_t *results = json_loads(run.out, 0, NULL);
    assert_non_null(results);
    return results;
}

static double figure(json_t *results, size_t rank, const char *key) {
    json_t *result = json_array_get(results, rank);
    json_t *found = json_object_get(result, key);
    found = found ? found : json_object_get(json_object_get(result, "params"), key);
    assert_true(json_is_number(found));
    return json_number_value(found);
}

// The line by hand: Sxy = 3,081,000, Sxx = 82,500,000, and the means are 5500 and 356.6.
TEST(all_five_are_ranked) {
    json_t *results = json_of(sandtable(NULL, "fit", observed, "--json"));
    assert_int_equal(json_array_size(results), 5);
    for (size_t rank = 1; rank < 5; rank++) {
        assert_true(figure(results, rank - 1, "r2") > figure(results, rank, "r2"));
    }
    assert_int_equal(json_array_size(json_object_get(json_array_get(results, 0), "knots")), 4);
    assert_near(figure(results, 4, "b"), 3081.0 / 82500, 1e-14);
    assert_near(figure(results, 4, "a"), 356.6 - 5500 * 3081.0 / 82500, 1e-10);
    json_decref(results);
}

TEST(columns_are_chosen_by_name_or_number) {
    const char *table = "Tests\nwho,n,兵力,伤害\nA,9,1,5\nB,7,2,7\nC,1,,8\nD,8,3,9\n";
    const Run run = sandtable(table, "fit", "-", "--x", "兵力", "--y", "4", "--model", "=k*x+c", "--json");
    assert_contains(run.err, "the first is row 5");
    json_t *results = json_of(run);
    assert_near(figure(results, 0, "k"), 2, 1e-9);
    assert_near(figure(results, 0, "c"), 3, 1e-9);
    json_decref(results);
}

TEST(one_models_trouble_does_not_stop_the_others) {
    const Run run = sandtable("x,y\n0,1\n1,3\n2,5\n", "fit", "-", "--knots", "1,7");
    assert_int_equal(run.code, 0);
    assert_ptr_equal(strstr(run.out, "linear"), run.out);
    assert_contains(run.out, "=1 + 2*x");
    assert_contains(run.err, "log: a logarithm needs every x above 0");
    assert_contains(run.err, "knots that repeat");
}

TEST(hits_are_reported_for_each_condition) {
    assert_contains(
        sandtable("伤害\n90\n100\n110\n100\n", "fit", "-", "--hits").out,
        "4 hits, 3 distinct values, mean 100\n  step 10 (10.00% of the mean); range over mean 20.00%");
    json_t *results =
        json_of(sandtable("troops,damage\n1,9\n2,18\n1,11\n2,22\n", "fit", "-", "--hits", "--json"));
    assert_near(figure(results, 1, "x"), 2, 0);
    assert_near(figure(results, 1, "step"), 4, 0);
    json_decref(results);
}

TEST(a_curve_becomes_a_table) {
    const Run run = sandtable("lv,hp\n0,0\n1,10.5\n2,20\n3,22\n4,24\n", "fit", "-", "--within", "1");
    assert_string_equal(run.out, "lv,hp,slope\n0,0,10\n2,20,2\n4,24,\n");
    assert_contains(run.err, "the worst error is 0.5, at 1");
}

TEST(bad_input_and_wrong_calls_are_told_apart) {
    assert_refused(sandtable("x,y\n1,2\n2,lots\n3,4\n", "fit", "-"), 1, "row 3, column 2 (y)");
    assert_refused(sandtable("x,y\n1,2\n", "fit", "-"), 1, "too few points");
    assert_refused(sandtable("x,y\n", "fit", "-"), 1, "no rows");
    assert_refused(sandtable("x,y\na,b\n", "fit", "-"), 1, "no column of numbers");
    assert_refused(sandtable("y\n1\n2\n", "fit", "-"), 1, "--hits");
    assert_refused(sandtable("1,2\n1,3\n", "fit", "-", "--within", "1"), 1, "twice");
    assert_refused(sandtable(NULL, "fit", observed, "--x", "troop"), 1, "troops, damage");
    assert_refused(sandtable(NULL, "fit", observed, "--model", "=a*"), 1, "character 4");
    assert_refused(sandtable(NULL, "fit", observed, "--model", "lineer"), 2, "linear");
    assert_refused(sandtable(NULL, "fit", observed, "--knots", "1,x"), 2, "--knots");
    assert_refused(sandtable(NULL, "fit", observed, "--hits", "--within", "1"), 2, "together");
}

TEST(an_exact_fit_is_printed_without_dust_or_exponents) {
    const char *table = "x,y\n0.1,40003.9\n0.7,280027.3\n1.3,520050.7\n2.9,1160113.1\n";
    assert_contains(sandtable(table, "fit", "-", "--model=quadratic").out, "RSS 0 ");
    assert_contains(sandtable(table, "fit", "-", "--model=quadratic").out, "=0 + 400039*x + 0*x^2");
    assert_contains(sandtable(table, "fit", "-", "--model", "=k*x+c").out, "  c = 0\n");
    assert_contains(sandtable("x,y\n0,0\n1,0.000025\n", "fit", "-", "--model=linear").out, "=0 + 0.000025*x");
    assert_contains(sandtable("x,y\n1,1\n2,7\n3,3\n", "fit", "-", "--model", "=k*x+c*(x=2)").out, "  c = 5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_five_are_ranked),
        cmocka_unit_test(columns_are_chosen_by_name_or_number),
        cmocka_unit_test(one_models_trouble_does_not_stop_the_others),
        cmocka_unit_test(hits_are_reported_for_each_condition),
        cmocka_unit_test(a_curve_becomes_a_table),
        cmocka_unit_test(bad_input_and_wrong_calls_are_told_apart),
        cmocka_unit_test(an_exact_fit_is_printed_without_dust_or_exponents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
