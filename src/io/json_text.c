#include "io/json_text.h"

#include "io/file.h"
#include "io/sheet.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t bom_size(const char *text) {
    return strncmp(text, SHEET_BOM, 3) == 0 ? 3 : 0;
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

// The slips of people who write JSON by hand, told from the token at which the parser stopped.
static st_text slip_at(const char *text, size_t stop, const char *token) {
    size_t before = stop > 0 ? stop - 1 : 0;
    while (before > 0 && strchr(" \t\r\n", text[before - 1])) {
        before--;
    }
    if ((token[0] == '}' || token[0] == ']') && before > 0 && text[before - 1] == ',') {
        return (st_text){"JSON allows no comma after the last item", "JSON 的最后一项后面不能有逗号"};
    }
    if (token[0] == '/' || token[0] == '#') {
        return (st_text){"JSON allows no comments", "JSON 不能有注释"};
    }
    if (token[0] == '\'' || (unsigned char)token[0] >= 0x80) {
        return (st_text){"text goes in straight double quotes, and , : { } [ ] are half-width",
                         "文字须放在半角双引号中，, : { } [ ] 须用半角"};
    }
    return (st_text){"not valid JSON", "JSON 语法错误"};
}

static st_text cause_of(const char *text, const json_error_t *problem) {
    const char *near = strstr(problem->text, " near '");
    switch (json_error_code(problem)) {
    case json_error_invalid_utf8:
        return (st_text){"not UTF-8 text", "不是 UTF-8 文本"};
    case json_error_premature_end_of_input:
        return (st_text){"the file ends too soon", "文件不完整"};
    case json_error_duplicate_key:
        return (st_text){"a key is given twice", "键名重复"};
    case json_error_numeric_overflow:
        return (st_text){"a number is too large", "数值过大"};
    case json_error_stack_overflow:
        return (st_text){"nested deeper than the limit of 2048 levels", "嵌套超过 2048 层的上限"};
    default:
        return slip_at(text, (size_t)problem->position, near ? near + strlen(" near '") : "");
    }
}

// Parsed, an item takes up to a hundred times the room of its text.
static size_t count_items(const char *text) {
    size_t count = 0;
    for (const char *at = text; *at; at = *at == '"' ? skip_string(at) : at + 1) {
        count += *at == ',' || *at == '[' || *at == '{';
    }
    return count;
}

json_t *json_parse(const char *text, size_t size, st_error *error) {
    const size_t skip = size >= 3 ? bom_size(text) : 0;
    if (size > MAX_JSON_ITEMS && count_items(text) > MAX_JSON_ITEMS) {
        st_fail(error, "more than the limit of %d values", "超过 %d 个值的上限", MAX_JSON_ITEMS);
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loadb(text + skip, size - skip, JSON_REJECT_DUPLICATES, &problem);
    if (!root && !problem.text[0]) { // jansson words every failure but this one
        st_fail_memory(error);
    } else if (!root) {
        const st_text cause = cause_of(text + skip, &problem);
        st_fail(error, "line %d, column %d: %s%.0s (%s)", "第 %d 行第 %d 列：%.0s%s（%s）",
                max_int(1, problem.line), max_int(1, problem.column), cause.en, cause.zh, problem.text);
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
