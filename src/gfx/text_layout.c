// Measuring and wrapping.
#include "gfx/text.h"

#include "base/utf8.h"

#include <string.h>

// Walks until the text ends or would pass `limit`. Returns the bytes taken.
static size_t measure(Fonts *fonts, Type type, const char *text, size_t length, double limit, double *width) {
    const char *at = text;
    uint32_t before = 0;
    *width = 0;
    while ((size_t)(at - text) < length && *at) {
        const char *next = at;
        const uint32_t code = utf8_next(&next);
        const double wider = *width + (fonts_glyph(fonts, code, type.bold).advance +
                                       fonts_kerning(fonts, before, code, type.bold)) *
                                          type.size;
        if (wider > limit + 0.01) {
            break;
        }
        *width = wider;
        before = code;
        at = next;
    }
    return (size_t)(at - text);
}

double text_span_width(Fonts *fonts, Type type, const char *text, size_t length) {
    double width = 0;
    measure(fonts, type, text, length, INFINITY, &width);
    return width;
}

double text_width(Fonts *fonts, Type type, const char *text) {
    return text_span_width(fonts, type, text, SIZE_MAX);
}

size_t text_fitting(Fonts *fonts, Type type, const char *text, size_t length, double width) {
    double unused = 0;
    return measure(fonts, type, text, length, width, &unused);
}

static bool is_among(uint32_t code, const char *characters) {
    while (*characters) {
        if (utf8_next(&characters) == code) {
            return true;
        }
    }
    return false;
}

static bool may_break_at(const char *text, size_t offset) {
    const char *left = text + utf8_before(text, offset);
    const char *right = text + offset;
    const uint32_t before = utf8_next(&left);
    const uint32_t after = utf8_next(&right);
    if (before == ' ' || after == ' ') {
        return true;
    }
    return (before >= 0x2E80 || after >= 0x2E80) && !is_among(after, "，。、；：？！）」』》】…%,.;:?!)") &&
           !is_among(before, "（「『《【(");
}

static size_t break_before(const char *text, size_t fitting) {
    for (size_t offset = fitting; offset > 0; offset = utf8_before(text, offset)) {
        if (may_break_at(text, offset)) {
            return offset + strspn(text + offset, " ");
        }
    }
    for (size_t offset = fitting; offset > fitting / 2; offset--) { // one long word: an equation, or a path
        if (strchr("*/+-,", text[offset - 1])) {
            return offset;
        }
    }
    return fitting;
}

size_t text_line_length(Fonts *fonts, Type type, const char *text, double width) {
    const size_t paragraph = strcspn(text, "\n");
    const size_t fitting = text_fitting(fonts, type, text, paragraph, width);
    if (fitting == paragraph) {
        return paragraph + (text[paragraph] == '\n');
    }
    const char *second = text;
    utf8_next(&second);
    return fitting == 0 ? (size_t)(second - text) : break_before(text, fitting);
}

double text_line_height(Type type) {
    return round(type.size * (type.size < 20 ? 1.5 : 1.3));
}

double text_height(Fonts *fonts, Type type, const char *text, double width) {
    int lines = 0;
    for (; *text; lines++) {
        text += text_line_length(fonts, type, text, width);
    }
    return lines * text_line_height(type);
}
