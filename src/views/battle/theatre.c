#include "views/battle/theatre.h"

enum { HORIZON = 168 };

bool troupe_load(Troupe *troupe, st_error *error) {
    static const char *const names[FIGURE_COUNT] = {"hero",  "soldier",  "elephant", "horse",    "ram",
                                                    "tower", "catapult", "boat",     "gatehouse"};
    for (int side = 0; side < 2; side++) {
        Puppet **figures = troupe->figures[side];
        if (!puppets_load(names, figures, FIGURE_ELEPHANT, error) ||
            !puppets_load_from("assets/props.json", names + FIGURE_ELEPHANT, figures + FIGURE_ELEPHANT,
                               FIGURE_COUNT - FIGURE_ELEPHANT, error)) {
            return false;
        }
        for (int i = 0; i < FIGURE_COUNT; i++) {
            puppet_dye(figures[i], 0x1B4D6EFF, side == 0 ? 0x1B4D6EFF : 0x8A2A12FF);
            puppet_dye(figures[i], 0xE2621AFF, side == 0 ? 0x4E94C4FF : 0xE2621AFF);
            puppet_dye(figures[i], livery(1), livery(side));
        }
        puppet_dye(figures[FIGURE_HERO], 0x0B6A4EFF, side == 0 ? 0x0E6F78FF : 0x8E1B10FF);
    }
    return true;
}

void troupe_free(Troupe *troupe) {
    for (int i = 0; i < 2 * FIGURE_COUNT; i++) {
        puppet_destroy(troupe->figures[i % 2][i / 2]);
    }
    layer_free(&troupe->hills);
    layer_free(&troupe->field);
    layer_free(&troupe->wall);
}

st_san9_tactic_kind scene_tactic(const Theatre *theatre) {
    const st_battle_event *scene = theatre->scene;
    if (!scene_is(theatre, ST_EVENT_BLOW) && !scene_is(theatre, ST_EVENT_TACTIC) &&
        !scene_is(theatre, ST_EVENT_STRATAGEM)) {
        return ST_TACTIC_NONE;
    }
    if (theatre->match->game == GAME_SAN9) {
        return scene->kind == ST_EVENT_BLOW ? ST_TACTIC_NONE : event_tactic(theatre->match, scene)->kind;
    }
    const st_sanzhan_side *army = st_sanzhan_side_in(&theatre->match->sanzhan, scene->side, scene->bout);
    if (scene->kind == ST_EVENT_TACTIC &&
        army->generals[scene->officer].skills[scene->skill].kind == ST_SKILL_STRATEGY) {
        return ST_TACTIC_SORCERY;
    }
    return army->arm == ST_TROOP_BOW        ? ST_TACTIC_CROSSBOW
           : scene->kind == ST_EVENT_TACTIC ? ST_TACTIC_INFANTRY
                                            : ST_TACTIC_NONE;
}

bool scene_is_melee(const Theatre *theatre) {
    return (scene_is(theatre, ST_EVENT_BLOW) || scene_is(theatre, ST_EVENT_TACTIC)) &&
           scene_tactic(theatre) <= ST_TACTIC_CAVALRY;
}

double side_fortune(const Theatre *theatre, int side) {
    const Playbill *playbill = theatre->playbill;
    const int winner = playbill->replay.outcome.winner;
    const double since = ease_in_out(phase(theatre->time, playbill->decided, playbill->decided + 0.5));
    return winner == ST_NOBODY ? 0 : winner == side ? since : -since;
}

double side_entrance(const Theatre *theatre, int side) {
    const bool marches =
        scene_is(theatre, ST_EVENT_ENTER) && side != theatre->garrison && (side == 1 || theatre->landed == 0);
    return marches ? (theatre->landed == 0 ? 70 : 420) * (1 - ease_out(aftermath(theatre))) : 0;
}

static void paint_ground(Canvas *canvas, const Theatre *theatre) {
    const Rect rect = theatre->rect;
    const double horizon = field_point(theatre, 0, 0, HORIZON).y;
    cairo_t *cairo = canvas_art_begin(canvas);
    cairo_pattern_t *earth =
        cairo_pattern_create_linear(0, horizon - 26 * theatre->unit, 0, rect_bottom(rect));
    art_stop(earth, 0, 0xFBE9BC00);
    art_stop(earth, 0.16, 0xFBE7B6F4);
    art_stop(earth, 0.6, 0xF2D190F8);
    art_stop(earth, 1, 0xDDA860FF);
    cairo_set_source(cairo, earth);
    cairo_paint(cairo);
    cairo_pattern_destroy(earth);
    for (uint64_t i = 0; i < 46; i++) {
        const double near = scatter(1, i);
        const Point at = {rect.x + rect.w * scatter(2, i),
                          lerp(horizon + 12 * theatre->unit, screen_ground(rect), near)};
        const double size = theatre->unit * (3 + 4 * near);
        for (int blade = -1; blade <= 1; blade++) {
            cairo_move_to(cairo, at.x + blade * size * 0.3, at.y);
            cairo_rel_curve_to(cairo, 0, -size * 0.5, blade * size * 0.2, -size * 0.8, blade * size * 0.6,
                               -size);
        }
    }
    art_color(cairo, 0x8A542448);
    cairo_set_line_width(cairo, theatre->unit);
    cairo_stroke(cairo);
    canvas_art_end(canvas);
}

// The shared hills, drawn up to the horizon, and a plain before them.
static void paint_field(Canvas *canvas, Rect rect, const void *data) {
    const Theatre *theatre = data;
    const double height = field_point(theatre, 0, 0, HORIZON - 45).y - rect.y;
    screen_backdrop(canvas, &theatre->troupe->hills, (Rect){rect.x, rect.y, rect.w, ceil(height)});
    canvas_rect(canvas, (Rect){rect.x, rect.y + height, rect.w, rect.h - height}, 0xF4CE86FF);
    paint_ground(canvas, theatre);
}

static void find_scene(Theatre *theatre) {
    const Playbill *playbill = theatre->playbill;
    int index = playbill_started(playbill, theatre->time);
    index -= playbill->replay.events[index].answers && playbill->replay.events[index].kind == ST_EVENT_BLOW;
    theatre->landed = playbill_landed(playbill, theatre->time);
    theatre->now = &playbill->replay.events[theatre->landed];
    theatre->beat = playbill->beats[index];
    theatre->scene = theatre->time < theatre->beat.end ? &playbill->replay.events[index] : NULL;
    theatre->garrison = ST_NOBODY;
    for (int side = 0; side < 2; side++) {
        if (theatre->match->game == GAME_SAN9 && theatre->match->san9.sides[side].durability > 0) {
            theatre->garrison = side;
        }
    }
}

static void draw_san9(const Theatre *theatre) {
    if (theatre->garrison != ST_NOBODY) {
        wall_draw_gatehouse(theatre);
        ranks_draw(theatre, theatre->garrison, INFINITY, 0);
        general_draw(theatre, theatre->garrison, 0);
        wall_draw(theatre);
    }
    for (int side = 0; side < 2; side++) {
        if (side != theatre->garrison) {
            ranks_draw(theatre, side, INFINITY, 0);
        }
    }
    linked_officers_draw(theatre);
    charge_draw(theatre);
    const int last = theatre->scene ? theatre->scene->side : 0;
    for (int i = 1; i <= 2; i++) {
        if ((last + i) % 2 != theatre->garrison) {
            general_draw(theatre, (last + i) % 2, 0);
        }
    }
}

static void draw_sanzhan(const Theatre *theatre) {
    const st_battle_event *scene = theatre->scene;
    static const double edges[ST_MAX_GENERALS + 1] = {0, 50, 100, INFINITY};
    for (int general = ST_MAX_GENERALS - 1; general >= 0; general--) {
        for (int side = 0; side < 2; side++) {
            ranks_draw(theatre, side, edges[general + 1], edges[general]);
        }
        for (int side = 0; side < 2; side++) {
            const bool acts = scene && scene->side == side && scene->officer == general;
            if (!acts && general < match_officer_count(theatre->match, side, theatre->now->bout)) {
                general_draw(theatre, side, general);
            }
        }
    }
    if (scene && scene->officer != ST_NOBODY) {
        general_draw(theatre, scene->side, scene->officer);
    }
}

Theatre theatre_at(Ui *ui, Rect rect, Troupe *troupe, const Match *match, const Playbill *playbill,
                   double time) {
    Theatre theatre = {.ui = ui,
                       .canvas = ui->canvas,
                       .troupe = troupe,
                       .match = match,
                       .playbill = playbill,
                       .narrator = {match, ui->language},
                       .rect = rect,
                       .time = time,
                       .unit = fmin(rect.h / 400, rect.w / 740),
                       .stretch = rect.w / 800};
    find_scene(&theatre);
    return theatre;
}

void theatre_draw(Theatre *theatre, bool numbers) {
    Canvas *canvas = theatre->canvas;
    const Rect rect = theatre->rect;
    if (canvas->blind || rect.w < 40 || rect.h < 40) {
        return;
    }
    canvas_layer(canvas, &theatre->troupe->field, rect, 0, paint_field, theatre);
    canvas_clip(canvas, rect);
    for (int side = 0; side < 2; side++) {
        ranks_form(theatre, side);
        ranks_draw_marks(theatre, side);
        banners_draw(theatre, side);
    }
    (theatre->match->game == GAME_SAN9 ? draw_san9 : draw_sanzhan)(theatre);
    confusion_draw(theatre, 0);
    confusion_draw(theatre, 1);
    effects_draw(theatre);
    stratagem_effects_draw(theatre);
    scoreboard_draw(theatre, numbers);
    canvas_unclip(canvas);
    screen_frame(canvas, rect, theatre->ui->theme->paper);
}
