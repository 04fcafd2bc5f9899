// A frame's drawing, put off to its end. It is then done tile by tile, while the tile is in the cache; on
// several cores; and only where the marks differ from those of the frame before.
#ifndef GFX_QUEUE_H
#define GFX_QUEUE_H

#include "gfx/image.h"

enum { TILE_WIDTH = 512, TILE_HEIGHT = 32 };

// A part of an image, no larger than that.
typedef struct {
    Image image;
    PixelBox box;
} Tile;

// One piece of drawing. A pixel must come out the same however the tiles are cut.
typedef struct Mark Mark;
struct Mark {
    void (*draw)(const Tile *tile, const Mark *mark);
    PixelBox box;      // it draws nothing outside
    bool opaque;       // it hides all of `box`
    const void *shape; // its few figures, in a struct with no padding
    const void *bulk;  // its points or pixels, if any; up to BULK_SLACK bytes past them are read, and ignored
    size_t shape_size, bulk_size;
    Sprite *sprite;
};

enum { BULK_SLACK = 32 };

typedef struct Queue Queue;

// It borrows the image.
Queue *queue_create(Image image);
void queue_destroy(Queue *queue);

// Copies the shape and the bulk, and holds the sprite.
void queue_add(Queue *queue, const Mark *mark);

// Ends a frame, and draws it. A frame must paint over the whole of the one before.
void queue_finish(Queue *queue);

// Has the next frame drawn in full, as it must be if something else has written to the image.
void queue_forget(Queue *queue);

// Draws what is waiting, so that something else can draw on top. This frame and the next are drawn in full.
void queue_flush(Queue *queue);

// What the last frame changed in each band of rows; empty if nothing.
int queue_band_count(const Queue *queue);
PixelBox queue_changed(const Queue *queue, int band);

#endif
