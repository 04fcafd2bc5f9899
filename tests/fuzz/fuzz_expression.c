// Any text either fails with a place inside it, or is a formula whose breakdown adds up to its mean.
#include <sandtable/expression.h>
#include <sandtable/query.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_breakdown(const st_formula *formula) {
    st_query query = st_query_make(formula);
    query.max_paths = 64;
    st_breakdown breakdown;
    if (st_explain(&query, &breakdown) != ST_OK) {
        return;
    }
    double total = 0;
    double largest = 1;
    for (size_t i = 0; i < breakdown.count; i++) {
        total += breakdown.rows[i].change;
        largest = fmax(largest, fabs(breakdown.rows[i].step.value));
    }
    if (isfinite(total) && fabs(total - breakdown.mean) > largest * 1e-6) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    if (!text) {
        return 0;
    }
    memcpy(text, data, size);
    st_span where;
    st_error error = {{0}, {0}};
    st_expression *expression = st_expression_compile(text, &where, &error);
    if (expression) {
        check_breakdown(st_expression_formula(expression));
    } else if (where.start > where.end || where.end > size || !*error.en || !*error.zh) {
        abort();
    }
    st_expression_free(expression);
    free(text);
    return 0;
}
