#include "gfx/image.h"

#include <stdlib.h>
#include <string.h>

static size_t pixel_count(const Image *image) {
    return (size_t)image->width * (size_t)image->height;
}

bool image_create(Image *image, int width, int height) {
    *image = (Image){NULL, max_int(1, width), max_int(1, height)};
    image->pixels = calloc(pixel_count(image), sizeof *image->pixels);
    return image->pixels != NULL;
}

void image_free(Image *image) {
    free(image->pixels);
    *image = (Image){0};
}

bool sprite_renew(Sprite **sprite, int width, int height) {
    Sprite *old = *sprite;
    if (old && old->holders == 1 && !old->near_ink && old->image.width == width &&
        old->image.height == height) {
        memset(old->image.pixels, 0, pixel_count(&old->image) * sizeof *old->image.pixels);
        return true;
    }
    sprite_release(old);
    *sprite = NULL;
    Image image;
    if (image_create(&image, width, height)) {
        *sprite = allocate(1, sizeof **sprite);
        **sprite = (Sprite){.image = image, .holders = 1};
    }
    return *sprite != NULL;
}

void sprite_finish(Sprite *sprite) {
    const Image image = sprite->image;
    uint32_t all = 0xFFFFFFFFU;
    sprite->content = 0;
    for (int y = 0; y < image.height; y++) { // by rows, so that the second reading is from the cache
        const uint32_t *row = image.pixels + (ptrdiff_t)y * image.width;
        sprite->content = hash_bytes(sprite->content, row, (size_t)image.width * sizeof *row);
        for (int x = 0; x < image.width; x++) {
            all &= row[x];
        }
    }
    sprite->opaque = all >= 0xFF000000U;
}

void sprite_release(Sprite *sprite) {
    if (sprite && --sprite->holders == 0) {
        image_free(&sprite->image);
        free(sprite->near_ink);
        free(sprite);
    }
}
