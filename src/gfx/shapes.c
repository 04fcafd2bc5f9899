// The canvas's shapes: by the rasteriser on pixels, by cairo on a vector page.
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

// Liang and Barsky's clip. It keeps far points from overflowing cairo, and long dashed lines short.
static bool clip_segment(Rect bounds, Point *from, Point *to) {
    const double toward[] = {from->x - to->x, to->x - from->x, from->y - to->y, to->y - from->y};
    const double room[] = {from->x - bounds.x, rect_right(bounds) - from->x, from->y - bounds.y,
                           rect_bottom(bounds) - from->y};
    double enter = 0;
    double leave = 1;
    for (int side = 0; side < 4; side++) {
        if (!isfinite(toward[side]) || (toward[side] == 0 && room[side] < 0)) {
            return false;
        }
        enter = toward[side] < 0 && room[side] < 0 ? fmax(enter, room[side] / toward[side]) : enter;
        leave =
            toward[side] > room[side] && toward[side] > 0 ? fmin(leave, room[side] / toward[side]) : leave;
    }
    const Point start = *from;
    *from = point_lerp(start, *to, enter);
    *to = leave < 1 ? point_lerp(start, *to, leave) : *to;
    const Rect sure = rect_inset(bounds, -1, -1); // rounding can miss by far when the points are huge
    return enter <= leave && rect_contains(sure, *from) && rect_contains(sure, *to);
}

static void add_stroke(Canvas *canvas, Point from, Point to, double width) {
    strokes_add(&canvas->strokes, &canvas->raster, canvas_to_device(canvas, from),
                canvas_to_device(canvas, to), width * canvas->scale);
}

// `phase` is how far into the pattern the line has come.
static void add_dashes(Canvas *canvas, Point from, Point to, Pen pen, double *phase) {
    const double length = point_distance(from, to);
    const double period = fmax(1, pen.dash + pen.gap);
    const double inked = fmax(0.01, pen.dash - pen.width);
    for (int dash = 0; length > 0 && dash * period - *phase < length; dash++) {
        const double start = dash * period - *phase;
        if (start + inked > 0) {
            add_stroke(canvas, point_lerp(from, to, fmax(0, start) / length),
                       point_lerp(from, to, fmin(length, start + inked) / length), pen.width);
        }
    }
    *phase = fmod(*phase + length, period);
}

static void vector_polyline(Canvas *canvas, const Point *points, size_t count, Pen pen, Rect bounds) {
    cairo_t *cairo = canvas_art_begin(canvas);
    Point last = {NAN, NAN};
    for (size_t i = 1; i < count; i++) {
        Point from = points[i - 1];
        Point to = points[i];
        if (clip_segment(bounds, &from, &to)) {
            if (from.x != last.x || from.y != last.y) {
                cairo_move_to(cairo, from.x, from.y);
            }
            cairo_line_to(cairo, to.x, to.y);
            last = to;
        }
    }
    const double inked = fmax(0.01, pen.dash - pen.width);
    cairo_set_dash(cairo, (const double[]){inked, fmax(0.5, pen.dash + pen.gap - inked)},
                   pen.dash > 0 ? 2 : 0, 0);
    cairo_set_line_width(cairo, pen.width);
    art_color(cairo, pen.color);
    cairo_stroke(cairo);
    canvas_art_end(canvas);
}

static bool passes_through(const Point *points, size_t from, size_t to, double tolerance) {
    const Point along = {points[to].x - points[from].x, points[to].y - points[from].y};
    const double squared = along.x * along.x + along.y * along.y;
    for (size_t i = from + 1; i < to; i++) {
        const Point offset = {points[i].x - points[from].x, points[i].y - points[from].y};
        const double aside = offset.x * along.y - offset.y * along.x;
        const double ahead = offset.x * along.x + offset.y * along.y;
        if (!(aside * aside < tolerance * tolerance * squared && ahead >= 0 && ahead <= squared)) {
            return false;
        }
    }
    return true;
}

// A smooth curve has a point for every pixel; one stroke serves for as many as lie on it.
static size_t end_of_stroke(const Canvas *canvas, const Point *points, size_t from, size_t count) {
    size_t to = from + 1;
    for (size_t span = 2;
         span <= 32 && from + span < count && passes_through(points, from, from + span, 0.05 / canvas->scale);
         span *= 2) {
        to = from + span;
    }
    return to;
}

void canvas_polyline(Canvas *canvas, const Point *points, size_t count, Pen pen) {
    const Rect bounds = rect_inset(canvas_clip_rect(canvas), -pen.width - 1, -pen.width - 1);
    if (canvas->blind || !(pen.width > 0)) {
        return;
    }
    if (canvas_is_vector(canvas)) {
        vector_polyline(canvas, points, count, pen, bounds);
        return;
    }
    double phase = 0;
    for (size_t i = 0; i + 1 < count;) {
        Point from = points[i];
        i = end_of_stroke(canvas, points, i, count);
        Point to = points[i];
        if (!clip_segment(bounds, &from, &to)) {
            continue;
        }
        if (pen.dash > 0) {
            add_dashes(canvas, from, to, pen, &phase);
        } else {
            add_stroke(canvas, from, to, pen.width);
        }
    }
    strokes_paint(&canvas->strokes, &canvas->raster, pen.color);
}

void canvas_line(Canvas *canvas, Point from, Point to, Pen pen) {
    canvas_polyline(canvas, (const Point[]){from, to}, 2, pen);
}

void canvas_polygon(Canvas *canvas, const Point *points, size_t count, Color color) {
    const double far = 20000; // cairo's fixed-point arithmetic overflows not far beyond
    if (canvas->blind) {
        return;
    }
    cairo_t *cairo = canvas_art_begin(canvas);
    for (size_t i = 0; i < count; i++) {
        cairo_line_to(cairo, clamp(points[i].x, -far, far), clamp(points[i].y, -far, far));
    }
    art_color(cairo, color);
    cairo_fill(cairo);
    canvas_art_end(canvas);
}

void canvas_cells(Canvas *canvas, const Image *image, Rect rect) {
    if (!canvas_shows(canvas, rect) || !(rect.w > 0 && rect.h > 0)) {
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
    cairo_pattern_set_extend(cairo_get_source(cairo),
                             canvas_is_vector(canvas) ? CAIRO_EXTEND_NONE : CAIRO_EXTEND_PAD);
    cairo_fill(cairo);
    canvas_art_end(canvas);
    cairo_surface_destroy(cells);
}
