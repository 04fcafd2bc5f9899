// Points, rectangles and colours. Lengths are logical pixels; y runs down.
#ifndef GFX_GEOMETRY_H
#define GFX_GEOMETRY_H

#include "base/common.h"

#include <math.h>

typedef struct {
    double x, y;
} Point;

typedef struct {
    double x, y, w, h;
} Rect;

static inline double rect_right(Rect rect) {
    return rect.x + rect.w;
}

static inline double rect_bottom(Rect rect) {
    return rect.y + rect.h;
}

static inline Point rect_centre(Rect rect) {
    return (Point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static inline Rect rect_around(Point centre, double w, double h) {
    return (Rect){centre.x - w / 2, centre.y - h / 2, w, h};
}

// A negative inset grows it.
static inline Rect rect_inset(Rect rect, double x, double y) {
    return (Rect){rect.x + x, rect.y + y, fmax(0, rect.w - 2 * x), fmax(0, rect.h - 2 * y)};
}

static inline bool rect_contains(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect_right(rect) && point.y >= rect.y &&
           point.y < rect_bottom(rect);
}

static inline Rect rect_intersection(Rect a, Rect b) {
    const Point corner = {fmax(a.x, b.x), fmax(a.y, b.y)};
    return (Rect){corner.x, corner.y, fmax(0, fmin(rect_right(a), rect_right(b)) - corner.x),
                  fmax(0, fmin(rect_bottom(a), rect_bottom(b)) - corner.y)};
}

static inline bool rect_overlaps(Rect a, Rect b) {
    return a.x < rect_right(b) && b.x < rect_right(a) && a.y < rect_bottom(b) && b.y < rect_bottom(a);
}

// Moves `rect` the least that puts it inside `bounds`.
static inline Rect rect_kept_in(Rect rect, Rect bounds) {
    rect.x = fmax(bounds.x, fmin(rect.x, rect_right(bounds) - rect.w));
    rect.y = fmax(bounds.y, fmin(rect.y, rect_bottom(bounds) - rect.h));
    return rect;
}

// Layout by cutting: each takes a strip off `rect` and returns it.
static inline Rect cut_left(Rect *rect, double width) {
    const Rect strip = {rect->x, rect->y, clamp(width, 0, rect->w), rect->h};
    rect->x += strip.w;
    rect->w -= strip.w;
    return strip;
}

static inline Rect cut_right(Rect *rect, double width) {
    width = clamp(width, 0, rect->w);
    rect->w -= width;
    return (Rect){rect_right(*rect), rect->y, width, rect->h};
}

static inline Rect cut_top(Rect *rect, double height) {
    const Rect strip = {rect->x, rect->y, rect->w, clamp(height, 0, rect->h)};
    rect->y += strip.h;
    rect->h -= strip.h;
    return strip;
}

static inline Rect cut_bottom(Rect *rect, double height) {
    height = clamp(height, 0, rect->h);
    rect->h -= height;
    return (Rect){rect->x, rect_bottom(*rect), rect->w, height};
}

// Column `index` of `count` equal ones.
static inline Rect rect_column(Rect rect, int index, int count, double gap) {
    const double width = (rect.w - gap * (count - 1)) / count;
    return (Rect){rect.x + index * (width + gap), rect.y, width, rect.h};
}

static inline Point point_lerp(Point from, Point to, double t) {
    return (Point){lerp(from.x, to.x, t), lerp(from.y, to.y, t)};
}

static inline double point_distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// 0xRRGGBBAA, not premultiplied. 0 draws nothing.
typedef uint32_t Color;

// Multiplies the opacity.
static inline Color color_fade(Color color, double opacity) {
    return (color & 0xFFFFFF00U) | (uint32_t)((color & 0xFFU) * clamp(opacity, 0, 1) + 0.5);
}

static inline Color color_mix(Color from, Color to, double t) {
    Color mixed = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        mixed |= (uint32_t)(lerp((from >> shift) & 0xFFU, (to >> shift) & 0xFFU, clamp(t, 0, 1)) + 0.5)
                 << shift;
    }
    return mixed;
}

// The colour at `t` (0..1) along evenly spaced stops.
static inline Color color_ramp(const Color *stops, int count, double t) {
    const double along = clamp(t, 0, 1) * (count - 1);
    const int index = min_int((int)along, count - 2);
    return color_mix(stops[index], stops[index + 1], along - index);
}

#endif
