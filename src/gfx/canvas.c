// Making a canvas, its clips, its layers, and the way out to cairo.
#include "gfx/canvas.h"

#include <assert.h>
#include <stdlib.h>

static PixelBox snapped(const Canvas *canvas, Rect rect) {
    const Point from = canvas_to_device(canvas, (Point){rect.x, rect.y});
    const Point to = canvas_to_device(canvas, (Point){rect_right(rect), rect_bottom(rect)});
    const Image *image = &canvas->raster.image;
    return (PixelBox){(int)(clamp(from.x, 0, image->width) + 0.5),
                      (int)(clamp(from.y, 0, image->height) + 0.5), (int)(clamp(to.x, 0, image->width) + 0.5),
                      (int)(clamp(to.y, 0, image->height) + 0.5)};
}

static Canvas *create(cairo_surface_t *surface, Fonts *fonts, double scale, Rect bounds) {
    Canvas *canvas = allocate(1, sizeof *canvas);
    *canvas = (Canvas){.cairo = cairo_create(surface),
                       .surface = cairo_surface_reference(surface),
                       .fonts = fonts,
                       .scale = scale,
                       .clips = {bounds},
                       .clip_count = 1};
    return canvas;
}

static Canvas *create_at(Image image, Fonts *fonts, double scale, Point origin) {
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)image.pixels, CAIRO_FORMAT_ARGB32, image.width, image.height, image.width * 4);
    Canvas *canvas =
        create(surface, fonts, scale,
               (Rect){origin.x / scale, origin.y / scale, image.width / scale, image.height / scale});
    cairo_surface_destroy(surface);
    canvas->origin = origin;
    canvas->raster = (Raster){image, {0, 0, image.width, image.height}, queue_create(image)};
    return canvas;
}

Canvas *canvas_for_image(Image image, Fonts *fonts, double scale) {
    return create_at(image, fonts, scale, (Point){0, 0});
}

Canvas *canvas_for_page(cairo_surface_t *page, Fonts *fonts, double width, double height) {
    return create(page, fonts, 1, (Rect){0, 0, width, height});
}

Canvas *canvas_blind(Fonts *fonts) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 0, 0);
    Canvas *canvas = create(surface, fonts, 1, (Rect){0, 0, 1e6, 1e6});
    cairo_surface_destroy(surface);
    canvas->blind = true;
    return canvas;
}

void canvas_finish(Canvas *canvas) {
    if (canvas->raster.queue) {
        queue_finish(canvas->raster.queue);
    }
}

void canvas_destroy(Canvas *canvas) {
    if (canvas) {
        canvas_finish(canvas);
        queue_destroy(canvas->raster.queue);
        cairo_destroy(canvas->cairo);
        cairo_surface_destroy(canvas->surface);
        free(canvas->segments);
        free(canvas);
    }
}

Rect canvas_clip_rect(const Canvas *canvas) {
    return canvas->clips[canvas->clip_count - 1];
}

void canvas_clip(Canvas *canvas, Rect rect) {
    assert(canvas->clip_count < MAX_CLIPS);
    const Rect clip = rect_intersection(rect, canvas_clip_rect(canvas));
    canvas->clips[canvas->clip_count++] = clip;
    canvas->raster.clip = snapped(canvas, clip);
}

void canvas_unclip(Canvas *canvas) {
    assert(canvas->clip_count > 1);
    canvas->clip_count--;
    canvas->raster.clip = snapped(canvas, canvas_clip_rect(canvas));
}

bool canvas_shows(const Canvas *canvas, Rect rect) {
    return !canvas->blind && rect_overlaps(rect, canvas_clip_rect(canvas));
}

// An error, such as a matrix scaled by 0, would stop a cairo context for good; each use gets a sound one.
void canvas_paths_begin(Canvas *canvas) {
    if (cairo_status(canvas->cairo) != CAIRO_STATUS_SUCCESS) {
        cairo_destroy(canvas->cairo);
        canvas->cairo = cairo_create(canvas->surface);
    }
    cairo_t *cairo = canvas->cairo;
    const PixelBox box = canvas->raster.clip;
    const Rect clip = canvas_is_vector(canvas)
                          ? canvas_clip_rect(canvas)
                          : (Rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
    cairo_save(cairo);
    cairo_new_path(cairo);
    if (canvas->clip_count > 1) {
        cairo_rectangle(cairo, clip.x, clip.y, clip.w, clip.h);
        cairo_clip(cairo);
    }
    cairo_translate(cairo, -canvas->origin.x, -canvas->origin.y);
    cairo_scale(cairo, canvas->scale, canvas->scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
}

void canvas_paths_end(Canvas *canvas) {
    cairo_restore(canvas->cairo);
}

cairo_t *canvas_art_begin(Canvas *canvas) {
    if (canvas->raster.queue) {
        queue_flush(canvas->raster.queue);
    }
    canvas_paths_begin(canvas);
    return canvas->cairo;
}

void canvas_art_end(Canvas *canvas) {
    canvas_paths_end(canvas);
}

static double channel(Color color, unsigned shift) {
    return (color >> shift & 0xFFU) / 255.0;
}

void art_color(cairo_t *cairo, Color color) {
    cairo_set_source_rgba(cairo, channel(color, 24), channel(color, 16), channel(color, 8),
                          channel(color, 0));
}

void art_stop(cairo_pattern_t *gradient, double offset, Color color) {
    cairo_pattern_add_color_stop_rgba(gradient, offset, channel(color, 24), channel(color, 16),
                                      channel(color, 8), channel(color, 0));
}

void art_rounded(cairo_t *cairo, Rect rect, double radius) {
    radius = clamp(radius, 0, fmin(rect.w, rect.h) / 2);
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, rect_right(rect) - radius, rect.y + radius, radius, -PI / 2, 0);
    cairo_arc(cairo, rect_right(rect) - radius, rect_bottom(rect) - radius, radius, 0, PI / 2);
    cairo_arc(cairo, rect.x + radius, rect_bottom(rect) - radius, radius, PI / 2, PI);
    cairo_arc(cairo, rect.x + radius, rect.y + radius, radius, PI, PI * 1.5);
    cairo_close_path(cairo);
}

void layer_free(Layer *layer) {
    sprite_release(layer->sprite);
    layer->sprite = NULL;
}

void canvas_layer(Canvas *canvas, Layer *layer, Rect rect, uint64_t key, LayerPaint paint, const void *data) {
    if (!canvas_shows(canvas, rect)) {
        return;
    }
    const PixelBox box = snapped(canvas, rect);
    key = HASH(HASH(HASH(key, rect), box), canvas->scale);
    const bool stale = !layer->sprite || layer->key != key;
    if (canvas_is_vector(canvas) || canvas->on_text ||
        (stale && !sprite_renew(&layer->sprite, box.right - box.left, box.bottom - box.top))) {
        canvas_clip(canvas, rect);
        paint(canvas, rect, data);
        canvas_unclip(canvas);
        return;
    }
    if (stale) {
        Canvas *inner = create_at(layer->sprite->image, canvas->fonts, canvas->scale,
                                  (Point){canvas->origin.x + box.left, canvas->origin.y + box.top});
        paint(inner, rect, data);
        canvas_destroy(inner);
        layer->key = key;
        sprite_finish(layer->sprite);
    }
    raster_copy(&canvas->raster, layer->sprite, box.left, box.top, 1);
}
