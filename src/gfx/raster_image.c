// Drawing one image on another, upright.
#include "gfx/lanes.h"

typedef struct {
    int left, top, weight;
} Copy;

// `from` starts at the tile's left edge.
LANES_INLINE void blend_row(const Tile *tile, int y, const uint32_t *from, int weight) {
    for (int x = tile->box.left; x < tile->box.right; x += LANES, from += LANES) {
        Pixels above = {0};
        if (x + LANES <= tile->box.right) {
            above = pixels_at(from);
        } else {
            memcpy(&above, from, (size_t)(tile->box.right - x) * sizeof *from);
        }
        tile_blend(tile, tile_row(tile, y), x, tile->box.right,
                   weight < 256 ? pixels_scaled(above, (Ints){0} + weight) : above);
    }
}

PIXEL_LOOP static void draw_copy(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Copy copy = *(const Copy *)mark->shape;
    const Image image = mark->sprite->image;
    for (int y = at.box.top; y < at.box.bottom; y++) {
        const uint32_t *from =
            image.pixels + (ptrdiff_t)(y - copy.top) * image.width + (at.box.left - copy.left);
        if (mark->opaque) {
            memcpy(tile_row(&at, y) + at.box.left, from, (size_t)(at.box.right - at.box.left) * sizeof *from);
        } else {
            blend_row(&at, y, from, copy.weight);
        }
    }
}

void raster_copy(const Raster *raster, Sprite *sprite, int left, int top, double opacity) {
    const Copy copy = {left, top, (int)(clamp(opacity, 0, 1) * 256)};
    const PixelBox box = raster_bounds(raster, (Rect){left, top, sprite->image.width, sprite->image.height});
    queue_add(raster->queue, &(Mark){draw_copy, box, sprite->opaque && copy.weight == 256, .shape = &copy,
                                     .shape_size = sizeof copy, .sprite = sprite});
}

typedef struct {
    Rect rect;
    int width, height;
} Cells;

static int cell_at(int pixel, double start, double length, int count) {
    return (int)clamp((pixel + 0.5 - start) * count / length, 0, count - 1);
}

PIXEL_LOOP static void draw_cells(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Cells cells = *(const Cells *)mark->shape;
    const int width = at.box.right - at.box.left;
    int columns[TILE_WIDTH];
    uint32_t stretched[TILE_WIDTH];
    for (int x = 0; x < width; x++) {
        columns[x] = cell_at(at.box.left + x, cells.rect.x, cells.rect.w, cells.width);
    }
    for (int y = at.box.top, last = -1; y < at.box.bottom; y++) {
        const int row = cell_at(y, cells.rect.y, cells.rect.h, cells.height);
        for (int x = 0; row != last && x < width; x++) {
            stretched[x] = ((const uint32_t *)mark->bulk)[(ptrdiff_t)row * cells.width + columns[x]];
        }
        blend_row(&at, y, stretched, 256);
        last = row;
    }
}

void raster_cells(const Raster *raster, const Image *image, Rect rect) {
    const Cells cells = {rect, image->width, image->height};
    const Rect snapped = {round(rect.x), round(rect.y), round(rect_right(rect)) - round(rect.x),
                          round(rect_bottom(rect)) - round(rect.y)};
    queue_add(raster->queue,
              &(Mark){draw_cells, raster_bounds(raster, snapped), false, &cells, image->pixels, sizeof cells,
                      (size_t)image->width * (size_t)image->height * sizeof *image->pixels});
}
