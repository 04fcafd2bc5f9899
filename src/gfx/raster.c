// Fills, masks, rounded rectangles and strokes.
#include "gfx/raster.h"

#include <stdlib.h>
#include <string.h>

bool image_create(Image *image, int width, int height) {
    *image = (Image){calloc((size_t)max_int(1, width) * (size_t)max_int(1, height), sizeof(uint32_t)),
                     max_int(1, width), max_int(1, height)};
    return image->pixels != NULL;
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

PixelBox raster_bounds(const Raster *raster, Rect rect) {
    const PixelBox clip = raster->clip;
    return (PixelBox){(int)clamp(rect.x, clip.left, clip.right), (int)clamp(rect.y, clip.top, clip.bottom),
                      (int)ceil(clamp(rect_right(rect), clip.left, clip.right)),
                      (int)ceil(clamp(rect_bottom(rect), clip.top, clip.bottom))};
}

static PixelBox clipped(const Raster *raster, PixelBox box) {
    const PixelBox clip = raster->clip;
    return (PixelBox){max_int(box.left, clip.left), max_int(box.top, clip.top),
                      min_int(box.right, clip.right), min_int(box.bottom, clip.bottom)};
}

static void fill_span(uint32_t *row, int left, int right, uint32_t pixel) {
    if (pixel >= 0xFF000000U) {
        for (int x = left; x < right; x++) {
            row[x] = pixel;
        }
        return;
    }
    for (int x = left; x < right; x++) {
        row[x] = pixel_over(pixel, row[x]);
    }
}

void raster_fill(const Raster *raster, PixelBox box, Color color) {
    box = clipped(raster, box);
    for (int y = box.top; y < box.bottom; y++) {
        fill_span(raster_row(raster, y), box.left, box.right, pixel_of(color));
    }
}

static void blend(uint32_t *target, uint32_t pixel, uint32_t coverage) {
    if (coverage) {
        *target = pixel_over(pixel_scaled(pixel, in_256(coverage)), *target);
    }
}

void raster_mask(const Raster *raster, const uint8_t *coverage, PixelBox box, Color color) {
    const PixelBox shown = clipped(raster, box);
    const uint32_t pixel = pixel_of(color);
    for (int y = shown.top; y < shown.bottom; y++) {
        const uint8_t *from = coverage + (ptrdiff_t)(y - box.top) * (box.right - box.left);
        uint32_t *row = raster_row(raster, y);
        for (int x = shown.left; x < shown.right; x++) {
            blend(&row[x], pixel, from[x - box.left]);
        }
    }
}

static uint32_t coverage_at(double depth) {
    return (uint32_t)(clamp(depth + 0.5, 0, 1) * 255 + 0.5);
}

// How far inside a rounded rectangle a point is, given how far it is past the corners' centres.
static double depth_inside(double past_x, double past_y, double radius) {
    if (past_x > 0 && past_y > 0) {
        return radius - sqrt(past_x * past_x + past_y * past_y);
    }
    return radius - (past_x > past_y ? past_x : past_y);
}

static uint32_t rounded_coverage(double depth, double border) {
    return coverage_at(depth) - (border > 0 ? coverage_at(depth - border) : 0);
}

void raster_rounded(const Raster *raster, Rect rect, double radius, double border, Color color) {
    const PixelBox box = raster_bounds(raster, rect);
    const Point centre = rect_centre(rect);
    const uint32_t pixel = pixel_of(color);
    radius = clamp(radius, 0, fmin(rect.w, rect.h) / 2);
    // Between these columns a row is the same all along.
    const double margin = fmax(radius, border) + 1;
    const int even_left = (int)clamp(rect.x + margin + 1, box.left, box.right);
    const int even_right = (int)clamp(rect_right(rect) - margin, even_left, box.right);
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *row = raster_row(raster, y);
        const double past_y = fabs(y + 0.5 - centre.y) - (rect.h / 2 - radius);
        const uint32_t even = rounded_coverage(radius - past_y, border);
        if (even) {
            fill_span(row, even_left, even_right, pixel_scaled(pixel, in_256(even)));
        }
        for (int x = box.left == even_left ? even_right : box.left; x < box.right;
             x = x + 1 == even_left ? even_right : x + 1) {
            const double past_x = fabs(x + 0.5 - centre.x) - (rect.w / 2 - radius);
            blend(&row[x], pixel, rounded_coverage(depth_inside(past_x, past_y, radius), border));
        }
    }
}

void strokes_free(Strokes *strokes) {
    free(strokes->coverage);
    free(strokes->rows);
    *strokes = (Strokes){0};
}

static void strokes_fit(Strokes *strokes, const Image *image) {
    if (strokes->width != image->width || strokes->height != image->height) {
        strokes_free(strokes);
        *strokes = (Strokes){allocate((size_t)image->width, (size_t)image->height),
                             allocate((size_t)image->height, sizeof *strokes->rows),
                             image->width,
                             image->height,
                             image->height,
                             0};
    }
}

static void cover_row(Strokes *strokes, int y, int left, int right, Point from, Point along, double radius) {
    const double squared = along.x * along.x + along.y * along.y;
    const double per_squared = squared > 0 ? 1 / squared : 0;
    uint8_t *row = strokes->coverage + (ptrdiff_t)y * strokes->width;
    for (int x = left; x < right; x++) {
        const Point offset = {x + 0.5 - from.x, y + 0.5 - from.y};
        const double t = clamp((offset.x * along.x + offset.y * along.y) * per_squared, 0, 1);
        const uint8_t coverage =
            (uint8_t)coverage_at(radius - point_distance(offset, (Point){along.x * t, along.y * t}));
        row[x] = coverage > row[x] ? coverage : row[x];
    }
    const bool fresh = strokes->rows[y].right == 0;
    strokes->rows[y].left = fresh ? left : min_int(left, strokes->rows[y].left);
    strokes->rows[y].right = max_int(right, strokes->rows[y].right);
}

void strokes_add(Strokes *strokes, const Raster *raster, Point from, Point to, double width) {
    const double reach = width / 2 + 0.5;
    const Point along = {to.x - from.x, to.y - from.y};
    const PixelBox box = raster_bounds(
        raster, rect_around(point_lerp(from, to, 0.5), fabs(along.x) + 2 * reach, fabs(along.y) + 2 * reach));
    if (box.left >= box.right) {
        return;
    }
    strokes_fit(strokes, &raster->image);
    const bool slanted = fabs(along.y) > 1;
    const double slope = slanted ? along.x / along.y : 0;
    const double spread = reach * sqrt(1 + slope * slope);
    for (int y = box.top; y < box.bottom; y++) {
        const double middle = from.x + (y + 0.5 - from.y) * slope;
        const int left = slanted ? (int)clamp(middle - spread, box.left, box.right) : box.left;
        const int right = slanted ? (int)clamp(middle + spread + 1, box.left, box.right) : box.right;
        cover_row(strokes, y, left, right, from, along, width / 2);
    }
    strokes->top = min_int(strokes->top, box.top);
    strokes->bottom = max_int(strokes->bottom, box.bottom);
}

void strokes_paint(Strokes *strokes, const Raster *raster, Color color) {
    const uint32_t pixel = pixel_of(color);
    for (int y = strokes->top; y < strokes->bottom; y++) {
        uint8_t *coverage = strokes->coverage + (ptrdiff_t)y * strokes->width;
        uint32_t *row = raster_row(raster, y);
        const int left = strokes->rows[y].left;
        const int right = strokes->rows[y].right;
        for (int x = left; x < right; x++) {
            blend(&row[x], pixel, coverage[x]);
        }
        memset(coverage + left, 0, (size_t)(right - left));
        strokes->rows[y].left = strokes->rows[y].right = 0;
    }
    strokes->top = strokes->height;
    strokes->bottom = 0;
}
