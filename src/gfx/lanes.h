// Arithmetic on eight pixels at once, for the rasteriser's files. These are GCC's and Clang's portable
// vectors.
#ifndef GFX_LANES_H
#define GFX_LANES_H

#include "gfx/raster.h"

#include <string.h>

// Loops over pixels are compiled twice, and the processor picks the wider where it can.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define PIXEL_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define PIXEL_LOOP
#endif

// Inlined always, so that each copy of a loop has helpers of its own width.
#define LANES_INLINE static inline __attribute__((always_inline))

enum { LANES = 8 };

typedef uint32_t Pixels __attribute__((vector_size(4 * LANES)));
typedef uint16_t Channels __attribute__((vector_size(4 * LANES))); // two of each pixel's four
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef float Floats __attribute__((vector_size(4 * LANES)));

LANES_INLINE Ints lanes_from(int first) {
    return (Ints){0, 1, 2, 3, 4, 5, 6, 7} + first;
}

LANES_INLINE Floats lanes_centres(int x) {
    return __builtin_convertvector(lanes_from(x), Floats) + 0.5F;
}

LANES_INLINE Ints lanes_pick(Ints condition, Ints then, Ints otherwise) {
    return (condition & then) | (~condition & otherwise);
}

LANES_INLINE Ints lanes_most(Ints a, Ints b) {
    return lanes_pick(a > b, a, b);
}

LANES_INLINE Ints lanes_least(Ints a, Ints b) {
    return lanes_pick(a < b, a, b);
}

LANES_INLINE Floats lanes_positive(Floats value) {
    return (Floats)((value > 0) & (Ints)value);
}

// Held to 0..1.
LANES_INLINE Floats lanes_unit(Floats value) {
    return (Floats)lanes_least((Ints)lanes_positive(value), (Ints)((Floats){0} + 1));
}

LANES_INLINE Floats lanes_length(Floats x, Floats y) {
    const Floats squared = x * x + y * y;
    return (Floats){sqrtf(squared[0]), sqrtf(squared[1]), sqrtf(squared[2]), sqrtf(squared[3]),
                    sqrtf(squared[4]), sqrtf(squared[5]), sqrtf(squared[6]), sqrtf(squared[7])};
}

// Weights run from 0 to 256.
LANES_INLINE Ints weight_of(Floats part) {
    return __builtin_convertvector(part * 256 + 0.5F, Ints);
}

LANES_INLINE Channels per_channel(Ints weight) {
    return (Channels)((Pixels)weight | (Pixels)weight << 16U);
}

LANES_INLINE Pixels pixels_between(Pixels from, Pixels to, Ints weight) {
    const Channels a = (Channels)from, b = (Channels)to, toward = per_channel(weight);
    const Channels low = (a << 8) + ((b & 0xFF) - (a & 0xFF)) * toward; // what wraps round comes back
    const Channels high = (a & 0xFF00) + ((b >> 8) - (a >> 8)) * toward;
    return (Pixels)(low >> 8 | (high & 0xFF00));
}

LANES_INLINE Pixels pixels_scaled(Pixels pixels, Ints weight) {
    return pixels_between((Pixels){0}, pixels, weight);
}

LANES_INLINE Pixels pixels_over(Pixels above, Pixels below) {
    return above + pixels_scaled(below, 256 - (Ints)(above >> 24U));
}

LANES_INLINE Pixels pixels_all(uint32_t pixel) {
    return (Pixels){0} + pixel;
}

LANES_INLINE Pixels pixels_at(const uint32_t *first) {
    Pixels pixels;
    memcpy(&pixels, first, sizeof pixels);
    return pixels;
}

LANES_INLINE uint32_t *tile_row(const Tile *tile, int y) {
    return tile->image.pixels + (ptrdiff_t)y * tile->image.width;
}

// Lays pixels over the row from `x`. Those past the tile must be transparent; they are written back as they
// were, which is safe because a row belongs to one thread.
LANES_INLINE void tile_lay(const Tile *tile, uint32_t *row, int x, Pixels above) {
    if (x + LANES <= tile->image.width) {
        const Pixels blended = pixels_over(above, pixels_at(row + x));
        memcpy(row + x, &blended, sizeof blended);
        return;
    }
    uint32_t last[LANES] = {0};
    const size_t size = (size_t)(tile->image.width - x) * sizeof *row;
    memcpy(last, row + x, size);
    const Pixels blended = pixels_over(above, pixels_at(last));
    memcpy(row + x, &blended, size);
}

// The same, up to `end`.
LANES_INLINE void tile_blend(const Tile *tile, uint32_t *row, int x, int end, Pixels above) {
    tile_lay(tile, row, x, above & (Pixels)(lanes_from(x) < end));
}

LANES_INLINE void tile_span(const Tile *tile, uint32_t *row, int left, int right, Pixels pixels) {
    int x = left;
    for (; pixels[0] >= 0xFF000000U && x + LANES <= right; x += LANES) {
        memcpy(row + x, &pixels, sizeof pixels);
    }
    for (; pixels[0] != 0 && x < right; x += LANES) {
        tile_blend(tile, row, x, right, pixels);
    }
}

#endif
