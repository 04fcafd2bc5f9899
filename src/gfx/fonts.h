// The bundled font in two weights, with the system's fonts for what it lacks. One thread at a time.
#ifndef GFX_FONTS_H
#define GFX_FONTS_H

#include "base/common.h"

#include <cairo.h>

typedef struct Fonts Fonts;

Fonts *fonts_open(st_error *error);
void fonts_close(Fonts *fonts);

typedef struct {
    uint32_t index; // in its face; 0 is the box for a missing character
    uint32_t face;
    float advance; // in ems
} Glyph;

enum { BUNDLED_FACES = 2 };

Glyph fonts_glyph(Fonts *fonts, uint32_t code, bool bold);

// What to add, in ems, between two characters.
double fonts_kerning(Fonts *fonts, uint32_t left, uint32_t right, bool bold);

typedef struct {
    const uint8_t *coverage; // valid until the next call
    int left, top, width, height;
} GlyphMask;

// `shift` (0..1) is the part of a pixel by which the glyph stands to the right; `swell` is how
// many pixels it is widened by all round, for a halo.
GlyphMask fonts_mask(Fonts *fonts, Glyph glyph, double pixel_size, double shift, double swell);

// For SVG and PDF. Borrowed.
cairo_font_face_t *fonts_vector_face(Fonts *fonts, uint32_t face);

#endif
