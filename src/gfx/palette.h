// Choosing a GIF's colours, and putting frames into them.
#ifndef GFX_PALETTE_H
#define GFX_PALETTE_H

#include "gfx/raster.h"

enum { PALETTE_SIZE = 255 }; // the last index is for "as in the frame before"

typedef struct Palette Palette;

Palette *palette_create(void);
void palette_destroy(Palette *palette);

// Shows it a frame. One palette serves the whole film, so that nothing flickers.
void palette_sample(Palette *palette, const Image *image);

// Ends the sampling. Returns PALETTE_SIZE triples of red, green and blue.
uint8_t *palette_choose(Palette *palette);

// Gradients are dithered in a fixed pattern, which holds still; flat colours stay flat.
void palette_map(Palette *palette, const Image *image, uint8_t *indices);

#endif
