#include "io/observations.h"

#include <sandtable/expression.h>

#include "base/number_parse.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

static bool named_column(const Table *table, const char *name, int *column, st_error *error) {
    double number = 0;
    *column = NO_COLUMN;
    if (table_column(table, NAMES(name)) == NO_COLUMN && number_parse(name, '.', &number) &&
        number == floor(number) && number >= 1 && number <= table_columns(table)) {
        *column = (int)number - 1;
        return true;
    }
    return !*name || table_require(table, NAMES(name), column, error);
}

static int free_numeric_column(const Table *table, int taken) {
    for (int column = 0; column < table_columns(table); column++) {
        if (column != taken && table_is_numeric(table, column)) {
            return column;
        }
    }
    return NO_COLUMN;
}

bool observations_choose(const Table *table, const char *x, const char *y, Columns *columns,
                         st_error *error) {
    if (!named_column(table, x, &columns->x, error) || !named_column(table, y, &columns->y, error)) {
        return false;
    }
    if (table_rows(table) == 0) {
        return st_fail(error, "the table has no rows of data", "表格没有数据行");
    }
    columns->x = *x ? columns->x : free_numeric_column(table, columns->y);
    columns->y = *y ? columns->y : free_numeric_column(table, columns->x);
    if (columns->y == NO_COLUMN) {
        *columns = (Columns){NO_COLUMN, columns->x};
    }
    return columns->y != NO_COLUMN ||
           st_fail(error, "no column of numbers; separate columns with commas, semicolons or tabs",
                   "表格中没有数字列；请用逗号、分号或制表符分列");
}

static bool is_gap(const Table *table, size_t row, int column) {
    static const char *const gaps[] = {"", "-", "—", "#N/A", "N/A", "NA"};
    const char *text = table_text(table, row, column);
    for (size_t i = 0; column != NO_COLUMN && (*text < '0' || *text > '9') && i < COUNT_OF(gaps); i++) {
        if (text_same(text, gaps[i])) {
            return true;
        }
    }
    return false;
}

static bool read_rows(const Table *table, Columns columns, Observations *observations, st_error *error) {
    Points *points = &observations->points;
    size_t first_gap = 0;
    points->count = 0;
    for (size_t row = 0; row < table_rows(table); row++) {
        if (is_gap(table, row, columns.x) || is_gap(table, row, columns.y)) {
            first_gap = observations->skipped++ ? first_gap : table_file_row(table, row);
            continue;
        }
        Sample *sample = &points->at[points->count++];
        sample->x = 0;
        if ((columns.x != NO_COLUMN && !table_number(table, row, columns.x, &sample->x, error)) ||
            !table_number(table, row, columns.y, &sample->y, error)) {
            return false;
        }
    }
    st_fail(&observations->note, "rows left out for a missing value: %zu (the first is row %zu)",
            "有 %zu 行因缺少数值而被略去（从第 %zu 行起）", observations->skipped, first_gap);
    return points->count > 0 ||
           st_fail(error, "no row has a number in both columns", "没有任何一行在两列中都有数值");
}

bool observations_take(const Table *table, Columns columns, Observations *observations, st_error *error) {
    observations->skipped = 0;
    if (points_make(&observations->points, table_rows(table), error) &&
        read_rows(table, columns, observations, error) && points_sort(&observations->points, error)) {
        return true;
    }
    points_free(&observations->points);
    return false;
}

const char *observations_variable(const char *heading) {
    st_expression *expression = st_expression_compile(heading, NULL, NULL);
    const st_formula *formula = expression ? st_expression_formula(expression) : NULL;
    const bool is_name =
        formula && formula->param_count == 1 && strcmp(formula->params[0].name, heading) == 0;
    st_expression_free(expression);
    return is_name ? heading : "x";
}

void chords_write(const Chords *chords, const char *x_name, const char *y_name, Sheet *sheet) {
    sheet_text(sheet, x_name);
    sheet_text(sheet, y_name);
    sheet_text(sheet, "slope");
    sheet_end_row(sheet);
    chords_write_rows(chords, sheet);
}

void chords_write_rows(const Chords *chords, Sheet *sheet) {
    for (size_t i = 0; i < chords->rows.count; i++) {
        const Sample *row = &chords->rows.at[i];
        sheet_number(sheet, row->x);
        sheet_number(sheet, row->y);
        sheet_number(sheet, i + 1 < chords->rows.count ? (row[1].y - row->y) / (row[1].x - row->x) : NAN);
        sheet_end_row(sheet);
    }
}
