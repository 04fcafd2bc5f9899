// The canvas's boxes, discs and cells: by the rasteriser on pixels, by cairo on a vector page.
#include "gfx/canvas.h"

#include <string.h>

static Rect device_rect(const Canvas *canvas, Rect rect) {
    const Point corner = canvas_to_device(canvas, (Point){rect.x, rect.y});
    return (Rect){corner.x, corner.y, rect.w * canvas->scale, rect.h * canvas->scale};
}

// Whatever has any size keeps at least a pixel.
static Rect snapped_rect(const Canvas *canvas, Rect rect) {
    const Rect exact = device_rect(canvas, rect);
    const Point corner = {floor(exact.x + 0.5), floor(exact.y + 0.5)};
    return (Rect){corner.x, corner.y, fmax(1, floor(rect_right(exact) + 0.5) - corner.x),
                  fmax(1, floor(rect_bottom(exact) + 0.5) - corner.y)};
}

static bool worth_drawing(const Canvas *canvas, Rect rect, Color color) {
    return (color & 0xFFU) && rect.w > 0 && rect.h > 0 && canvas_shows(canvas, rect);
}

static void vector_rounded(Canvas *canvas, Rect rect, double radius, double border, Color color) {
    cairo_t *cairo = canvas_art_begin(canvas);
    art_color(cairo, color);
    art_rounded(cairo, rect_inset(rect, border / 2, border / 2), radius - border / 2);
    cairo_set_line_width(cairo, border);
    (border > 0 ? cairo_stroke : cairo_fill)(cairo);
    canvas_art_end(canvas);
}

void canvas_rect(Canvas *canvas, Rect rect, Color color) {
    if (!worth_drawing(canvas, rect, color)) {
        return;
    }
    if (canvas_is_vector(canvas)) {
        vector_rounded(canvas, rect_intersection(rect, canvas_clip_rect(canvas)), 0, 0, color);
    } else {
        raster_fill(&canvas->raster, raster_bounds(&canvas->raster, snapped_rect(canvas, rect)), color);
    }
}

// A whole number of device pixels, so that all hairlines are equally thick.
static double hairline(const Canvas *canvas) {
    return fmax(1, floor(canvas->scale + 0.25)) / canvas->scale;
}

void canvas_hline(Canvas *canvas, double left, double right, double y, Color color) {
    canvas_rect(canvas, (Rect){left, y - hairline(canvas) / 2, right - left, hairline(canvas)}, color);
}

void canvas_vline(Canvas *canvas, double x, double top, double bottom, Color color) {
    canvas_rect(canvas, (Rect){x - hairline(canvas) / 2, top, hairline(canvas), bottom - top}, color);
}

static void rounded(Canvas *canvas, Rect rect, double radius, double border, Color color, bool snap) {
    if (!worth_drawing(canvas, rect, color)) {
        return;
    }
    if (canvas_is_vector(canvas)) {
        vector_rounded(canvas, rect, radius, border, color);
    } else {
        raster_rounded(&canvas->raster, snap ? snapped_rect(canvas, rect) : device_rect(canvas, rect),
                       radius * canvas->scale, border * canvas->scale, color);
    }
}

void canvas_box(Canvas *canvas, Rect rect, double radius, Color fill, Color border) {
    rounded(canvas, rect, radius, 0, fill, true);
    rounded(canvas, rect, radius, hairline(canvas), border, true);
}

void canvas_outline(Canvas *canvas, Rect rect, double radius, double width, Color color) {
    rounded(canvas, rect, radius, width, color, true);
}

void canvas_disc(Canvas *canvas, Point centre, double radius, Color color) {
    rounded(canvas, rect_around(centre, 2 * radius, 2 * radius), radius, 0, color, false);
}

void canvas_ring(Canvas *canvas, Point centre, double radius, double width, Color color) {
    rounded(canvas, rect_around(centre, 2 * radius + width, 2 * radius + width), radius + width / 2, width,
            color, false);
}

void canvas_cells(Canvas *canvas, const Image *image, Rect rect) {
    if (!canvas_shows(canvas, rect) || !(rect.w > 0 && rect.h > 0)) {
        return;
    }
    if (!canvas_is_vector(canvas)) {
        raster_cells(&canvas->raster, image, device_rect(canvas, rect));
        return;
    }
    cairo_surface_t *cells = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    unsigned char *data = cairo_image_surface_get_data(cells);
    if (data) { // a copy, because a page reads its images only when it is finished
        memcpy(data, image->pixels, (size_t)image->width * (size_t)image->height * sizeof(uint32_t));
        cairo_surface_mark_dirty(cells);
    }
    cairo_t *cairo = canvas_art_begin(canvas);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_NONE);
    cairo_rectangle(cairo, rect.x, rect.y, rect.w, rect.h);
    cairo_translate(cairo, rect.x, rect.y);
    cairo_scale(cairo, rect.w / image->width, rect.h / image->height);
    cairo_set_source_surface(cairo, cells, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_fill(cairo);
    canvas_art_end(canvas);
    cairo_surface_destroy(cells);
}
