// Strokes and polygons. Both first gather a tile's coverage, and then paint only where there is some.
#include "gfx/lanes.h"

// Each row has a bit for each block of LANES pixels that is in use; the others hold rubbish.
typedef struct {
    Ints blocks[TILE_HEIGHT][TILE_WIDTH / LANES];
    uint64_t used[TILE_HEIGHT];
    int32_t from_left[TILE_HEIGHT]; // a polygon's coverage as each row enters the tile
} Coverage;

_Static_assert(TILE_WIDTH / LANES <= 64, "a row's blocks must fit the bits of `used`");

LANES_INLINE Ints *use_block(Coverage *coverage, int row, int block) {
    const uint64_t bit = (uint64_t)1 << (unsigned)block;
    if (!(coverage->used[row] & bit)) {
        coverage->blocks[row][block] = (Ints){0};
        coverage->used[row] |= bit;
    }
    return &coverage->blocks[row][block];
}

LANES_INLINE float lesser(float a, float b) {
    return a < b ? a : b;
}

LANES_INLINE float greater(float a, float b) {
    return a > b ? a : b;
}

// Rounded down, for places at or beyond the tile's edges.
LANES_INLINE int held(float place, int low, int high) {
    return (int)greater((float)low, lesser(place, (float)high));
}

static Rect bounds_of(const Segment *segments, size_t count) {
    Segment ends = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const Segment *s = segments; s < segments + count; s++) {
        ends = (Segment){
            lesser(ends.from_x, lesser(s->from_x, s->to_x)), lesser(ends.from_y, lesser(s->from_y, s->to_y)),
            greater(ends.to_x, greater(s->from_x, s->to_x)), greater(ends.to_y, greater(s->from_y, s->to_y))};
    }
    return (Rect){ends.from_x, ends.from_y, ends.to_x - ends.from_x, ends.to_y - ends.from_y};
}

typedef struct {
    float reach; // from the middle of the line to where its coverage ends
    uint32_t pixel;
} Nib;

LANES_INLINE void cover_segment(Coverage *coverage, PixelBox box, Segment s, float reach) {
    const int top = held(lesser(s.from_y, s.to_y) - reach + 0.5F, box.top, box.bottom);
    const int bottom = held(greater(s.from_y, s.to_y) + reach + 0.5F, box.top, box.bottom);
    const int first = held(lesser(s.from_x, s.to_x) - reach + 0.5F, box.left, box.right);
    const int end = held(greater(s.from_x, s.to_x) + reach + 0.5F, box.left, box.right);
    if (first >= end) {
        return;
    }
    const float along_x = s.to_x - s.from_x, along_y = s.to_y - s.from_y;
    const float per_squared = 1 / greater(along_x * along_x + along_y * along_y, 1e-12F);
    const bool slanted = fabsf(along_y) > 1;
    const float slope = slanted ? along_x / along_y : 0;
    const float spread = slanted ? reach * sqrtf(1 + slope * slope) : 1e6F;
    for (int y = top; y < bottom; y++) {
        const float down = (float)y + 0.5F - s.from_y, middle = s.from_x + down * slope;
        const int left = held(middle - spread, first, end) - box.left;
        const int right = held(middle + spread + 1, first, end) - box.left;
        for (int block = left / LANES; block * LANES < right && left < right; block++) {
            const Floats across = lanes_centres(box.left + block * LANES) - s.from_x;
            const Floats t = lanes_unit((across * along_x + down * along_y) * per_squared);
            const Floats distance = lanes_length(across - t * along_x, down - t * along_y);
            Ints *weights = use_block(coverage, y - box.top, block);
            *weights = lanes_most(*weights, weight_of(lanes_unit(reach - distance)));
        }
    }
}

PIXEL_LOOP static void draw_strokes(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Nib nib = *(const Nib *)mark->shape;
    const Segment *segments = mark->bulk;
    const float top = (float)at.box.top - nib.reach, bottom = (float)at.box.bottom + nib.reach;
    Coverage coverage;
    memset(coverage.used, 0, sizeof coverage.used);
    for (const Segment *s = segments; s < segments + mark->bulk_size / sizeof *s; s++) {
        if (greater(s->from_y, s->to_y) > top && lesser(s->from_y, s->to_y) < bottom) {
            cover_segment(&coverage, at.box, *s, nib.reach);
        }
    }
    for (int row = 0; row < at.box.bottom - at.box.top; row++) {
        for (uint64_t left = coverage.used[row]; left; left &= left - 1) {
            const int block = __builtin_ctzll(left);
            tile_blend(&at, tile_row(&at, at.box.top + row), at.box.left + block * LANES, at.box.right,
                       pixels_scaled(pixels_all(nib.pixel), coverage.blocks[row][block]));
        }
    }
}

void raster_strokes(const Raster *raster, const Segment *segments, size_t count, double width, Color color) {
    const Nib nib = {(float)(width / 2 + 0.5), pixel_of(color)};
    if (count > 0) {
        const Rect bounds = rect_inset(bounds_of(segments, count), -nib.reach, -nib.reach);
        queue_add(raster->queue, &(Mark){draw_strokes, raster_bounds(raster, bounds), false, &nib, segments,
                                         sizeof nib, count * sizeof *segments});
    }
}

// A polygon's coverage is kept as its change from each pixel to the next, in whole numbers, so that the
// sum does not depend on where a tile starts.
enum { WHOLE_PIXEL = 1 << 16 };

// The integral of clamp(t, 0, 1).
LANES_INLINE double ramp_area(double t) {
    return t <= 0 ? 0 : t < 1 ? t * t / 2 : t - 0.5;
}

// An edge crosses the row between two places; what lies right of it gains `height`.
LANES_INLINE void cover_crossing(Coverage *coverage, PixelBox box, int row, double left, double right,
                                 int32_t height) {
    right = right > left + 1e-4 ? right : left + 1e-4;
    const double per_width = height / (right - left);
    int32_t before = 0;
    for (int x = (int)clamp(left, box.left, box.right); x < box.right && before != height; x++) {
        const int32_t gained =
            x >= right ? height : (int32_t)((ramp_area(x + 1 - left) - ramp_area(x + 1 - right)) * per_width);
        (*use_block(coverage, row, (x - box.left) / LANES))[(x - box.left) % LANES] += gained - before;
        before = gained;
    }
}

// How far down the tile a place is.
LANES_INLINE int32_t depth_in(PixelBox box, float y) {
    return (int32_t)((clamp(y, box.top, box.bottom) - box.top) * WHOLE_PIXEL);
}

LANES_INLINE void cover_edge(Coverage *coverage, PixelBox box, Segment edge) {
    const int32_t top = depth_in(box, lesser(edge.from_y, edge.to_y)),
                  bottom = depth_in(box, greater(edge.from_y, edge.to_y));
    const int32_t way = edge.to_y > edge.from_y ? 1 : -1;
    const bool is_left = greater(edge.from_x, edge.to_x) < (float)box.left - 1;
    const double slope = is_left ? 0 : ((double)edge.to_x - edge.from_x) / ((double)edge.to_y - edge.from_y);
    for (int32_t enters = top, row = top / WHOLE_PIXEL; enters < bottom; enters = ++row * WHOLE_PIXEL) {
        const int32_t leaves = min_int(bottom, (row + 1) * WHOLE_PIXEL);
        if (is_left) {
            coverage->from_left[row] += way * (leaves - enters);
            continue;
        }
        const double a = edge.from_x + (box.top + (double)enters / WHOLE_PIXEL - edge.from_y) * slope;
        const double b = edge.from_x + (box.top + (double)leaves / WHOLE_PIXEL - edge.from_y) * slope;
        cover_crossing(coverage, box, row, a < b ? a : b, a < b ? b : a, way * (leaves - enters));
    }
}

typedef struct {
    uint32_t near, far;
    PaintKind kind;
    float from_x, from_y;
    float step_x, step_y; // the way from `from` to `to`, over the square of its length
} Ink;

LANES_INLINE Pixels ink_at(Ink ink, int x, int y, Ints covered) {
    const Ints weight = lanes_least((lanes_most(covered, -covered) + 128) >> 8, (Ints){0} + 256);
    if (ink.kind <= PAINT_HARD_EDGED) {
        return pixels_scaled(pixels_all(ink.near), ink.kind == PAINT_FLAT ? weight : (weight >= 128) & 256);
    }
    const Floats across = lanes_centres(x) - ink.from_x;
    const float down = (float)y + 0.5F - ink.from_y;
    const Floats along = across * ink.step_x + down * ink.step_y;
    const Floats t =
        ink.kind == PAINT_LINEAR ? along : lanes_length(along, across * ink.step_y - down * ink.step_x);
    return pixels_scaled(pixels_between(pixels_all(ink.near), pixels_all(ink.far), weight_of(lanes_unit(t))),
                         weight);
}

// No edge crosses this stretch.
LANES_INLINE void paint_between(const Tile *tile, Ink ink, int y, int left, int right, int32_t covered) {
    if (covered != 0 && ink.kind <= PAINT_HARD_EDGED) {
        tile_span(tile, tile_row(tile, y), left, right, ink_at(ink, left, y, (Ints){0} + covered));
        return;
    }
    for (int x = left; covered != 0 && x < right; x += LANES) {
        tile_blend(tile, tile_row(tile, y), x, right, ink_at(ink, x, y, (Ints){0} + covered));
    }
}

LANES_INLINE void paint_row(const Tile *tile, Ink ink, const Coverage *coverage, int row) {
    const int y = tile->box.top + row;
    int32_t covered = coverage->from_left[row];
    int done = tile->box.left;
    for (uint64_t used = coverage->used[row]; used; used &= used - 1) {
        const int block = __builtin_ctzll(used), x = tile->box.left + block * LANES;
        paint_between(tile, ink, y, done, x, covered);
        Ints sums;
        for (int lane = 0; lane < LANES; lane++) {
            sums[lane] = covered += coverage->blocks[row][block][lane];
        }
        tile_blend(tile, tile_row(tile, y), x, tile->box.right, ink_at(ink, x, y, sums));
        done = x + LANES;
    }
    paint_between(tile, ink, y, done, tile->box.right, covered);
}

PIXEL_LOOP static void draw_polygon(const Tile *tile, const Mark *mark) {
    const Tile at = *tile;
    const Segment *edges = mark->bulk;
    Coverage coverage;
    memset(coverage.used, 0, sizeof coverage.used);
    memset(coverage.from_left, 0, sizeof coverage.from_left);
    for (const Segment *edge = edges; edge < edges + mark->bulk_size / sizeof *edge; edge++) {
        if (greater(edge->from_y, edge->to_y) > (float)at.box.top &&
            lesser(edge->from_y, edge->to_y) < (float)at.box.bottom && edge->from_y != edge->to_y &&
            lesser(edge->from_x, edge->to_x) < (float)at.box.right) {
            cover_edge(&coverage, at.box, *edge);
        }
    }
    for (int row = 0; row < at.box.bottom - at.box.top; row++) {
        paint_row(&at, *(const Ink *)mark->shape, &coverage, row);
    }
}

void raster_polygon(const Raster *raster, const Segment *edges, size_t count, Paint paint) {
    const Point way = {paint.to.x - paint.from.x, paint.to.y - paint.from.y};
    const double squared = fmax(1e-6, way.x * way.x + way.y * way.y);
    const Ink ink = {pixel_of(paint.color),   pixel_of(paint.far), paint.kind,
                     (float)paint.from.x,     (float)paint.from.y, (float)(way.x / squared),
                     (float)(way.y / squared)};
    if (count > 0) {
        queue_add(raster->queue, &(Mark){draw_polygon, raster_bounds(raster, bounds_of(edges, count)), false,
                                         &ink, edges, sizeof ink, count * sizeof *edges});
    }
}
