// Names on the map. Each takes the clearest of 16 places around its city, and is left out if it
// would touch a disc or another name in all of them.
#include "views/population/map.h"

#include "views/population/wording.h"

#include <stdlib.h>

enum { SIDES = 16, CELL = 2, SELECTION_RING = 6, ON_ROAD = 1, ON_FLOW = 3, TAKEN = 255 };

static const struct {
    st_text name;
    st_place place;
} waters[] = {
    {{"Yellow Sea", "黄 海"}, {123.3, 35.3}},      {{"East China Sea", "东 海"}, {123.6, 28.2}},
    {{"South China Sea", "南 海"}, {116.6, 21.7}}, {{"Yellow River", "黄河"}, {109.5, 37.4}},
    {{"Yangtze", "长江"}, {104.4, 29.4}},
};

// What is already on the map, in small cells.
typedef struct {
    const MapFrame *frame;
    MapLabels *labels;
    uint8_t *cells;
    int columns, rows;
    bool learning; // laying out season 0, for the habits
    Point places[ST_MAX_CITIES];
} Board;

static PixelBox cells_of(const Board *board, Rect rect) {
    const Rect window = board->frame->window;
    return (PixelBox){(int)clamp((rect.x - window.x) / CELL, 0, board->columns),
                      (int)clamp((rect.y - window.y) / CELL, 0, board->rows),
                      (int)clamp(ceil((rect_right(rect) - window.x) / CELL), 0, board->columns),
                      (int)clamp(ceil((rect_bottom(rect) - window.y) / CELL), 0, board->rows)};
}

static void mark(const Board *board, Rect rect, uint8_t weight) {
    const PixelBox box = cells_of(board, rect);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            uint8_t *cell = &board->cells[y * board->columns + x];
            *cell = *cell > weight ? *cell : weight;
        }
    }
}

static double clutter(const Board *board, Rect rect) {
    const Rect window = rect_inset(board->frame->window, 4, 2);
    if (!rect_contains(window, (Point){rect.x, rect.y}) ||
        !rect_contains(window, (Point){rect_right(rect), rect_bottom(rect)})) {
        return INFINITY;
    }
    const PixelBox box = cells_of(board, rect);
    int sum = 0;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            if (board->cells[y * board->columns + x] == TAKEN) {
                return INFINITY;
            }
            sum += board->cells[y * board->columns + x];
        }
    }
    return sum;
}

// The most that the disc and its rings cover during the season.
static double reach_of(const Board *board, int32_t city) {
    const Census *census = board->frame->census;
    const int32_t population = board->learning ? census->world.cities[city].population
                                               : max_int(census->now.cities[city].population,
                                                         census->now.changes[city].start.population);
    return lens_disc(&board->frame->lens, population) + (city == census->selected ? SELECTION_RING : 0.5);
}

static void mark_road(const Board *board, int32_t index) {
    const MapFrame *frame = board->frame;
    const st_road *road = &frame->census->world.roads[index];
    const Point from = lens_city(&frame->lens, road->from), to = lens_city(&frame->lens, road->to);
    const double people = board->learning ? 0 : (double)llabs(frame->census->now.people[index]);
    const double width = people > 0 ? 0.6 * lens_flow(&frame->lens, people) : 0.5;
    const int steps = (int)clamp(point_distance(from, to) / 3, 1, 200);
    for (int step = 0; step <= steps; step++) {
        mark(board, rect_around(point_lerp(from, to, (double)step / steps), width, width),
             width > 2 ? ON_FLOW : ON_ROAD);
    }
}

static void mark_map(const Board *board) {
    const MapFrame *frame = board->frame;
    for (int32_t i = 0; i < frame->census->world.road_count; i++) {
        mark_road(board, i);
    }
    for (int32_t i = 0; i < frame->census->world.city_count; i++) {
        const double across = 2 * reach_of(board, i); // two rectangles make an octagon

        mark(board, rect_around(lens_city(&frame->lens, i), across, 0.6 * across), TAKEN);
        mark(board, rect_around(lens_city(&frame->lens, i), 0.6 * across, across), TAKEN);
    }
    for (int i = 0; i < MAP_FURNITURE; i++) {
        mark(board, frame->furniture[i], TAKEN);
    }
}

static const char *label_text(const MapFrame *frame, const MapLabel *label) {
    return label->kind == LABEL_CITY       ? city_label(frame->ui, frame->census, label->index)
           : label->kind == LABEL_PROVINCE ? province_label(frame->ui, frame->census, label->index)
                                           : ui_text(frame->ui, waters[label->index].name);
}

// The box that touches a circle about `centre` on one of its sides, counted clockwise from the right.
static Rect beside(Point centre, double radius, int side, Point size) {
    const double x = cos(2 * PI * side / SIDES), y = sin(2 * PI * side / SIDES);
    return rect_around((Point){centre.x + x * radius + clamp(2 * x, -1, 1) * size.x / 2,
                               centre.y + y * radius + clamp(2 * y, -1, 1) * size.y / 2},
                       size.x, size.y);
}

static Point nearest_in(Rect box, Point point) {
    return (Point){clamp(point.x, box.x, rect_right(box)), clamp(point.y, box.y, rect_bottom(box))};
}

// A name that lies close to another city could be taken for that city's.
static double confusion(const Board *board, int32_t own, Rect box) {
    enum { CLOSE = 11 };
    const double margin = CLOSE + lens_disc(&board->frame->lens, ST_POPULATION_CAP) + SELECTION_RING;
    const Rect near = rect_inset(box, -margin, -margin);
    double sum = 0;
    for (int32_t i = 0; i < board->frame->census->world.city_count; i++) {
        const Point at = board->places[i];
        if (i != own && rect_contains(near, at)) {
            sum += 6 * fmax(0, CLOSE + reach_of(board, i) - point_distance(at, nearest_in(box, at)));
        }
    }
    return sum;
}

// Returns the side taken, or -1. A radius of 0 tries the centre itself alone.
static int place(const Board *board, MapLabel label, double radius, int habit) {
    const Point size = {text_width(board->frame->ui->fonts, label.type, label_text(board->frame, &label)) + 2,
                        label.type.size + 2};
    Rect best = {0};
    double least = INFINITY;
    int chosen = -1;
    for (int side = 0; side < (radius > 0 ? SIDES : 1); side++) {
        const Rect box =
            radius > 0 ? beside(label.centre, radius, side, size) : rect_around(label.centre, size.x, size.y);
        const double awkwardness = side % 8 == 0 ? side / 8.0 : side % 4 == 0 ? 4 : 12;
        double cost = clutter(board, box) + awkwardness - (side == habit ? 45 : 0);
        cost += cost < least && label.kind == LABEL_CITY ? confusion(board, label.index, box) : 0;
        if (cost < least) {
            least = cost;
            best = box;
            chosen = side;
        }
    }
    if (chosen >= 0 && board->labels->count < MAX_MAP_LABELS) {
        label.box = best;
        board->labels->labels[board->labels->count++] = label;
        mark(board, rect_inset(best, -1, 0), TAKEN);
    }
    return chosen;
}

// In the second round, a name that found no room is tried smaller and then further off.
static int place_city(const Board *board, int32_t city, bool second_round) {
    const MapFrame *frame = board->frame;
    const Census *census = frame->census;
    const Theme *theme = frame->ui->theme;
    const bool selected = city == census->selected, roomy = frame->lens.symbols > 0.75;
    const bool major = selected || (roomy && census->world.cities[city].population >
                                                 1.5 * (double)census->plain.ledgers[0].end.population /
                                                     census->world.city_count);
    const double size =
        clamp(round((frame->ui->language == LANGUAGE_ZH ? 8.5 : 7.5) + 4.5 * frame->lens.symbols), 11, 15);
    MapLabel label = {.kind = LABEL_CITY,
                      .index = city,
                      .centre = lens_city(&frame->lens, city),
                      .type = {second_round ? 11 : size + major, selected ? theme->accent : theme->ink, major,
                               ALIGN_CENTRE, theme->land}};
    const int habit = board->learning ? -1 : board->labels->habits[city];
    const int tries = !rect_contains(frame->window, label.centre) ||
                              rect_contains(frame->furniture[FURNITURE_LEGEND], label.centre)
                          ? 0
                      : selected                                                   ? 8
                      : second_round && (roomy || census->world.city_count <= 100) ? 4
                                                                                   : 1;
    int side = -1;
    for (int i = 0; i < tries && side < 0; i++) {
        label.has_leader = i > 0;
        side = place(board, label, reach_of(board, city) + CELL + 1 + 8 * i, habit);
    }
    if (board->learning) {
        board->labels->habits[city] = (uint8_t)side;
    }
    return side;
}

typedef struct {
    int32_t city, rank;
} Turn;

static int by_rank(const void *a, const void *b) {
    const Turn *first = a, *second = b;
    return first->rank != second->rank ? second->rank - first->rank : first->city - second->city;
}

static void place_cities(const Board *board) {
    const Census *census = board->frame->census;
    Turn turns[ST_MAX_CITIES];
    for (int32_t i = 0; i < census->world.city_count; i++) {
        turns[i] =
            (Turn){i, i == census->selected ? ST_POPULATION_CAP + 1 : census->world.cities[i].population};
    }
    qsort(turns, (size_t)census->world.city_count, sizeof *turns, by_rank);
    bool placed[ST_MAX_CITIES] = {0};
    for (int round = 0; round < 2; round++) {
        for (int32_t i = 0; i < census->world.city_count; i++) {
            if (!placed[i] && (board->frame->section->show_names || turns[i].city == census->selected)) {
                placed[i] = place_city(board, turns[i].city, round > 0) >= 0;
            }
        }
    }
}

static void place_near(const Board *board, MapLabel label, int farthest) {
    for (int radius = 0; radius <= farthest && place(board, label, radius, -1) < 0;) {
        radius += radius ? 8 : 1;
    }
}

static void place_province(const Board *board, int32_t first) {
    const MapFrame *frame = board->frame;
    const Theme *theme = frame->ui->theme;
    MapLabel label = {.kind = LABEL_PROVINCE,
                      .index = first,
                      .type = {frame->lens.symbols > 0.8 ? 16 : 13,
                               color_mix(theme->green, theme->muted, 0.4), true, ALIGN_CENTRE, theme->land}};
    int members = 0;
    for (int32_t i = first; i < frame->census->world.city_count; i++) {
        if (frame->census->world.provinces[i] == first) {
            label.centre = point_lerp(label.centre, lens_city(&frame->lens, i), 1.0 / ++members);
        }
    }
    place_near(board, label, 48);
}

static void place_regions(const Board *board) {
    const MapFrame *frame = board->frame;
    const World *world = &frame->census->world;
    for (int32_t i = 0; frame->section->show_provinces && i < world->city_count; i++) {
        if (world->provinces[i] == i && world->list.cities[i].province[0]) {
            place_province(board, i);
        }
    }
    const Type type = {.size = SIZE_CAPTION,
                       .color = color_mix(frame->ui->theme->blue, frame->ui->theme->muted, 0.4),
                       .align = ALIGN_CENTRE};
    for (int32_t i = 0; frame->lens.atlas->on_map && i < (int32_t)COUNT_OF(waters); i++) {
        place_near(board,
                   (MapLabel){.kind = LABEL_WATER,
                              .index = i,
                              .centre = lens_place(&frame->lens, waters[i].place),
                              .type = type},
                   1);
    }
}

static void lay_out(MapLabels *labels, const MapFrame *frame, bool learning) {
    Board board = {
        frame,    labels,  NULL, (int)(frame->window.w / CELL) + 1, (int)(frame->window.h / CELL) + 1,
        learning, {{0, 0}}};
    for (int32_t i = 0; i < frame->census->world.city_count; i++) {
        board.places[i] = lens_city(&frame->lens, i);
    }
    board.cells = allocate((size_t)board.columns, (size_t)board.rows);
    labels->count = 0;
    mark_map(&board);
    place_cities(&board);
    place_regions(&board);
    free(board.cells);
}

static void draw_label(const MapFrame *frame, const MapLabel *label) {
    if (label->has_leader) {
        const Point end = nearest_in(label->box, label->centre);
        const Point start = point_lerp(label->centre, end,
                                       map_disc(frame, label->index) / point_distance(label->centre, end));
        canvas_line(frame->ui->canvas, start, end, (Pen){.color = frame->ui->theme->secondary, .width = 0.8});
    }
    canvas_text(frame->ui->canvas, rect_centre(label->box), label->type, label_text(frame, label));
}

void map_labels(MapLabels *labels, const MapFrame *frame) {
    const Ui *ui = frame->ui;
    const int32_t looks[] = {(int32_t)ui->language, ui->theme->dark, frame->census->selected,
                             frame->section->show_names, frame->section->show_provinces};
    const uint64_t habit_key = HASH(HASH(frame->key, looks), frame->furniture),
                   key = HASH(habit_key, frame->census->season_key);
    if (labels->habit_key != habit_key) {
        lay_out(labels, frame, true);
    }
    if (labels->key != key) {
        lay_out(labels, frame, false);
    }
    labels->habit_key = habit_key;
    labels->key = key;
    for (int i = 0; i < labels->count; i++) {
        draw_label(frame, &labels->labels[i]);
    }
}
