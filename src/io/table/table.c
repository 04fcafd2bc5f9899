#include "io/table.h"

#include "base/number_parse.h"
#include "base/utf8.h"
#include "io/file.h"
#include "io/table/decode.h"
#include "io/table/layout.h"

#include <stdlib.h>
#include <string.h>

// Which decimal marks the numbers that can be read only one way have used.
typedef enum { MARK_UNKNOWN = 0, MARK_POINT = 1, MARK_COMMA = 2, MARK_BOTH = 3 } Marks;

struct Table {
    Grid grid;
    Layout layout;
    char separator;
    int columns;
    uint8_t column_marks[MAX_TABLE_COLUMNS], marks;
};

// A cell, cut short and on one line, for a message.
typedef struct {
    char text[64];
} Excerpt;

static Excerpt excerpt(const char *text) {
    Excerpt cut;
    if (!text_copy(cut.text, sizeof cut.text - 3, text)) {
        memcpy(cut.text + strlen(cut.text), "...", 4);
    }
    for (char *c = cut.text; *c; c++) {
        *c = (char)((unsigned char)*c < ' ' ? ' ' : *c);
    }
    return cut;
}

size_t table_rows(const Table *table) {
    return grid_rows(&table->grid) - table->layout.first_row;
}

int table_columns(const Table *table) {
    return table->columns;
}

bool table_has_header(const Table *table) {
    return table->layout.has_header;
}

const char *table_column_name(const Table *table, int column) {
    return table->layout.has_header ? grid_cell(&table->grid, table->layout.header_row, column) : "";
}

const char *table_text(const Table *table, size_t row, int column) {
    return grid_cell(&table->grid, table->layout.first_row + row, column);
}

size_t table_file_row(const Table *table, size_t row) {
    return grid_row(&table->grid, table->layout.first_row + row).file_row;
}

bool table_blame(const Table *table, size_t row, int column, st_error *error) {
    const size_t line = table_file_row(table, row);
    const Excerpt name = excerpt(table_column_name(table, column));
    if (column == NO_COLUMN) {
        return st_fail_at(error, "row %zu", "第 %zu 行", line);
    }
    return *name.text ? st_fail_at(error, "row %zu, column %d (%s)", "第 %zu 行第 %d 列（%s）", line,
                                   column + 1, name.text)
                      : st_fail_at(error, "row %zu, column %d", "第 %zu 行第 %d 列", line, column + 1);
}

int table_column(const Table *table, const char *const *names) {
    for (int loosely = 0; loosely < 2; loosely++) {
        for (const char *const *name = names; *name; name++) {
            for (int column = 0; column < table->columns; column++) {
                if (heading_is(table_column_name(table, column), *name, loosely)) {
                    return column;
                }
            }
        }
    }
    return NO_COLUMN;
}

bool table_require(const Table *table, const char *const *names, int *column, st_error *error) {
    *column = table_column(table, names);
    if (*column != NO_COLUMN) {
        return true;
    }
    if (!table->layout.has_header) {
        return st_fail(error, "no column '%s': the table has no header row", "没有“%s”列：表格没有表头",
                       excerpt(names[0]).text);
    }
    Buffer list = {0};
    for (int i = 0; i < table->columns && list.size < 200; i++) {
        buffer_printf(&list, "%s%s", i ? ", " : "", excerpt(table_column_name(table, i)).text);
    }
    st_fail(error, "no column '%s' in the header (row %u), which has: %s",
            "没有“%s”列；表头（第 %u 行）有：%s", excerpt(names[0]).text,
            grid_row(&table->grid, table->layout.header_row).file_row, buffer_text(&list));
    buffer_free(&list);
    return false;
}

// The marks under which the text is a number, with its value under each.
typedef struct {
    Marks marks;
    double with_point, with_comma;
} Readings;

static Readings readings_of(const char *text) {
    Readings found = {0};
    const bool with_point = number_parse(text, '.', &found.with_point);
    const bool with_comma = number_parse(text, ',', &found.with_comma);
    found.marks = (with_point ? MARK_POINT : 0) | (with_comma ? MARK_COMMA : 0);
    return found;
}

// What settles "1,234": its column, or else the rest of the table, or else the separator.
static Marks marks_in_force(const Table *table, int column) {
    const Marks own = table->column_marks[column];
    if (table->separator == ',') {
        return own | MARK_POINT;
    }
    const Marks shown = own ? own : table->marks;
    return shown == MARK_UNKNOWN && table->separator != ';' ? MARK_POINT : shown;
}

static bool read_number(const Table *table, const char *text, int column, double *value, st_error *error) {
    if (!*text) {
        return st_fail(error, "a number is missing", "缺少数值");
    }
    const Marks marks = marks_in_force(table, column);
    if ((marks == MARK_POINT || marks == MARK_COMMA) &&
        number_parse(text, marks == MARK_POINT ? '.' : ',', value)) {
        return true;
    }
    const Readings found = readings_of(text);
    if (found.marks == MARK_UNKNOWN) {
        return st_fail(error, "'%s' is not a number", "“%s”不是数字", excerpt(text).text);
    }
    if (found.marks == MARK_BOTH && found.with_point != found.with_comma) {
        return st_fail(error,
                       "'%s' is ambiguous: %.15g or %.15g; save the table without thousands separators, or "
                       "with commas between columns",
                       "“%s”有歧义：可能是 %.15g 或 %.15g；请去掉千位分隔符，或改用逗号分列",
                       excerpt(text).text, found.with_point, found.with_comma);
    }
    *value = found.marks == MARK_COMMA ? found.with_comma : found.with_point;
    return true;
}

bool table_number(const Table *table, size_t row, int column, double *value, st_error *error) {
    return read_number(table, table_text(table, row, column), column, value, error) ||
           (error && table_blame(table, row, column, error));
}

bool table_is_numeric(const Table *table, int column) {
    int filled = 0;
    int numbers = 0;
    for (size_t row = 0; row < table_rows(table) && row < 10000 && filled < 200; row++) {
        const char *text = table_text(table, row, column);
        filled += *text != '\0';
        numbers += looks_like_number(text);
    }
    return numbers > 0 && numbers * 2 >= filled;
}

bool table_warning(const Table *table, st_error *warning) {
    for (size_t row = 0; table->separator == '\t' && table->marks == MARK_UNKNOWN && row < table_rows(table);
         row++) {
        for (int column = 0; column < grid_row(&table->grid, table->layout.first_row + row).width; column++) {
            const char *text = table_text(table, row, column);
            double value = 0;
            if (strchr(text, ',') && number_parse(text, '.', &value)) {
                st_fail(warning, "'%s' could have a decimal comma; it is read as %.15g",
                        "“%s”中的逗号按千位分隔符处理，读作 %.15g", excerpt(text).text, value);
                return !table_blame(table, row, column, warning);
            }
        }
    }
    return false;
}

static void note_marks(Table *table, const char *text, int column) {
    const Marks possible = (strchr(text, '.') ? MARK_POINT : 0) | (strchr(text, ',') ? MARK_COMMA : 0);
    if (possible & ~(unsigned)table->column_marks[column]) {
        const Marks marks = readings_of(text).marks;
        table->column_marks[column] |= (uint8_t)(marks == MARK_BOTH ? MARK_UNKNOWN : marks);
        table->marks |= table->column_marks[column];
    }
}

// A row that is wider than its header has most likely had a number split at its comma.
static bool survey_rows(Table *table, st_error *error) {
    const GridRow header = table->layout.has_header ? grid_row(&table->grid, table->layout.header_row)
                                                    : (GridRow){.written = MAX_TABLE_COLUMNS};
    table->columns = header.width;
    for (size_t row = 0; row < table_rows(table); row++) {
        const int width = grid_row(&table->grid, table->layout.first_row + row).width;
        if (width > header.written && table->separator == ',') {
            st_fail(error, "%d cells, but the header has %d; put a value that holds a comma in quotes",
                    "有 %d 个单元格，但表头只有 %d 个；含逗号的值请加上引号", width, header.written);
            return table_blame(table, row, header.written, error);
        }
        table->columns = max_int(table->columns, width);
        for (int column = 0; column < width; column++) {
            note_marks(table, table_text(table, row, column), column);
        }
    }
    return true;
}

static bool is_to_the_letter(const char *heading, const char *const *names) {
    while (*names && strcmp(heading, *names) != 0) {
        names++;
    }
    return *names != NULL;
}

// The caller knows both as they are written, as an expression may know max_hp and maxhp.
static bool are_two_names(const char *a, const char *b, const char *const *expected) {
    return !text_same(a, b) && is_to_the_letter(a, expected) && is_to_the_letter(b, expected);
}

static bool check_twins(const Table *table, const char *const *expected, st_error *error) {
    for (int column = 0; column < table->columns; column++) {
        const char *name = table_column_name(table, column);
        const int first = heading_among(name, expected, false) ? table_column(table, NAMES(name)) : column;
        if (first != column && !are_two_names(table_column_name(table, first), name, expected)) {
            return st_fail(error, "row %u: columns %d and %d are both named '%s'",
                           "第 %u 行：第 %d 列和第 %d 列都叫“%s”",
                           grid_row(&table->grid, table->layout.header_row).file_row, first + 1, column + 1,
                           excerpt(name).text);
        }
    }
    return true;
}

static bool fill(Table *table, Buffer *text, const char *const *expected, st_error *error) {
    table->separator = layout_separator(text, expected);
    if (!grid_split(buffer_text(text), text->size, table->separator, &table->grid, error)) {
        return false;
    }
    if (grid_rows(&table->grid) == 0) {
        return st_fail(error, "the table is empty", "表格是空的");
    }
    table->layout = layout_find(&table->grid, expected);
    if (table_rows(table) > MAX_TABLE_ROWS) {
        return st_fail(error, "more than the limit of %d rows", "超过上限 %d 行", MAX_TABLE_ROWS);
    }
    return survey_rows(table, error) && check_twins(table, expected, error);
}

Table *table_parse(const char *bytes, size_t size, const char *const *expected, st_error *error) {
    if (!file_check_size(size, MAX_TABLE_BYTES, error)) {
        return NULL;
    }
    Table *table = allocate(1, sizeof *table);
    Buffer text;
    const bool filled = decode_text(bytes, size, &text, error) && fill(table, &text, expected, error);
    buffer_free(&text);
    if (!filled) {
        table_free(table);
        return NULL;
    }
    return table;
}

Table *table_read(const char *path, const char *const *expected, st_error *error) {
    Buffer contents;
    if (!file_read(path, MAX_TABLE_BYTES, &contents, error)) {
        return NULL;
    }
    Table *table = table_parse(buffer_text(&contents), contents.size, expected, error);
    buffer_free(&contents);
    if (!table) {
        file_blame(path, error);
    }
    return table;
}

void table_free(Table *table) {
    if (table) {
        grid_free(&table->grid);
        free(table);
    }
}

size_t table_named_rows(const Table *table, int name_column) {
    static const char *const totals[] = {"total", "totals", "sum", "合计", "总计", "总和"};
    const size_t rows = table_rows(table);
    for (size_t i = 0; rows > 0 && i < COUNT_OF(totals); i++) {
        if (text_same(table_text(table, rows - 1, name_column), totals[i])) {
            return rows - 1;
        }
    }
    return rows;
}
