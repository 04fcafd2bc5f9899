// Drawing an image turned and scaled.
#include "gfx/lanes.h"

// A run of LANES pixels whose middle is near no ink is skipped. That is safe while half a run covers less
// than a SQUARE of the image.
enum { SQUARE_BITS = 3, SQUARE = 1 << SQUARE_BITS, ONE = 1 << 16, ROWS_AHEAD = 4 };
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

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Ints){__VA_ARGS__})
#endif

typedef uint64_t Pairs __attribute__((vector_size(4 * LANES)));

LANES_INLINE uint64_t pair_at(const uint32_t *pixels) {
    uint64_t pair;
    memcpy(&pair, pixels, sizeof pair);
    return pair;
}

// Each lane's pixel, mixed with the one to its right. They are fetched in the order that is quickest to sort.
LANES_INLINE Pixels fetch_across(const uint32_t *pixels, Pixels places, Ints weight) {
    const Floats a = (Floats)(Pairs){pair_at(pixels + places[0]), pair_at(pixels + places[1]),
                                     pair_at(pixels + places[4]), pair_at(pixels + places[5])};
    const Floats b = (Floats)(Pairs){pair_at(pixels + places[2]), pair_at(pixels + places[3]),
                                     pair_at(pixels + places[6]), pair_at(pixels + places[7])};
    return pixels_between((Pixels)SHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
                          (Pixels)SHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15), weight);
}

// A lane that is not `inside` the image reads its corner, which is transparent.
LANES_INLINE Pixels sample(Image image, Turned turned, Pixels u, Pixels v, Ints inside) {
    const Pixels places = ((v >> 16U) * (uint32_t)image.width + (u >> 16U)) & (Pixels)inside;
    const Ints across = (Ints)(u >> 8U & 0xFFU);
    const Pixels mixed =
        pixels_between(fetch_across(image.pixels, places, across),
                       fetch_across(image.pixels + image.width, places, across), (Ints)(v >> 8U & 0xFFU));
    if (turned.toward == 0 && turned.weight == 256) {
        return mixed;
    }
    const Ints alpha = (Ints)(mixed >> 24U);
    const Pixels tint = pixels_scaled(pixels_all(turned.tint), alpha + (alpha >> 7));
    return pixels_scaled(pixels_between(mixed, tint, (Ints){0} + turned.toward), (Ints){0} + turned.weight);
}

// Steps along a row; `end` is outside.
typedef struct {
    int first, end;
} Steps;

// Narrows them to those at which start + step*i is just within the centres of `count` pixels.
LANES_INLINE Steps kept_within(Steps steps, int64_t start, int32_t step, int count) {
    const double low = (double)(1 - start), high = (double)((int64_t)(count - 1) * ONE - 2 - start);
    if (step == 0) {
        return low <= 0 && high >= 0 ? steps : (Steps){0};
    }
    const double per_step = 1.0 / step;
    return (Steps){(int)clamp((step > 0 ? low : high) * per_step + 1, steps.first, steps.end),
                   (int)clamp((step > 0 ? high : low) * per_step + 1, steps.first, steps.end)};
}

LANES_INLINE void draw_row(const Tile *tile, int y, const Sprite *sprite, Turned turned, int64_t u,
                           int64_t v) {
    const Image image = sprite->image;
    const int across = squares_across(image.width);
    const uint8_t *near_ink = sprite->near_ink + across + 1;
    const ptrdiff_t ahead =
        (ptrdiff_t)(turned.row_dv * ROWS_AHEAD / ONE) * image.width + turned.row_du * ROWS_AHEAD / ONE;
    Steps steps = kept_within((Steps){0, tile->box.right - tile->box.left}, u, turned.du, image.width);
    steps = kept_within(steps, v, turned.dv, image.height);
    for (int i = steps.first; i < steps.end; i += LANES) {
        const int64_t middle = min_int(i + LANES / 2, steps.end - 1);
        const int64_t column = (u + middle * turned.du) >> 16, row = (v + middle * turned.dv) >> 16;
        if (turned.may_skip && !near_ink[(row >> SQUARE_BITS) * across + (column >> SQUARE_BITS)]) {
            continue;
        }
        // A turned walk defeats the processor's own guess at what will be read next.
        const size_t next = (size_t)(row * image.width + column + ahead);
        __builtin_prefetch(image.pixels + (next < (size_t)image.width * (size_t)image.height ? next : 0));
        const Pixels lanes = (Pixels)lanes_from(0);
        tile_lay(tile, tile_row(tile, y), tile->box.left + i,
                 sample(image, turned, (uint32_t)(u + (int64_t)i * turned.du) + lanes * (uint32_t)turned.du,
                        (uint32_t)(v + (int64_t)i * turned.dv) + lanes * (uint32_t)turned.dv,
                        lanes_from(i) < steps.end));
    }
}

PIXEL_LOOP static void draw_turned(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Turned turned = *(const Turned *)mark->shape;
    const Sprite sprite = *mark->sprite;
    const int64_t across = at.box.left - mark->box.left;
    for (int y = at.box.top; y < at.box.bottom; y++) {
        const int64_t down = y - mark->box.top;
        draw_row(&at, y, &sprite, turned, turned.u + across * turned.du + down * turned.row_du,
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
