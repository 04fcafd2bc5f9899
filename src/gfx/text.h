// Measuring, wrapping and drawing text. A line is placed by its vertical middle.
#ifndef GFX_TEXT_H
#define GFX_TEXT_H

#include "gfx/canvas.h"

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// Written in place: (Type){14, ink} or (Type){12, muted, .bold = true, .align = ALIGN_RIGHT}.
typedef struct {
    double size;
    Color color;
    bool bold;
    Align align;
    Color halo; // an outline that keeps it readable over a drawing
} Type;

double text_width(Fonts *fonts, Type type, const char *text);
double text_span_width(Fonts *fonts, Type type, const char *text, size_t length);

// How many bytes of whole characters fit in `width`.
size_t text_fitting(Fonts *fonts, Type type, const char *text, size_t length, double width);

// The bytes of the first line, with its ending space or newline; at least one character of any text.
// English breaks at spaces, Chinese anywhere but before closing punctuation.
size_t text_line_length(Fonts *fonts, Type type, const char *text, double width);

double text_line_height(Type type);
double text_height(Fonts *fonts, Type type, const char *text, double width);

// One line, aligned on at.x. Returns its width.
double canvas_text(Canvas *canvas, Point at, Type type, const char *text);
double canvas_text_span(Canvas *canvas, Point at, Type type, const char *text, size_t length);

// One line in `rect`, ending in "…" if it is too long. Returns the width drawn.
double canvas_label(Canvas *canvas, Rect rect, Type type, const char *text);

// Wrapped, from the top of `rect`; what would pass its bottom ends in "…". Returns the height drawn.
double canvas_paragraph(Canvas *canvas, Rect rect, Type type, const char *text);

#endif
