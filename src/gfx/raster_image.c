// Drawing one image on another.
#include "gfx/raster.h"

#include <string.h>

bool image_is_opaque(const Image *image) {
    uint32_t all = 0xFFFFFFFFU;
    for (int y = 0; y < image->height && all >= 0xFF000000U; y++) {
        for (int x = 0; x < image->width; x++) {
            all &= image->pixels[(ptrdiff_t)y * image->width + x];
        }
    }
    return all >= 0xFF000000U;
}

PIXEL_LOOP static void blend_span(uint32_t *restrict row, const uint32_t *restrict from, int count,
                                  uint32_t weight) {
    for (int x = 0; x < count; x++) {
        row[x] = pixel_over(pixel_scaled(from[x], weight), row[x]);
    }
}

static void place(const Raster *raster, const Image *image, int left, int top, uint32_t weight,
                  bool replaces) {
    const PixelBox box = raster_bounds(raster, (Rect){left, top, image->width, image->height});
    for (int y = box.top; y < box.bottom && box.left < box.right; y++) {
        const uint32_t *from = image->pixels + (ptrdiff_t)(y - top) * image->width + (box.left - left);
        uint32_t *row = raster_row(raster, y) + box.left;
        if (replaces) {
            memcpy(row, from, (size_t)(box.right - box.left) * sizeof *row);
        } else {
            blend_span(row, from, box.right - box.left, weight);
        }
    }
}

void raster_replace(const Raster *raster, const Image *image, int left, int top) {
    place(raster, image, left, top, 256, true);
}

void raster_copy(const Raster *raster, const Image *image, int left, int top, double opacity) {
    place(raster, image, left, top, (uint32_t)(clamp(opacity, 0, 1) * 256), false);
}
