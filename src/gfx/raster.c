// Fills, masks and rounded rectangles.
#include "gfx/lanes.h"

PixelBox raster_bounds(const Raster *raster, Rect rect) {
    const PixelBox clip = raster->clip;
    return (PixelBox){(int)clamp(rect.x, clip.left, clip.right), (int)clamp(rect.y, clip.top, clip.bottom),
                      (int)ceil(clamp(rect_right(rect), clip.left, clip.right)),
                      (int)ceil(clamp(rect_bottom(rect), clip.top, clip.bottom))};
}

PIXEL_LOOP static void draw_fill(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Pixels pixels = pixels_all(*(const uint32_t *)mark->shape);
    for (int y = at.box.top; y < at.box.bottom; y++) {
        tile_span(&at, tile_row(&at, y), at.box.left, at.box.right, pixels);
    }
}

void raster_fill(const Raster *raster, PixelBox box, Color color) {
    const uint32_t pixel = pixel_of(color);
    queue_add(raster->queue, &(Mark){draw_fill, box_intersection(box, raster->clip), pixel >= 0xFF000000U,
                                     .shape = &pixel, .shape_size = sizeof pixel});
}

typedef struct {
    int left, top, width;
    uint32_t pixel;
} Stencil;

LANES_INLINE Ints weights_at(const uint8_t *coverage) {
    const Ints in_255 = {coverage[0], coverage[1], coverage[2], coverage[3],
                         coverage[4], coverage[5], coverage[6], coverage[7]};
    return in_255 + (in_255 >> 7);
}

PIXEL_LOOP static void draw_mask(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Stencil stencil = *(const Stencil *)mark->shape;
    for (int y = at.box.top; y < at.box.bottom; y++) {
        const uint8_t *coverage = (const uint8_t *)mark->bulk + (ptrdiff_t)(y - stencil.top) * stencil.width;
        for (int x = at.box.left; x < at.box.right; x += LANES) {
            tile_blend(&at, tile_row(&at, y), x, at.box.right,
                       pixels_scaled(pixels_all(stencil.pixel), weights_at(coverage + (x - stencil.left))));
        }
    }
}

void raster_mask(const Raster *raster, const uint8_t *coverage, PixelBox box, Color color) {
    const Stencil stencil = {box.left, box.top, box.right - box.left, pixel_of(color)};
    queue_add(raster->queue,
              &(Mark){draw_mask, box_intersection(box, raster->clip), false, &stencil, coverage,
                      sizeof stencil, (size_t)stencil.width * (size_t)(box.bottom - box.top)});
}

typedef struct {
    float middle_x, middle_y;
    float flat_x, flat_y; // from the middle to the corners' centres
    float radius, border;
    uint32_t pixel;
} Rounded;

// The place is given by how far it is past the corners' centres.
LANES_INLINE Pixels rounded_pixels(Rounded shape, Floats past_x, float past_y) {
    const Floats down = (Floats){0} + past_y;
    const Floats nearer = (Floats)lanes_pick(past_x > down, (Ints)past_x, (Ints)down);
    const Floats depth = shape.radius + 0.5F - lanes_length(lanes_positive(past_x), lanes_positive(down)) +
                         lanes_positive(-nearer);
    return pixels_scaled(pixels_all(shape.pixel),
                         weight_of(lanes_unit(depth) - lanes_unit(depth - shape.border)));
}

// All the rows of `box` are alike.
LANES_INLINE void blend_side(const Tile *tile, PixelBox box, Rounded shape, float past_y) {
    for (int x = box.left; x < box.right; x += LANES) {
        const Floats aside = (Floats)((Ints)(lanes_centres(x) - shape.middle_x) & INT32_MAX);
        const Pixels pixels = rounded_pixels(shape, aside - shape.flat_x, past_y);
        for (int y = box.top; y < box.bottom; y++) {
            tile_blend(tile, tile_row(tile, y), x, box.right, pixels);
        }
    }
}

PIXEL_LOOP static void draw_rounded(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Rounded shape = *(const Rounded *)mark->shape;
    const float side = shape.border < 1e8F ? shape.border : 0;
    const float straight = shape.flat_y - side - 2; // rows this near the middle are alike
    for (int top = at.box.top, bottom = 0; top < at.box.bottom; top = bottom) {
        const float from_middle = fabsf((float)top + 0.5F - shape.middle_y);
        const float past_y = from_middle - shape.flat_y;
        bottom =
            from_middle < straight ? (int)clamp(shape.middle_y + straight, top + 1, at.box.bottom) : top + 1;
        // Within this reach of the middle, a row is the same all along.
        const float even =
            shape.flat_x + shape.radius - (past_y > 0 && shape.radius > side ? shape.radius : side) - 1;
        const int left = (int)clamp(shape.middle_x - even + 1, at.box.left, at.box.right);
        const int right = (int)clamp(shape.middle_x + even, left, at.box.right);
        const Pixels inside = left < right ? rounded_pixels(shape, (Floats){0} - 1e7F, past_y) : (Pixels){0};
        for (int y = top; y < bottom; y++) {
            tile_span(&at, tile_row(&at, y), left, right, inside);
        }
        blend_side(&at, (PixelBox){at.box.left, top, left, bottom}, shape, past_y);
        blend_side(&at, (PixelBox){right, top, at.box.right, bottom}, shape, past_y);
    }
}

void raster_rounded(const Raster *raster, Rect rect, double radius, double border, Color color) {
    radius = clamp(radius, 0, fmin(rect.w, rect.h) / 2);
    const double margin = 2 * radius + border + 2; // what lies further out would only cost precision
    rect = rect_intersection(
        rect, rect_inset((Rect){0, 0, raster->image.width, raster->image.height}, -margin, -margin));
    const Point middle = rect_centre(rect);
    const Rounded shape = {(float)middle.x,
                           (float)middle.y,
                           (float)(rect.w / 2 - radius),
                           (float)(rect.h / 2 - radius),
                           (float)radius,
                           border > 0 ? (float)border : 1e9F,
                           pixel_of(color)};
    queue_add(raster->queue, &(Mark){draw_rounded, raster_bounds(raster, rect), .shape = &shape,
                                     .shape_size = sizeof shape});
}
