// Text that grows. Start from {0}.
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/common.h"

typedef struct {
    char *bytes; // always followed by a 0
    size_t size, capacity;
    bool failed; // memory ran out, and the text is incomplete
} Buffer;

void buffer_add(Buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

// Never NULL.
const char *buffer_text(const Buffer *buffer);
void buffer_clear(Buffer *buffer);
void buffer_free(Buffer *buffer);

#endif
