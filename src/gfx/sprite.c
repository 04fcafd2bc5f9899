// Drawing an image turned and scaled.
#include "gfx/raster.h"

#include <stdlib.h>

// Pixels are drawn RUN at a time, and a run whose middle is near no ink is skipped. That is safe while
// half a run covers less than a SQUARE of the image.
enum { SQUARE = 8, RUN = 8 };
static const double longest_skippable_step = 1.7;

static int squares_across(int pixels) {
    return pixels / SQUARE + 3;
}

void sprite_finish(Sprite *sprite) {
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

void sprite_free(Sprite *sprite) {
    image_free(&sprite->image);
    free(sprite->near_ink);
    sprite->near_ink = NULL;
}

// A row's walk through the image. Places have 16 bits of fraction.
typedef struct {
    int32_t u, v, du, dv;
    uint32_t weight;
    uint32_t tint, toward; // an opaque pixel, and how far in 256
} Walk;

static inline uint32_t between(uint32_t a, uint32_t b, uint32_t t) {
    const uint32_t even = ((a & 0xFF00FFU) * (256 - t) + (b & 0xFF00FFU) * t) >> 8U & 0xFF00FFU;
    return even | (((a >> 8U & 0xFF00FFU) * (256 - t) + (b >> 8U & 0xFF00FFU) * t) & 0xFF00FF00U);
}

static inline int32_t held(int32_t value, int32_t most) {
    return value < 0 ? 0 : value > most ? most : value;
}

// Fetching and mixing are separate loops, so that the compiler can do the mixing for a whole run at once.
static inline void draw_run(uint32_t *restrict row, int count, const Image *image, Walk walk) {
    uint32_t corners[4][RUN];
    int32_t places[RUN];
    uint32_t drawn[RUN];
    for (int i = 0; i < RUN; i++) {
        places[i] = held((walk.v + i * walk.dv) >> 16, image->height - 2) * image->width +
                    held((walk.u + i * walk.du) >> 16, image->width - 2);
    }
    for (int i = 0; i < RUN; i++) {
        const uint32_t *above = image->pixels + places[i];
        corners[0][i] = above[0];
        corners[1][i] = above[1];
        corners[2][i] = above[image->width];
        corners[3][i] = above[image->width + 1];
    }
    for (int i = 0; i < RUN; i++) {
        const uint32_t across = (uint32_t)(walk.u + i * walk.du) >> 8U & 0xFFU;
        const uint32_t down = (uint32_t)(walk.v + i * walk.dv) >> 8U & 0xFFU;
        drawn[i] = between(between(corners[0][i], corners[1][i], across),
                           between(corners[2][i], corners[3][i], across), down);
    }
    for (int i = 0; i < RUN && (walk.toward > 0 || walk.weight < 256); i++) {
        drawn[i] = pixel_scaled(
            between(drawn[i], pixel_scaled(walk.tint, in_256(drawn[i] >> 24U)), walk.toward), walk.weight);
    }
    for (int i = 0; i < count; i++) {
        row[i] = pixel_over(drawn[i], row[i]);
    }
}

static inline bool is_near_ink(const Sprite *sprite, Walk walk) {
    const int x = held((walk.u + walk.du * RUN / 2) >> 16, sprite->image.width - 1) / SQUARE;
    const int y = held((walk.v + walk.dv * RUN / 2) >> 16, sprite->image.height - 1) / SQUARE;
    return sprite->near_ink[(y + 1) * squares_across(sprite->image.width) + x + 1];
}

// Beyond the image the edge's pixels repeat, and they are transparent: so a run may pass `count`, up to
// `room`.
PIXEL_LOOP static void draw_row(uint32_t *row, int count, int room, const Sprite *sprite, Walk walk,
                                bool may_skip) {
    for (int x = 0; x < count; x += RUN, walk.u += RUN * walk.du, walk.v += RUN * walk.dv) {
        if (may_skip && !is_near_ink(sprite, walk)) {
            continue;
        }
        if (x + RUN <= room) {
            draw_run(row + x, RUN, &sprite->image, walk);
        } else {
            draw_run(row + x, room - x, &sprite->image, walk);
        }
    }
}

// Narrows [*first, *last] to the steps at which start + step*i stays within 0..size.
static void keep_within(double start, double step, double size, double *first, double *last) {
    if (fabs(step) < 1e-9) {
        *last = start < 0 || start > size ? -1 : *last;
        return;
    }
    const double enters = ((step > 0 ? 0 : size) - start) / step;
    const double leaves = ((step > 0 ? size : 0) - start) / step;
    *first = enters > *first ? enters : *first;
    *last = leaves < *last ? leaves : *last;
}

static Rect covered(const Image *image, Transform m) {
    const Point centre = {(m.xx * image->width + m.xy * image->height) / 2 + m.x0,
                          (m.yx * image->width + m.yy * image->height) / 2 + m.y0};
    return rect_around(centre, fabs(m.xx) * image->width + fabs(m.xy) * image->height,
                       fabs(m.yx) * image->width + fabs(m.yy) * image->height);
}

void raster_sprite(const Raster *raster, const Sprite *sprite, Transform to_device, double opacity,
                   Color tint) {
    const Image *image = &sprite->image;
    const Transform m = to_device;
    const double area = m.xx * m.yy - m.xy * m.yx;
    const PixelBox box = raster_bounds(raster, covered(image, m));
    const Point step = {m.yy / area, -m.yx / area};
    const double longest = fmax(fabs(step.x), fabs(step.y));
    Walk walk = {.weight = (uint32_t)(clamp(opacity, 0, 1) * 256),
                 .tint = tint >> 8U | 0xFF000000U,
                 .toward = in_256(tint & 0xFFU)};
    for (int y = box.top; y < box.bottom && longest < 500; y++) {
        const Point at = {box.left + 0.5 - m.x0, y + 0.5 - m.y0};
        const Point source = {(m.yy * at.x - m.xy * at.y) / area - 0.5,
                              (m.xx * at.y - m.yx * at.x) / area - 0.5};
        double first = 0;
        double last = box.right - box.left - 1;
        keep_within(source.x, step.x, image->width - 1, &first, &last);
        keep_within(source.y, step.y, image->height - 1, &first, &last);
        if (first <= last) {
            const int skipped = (int)first;
            walk.u = (int32_t)((source.x + step.x * skipped) * 65536);
            walk.v = (int32_t)((source.y + step.y * skipped) * 65536);
            walk.du = (int32_t)(step.x * 65536);
            walk.dv = (int32_t)(step.y * 65536);
            draw_row(raster_row(raster, y) + box.left + skipped, (int)last - skipped + 1,
                     raster->clip.right - box.left - skipped, sprite, walk,
                     longest <= longest_skippable_step);
        }
    }
}
