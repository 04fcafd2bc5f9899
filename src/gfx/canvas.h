// Where everything is drawn: pixels, a vector page, or nowhere. The same calls serve all three.
#ifndef GFX_CANVAS_H
#define GFX_CANVAS_H

#include "gfx/fonts.h"
#include "gfx/raster.h"

enum { MAX_CLIPS = 16 };

typedef struct {
    cairo_t *cairo;
    cairo_surface_t *surface;
    Fonts *fonts;
    double scale;      // device pixels to a logical one
    Point origin;      // the device pixel at the image's corner; layers start away from 0, 0
    Raster raster;     // no pixels on a vector page
    Segment *segments; // of the path that is being made
    size_t segment_count, segment_room;
    bool blind; // draws nothing: skip costly drawing, but never input or layout
    Rect clips[MAX_CLIPS];
    int clip_count;
    // Tests listen to the text that is drawn; `cut` says that it was shortened to fit.
    void (*on_text)(void *data, const char *text, Rect box, Rect clip, bool cut);
    void *on_text_data;
} Canvas;

// These borrow their image or surface.
Canvas *canvas_for_image(Image image, Fonts *fonts, double scale);
Canvas *canvas_for_page(cairo_surface_t *page, Fonts *fonts, double width, double height);
Canvas *canvas_blind(Fonts *fonts);

// An image gets its pixels only when the frame is finished, or the canvas destroyed. A frame must paint over
// the whole of the one before.
void canvas_finish(Canvas *canvas);
void canvas_destroy(Canvas *canvas);

static inline bool canvas_is_vector(const Canvas *canvas) {
    return !canvas->raster.image.pixels && !canvas->blind;
}

static inline Point canvas_to_device(const Canvas *canvas, Point point) {
    return (Point){point.x * canvas->scale - canvas->origin.x, point.y * canvas->scale - canvas->origin.y};
}

// Clips nest.
void canvas_clip(Canvas *canvas, Rect rect);
void canvas_unclip(Canvas *canvas);
Rect canvas_clip_rect(const Canvas *canvas);

// False if nothing drawn in `rect` could be seen.
bool canvas_shows(const Canvas *canvas, Rect rect);

// These three snap to whole device pixels, so that they are sharp at every scale.
void canvas_rect(Canvas *canvas, Rect rect, Color color);
void canvas_hline(Canvas *canvas, double left, double right, double y, Color color);
void canvas_vline(Canvas *canvas, double x, double top, double bottom, Color color);

// Rounded and snapped; the border lies inside the edge. Either colour may be 0.
void canvas_box(Canvas *canvas, Rect rect, double radius, Color fill, Color border);
void canvas_outline(Canvas *canvas, Rect rect, double radius, double width, Color color);

// Not snapped, and cheap enough for thousands of particles.
void canvas_disc(Canvas *canvas, Point centre, double radius, Color color);
void canvas_ring(Canvas *canvas, Point centre, double radius, double width, Color color);

typedef struct {
    Color color;
    double width;
    double dash, gap; // 0 for a solid line
} Pen;

// A point that is NaN or infinite breaks the line. Points may lie far outside the clip.
void canvas_polyline(Canvas *canvas, const Point *points, size_t count, Pen pen);
void canvas_line(Canvas *canvas, Point from, Point to, Pen pen);
void canvas_polygon(Canvas *canvas, const Point *points, size_t count, Color color);

// Stretches an image over `rect` with square pixels, as a heat map wants.
void canvas_cells(Canvas *canvas, const Image *image, Rect rect);

// For curves and transforms: make a path in canvas->cairo, in logical pixels, and fill or stroke it here,
// which uses it up. Make no other canvas call before canvas_paths_end.
void canvas_paths_begin(Canvas *canvas);
void canvas_fill_path(Canvas *canvas, Paint paint);
void canvas_stroke_path(Canvas *canvas, Color color, double width);
void canvas_paths_end(Canvas *canvas);

// All of cairo, in logical pixels, saved and clipped. Make no other canvas call before canvas_art_end.
// It has the whole frame drawn in full, so keep it to layers.
cairo_t *canvas_art_begin(Canvas *canvas);
void canvas_art_end(Canvas *canvas);
void art_color(cairo_t *cairo, Color color);
void art_stop(cairo_pattern_t *gradient, double offset, Color color);
void art_rounded(cairo_t *cairo, Rect rect, double radius);

// Drawing that is kept as pixels until its key, place or scale changes. Start from {0}.
typedef struct {
    Sprite *sprite;
    uint64_t key;
} Layer;

// `paint` gets a canvas with the same coordinates, clipped to `rect`. Put all that it depends on,
// the theme and the language too, into `key`.
typedef void (*LayerPaint)(Canvas *canvas, Rect rect, const void *data);
void canvas_layer(Canvas *canvas, Layer *layer, Rect rect, uint64_t key, LayerPaint paint, const void *data);
void layer_free(Layer *layer);

#endif
