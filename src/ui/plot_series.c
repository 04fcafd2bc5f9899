// Lines and bands.
#include "ui/plot.h"

typedef struct {
    Point *points;
    size_t count;
    double scale;
    double column; // of device pixels, that the last points are in
    size_t column_start;
} Trail;

static bool is_drawable(Point point) {
    return isfinite(point.x) && isfinite(point.y);
}

// Of the points in one column of pixels, only the first, the highest, the lowest and the last can be seen.
static void add_point(Trail *trail, Point point) {
    const double column = is_drawable(point) ? floor(point.x * trail->scale) : NAN;
    if (column != trail->column) {
        trail->column = column;
        trail->column_start = trail->count;
    }
    Point *kept = trail->points + trail->column_start;
    if (trail->count - trail->column_start == 4) {
        const double top = fmin(kept[3].y, fmin(kept[1].y, kept[2].y));
        const double bottom = fmax(kept[3].y, fmax(kept[1].y, kept[2].y));
        kept[1].y = kept[0].y < point.y ? top : bottom;
        kept[2].y = kept[0].y < point.y ? bottom : top;
        trail->count--;
    }
    trail->points[trail->count++] = point;
}

static Trail trace(Ui *ui, const Plot *plot, const Point *data, size_t count, bool steps) {
    Trail trail = {.points = ui_scratch(ui, count * (steps ? 2 : 1), sizeof(Point)),
                   .scale = fmax(ui->canvas->scale, canvas_is_vector(ui->canvas) ? 4 : 0),
                   .column = NAN};
    Point last = {NAN, NAN};
    for (size_t i = 0; i < count; i++) {
        const Point point = plot_point(plot, data[i].x, data[i].y);
        if (steps && is_drawable(last) && point.y != last.y) {
            add_point(&trail, (Point){point.x, last.y});
        }
        add_point(&trail, point);
        last = point;
    }
    return trail;
}

void plot_line(Ui *ui, const Plot *plot, const Point *data, size_t count, Pen pen, bool steps) {
    if (!canvas_shows(ui->canvas, plot->area)) {
        return;
    }
    const Trail trail = trace(ui, plot, data, count, steps);
    canvas_clip(ui->canvas, rect_inset(plot->area, -pen.width / 2, -pen.width));
    canvas_polyline(ui->canvas, trail.points, trail.count, pen);
    for (size_t i = 0; i < trail.count; i++) { // a point with no neighbours would not show as a line
        if (is_drawable(trail.points[i]) && (i == 0 || !is_drawable(trail.points[i - 1])) &&
            (i + 1 == trail.count || !is_drawable(trail.points[i + 1]))) {
            canvas_disc(ui->canvas, trail.points[i], pen.width * 0.7, pen.color);
        }
    }
    canvas_unclip(ui->canvas);
}

static void fill_between(Ui *ui, const Plot *plot, const Point *low, const Point *high, size_t count,
                         Color color, bool steps) {
    const Trail under = trace(ui, plot, low, count, steps);
    const Trail over = trace(ui, plot, high, count, steps);
    Point *outline = ui_scratch(ui, under.count + over.count, sizeof *outline);
    for (size_t i = 0; i < under.count + over.count; i++) {
        outline[i] = i < under.count ? under.points[i] : over.points[under.count + over.count - 1 - i];
        outline[i].y = isnan(outline[i].y) ? rect_bottom(plot->area) : outline[i].y; // 0 on a log axis
    }
    canvas_polygon(ui->canvas, outline, under.count + over.count, color);
}

void plot_band(Ui *ui, const Plot *plot, const Point *low, const Point *high, size_t count, Color color,
               bool steps) {
    if (!canvas_shows(ui->canvas, plot->area)) {
        return;
    }
    canvas_clip(ui->canvas, plot->area);
    size_t start = 0;
    for (size_t i = 0; i <= count; i++) {
        if (i < count && is_drawable(low[i]) && is_drawable(high[i]) && isfinite(plot_x(plot, low[i].x))) {
            continue;
        }
        if (i > start + 1) {
            fill_between(ui, plot, low + start, high + start, i - start, color, steps);
        }
        start = i + 1;
    }
    canvas_unclip(ui->canvas);
}
