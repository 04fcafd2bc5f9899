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

PIXEL_LOOP static void fill_span(uint32_t *row, int left, int right, uint32_t pixel) {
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

PIXEL_LOOP static void blend_span(uint32_t *restrict row, const uint8_t *restrict coverage, int count,
                                  uint32_t pixel) {
    for (int x = 0; x < count; x++) {
        row[x] = pixel_over(pixel_scaled(pixel, in_256(coverage[x])), row[x]);
    }
}

void raster_mask(const Raster *raster, const uint8_t *coverage, PixelBox box, Color color) {
    const PixelBox shown = clipped(raster, box);
    const uint32_t pixel = pixel_of(color);
    for (int y = shown.top; y < shown.bottom && shown.left < shown.right; y++) {
        const uint8_t *from = coverage + (ptrdiff_t)(y - box.top) * (box.right - box.left);
        blend_span(raster_row(raster, y) + shown.left, from + (shown.left - box.left),
                   shown.right - shown.left, pixel);
    }
}

static uint32_t coverage_at(double depth) {
    return (uint32_t)(clamp(depth + 0.5, 0, 1) * 255 + 0.5);
}

// The part of a row that crosses a rounded rectangle's side or corner.
typedef struct {
    float first;  // the first pixel's distance from the rectangle's middle
    float flat;   // from the middle to a corner's centre
    float past_y; // the row's distance past the corners' centres
    float radius, border;
} Edge;

static inline float unit_clamp(float value) {
    return value > 0 ? (value < 1 ? value : 1) : 0;
}

static inline float edge_coverage(Edge edge, float past_x) {
    const float x = past_x > 0 ? past_x : 0;
    const float y = edge.past_y > 0 ? edge.past_y : 0;
    const float nearer = past_x > edge.past_y ? past_x : edge.past_y;
    const float depth = edge.radius + 0.5F - sqrtf(x * x + y * y) - (nearer < 0 ? nearer : 0);
    return unit_clamp(depth) - unit_clamp(depth - edge.border);
}

PIXEL_LOOP static void blend_edge(uint32_t *restrict row, int count, Edge edge, uint32_t pixel) {
    for (int x = 0; x < count; x++) {
        const float coverage = edge_coverage(edge, fabsf(edge.first + (float)x) - edge.flat);
        row[x] = pixel_over(pixel_scaled(pixel, (uint32_t)(int32_t)(coverage * 256 + 0.5F)), row[x]);
    }
}

void raster_rounded(const Raster *raster, Rect rect, double radius, double border, Color color) {
    const PixelBox box = raster_bounds(raster, rect);
    const Point centre = rect_centre(rect);
    const uint32_t pixel = pixel_of(color);
    radius = clamp(radius, 0, fmin(rect.w, rect.h) / 2);
    Edge edge = {.flat = (float)(rect.w / 2 - radius),
                 .radius = (float)radius,
                 .border = border > 0 ? (float)border : 1e9F};
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *row = raster_row(raster, y);
        edge.past_y = (float)(fabs(y + 0.5 - centre.y) - (rect.h / 2 - radius));
        // Between these columns the row is the same all along.
        const double margin = (edge.past_y > 0 && radius > border ? radius : border) + 1;
        const int even_left = (int)clamp(rect.x + margin + 1, box.left, box.right);
        const int even_right = (int)clamp(rect_right(rect) - margin, even_left, box.right);
        const uint32_t even = (uint32_t)(edge_coverage(edge, -1e8F) * 256 + 0.5F);
        if (even) {
            fill_span(row, even_left, even_right, pixel_scaled(pixel, even));
        }
        edge.first = (float)(box.left + 0.5 - centre.x);
        blend_edge(row + box.left, even_left - box.left, edge, pixel);
        edge.first = (float)(even_right + 0.5 - centre.x);
        blend_edge(row + even_right, box.right - even_right, edge, pixel);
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
        const int left = strokes->rows[y].left;
        const int right = strokes->rows[y].right;
        blend_span(raster_row(raster, y) + left, coverage + left, right - left, pixel);
        memset(coverage + left, 0, (size_t)(right - left));
        strokes->rows[y].left = strokes->rows[y].right = 0;
    }
    strokes->top = strokes->height;
    strokes->bottom = 0;
}
