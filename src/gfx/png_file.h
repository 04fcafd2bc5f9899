// Writing an opaque image as PNG.
#ifndef GFX_PNG_FILE_H
#define GFX_PNG_FILE_H

#include "gfx/raster.h"

#include <stdio.h>

// A failed write shows in ferror(stream).
bool png_write(FILE *stream, const Image *image, st_error *error);

#endif
