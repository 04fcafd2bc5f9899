#include "io/json_text.h"

#include "io/file.h"
#include "io/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t bom_size(const char *text) {
    return strncmp(text, SHEET_BOM, 3) == 0 ? 3 : 0;
}

static const char *cause_in_chinese(const json_error_t *problem) {
    switch (json_error_code(problem)) {
    case json_error_invalid_utf8:
        return "不是 UTF-8 文本";
    case json_error_premature_end_of_input:
        return "文件不完整";
    case json_error_duplicate_key:
        return "键名重复";
    case json_error_numeric_overflow:
        return "数值过大";
    default:
        return "JSON 语法错误";
    }
}

json_t *json_parse(const char *text, size_t size, st_error *error) {
    const size_t skip = size >= 3 ? bom_size(text) : 0;
    json_error_t problem;
    json_t *root = json_loadb(text + skip, size - skip, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        st_fail(error, "line %d, column %d: %.0s%s", "第 %d 行第 %d 列：%s（%s）", max_int(1, problem.line),
                max_int(1, problem.column), cause_in_chinese(&problem), problem.text);
    }
    return root;
}

json_t *json_bundled(const char *name, st_error *error) {
    Path path;
    Buffer text;
    if (!bundled_path(name, &path, error) || !file_read(path.text, 16U << 20U, &text, error)) {
        return NULL;
    }
    json_t *root = json_parse(buffer_text(&text), text.size, error);
    buffer_free(&text);
    if (!root) {
        file_blame(path.text, error);
    }
    return root;
}

json_t *json_figure(double value) {
    if (!isfinite(value)) {
        return json_null();
    }
    return value == floor(value) && fabs(value) < 1e18 ? json_integer((json_int_t)value) : json_real(value);
}

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"'; at++) {
        at += at[0] == '\\' && at[1];
    }
    return at + (*at == '"');
}

// To the member or element after the one at `at`; NULL after the last.
static const char *next_item(const char *at) {
    for (int depth = 0; *at && depth >= 0; at = *at == '"' ? skip_string(at) : at + 1) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at == ',' && depth == 0) {
            return skip_space(at + 1);
        }
    }
    return NULL;
}

static const char *find_member(const char *object, const char *key, size_t length) {
    for (const char *at = skip_space(object + 1); at && *at == '"'; at = next_item(at)) {
        if (strncmp(at + 1, key, length) == 0 && at[length + 1] == '"') {
            const char *colon = skip_space(skip_string(at));
            return *colon ? skip_space(colon + 1) : NULL;
        }
    }
    return NULL;
}

static const char *find_element(const char *array, long index) {
    const char *at = skip_space(array + 1);
    for (; at && index > 0; index--) {
        at = next_item(at);
    }
    return at;
}

void json_locate(const char *text, const char *path, int *line, int *column) {
    text += bom_size(text);
    const char *found = skip_space(text);
    for (const char *inner = found; inner && *path; found = inner ? inner : found) {
        const size_t length = strcspn(path + 1, ".[") + 1;
        if (*path == '[') {
            inner = *found == '[' ? find_element(found, strtol(path + 1, NULL, 10)) : NULL;
        } else {
            inner = *found == '{' ? find_member(found, path, length) : NULL;
        }
        path += length + (path[length] == '.');
    }
    *line = *column = 1;
    for (; text < found; text++) {
        *line += *text == '\n';
        *column = *text == '\n' ? 1 : *column + (((unsigned char)*text & 0xC0U) != 0x80U);
    }
}
