// The shapes that every frame has hundreds of, where cairo's set-up costs more than the filling. Each call
// puts a mark in the queue. Lengths are device pixels.
#ifndef GFX_RASTER_H
#define GFX_RASTER_H

#include "gfx/queue.h"

typedef struct {
    Image image;
    PixelBox clip;
    Queue *queue;
} Raster;

// The pixels that `rect` touches, within the clip.
PixelBox raster_bounds(const Raster *raster, Rect rect);

void raster_fill(const Raster *raster, PixelBox box, Color color);
void raster_mask(const Raster *raster, const uint8_t *coverage, PixelBox box, Color color);

// A rounded rectangle: filled if `border` is 0, or else a border that wide inside its edge.
void raster_rounded(const Raster *raster, Rect rect, double radius, double border, Color color);

typedef struct {
    float from_x, from_y, to_x, to_y;
} Segment;

// Round-ended, and no darker where they overlap.
void raster_strokes(const Raster *raster, const Segment *segments, size_t count, double width, Color color);

typedef enum {
    PAINT_FLAT,
    PAINT_HARD_EDGED, // flat, with no smoothing, so that shapes which share an edge show no seam
    PAINT_LINEAR,     // `color` at `from`, passing to `far` at `to`
    PAINT_RADIAL,     // the same, in circles about `from`
} PaintKind;

typedef struct {
    Color color, far;
    PaintKind kind;
    Point from, to;
} Paint;

// The edges must form closed rings. A ring that runs the other way is a hole.
void raster_polygon(const Raster *raster, const Segment *edges, size_t count, Paint paint);

// Stretched over `rect`, with square pixels.
void raster_cells(const Raster *raster, const Image *image, Rect rect);

// Pixel for pixel.
void raster_copy(const Raster *raster, Sprite *sprite, int left, int top, double opacity);

// x' = xx*x + xy*y + x0, and y' likewise; the same order as cairo's matrix.
typedef struct {
    double xx, yx, xy, yy, x0, y0;
} Transform;

// Turned, scaled and filtered; the sprite's outermost pixels must be transparent. The alpha of `tint` is how
// far its colours go toward the tint.
void raster_turned(const Raster *raster, Sprite *sprite, Transform to_device, double opacity, Color tint);

#endif
