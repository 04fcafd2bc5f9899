// Drawing an image turned and scaled.
#include "gfx/lanes.h"

// A run of LANES pixels whose middle is near no ink is skipped. That is safe while half a run covers less
// than a SQUARE of the image.
enum { SQUARE = 8, ONE = 1 << 16, ROWS_AHEAD = 4 };
static const double longest_skippable_step = 1.7;

static int squares_across(int pixels) {
    return pixels / SQUARE + 3;
}

static void find_ink(Sprite *sprite) {
    const Image *image = &sprite->image;
    const int across = squares_across(image->width);
    sprite->near_ink = allocate((size_t)across, (size_t)squares_across(image->height));
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (image->pixels[(ptrdiff_t)y * image->width + x] == 0) {
                continue;
            }
            for (int around = 0; around < 9; around++) {
                sprite->near_ink[(y / SQUARE + around / 3) * across + x / SQUARE + around % 3] = 1;
            }
            x |= SQUARE - 1;
        }
    }
}

// Places in the image are in whole numbers, ONE to a pixel, so that they do not depend on the tile.
typedef struct {
    int64_t u, v;   // under the corner of the mark's box
    int32_t du, dv; // for each pixel to the right
    int32_t row_du, row_dv;
    int32_t weight, toward;
    uint32_t tint;
    int32_t may_skip;
} Turned;

typedef uint64_t Pairs __attribute__((vector_size(4 * LANES)));

LANES_INLINE uint64_t pair_at(const uint32_t *pixels) {
    uint64_t pair;
    memcpy(&pair, pixels, sizeof pair);
    return pair;
}

// Each lane's pixel, mixed with the one to its right. They are fetched in the order that is quickest to sort.
LANES_INLINE Pixels fetch_across(const uint32_t *pixels, Ints places, Ints weight) {
    const Floats a = (Floats)(Pairs){pair_at(pixels + places[0]), pair_at(pixels + places[1]),
                                     pair_at(pixels + places[4]), pair_at(pixels + places[5])};
    const Floats b = (Floats)(Pairs){pair_at(pixels + places[2]), pair_at(pixels + places[3]),
                                     pair_at(pixels + places[6]), pair_at(pixels + places[7])};
    return pixels_between((Pixels)(Floats){a[0], a[2], b[0], b[2], a[4], a[6], b[4], b[6]},
                          (Pixels)(Floats){a[1], a[3], b[1], b[3], a[5], a[7], b[5], b[7]}, weight);
}

// Beyond the image its edge repeats, and that is transparent.
LANES_INLINE Pixels sample(Image image, Turned turned, Ints u, Ints v) {
    const Ints x = lanes_most(lanes_least(u >> 16, (Ints){0} + (image.width - 2)), (Ints){0});
    const Ints y = lanes_most(lanes_least(v >> 16, (Ints){0} + (image.height - 2)), (Ints){0});
    const Ints places = y * image.width + x;
    const Ints across = u >> 8 & 0xFF;
    const Pixels mixed =
        pixels_between(fetch_across(image.pixels, places, across),
                       fetch_across(image.pixels + image.width, places, across), v >> 8 & 0xFF);
    if (turned.toward == 0 && turned.weight == 256) {
        return mixed;
    }
    const Ints alpha = (Ints)(mixed >> 24U);
    const Pixels tint = pixels_scaled(pixels_all(turned.tint), alpha + (alpha >> 7));
    return pixels_scaled(pixels_between(mixed, tint, (Ints){0} + turned.toward), (Ints){0} + turned.weight);
}

// Narrows [*first, *last] to the steps at which start + step*i stays within 0..size.
LANES_INLINE void keep_within(double start, double step, double size, double *first, double *last) {
    if (step == 0) {
        *last = start < 0 || start > size ? -1 : *last;
        return;
    }
    const double enters = ((step > 0 ? 0 : size) - start) / step;
    const double leaves = ((step > 0 ? size : 0) - start) / step;
    *first = enters > *first ? enters : *first;
    *last = leaves < *last ? leaves : *last;
}

LANES_INLINE void draw_row(const Tile *tile, int y, const Sprite *sprite, Turned turned, int64_t u,
                           int64_t v) {
    const Image image = sprite->image;
    const uint8_t *near_ink = sprite->near_ink + squares_across(image.width) + 1;
    const ptrdiff_t ahead =
        (ptrdiff_t)(turned.row_dv * ROWS_AHEAD / ONE) * image.width + turned.row_du * ROWS_AHEAD / ONE;
    double first = 0;
    double last = tile->box.right - tile->box.left - 1;
    keep_within((double)u, turned.du, (image.width - 1.0) * ONE, &first, &last);
    keep_within((double)v, turned.dv, (image.height - 1.0) * ONE, &first, &last);
    for (int i = (int)clamp(first, 0, TILE_WIDTH); i <= last; i += LANES) {
        const int32_t run_u = (int32_t)(u + (int64_t)i * turned.du),
                      run_v = (int32_t)(v + (int64_t)i * turned.dv);
        const int middle_x = clamp_int((run_u + turned.du * LANES / 2) >> 16, 0, image.width - 1);
        const int middle_y = clamp_int((run_v + turned.dv * LANES / 2) >> 16, 0, image.height - 1);
        if (turned.may_skip &&
            !near_ink[middle_y / SQUARE * squares_across(image.width) + middle_x / SQUARE]) {
            continue;
        }
        // A turned walk defeats the processor's own guess at what will be read next.
        const size_t next = (size_t)((ptrdiff_t)middle_y * image.width + middle_x + ahead);
        __builtin_prefetch(image.pixels + (next < (size_t)image.width * (size_t)image.height ? next : 0));
        tile_blend(
            tile, tile_row(tile, y), tile->box.left + i, tile->box.right,
            sample(image, turned, run_u + lanes_from(0) * turned.du, run_v + lanes_from(0) * turned.dv));
    }
}

PIXEL_LOOP static void draw_turned(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Turned turned = *(const Turned *)mark->shape;
    const int64_t across = at.box.left - mark->box.left;
    for (int y = at.box.top; y < at.box.bottom; y++) {
        const int64_t down = y - mark->box.top;
        draw_row(&at, y, mark->sprite, turned, turned.u + across * turned.du + down * turned.row_du,
                 turned.v + across * turned.dv + down * turned.row_dv);
    }
}

static Rect covered(const Image *image, Transform m) {
    const Point centre = {(m.xx * image->width + m.xy * image->height) / 2 + m.x0,
                          (m.yx * image->width + m.yy * image->height) / 2 + m.y0};
    return rect_around(centre, fabs(m.xx) * image->width + fabs(m.xy) * image->height,
                       fabs(m.yx) * image->width + fabs(m.yy) * image->height);
}

void raster_turned(const Raster *raster, Sprite *sprite, Transform to_device, double opacity, Color tint) {
    const Transform m = to_device;
    const double per_area = ONE / (m.xx * m.yy - m.xy * m.yx);
    const PixelBox box = raster_bounds(raster, covered(&sprite->image, m));
    const double step = fmax(fabs(m.yy), fabs(m.yx)) * fabs(per_area) / ONE;
    const double row_step = fmax(fabs(m.xy), fabs(m.xx)) * fabs(per_area) / ONE;
    if (box_is_empty(box) || !(step < 500 && row_step < 500)) { // too thin to see
        return;
    }
    if (!sprite->near_ink) {
        find_ink(sprite);
    }
    const Point at = {box.left + 0.5 - m.x0, box.top + 0.5 - m.y0};
    const uint32_t toward = tint & 0xFFU;
    const Turned turned = {.u = llround((m.yy * at.x - m.xy * at.y) * per_area) - ONE / 2,
                           .v = llround((m.xx * at.y - m.yx * at.x) * per_area) - ONE / 2,
                           .du = (int32_t)lround(m.yy * per_area),
                           .dv = (int32_t)lround(-m.yx * per_area),
                           .row_du = (int32_t)lround(-m.xy * per_area),
                           .row_dv = (int32_t)lround(m.xx * per_area),
                           .weight = (int32_t)(clamp(opacity, 0, 1) * 256),
                           .toward = (int32_t)(toward + (toward >> 7U)),
                           .tint = tint >> 8U | 0xFF000000U,
                           .may_skip = step <= longest_skippable_step};
    queue_add(raster->queue,
              &(Mark){draw_turned, box, .shape = &turned, .shape_size = sizeof turned, .sprite = sprite});
}
