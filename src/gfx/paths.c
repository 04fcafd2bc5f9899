// The canvas's lines, polygons and paths: by the rasteriser on pixels, by cairo on a vector page.
#include "gfx/canvas.h"

#include <stdlib.h>
#include <string.h>

// In device pixels.
static void add_segment(Canvas *canvas, Point from, Point to) {
    if (canvas->segment_count == canvas->segment_room) {
        canvas->segment_room = 2 * canvas->segment_room + 256;
        canvas->segments =
            reallocate(canvas->segments, canvas->segment_count, canvas->segment_room, sizeof(Segment));
    }
    canvas->segments[canvas->segment_count++] =
        (Segment){(float)from.x, (float)from.y, (float)to.x, (float)to.y};
}

static void stroke_segments(Canvas *canvas, double width, Color color) {
    raster_strokes(&canvas->raster, canvas->segments, canvas->segment_count, width, color);
    canvas->segment_count = 0;
}

static void fill_segments(Canvas *canvas, Paint paint) {
    raster_polygon(&canvas->raster, canvas->segments, canvas->segment_count, paint);
    canvas->segment_count = 0;
}

// Liang and Barsky's clip. It keeps far points from overflowing cairo, and long dashed lines short.
static bool clip_segment(Rect bounds, Point *from, Point *to) {
    if (rect_contains(bounds, *from) && rect_contains(bounds, *to)) {
        return true;
    }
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

static void add_stroke(Canvas *canvas, Point from, Point to) {
    add_segment(canvas, canvas_to_device(canvas, from), canvas_to_device(canvas, to));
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
                       point_lerp(from, to, fmin(length, start + inked) / length));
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
            add_stroke(canvas, from, to);
        }
    }
    stroke_segments(canvas, pen.width * canvas->scale, pen.color);
}

void canvas_line(Canvas *canvas, Point from, Point to, Pen pen) {
    canvas_polyline(canvas, (const Point[]){from, to}, 2, pen);
}

static Point within_reach(Point point) {
    const double far = 20000; // cairo's fixed-point arithmetic overflows not far beyond
    return (Point){clamp(point.x, -far, far), clamp(point.y, -far, far)};
}

void canvas_polygon(Canvas *canvas, const Point *points, size_t count, Color color) {
    if (canvas_is_vector(canvas)) {
        canvas_paths_begin(canvas);
        for (size_t i = 0; i < count; i++) {
            cairo_line_to(canvas->cairo, within_reach(points[i]).x, within_reach(points[i]).y);
        }
        canvas_fill_path(canvas, (Paint){color});
        canvas_paths_end(canvas);
    } else if (!canvas->blind) {
        for (size_t i = 0; i < count;) {
            const Point from = points[i];
            i = i + 1 < count ? end_of_stroke(canvas, points, i, count) : count;
            add_stroke(canvas, within_reach(from), within_reach(points[i % count]));
        }
        fill_segments(canvas, (Paint){color});
    }
}

static Point on_device(cairo_t *cairo, Point point) {
    cairo_user_to_device(cairo, &point.x, &point.y);
    return point;
}

// Turns cairo's path into segments. To be filled, each part of it is closed.
static void take_path(Canvas *canvas, bool closing) {
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_identity_matrix(cairo);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    cairo_restore(cairo);
    cairo_new_path(cairo);
    Point start = {0};
    Point last = {0};
    for (int i = 0; i <= path->num_data; i += i < path->num_data ? path->data[i].header.length : 1) {
        const bool ended = i == path->num_data;
        const cairo_path_data_type_t type = ended ? CAIRO_PATH_MOVE_TO : path->data[i].header.type;
        const Point next = ended || type == CAIRO_PATH_CLOSE_PATH
                               ? start
                               : (Point){path->data[i + 1].point.x, path->data[i + 1].point.y};
        if (type != CAIRO_PATH_MOVE_TO) {
            add_segment(canvas, last, next);
        } else if (closing && i > 0) {
            add_segment(canvas, last, start);
        }
        start = type == CAIRO_PATH_MOVE_TO ? next : start;
        last = next;
    }
    cairo_path_destroy(path);
}

static void set_paint(cairo_t *cairo, Paint paint) {
    if (paint.kind != PAINT_LINEAR && paint.kind != PAINT_RADIAL) {
        art_color(cairo, paint.color);
        return;
    }
    const Point from = paint.from, to = paint.to;
    cairo_pattern_t *gradient =
        paint.kind == PAINT_LINEAR
            ? cairo_pattern_create_linear(from.x, from.y, to.x, to.y)
            : cairo_pattern_create_radial(from.x, from.y, 0, from.x, from.y, point_distance(from, to));
    art_stop(gradient, 0, paint.color);
    art_stop(gradient, 1, paint.far);
    cairo_set_source(cairo, gradient);
    cairo_pattern_destroy(gradient);
}

void canvas_fill_path(Canvas *canvas, Paint paint) {
    cairo_t *cairo = canvas->cairo;
    if (canvas->raster.queue) {
        paint.from = on_device(cairo, paint.from);
        paint.to = on_device(cairo, paint.to);
        take_path(canvas, true);
        fill_segments(canvas, paint);
        return;
    }
    cairo_save(cairo);
    cairo_set_antialias(cairo,
                        paint.kind == PAINT_HARD_EDGED ? CAIRO_ANTIALIAS_NONE : CAIRO_ANTIALIAS_DEFAULT);
    set_paint(cairo, paint);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

void canvas_stroke_path(Canvas *canvas, Color color, double width) {
    cairo_t *cairo = canvas->cairo;
    if (canvas->raster.queue) {
        take_path(canvas, false);
        stroke_segments(canvas,
                        point_distance(on_device(cairo, (Point){0, 0}), on_device(cairo, (Point){width, 0})),
                        color);
        return;
    }
    art_color(cairo, color);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}
