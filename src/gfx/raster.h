// Direct pixel work for the shapes that every frame has hundreds of, where cairo's set-up costs more
// than the filling. Lengths are device pixels.
#ifndef GFX_RASTER_H
#define GFX_RASTER_H

#include "gfx/geometry.h"

// Premultiplied 0xAARRGGBB, as cairo has it, with no gaps between rows.
typedef struct {
    uint32_t *pixels;
    int width, height;
} Image;

// Transparent. False if the memory is not to be had.
bool image_create(Image *image, int width, int height);
void image_free(Image *image);

typedef struct {
    int left, top, right, bottom; // right and bottom are outside
} PixelBox;

typedef struct {
    Image image;
    PixelBox clip;
} Raster;

// The pixels that `rect` touches, within the clip.
PixelBox raster_bounds(const Raster *raster, Rect rect);

void raster_fill(const Raster *raster, PixelBox box, Color color);
void raster_mask(const Raster *raster, const uint8_t *coverage, PixelBox box, Color color);

// A rounded rectangle: filled if `border` is 0, or else a border that wide inside its edge.
void raster_rounded(const Raster *raster, Rect rect, double radius, double border, Color color);

// Round-ended segments that join without darkening where they overlap: add them, then paint.
typedef struct {
    uint8_t *coverage;
    struct {
        int left, right;
    } * rows;
    int width, height, top, bottom;
} Strokes;

void strokes_add(Strokes *strokes, const Raster *raster, Point from, Point to, double width);
void strokes_paint(Strokes *strokes, const Raster *raster, Color color);
void strokes_free(Strokes *strokes);

// For an image with no transparency.
void raster_replace(const Raster *raster, const Image *image, int left, int top);
bool image_is_opaque(const Image *image);
void raster_copy(const Raster *raster, const Image *image, int left, int top, double opacity);

// x' = xx*x + xy*y + x0, and y' likewise; the same order as cairo's matrix.
typedef struct {
    double xx, yx, xy, yy, x0, y0;
} Transform;

// An image that is drawn turned and scaled. Its outermost pixels are transparent.
typedef struct {
    Image image;
    uint8_t *near_ink; // for each square of pixels, whether it or a neighbour has any
} Sprite;

// Call it once the image is painted.
void sprite_finish(Sprite *sprite);
void sprite_free(Sprite *sprite);

// Draws it filtered. The alpha of `tint` is how far
// its colours go toward the tint.
void raster_sprite(const Raster *raster, const Sprite *sprite, Transform to_device, double opacity,
                   Color tint);

// The rest is for the files of this folder.

// Loops over pixels are compiled twice, and the processor picks the wider where it can.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define PIXEL_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define PIXEL_LOOP
#endif

static inline uint32_t pixel_scaled(uint32_t pixel, uint32_t in_256) {
    return ((pixel & 0xFF00FFU) * in_256 >> 8U & 0xFF00FFU) |
           ((pixel >> 8U & 0xFF00FFU) * in_256 & 0xFF00FF00U);
}

static inline uint32_t pixel_over(uint32_t above, uint32_t below) {
    return above + pixel_scaled(below, 256 - (above >> 24U));
}

static inline uint32_t in_256(uint32_t in_255) {
    return in_255 + (in_255 >> 7U);
}

static inline uint32_t pixel_of(Color color) {
    return (pixel_scaled(color >> 8U, in_256(color & 0xFFU)) & 0xFFFFFFU) | color << 24U;
}

static inline uint32_t *raster_row(const Raster *raster, int y) {
    return raster->image.pixels + (ptrdiff_t)y * raster->image.width;
}

#endif
