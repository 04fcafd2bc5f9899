#include "io/table/decode.h"

#include "base/utf8.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#define BOM "\xEF\xBB\xBF"

static bool begins(const char *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

// .xlsx is a zip and .xls a compound file; web tools also export XML or HTML under those names.
static bool is_workbook(const char *bytes, size_t size) {
    static const char *const starts[] = {"PK\x03\x04", "\xD0\xCF\x11\xE0", "<?xml",
                                         "<html",      "<!DOCTYPE",        "<table"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (begins(bytes, size, starts[i])) {
            return true;
        }
    }
    return false;
}

// Without a BOM, the zero halves of digits and separators give UTF-16 away.
static const char *utf16_kind(const char *bytes, size_t size) {
    if (begins(bytes, size, "\xFF\xFE") || begins(bytes, size, "\xFE\xFF")) {
        return bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE";
    }
    const size_t sample = size < 4096 ? size : 4096;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < sample; i++) {
        zeros[i % 2] += bytes[i] == '\0';
    }
    if (size % 2 == 1 || (zeros[0] + zeros[1]) * 10 <= sample) {
        return NULL;
    }
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

// On failure `text` holds what came before the bad bytes.
static bool convert(const char *encoding, const char *bytes, size_t size, Buffer *text) {
    buffer_clear(text);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return false;
    }
    char *from = (char *)bytes;
    bool good = true;
    while (good && size > 0) {
        char block[1U << 14U];
        char *to = block;
        size_t room = sizeof block;
        good = iconv(converter, &from, &size, &to, &room) != (size_t)-1 || errno == E2BIG;
        buffer_add(text, block, sizeof block - room);
    }
    iconv_close(converter);
    return good;
}

static bool transcode(const char *bytes, size_t size, Buffer *text) {
    const char *wide = utf16_kind(bytes, size);
    if (wide) {
        return convert(wide, bytes, size, text);
    }
    buffer_add(text, bytes, size);
    if (utf8_valid(buffer_text(text))) {
        return true;
    }
    if (begins(bytes, size, BOM)) {
        convert("UTF-8", bytes, size, text);
        return false;
    }
    return convert("GB18030", bytes, size, text);
}

// Drops BOMs at the start and DOS's end-of-file mark, and makes every line end "\n".
static void tidy(Buffer *text) {
    if (text->size == 0) {
        return;
    }
    const char *from = text->bytes;
    while (strncmp(from, BOM, 3) == 0) {
        from += 3;
    }
    char *to = text->bytes;
    for (; *from; from++) {
        if (*from == '\r') {
            from += from[1] == '\n' ? 1 : from[1] == '\r' && from[2] == '\n' ? 2 : 0;
            *to++ = '\n';
        } else if (*from != '\x1A') {
            *to++ = *from;
        }
    }
    *to = '\0';
    text->size = (size_t)(to - text->bytes);
}

static size_t last_line(const char *text) {
    size_t line = 1;
    for (; *text; text++) {
        line += *text == '\n';
    }
    return line;
}

bool decode_text(const char *bytes, size_t size, Buffer *text, st_error *error) {
    *text = (Buffer){0};
    if (is_workbook(bytes, size)) {
        return st_fail(error,
                       "this is a workbook (.xlsx, .xls); copy its cells and paste them, or save it as CSV",
                       "这是工作簿文件（.xlsx、.xls）；请复制单元格后粘贴，或另存为 CSV");
    }
    const bool decoded = transcode(bytes, size, text);
    if (text->failed) {
        return st_fail_memory(error);
    }
    if (strlen(buffer_text(text)) != text->size) {
        return st_fail(error, "this is not a text file; save the table as CSV",
                       "这不是文本文件；请把表格另存为 CSV");
    }
    tidy(text);
    return decoded ||
           st_fail(error, "row %zu: the encoding is not UTF-8, GB18030 or UTF-16; save it as CSV UTF-8",
                   "第 %zu 行：编码不是 UTF-8、GB18030 或 UTF-16；请另存为 CSV UTF-8",
                   last_line(buffer_text(text)));
}
