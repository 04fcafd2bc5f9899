// From a file's bytes to UTF-8 text whose lines end in "\n".
#ifndef IO_TABLE_DECODE_H
#define IO_TABLE_DECODE_H

#include "base/buffer.h"

// Takes UTF-8, UTF-16 and GB18030. A workbook or another binary file is refused with advice.
// The caller frees `text`, also after a failure.
bool decode_text(const char *bytes, size_t size, Buffer *text, st_error *error);

#endif
