#include "gfx/palette.h"

#include <stdlib.h>

enum { CELLS = 1 << 18 };

// The colours that agree in their top six bits.
typedef struct {
    float sums[3];
    float count;
    uint8_t nearest, other;
    uint8_t others_in_16;
    bool mapped;
} Cell;

typedef struct {
    float channels[3];
    float weight;
} Shade;

typedef struct {
    Shade *shades;
    size_t count;
    double mean[3];
    double spread;
    int widest;
} Group;

struct Palette {
    Cell cells[CELLS];
    uint8_t colors[PALETTE_SIZE][3];
};

Palette *palette_create(void) {
    return allocate(1, sizeof(Palette));
}

void palette_destroy(Palette *palette) {
    free(palette);
}

static uint32_t cell_of(uint32_t pixel) {
    return (pixel >> 6U & 0x3F000U) | (pixel >> 4U & 0xFC0U) | (pixel >> 2U & 0x3FU);
}

static float channel_of(uint32_t pixel, unsigned channel) {
    return (float)(pixel >> (16 - 8 * channel) & 0xFFU);
}

void palette_sample(Palette *palette, const Image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        Cell *cell = &palette->cells[cell_of(image->pixels[i])];
        for (unsigned channel = 0; channel < 3 && cell->count < 60000; channel++) { // a float is exact so far
            cell->sums[channel] += channel_of(image->pixels[i], channel);
        }
        cell->count = fminf(60000, cell->count + 1);
    }
}

static Group group_of(Shade *shades, size_t count) {
    Group group = {.shades = shades, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        double weight = 1e-9;
        double sum = 0;
        double squares = 0;
        for (size_t i = 0; i < count; i++) {
            weight += shades[i].weight;
            sum += (double)shades[i].weight * shades[i].channels[channel];
            squares += (double)shades[i].weight * shades[i].channels[channel] * shades[i].channels[channel];
        }
        group.mean[channel] = sum / weight;
        if (count > 1 && squares - sum * sum / weight > group.spread) {
            group.spread = squares - sum * sum / weight;
            group.widest = channel;
        }
    }
    return group;
}

// At the mean of its widest channel. Returns the upper part.
static Group split(Group *group) {
    size_t lower = 0;
    for (size_t i = 0; i < group->count; i++) {
        if (group->shades[i].channels[group->widest] < group->mean[group->widest]) {
            const Shade moved = group->shades[i];
            group->shades[i] = group->shades[lower];
            group->shades[lower++] = moved;
        }
    }
    const Group upper = group_of(group->shades + lower, group->count - lower);
    *group = group_of(group->shades, lower);
    return upper;
}

uint8_t *palette_choose(Palette *palette) {
    Shade *shades = allocate(CELLS, sizeof *shades);
    size_t count = 0;
    for (size_t i = 0; i < CELLS; i++) {
        const Cell *cell = &palette->cells[i];
        if (cell->count > 0) {
            shades[count++] = (Shade){
                {cell->sums[0] / cell->count, cell->sums[1] / cell->count, cell->sums[2] / cell->count},
                cell->count};
        }
    }
    Group groups[PALETTE_SIZE] = {group_of(shades, count)};
    for (int made = 1; made < PALETTE_SIZE; made++) {
        Group *widest = groups;
        for (int i = 1; i < made; i++) {
            widest = groups[i].spread > widest->spread ? &groups[i] : widest;
        }
        groups[made] = widest->spread > 1 ? split(widest) : groups[0];
    }
    for (int i = 0; i < PALETTE_SIZE * 3; i++) {
        palette->colors[i / 3][i % 3] = (uint8_t)lround(groups[i / 3].mean[i % 3]);
    }
    free(shades);
    return palette->colors[0];
}

static uint8_t nearest_to(const Palette *palette, const float wanted[3]) {
    uint8_t nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < PALETTE_SIZE; i++) {
        float distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            distance += (wanted[channel] - (float)palette->colors[i][channel]) *
                        (wanted[channel] - (float)palette->colors[i][channel]);
        }
        nearest = distance < least ? (uint8_t)i : nearest;
        least = fminf(least, distance);
    }
    return nearest;
}

// Finds the nearest colour, the one on the far side of the wanted one, and how much of that to mix in.
static void map_cell(const Palette *palette, Cell *cell, uint32_t pixel) {
    float wanted[3];
    float beyond[3];
    for (unsigned channel = 0; channel < 3; channel++) {
        wanted[channel] = cell->count > 0 ? cell->sums[channel] / cell->count : channel_of(pixel, channel);
    }
    cell->nearest = nearest_to(palette, wanted);
    const uint8_t *nearest = palette->colors[cell->nearest];
    for (int channel = 0; channel < 3; channel++) {
        beyond[channel] = 3 * wanted[channel] - 2 * (float)nearest[channel];
    }
    cell->other = nearest_to(palette, beyond);
    double along = 0;
    double length = 1e-9;
    for (int channel = 0; channel < 3; channel++) {
        const double step = palette->colors[cell->other][channel] - nearest[channel];
        along += step * (wanted[channel] - (float)nearest[channel]);
        length += step * step;
    }
    cell->others_in_16 = cell->count < 60000 && length < 900 ? (uint8_t)clamp(16 * along / length, 0, 8) : 0;
    cell->mapped = true;
}

void palette_map(Palette *palette, const Image *image, uint8_t *indices) {
    static const uint8_t pattern[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    const uint32_t *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, pixel++) {
            Cell *cell = &palette->cells[cell_of(*pixel)];
            if (!cell->mapped) {
                map_cell(palette, cell, *pixel);
            }
            *indices++ = pattern[y % 4][x % 4] < cell->others_in_16 ? cell->other : cell->nearest;
        }
    }
}
