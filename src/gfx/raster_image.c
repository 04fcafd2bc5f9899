// Drawing one image on another.
#include "gfx/raster.h"

#include <string.h>

// Long opaque runs, which is what cached layers are, go by memcpy.
static void copy_span(uint32_t *row, const uint32_t *from, int count) {
    enum { RUN = 32 };
    for (int start = 0; start < count; start += RUN) {
        const int length = min_int(RUN, count - start);
        uint32_t all = 0xFFFFFFFFU;
        uint32_t any = 0;
        for (int x = start; x < start + length; x++) {
            all &= from[x];
            any |= from[x];
        }
        if (all >= 0xFF000000U) {
            memcpy(row + start, from + start, (size_t)length * sizeof *row);
        }
        for (int x = start; any && all < 0xFF000000U && x < start + length; x++) {
            row[x] = pixel_over(from[x], row[x]);
        }
    }
}

void raster_copy(const Raster *raster, const Image *image, int left, int top, double opacity) {
    const PixelBox box = raster_bounds(raster, (Rect){left, top, image->width, image->height});
    const uint32_t weight = (uint32_t)(clamp(opacity, 0, 1) * 256);
    for (int y = box.top; y < box.bottom && box.left < box.right; y++) {
        const uint32_t *from = image->pixels + (ptrdiff_t)(y - top) * image->width + (box.left - left);
        uint32_t *row = raster_row(raster, y) + box.left;
        if (weight == 256) {
            copy_span(row, from, box.right - box.left);
        }
        for (int x = 0; weight < 256 && x < box.right - box.left; x++) {
            row[x] = pixel_over(pixel_scaled(from[x], weight), row[x]);
        }
    }
}

// Spreads the four channels over 64 bits, so that one multiplication weighs them all.
static uint64_t spread(uint32_t pixel) {
    return (pixel | (uint64_t)pixel << 24U) & 0x00FF00FF00FF00FFU;
}

static uint64_t between(uint64_t a, uint64_t b, uint32_t t) {
    return (a * (256 - t) + b * t) >> 8U & 0x00FF00FF00FF00FFU;
}

// `u` and `v` have 16 bits of fraction.
static uint32_t filtered(const Image *image, uint32_t u, uint32_t v) {
    const uint32_t *above = image->pixels + (ptrdiff_t)(v >> 16U) * image->width + (u >> 16U);
    const uint32_t *below = above + image->width;
    if (!(above[0] | above[1] | below[0] | below[1])) {
        return 0;
    }
    const uint32_t across = u >> 8U & 0xFFU;
    const uint64_t mixed = between(between(spread(above[0]), spread(above[1]), across),
                                   between(spread(below[0]), spread(below[1]), across), v >> 8U & 0xFFU);
    return (uint32_t)(mixed | mixed >> 24U);
}

static uint32_t tinted(uint32_t pixel, Color tint) {
    const uint32_t shape = pixel_scaled(tint >> 8U | 0xFF000000U, in_256(pixel >> 24U));
    const uint64_t mixed = between(spread(pixel), spread(shape), in_256(tint & 0xFFU));
    return (uint32_t)(mixed | mixed >> 24U);
}

// Narrows [*first, *last] to the steps at which start + step*i stays within 0..size.
static void keep_within(double start, double step, double size, double *first, double *last) {
    if (fabs(step) < 1e-9) {
        *last = start < 0 || start > size ? -1 : *last;
        return;
    }
    *first = fmax(*first, fmin(-start / step, (size - start) / step));
    *last = fmin(*last, fmax(-start / step, (size - start) / step));
}

static Rect covered(const Image *image, Transform m) {
    const Point centre = {(m.xx * image->width + m.xy * image->height) / 2 + m.x0,
                          (m.yx * image->width + m.yy * image->height) / 2 + m.y0};
    return rect_around(centre, fabs(m.xx) * image->width + fabs(m.xy) * image->height,
                       fabs(m.yx) * image->width + fabs(m.yy) * image->height);
}

void raster_transformed(const Raster *raster, const Image *image, Transform to_device, double opacity,
                        Color tint) {
    const Transform m = to_device;
    const double area = m.xx * m.yy - m.xy * m.yx;
    const PixelBox box = raster_bounds(raster, covered(image, m));
    const uint32_t weight = (uint32_t)(clamp(opacity, 0, 1) * 256);
    const Point step = {m.yy / area, -m.yx / area};
    for (int y = box.top; y < box.bottom && fabs(step.x) + fabs(step.y) < 1e4; y++) {
        const Point at = {box.left + 0.5 - m.x0, y + 0.5 - m.y0};
        const Point source = {(m.yy * at.x - m.xy * at.y) / area - 0.5,
                              (m.xx * at.y - m.yx * at.x) / area - 0.5};
        double first = 0;
        double last = box.right - box.left - 1;
        keep_within(source.x, step.x, image->width - 1, &first, &last);
        keep_within(source.y, step.y, image->height - 1, &first, &last);
        if (!(first <= last)) {
            continue;
        }
        uint32_t *row = raster_row(raster, y) + box.left;
        uint32_t u = (uint32_t)(int64_t)((source.x + step.x * ceil(first)) * 65536);
        uint32_t v = (uint32_t)(int64_t)((source.y + step.y * ceil(first)) * 65536);
        const uint32_t du = (uint32_t)(int32_t)(step.x * 65536);
        const uint32_t dv = (uint32_t)(int32_t)(step.y * 65536);
        for (int x = (int)ceil(first); x <= (int)last; x++, u += du, v += dv) {
            const bool inside = (int)(u >> 16U) < image->width - 1 && (int)(v >> 16U) < image->height - 1;
            uint32_t pixel = inside ? filtered(image, u, v) : 0;
            if (pixel) {
                pixel = tint & 0xFFU ? tinted(pixel, tint) : pixel;
                row[x] = pixel_over(weight < 256 ? pixel_scaled(pixel, weight) : pixel, row[x]);
            }
        }
    }
}
