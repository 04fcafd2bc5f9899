// The win map: small in the inspector, around the present fight, and large on its own page.
#include "ui/plot.h"
#include "views/boss/names.h"
#include "views/boss/parts.h"

typedef struct {
    const BossFrame *frame;
    const WinMap *map;
    bool large;
    Rect grid;
    int32_t fewest, most; // rounds among the wins
    int wins, unsolved;
} Picture;

static bool same_number(st_boss_number a, st_boss_number b) {
    return a.field == b.field && a.index == b.index;
}

static st_boss_number axis_number(const st_boss_fight *fight, const BossDisplay *display, bool upright) {
    const st_boss_number wanted = (upright ? display->map_y : display->map_x).number;
    const st_boss_number taken =
        upright ? axis_number(fight, display, false) : (st_boss_number){ST_BOSS_FIELD_COUNT, 0};
    if (st_boss_get(fight, wanted) >= 0 && !same_number(wanted, taken)) {
        return wanted;
    }
    return (st_boss_number){
        !upright || taken.field == ST_BOSS_ENEMY_ATTACK ? ST_BOSS_ENEMY_HP : ST_BOSS_ENEMY_ATTACK, 0};
}

BossMapAxis boss_map_axis(const st_boss_fight *fight, const BossDisplay *display, bool upright) {
    const BossMapAxis wanted = upright ? display->map_y : display->map_x;
    const st_boss_number number = axis_number(fight, display, upright);
    if (same_number(number, wanted.number) && wanted.from < wanted.to) {
        return wanted;
    }
    const int32_t present = st_boss_get(fight, number);
    return (BossMapAxis){number, present > 0,
                         (int32_t)clamp(round_step(present * 1.25 + 1), 10, ST_BOSS_MAX_NUMBER)};
}

// The present value is on a cell's middle, if it is in range.
static st_boss_axis wide_axis(const BossFrame *frame, bool upright) {
    static const int32_t most_cells[] = {
        [EFFORT_TABLE] = MAX_MAP_CELLS, [EFFORT_LIGHT] = 25, [EFFORT_HEAVY] = 8};
    const st_boss_fight *fight = &frame->solution->fight.rules;
    const BossMapAxis axis = boss_map_axis(fight, &frame->section->display, upright);
    const int32_t step = (axis.to - axis.from) / most_cells[frame->solution->effort] + 1;
    const int32_t first = axis.from + max_int(0, st_boss_get(fight, axis.number) - axis.from) % step;
    return (st_boss_axis){axis.number, first, step, max_int(0, axis.to - first) / step + 1};
}

static st_boss_axis near_axis(const BossFrame *frame, bool upright) {
    const st_boss_fight *fight = &frame->solution->fight.rules;
    const st_boss_number number = axis_number(fight, &frame->section->display, upright);
    const int32_t present = st_boss_get(fight, number), count = upright ? 9 : 11;
    const int32_t step = max_int(1, present / (upright || frame->solution->effort != EFFORT_TABLE ? 8 : 50));
    return (st_boss_axis){number, present - min_int(count / 2, max_int(0, present - 1) / step) * step, step,
                          count};
}

static int32_t value_at(st_boss_axis axis, int32_t cell) {
    return (int32_t)fmin(axis.first + (double)axis.step * cell, ST_BOSS_MAX_NUMBER);
}

// The cell of the fight on show, or -1.
static int32_t present_cell(const Picture *picture, st_boss_axis axis) {
    const int32_t offset = st_boss_get(&picture->frame->solution->fight.rules, axis.number) - axis.first;
    return offset >= 0 && offset % axis.step == 0 && offset / axis.step < axis.count ? offset / axis.step
                                                                                     : -1;
}

static Picture picture_of(const BossFrame *frame, const WinMap *map, bool large) {
    Picture picture = {.frame = frame, .map = map, .large = large, .fewest = INT32_MAX};
    for (int i = 0; i < map->x.count * map->y.count; i++) {
        picture.unsolved += map->rounds[i] == ST_BOSS_UNSOLVED;
        if (map->rounds[i] > 0) {
            picture.wins++;
            picture.fewest = min_int(picture.fewest, map->rounds[i]);
            picture.most = max_int(picture.most, map->rounds[i]);
        }
    }
    return picture;
}

// On a logarithmic scale: one round more matters most in a short fight.
static double slowness(const Picture *picture, int32_t rounds) {
    return picture->most > picture->fewest
               ? log((double)rounds / picture->fewest) / log((double)picture->most / picture->fewest)
               : 0;
}

static Color color_of(const Picture *picture, int32_t rounds) {
    const Theme *theme = picture->frame->ui->theme;
    if (rounds <= 0) {
        return rounds == 0 ? theme->dark ? theme->grid : theme->well : theme->neutral;
    }
    const Color stops[] = {color_mix(theme->blue, theme->ink, picture->large ? 0.35 : 0),
                           color_mix(theme->blue, theme->change[3], picture->large ? 0.25 : 0.7),
                           color_mix(theme->change[3], theme->paper, 0.5)};
    return color_ramp(stops, 3, slowness(picture, rounds));
}

static Rect cell_rect(const Picture *picture, int32_t column, int32_t row) {
    const double width = picture->grid.w / picture->map->x.count,
                 height = picture->grid.h / picture->map->y.count;
    return (Rect){picture->grid.x + column * width, rect_bottom(picture->grid) - (row + 1) * height, width,
                  height};
}

static void paint_cells(Canvas *canvas, Rect rect, const void *data) {
    const Picture *picture = data;
    const WinMap *map = picture->map;
    Ui *ui = picture->frame->ui;
    const bool roomy = fmin(rect.w / map->x.count, rect.h / map->y.count) >= 12;
    for (int32_t i = 0; i < map->x.count * map->y.count; i++) {
        const Rect cell = cell_rect(picture, i % map->x.count, i / map->x.count);
        const Color color = color_of(picture, map->rounds[i]);
        if (!roomy) {
            canvas_rect(canvas, cell, color);
            continue;
        }
        canvas_box(canvas, rect_inset(cell, 0.5, 0.5), 2, color, 0);
        if (map->rounds[i] > 0 && map->rounds[i] < 100 && cell.w >= 18 && cell.h >= 16) {
            const Type type = {SIZE_CAPTION,
                               slowness(picture, map->rounds[i]) < 0.45 ? ui->theme->paper : ui->theme->ink,
                               .align = ALIGN_CENTRE};
            canvas_text(canvas, rect_centre(cell), type, ui_format(ui, "%d", map->rounds[i]));
        }
    }
}

static void axis_labels(const Picture *picture, bool upright) {
    Ui *ui = picture->frame->ui;
    const st_boss_axis axis = upright ? picture->map->y : picture->map->x;
    const Rect grid = picture->grid;
    const double pitch = (upright ? grid.h : grid.w) / axis.count;
    const double room = upright ? 17
                                : text_width(ui->fonts, (Type){.size = SIZE_CAPTION},
                                             ui_format(ui, "%d", value_at(axis, axis.count))) +
                                      12;
    const int32_t every = (int32_t)round_step(fmax(1, room * (picture->large ? 1.6 : 1) / pitch)),
                  present = present_cell(picture, axis);
    const int32_t phase = axis.step == 1 && picture->large ? axis.first : every - max_int(0, present) % every;
    for (int32_t i = 0; i < axis.count; i++) {
        const bool crowded = present >= 0 && fabs((double)i - present) * pitch < room;
        if (i == present || ((i + phase) % every == 0 && !crowded)) {
            const Point middle = rect_centre(cell_rect(picture, i, i));
            const Type type = {SIZE_CAPTION, i == present ? ui->theme->accent : ui->theme->muted,
                               .bold = i == present, .align = upright ? ALIGN_RIGHT : ALIGN_CENTRE};
            canvas_text(ui->canvas,
                        upright ? (Point){grid.x - 6, middle.y} : (Point){middle.x, rect_bottom(grid) + 12},
                        type, ui_format(ui, "%d", value_at(axis, i)));
        }
    }
}

static void swatch(Ui *ui, Rect *row, Color color, const char *label) {
    canvas_box(ui->canvas, rect_around(rect_centre(cut_left(row, 12)), 12, 12), 2, color, 0);
    cut_left(row, 5);
    cut_left(row, canvas_label(ui->canvas, *row, (Type){SIZE_CAPTION, ui->theme->secondary, .bold = false},
                               label) +
                      12);
}

static void legend(const Picture *picture, Rect row) {
    Ui *ui = picture->frame->ui;
    const int steps = picture->large ? 6 : picture->unsolved ? 1 : 2;
    int32_t last = 0;
    for (int i = 0; picture->wins > 0 && i <= steps; i++) {
        const int32_t rounds = (int32_t)lround(
            picture->fewest * pow((double)picture->most / picture->fewest, (double)i / steps));
        if (rounds != last) {
            swatch(ui, &row, color_of(picture, rounds),
                   last ? boss_amount(ui, rounds) : boss_rounds_text(ui, rounds));
        }
        last = rounds;
    }
    swatch(ui, &row, color_of(picture, 0),
           picture->large ? tr(ui, "Game over", "必败") : tr(ui, "Lose", "必败"));
    if (picture->unsolved) {
        swatch(ui, &row, color_of(picture, ST_BOSS_UNSOLVED),
               picture->large ? tr(ui, "Too large to solve here", "状态过多，未求解") : "?");
    }
}

static void watch_cell(const Picture *picture, int32_t x, int32_t y) {
    BossSection *section = picture->frame->section;
    if (picture->large) { // so that the map is the same on coming back
        section->display.map_x = boss_map_axis(&section->fight.rules, &section->display, false);
        section->display.map_y = boss_map_axis(&section->fight.rules, &section->display, true);
        section->display.page = BOSS_PAGE_SHOW;
    }
    st_boss_set(&section->fight.rules, picture->map->x.number, x);
    st_boss_set(&section->fight.rules, picture->map->y.number, y);
    section->display.plan = BOSS_PLAN_BEST;
    scene_replay(picture->frame->scene);
}

static void follow_mouse(const Picture *picture, Rect bounds) {
    Ui *ui = picture->frame->ui;
    const WinMap *map = picture->map;
    const Touch touch = ui_touch(ui, picture->large ? "map" : "small_map", picture->grid, TOUCH_HAND);
    if (!touch.hovered && !touch.clicked) {
        return;
    }
    const int32_t column =
        (int32_t)clamp((ui->mouse.x - picture->grid.x) / picture->grid.w * map->x.count, 0, map->x.count - 1);
    const int32_t row = (int32_t)clamp(
        (rect_bottom(picture->grid) - ui->mouse.y) / picture->grid.h * map->y.count, 0, map->y.count - 1);
    const int32_t rounds = map->rounds[row * map->x.count + column], x = value_at(map->x, column),
                  y = value_at(map->y, row);
    const NamedFight *fight = &picture->frame->solution->fight;
    const ReadoutRow rows[] = {
        {.label = boss_number_name(ui, fight, map->x.number), .value = boss_amount(ui, x)},
        {.label = boss_number_name(ui, fight, map->y.number), .value = boss_amount(ui, y)}};
    const char *title = rounds > 0    ? say(ui, "Wins in %s", "%s获胜", boss_rounds_text(ui, rounds))
                        : rounds == 0 ? tr(ui, "Game over", "必败")
                                      : tr(ui, "Too large to solve here", "状态过多，未求解");
    canvas_outline(ui->canvas, rect_inset(cell_rect(picture, column, row), -1, -1), 2, 1.5, ui->theme->ink);
    if (picture->large) {
        ui_readout(ui, ui->mouse, bounds, title, rows, 2);
    } else {
        ui_tooltip(
            ui, touch,
            say(ui, "%s at %d and %d. Click to watch.", "取 %2$d 和 %3$d：%1$s。点击观看。", title, x, y));
    }
    if (touch.clicked) {
        watch_cell(picture, x, y);
    }
}

static void draw_map(Picture *picture, Rect area) {
    const BossFrame *frame = picture->frame;
    Ui *ui = frame->ui;
    const WinMap *map = picture->map;
    const Rect bounds = area;
    Type caption = {SIZE_CAPTION, ui->theme->muted, .bold = false};
    canvas_label(ui->canvas, cut_top(&area, 24), caption,
                 boss_number_name(ui, &frame->solution->fight, map->y.number));
    legend(picture, cut_bottom(&area, 26));
    cut_left(&area, text_width(ui->fonts, caption, ui_format(ui, "%d", value_at(map->y, map->y.count))) + 9);
    caption.align = ALIGN_CENTRE;
    canvas_label(ui->canvas, cut_bottom(&area, 20), caption,
                 boss_number_name(ui, &frame->solution->fight, map->x.number));
    cut_bottom(&area, 22);
    picture->grid = area;
    if (area.w < 1 || area.h < 1) {
        return;
    }
    const uint64_t key = hash_bytes(HASH(HASH(0, map->x), ui->theme->dark), map->rounds,
                                    (size_t)(map->x.count * map->y.count) * sizeof map->rounds[0]);
    canvas_layer(ui->canvas, &frame->model->map_layers[picture->large], area, key, paint_cells, picture);
    axis_labels(picture, false);
    axis_labels(picture, true);
    const int32_t column = present_cell(picture, map->x), row = present_cell(picture, map->y);
    if (column >= 0 && row >= 0) {
        canvas_outline(ui->canvas, rect_inset(cell_rect(picture, column, row), -3.5, -3.5), 5, 4.5,
                       ui->theme->paper);
        canvas_outline(ui->canvas, rect_inset(cell_rect(picture, column, row), -2.5, -2.5), 4, 2.5,
                       ui->theme->accent);
    }
    boss_show_progress(frame, frame->model->maps[picture->large], (Rect){area.x, area.y - 5, area.w, 3});
    follow_mouse(picture, bounds);
}

// Whether the next cell in any direction has the other result.
static bool is_on_the_brink(const Picture *picture) {
    const WinMap *map = picture->map;
    const int32_t column = present_cell(picture, map->x), row = present_cell(picture, map->y);
    bool brink = false;
    for (int side = 0; side < 4 && column >= 0 && row >= 0; side++) {
        const int32_t x = clamp_int(column + (side == 0) - (side == 1), 0, map->x.count - 1),
                      y = clamp_int(row + (side == 2) - (side == 3), 0, map->y.count - 1);
        const int32_t here = map->rounds[row * map->x.count + column],
                      there = map->rounds[y * map->x.count + x];
        brink |= here >= 0 && there >= 0 && (here > 0) != (there > 0);
    }
    return brink;
}

void boss_small_map(const BossFrame *frame) {
    Ui *ui = frame->ui;
    const bool light = frame->solution->solved && frame->solution->effort != EFFORT_HEAVY;
    const WinMap *map =
        light ? boss_win_map(frame, false, near_axis(frame, false), near_axis(frame, true)) : NULL;
    if (!map) {
        ui_note(ui, light ? tr(ui, "Solving the fights nearby…", "正在求解附近的战斗…")
                          : tr(ui, "This fight is heavy: its win map is solved only on the Map page.",
                               "这场战斗计算量大：胜负图只在「胜负图」页求解。"));
        return;
    }
    Picture picture = picture_of(frame, map, false);
    const bool won = frame->solution->best.outcome == ST_BOSS_WON;
    const char *title = !is_on_the_brink(&picture) ? tr(ui, "The fights nearby", "附近的战斗")
                        : won                      ? tr(ui, "One step from losing", "离失败只差一步")
                                                   : tr(ui, "One step from winning", "离获胜只差一步");
    canvas_label(ui->canvas, ui_row(ui, 24), (Type){SIZE_TITLE, ui->theme->ink, .bold = true}, title);
    draw_map(&picture, ui_row(ui, BOSS_SMALL_MAP_HEIGHT - 24));
}

void boss_map_page(const BossFrame *frame, Rect area) {
    Ui *ui = frame->ui;
    const WinMap *map = boss_win_map(frame, true, wide_axis(frame, false), wide_axis(frame, true));
    if (!map) {
        ui_headline(ui, &area, tr(ui, "Solving every fight on the map…", "正在求解图上的每一场战斗…"), NULL);
        boss_show_progress(frame, frame->model->maps[true], cut_top(&area, 4));
        return;
    }
    Picture picture = picture_of(frame, map, true);
    const char *wins = boss_amount(ui, picture.wins),
               *all = boss_amount(ui, map->x.count * map->y.count - picture.unsolved);
    const char *rounds = picture.fewest == picture.most
                             ? boss_rounds_text(ui, picture.most)
                             : say(ui, "%d to %d rounds", "%d 到 %d 回合", picture.fewest, picture.most);
    const char *finding = picture.wins ? say(ui, "The hero wins %s of these %s fights, in %s.",
                                             "这 %2$s 场战斗英雄能赢 %1$s 场，需要 %3$s。", wins, all, rounds)
                                       : say(ui, "The hero wins none of these %s fights.",
                                             "这 %s 场战斗英雄一场也赢不了。", all);
    ui_headline(ui, &area, finding,
                tr(ui, "Each cell is one fight, solved exactly. Click a cell to watch it.",
                   "每一格都是一场精确求解的战斗，点击即可观看。"));
    draw_map(&picture, area);
}
