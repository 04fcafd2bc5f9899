// What stratagems look like, and the confusion that one of them leaves behind.
#include "views/battle/theatre.h"

#define STAGE_VIOLET 0x6B3FA0FFU
#define STAGE_JADE 0x0B7F66FFU

static Point among(const Theatre *theatre, int side, int officer, uint64_t index) {
    const Point heart = ranks_heart(theatre, side, officer);
    const double depth = theatre->match->game == GAME_SAN9 && side != theatre->garrison ? 120 : 22;
    return (Point){heart.x + (scatter(41, index) - 0.5) * 200 * theatre->stretch,
                   heart.y + (22 + (scatter(42, index) - 0.5) * depth) * theatre->unit};
}

static void draw_spiral(const Theatre *theatre, Point at, double radius, Color color) {
    enum { STEPS = 28 };
    Point line[STEPS];
    for (int i = 0; i < STEPS; i++) {
        const double reach = radius * theatre->unit * i / STEPS;
        const double angle = i * 0.5 - theatre->time * 6 + at.x;
        line[i] = (Point){at.x + reach * cos(angle), at.y + 0.7 * reach * sin(angle)};
    }
    canvas_polyline(theatre->canvas, line, STEPS, (Pen){.color = color, .width = 2 * theatre->unit});
}

void confusion_draw(const Theatre *theatre, int side) {
    for (int i = 0; theatre->now->after[side].confused_days > 0 && side_fortune(theatre, side) == 0 && i < 4;
         i++) {
        draw_spiral(theatre,
                    field_point(theatre, side, (side == theatre->garrison ? 215 : 165) + 54 * i,
                                196 + 5 * sin(theatre->time * 3 + i * 2)),
                    13, color_fade(STAGE_VIOLET, 0.85));
    }
}

static void draw_flame(const Theatre *theatre, Point foot, double height, Color color) {
    enum { STEPS = 9 };
    Point edge[2 * STEPS];
    for (int i = 0; i < STEPS; i++) {
        const double along = i / (STEPS - 1.0);
        const double sway = height * 0.14 * along * sin(along * 5 - theatre->time * 14 + foot.x);
        const double half = height * 0.25 * sin(PI * pow(0.06 + 0.94 * along, 0.55));
        edge[i] = (Point){foot.x + sway - half, foot.y - height * along};
        edge[2 * STEPS - 1 - i] = (Point){foot.x + sway + half, edge[i].y};
    }
    canvas_polygon(theatre->canvas, edge, COUNT_OF(edge), color);
}

static void draw_stake(const Theatre *theatre, Point foot, double height, double lean) {
    const double half = 5 * theatre->unit;
    const Point stake[] = {{foot.x - half, foot.y},
                           {foot.x + lean * height, foot.y - height},
                           {foot.x + half, foot.y},
                           {foot.x - half, foot.y}};
    canvas_polygon(theatre->canvas, stake, 3, 0xA8622AFF);
    canvas_polyline(theatre->canvas, stake, COUNT_OF(stake),
                    (Pen){.color = STAGE_INK, .width = theatre->unit});
}

static void draw_mote(const Theatre *theatre, Point foot, bool heals, double shown) {
    const double u = theatre->unit;
    const Point at = {foot.x, foot.y - (25 + 50 * aftermath(theatre)) * u};
    const Point chevron[] = {
        {at.x - 7 * u, at.y + 5 * u}, {at.x, at.y - 3 * u}, {at.x + 7 * u, at.y + 5 * u}};
    canvas_disc(theatre->canvas, at, 11 * u, color_fade(STAGE_CREAM, 0.8 * shown));
    if (heals) {
        canvas_rect(theatre->canvas, rect_around(at, 13 * u, 4 * u), color_fade(STAGE_JADE, shown));
        canvas_rect(theatre->canvas, rect_around(at, 4 * u, 13 * u), color_fade(STAGE_JADE, shown));
    } else {
        canvas_polyline(theatre->canvas, chevron, COUNT_OF(chevron),
                        (Pen){.color = color_fade(STAGE_FIRE, shown), .width = 3 * u});
    }
}

static void draw_turncoat(const Theatre *theatre, uint64_t index, double shown) {
    const int side = theatre->scene->side;
    const double along = ease_in_out(aftermath(theatre));
    Puppet *soldier = theatre->troupe->figures[along < 0.5 ? 1 - side : side][FIGURE_SOLDIER];
    const Point feet = point_lerp(among(theatre, 1 - side, 0, index), among(theatre, side, 0, index), along);
    puppet_stamp(theatre->canvas, soldier, puppet_pose(soldier, POSE_VICTORY),
                 (Placement){feet, 0.19 * theatre->unit, side == 0, .faded = 1 - shown});
}

static void draw_sign(const Theatre *theatre, st_san9_tactic_kind kind, uint64_t index, double shown) {
    const st_battle_event *scene = theatre->scene;
    const Point foot =
        among(theatre, kind >= ST_TACTIC_INSPIRE ? scene->side : 1 - scene->side, scene->target, index);
    const double height = (38 + 30 * scatter(43, index)) * theatre->unit * shown;
    switch (kind) {
    case ST_TACTIC_CONFUSE:
        draw_spiral(theatre, (Point){foot.x, foot.y - 50 * theatre->unit}, 18 * shown, STAGE_VIOLET);
        break;
    case ST_TACTIC_TRAP:
        draw_stake(theatre, foot, height, scatter(44, index) * 0.6 - 0.3);
        break;
    case ST_TACTIC_SUBVERT:
        draw_turncoat(theatre, index % 6, shown);
        break;
    case ST_TACTIC_ILLUSION:
    case ST_TACTIC_SORCERY:
        draw_flame(theatre, foot, height,
                   color_fade(kind == ST_TACTIC_ILLUSION ? STAGE_VIOLET : STAGE_FIRE, 0.88));
        draw_flame(theatre, foot, height * 0.55, kind == ST_TACTIC_ILLUSION ? 0xCDB8F0F0 : 0xFFD460F0);
        break;
    case ST_TACTIC_TAUNT:
        canvas_text(theatre->canvas, (Point){foot.x, foot.y - 56 * theatre->unit},
                    (Type){round(22 * theatre->unit), color_fade(STAGE_FIRE, shown), true, ALIGN_CENTRE,
                           color_fade(STAGE_CREAM, shown)},
                    "!");
        break;
    default:
        draw_mote(theatre, foot, kind == ST_TACTIC_HEAL, shown);
    }
}

void stratagem_effects_draw(const Theatre *theatre) {
    const st_san9_tactic_kind kind = scene_tactic(theatre);
    if (kind < ST_TACTIC_CONFUSE) {
        return;
    }
    const st_battle_event *scene = theatre->scene;
    const Point source = banner_top(theatre, scene->side, scene->officer);
    for (int ring = 0; ring < 3; ring++) {
        const double age = phase(run_up(theatre), 0.2 * ring, 0.6 + 0.2 * ring);
        canvas_ring(
            theatre->canvas, source, (4 + 56 * age) * theatre->unit, 2 * theatre->unit,
            color_fade(kind >= ST_TACTIC_INSPIRE ? STAGE_JADE : STAGE_VIOLET, 0.7 * there_and_back(age)));
    }
    const double shown = ease_out(phase(theatre->time - theatre->beat.impact, -0.08, 0.1)) *
                         (1 - phase(aftermath(theatre), 0.7, 1));
    const bool foiled = scene->kind == ST_EVENT_STRATAGEM && scene->effect == 0;
    for (uint64_t i = 0; shown > 0 && !foiled && i < 12; i++) {
        draw_sign(theatre, kind, i, shown);
    }
}
