// JSON text in and out.
#ifndef IO_JSON_TEXT_H
#define IO_JSON_TEXT_H

#include "base/buffer.h"

#include <jansson.h>

enum { MAX_JSON_ITEMS = 4000000 };

// `text` ends with a 0. Skips a BOM. Errors give the line and the column. The caller owns the result.
json_t *json_parse(const char *text, size_t size, st_error *error);

// Reads a bundled file such as "assets/puppets.json".
json_t *json_bundled(const char *name, st_error *error);

// A whole number is written without a point; NaN is null.
json_t *json_figure(double value);

// Where the value at a path such as "boss.skills[2].cost" stands in valid JSON text, or else the
// nearest value around it that is there.
void json_locate(const char *text, const char *path, int *line, int *column);

#endif
