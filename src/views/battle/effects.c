// What weapons look like: slashes, charges, volleys and stones.
#include "views/battle/theatre.h"

static void draw_burst(const Theatre *theatre, Point at, double radius, double age) {
    enum { POINTS = 20 };
    if (age <= 0 || age >= 1) {
        return;
    }
    Point star[POINTS];
    for (int i = 0; i < POINTS; i++) {
        const double reach = radius * theatre->unit * (0.5 + 0.5 * ease_out(age)) *
                             (i % 2 ? 0.22 : 0.6 + 0.4 * scatter(21, (uint64_t)i));
        star[i] = (Point){at.x + reach * cos(2 * PI * i / POINTS + 0.2),
                          at.y + reach * sin(2 * PI * i / POINTS + 0.2)};
    }
    canvas_polygon(theatre->canvas, star, POINTS, color_fade(0xFFFFFFFF, 1 - ease_in(age)));
    for (uint64_t i = 0; i < 10; i++) {
        const double angle = 2 * PI * scatter(22, i);
        const double reach = radius * theatre->unit * (0.5 + ease_out(age) * scatter(23, i));
        canvas_disc(theatre->canvas, (Point){at.x + reach * cos(angle), at.y + reach * sin(angle)},
                    1.7 * theatre->unit, color_fade(STAGE_FIRE, 1 - age));
    }
}

static void draw_crescent(const Theatre *theatre, Point at, double size, double facing, Color color) {
    enum { STEPS = 18 };
    const double drawn = phase(theatre->time - theatre->beat.impact, -0.1, 0.04);
    Point edge[2 * STEPS];
    for (int i = 0; i < STEPS; i++) {
        const double along = i / (STEPS - 1.0);
        const double angle = lerp(-1.45, 0.75, along * drawn);
        const double thickness = 0.17 * sin(PI * along * along);
        edge[i] = (Point){at.x + facing * size * (cos(angle) - 1), at.y + size * sin(angle)};
        edge[2 * STEPS - 1 - i] = (Point){edge[i].x - facing * size * thickness * cos(angle),
                                          edge[i].y - size * thickness * sin(angle)};
    }
    canvas_polygon(theatre->canvas, edge, COUNT_OF(edge),
                   color_fade(color, 1 - phase(aftermath(theatre), 0.2, 0.7)));
}

static Point chest_of(const Theatre *theatre, int side, int officer) {
    Point chest = general_feet(theatre, side, max_int(0, officer));
    chest.y -= (theatre->match->game == GAME_SAN9 && side != theatre->garrison ? 84 : 60) * theatre->unit;
    return chest;
}

static void draw_slash(const Theatre *theatre, Point at, double facing) {
    draw_crescent(theatre, (Point){at.x - facing * 12 * theatre->unit, at.y}, 74 * theatre->unit, facing,
                  0xF0A040B0);
    draw_crescent(theatre, at, 88 * theatre->unit, facing, 0xD5481CE8);
}

static void draw_arrow(const Theatre *theatre, Point from, Point to, double along, double rise) {
    if (along <= 0 || along >= 1) {
        return;
    }
    Point tip = point_lerp(from, to, along);
    tip.y -= rise * there_and_back(along);
    const double angle = atan2(to.y - from.y - rise * (4 - 8 * along), to.x - from.x);
    const Point way = {cos(angle) * theatre->unit, sin(angle) * theatre->unit};
    const Point tail = {tip.x - 20 * way.x, tip.y - 20 * way.y};
    const Point head[] = {{tip.x + 6 * way.x, tip.y + 6 * way.y},
                          {tip.x - 2.2 * way.y, tip.y + 2.2 * way.x},
                          {tip.x + 2.2 * way.y, tip.y - 2.2 * way.x}};
    canvas_line(theatre->canvas, tail, tip, (Pen){.color = STAGE_INK, .width = 1.1 * theatre->unit});
    canvas_line(theatre->canvas, tail, point_lerp(tail, tip, 0.25),
                (Pen){.color = STAGE_FIRE, .width = 3 * theatre->unit});
    canvas_polygon(theatre->canvas, head, COUNT_OF(head), STAGE_INK);
}

static Point spread(const Theatre *theatre, Point middle, uint64_t seed, uint64_t index) {
    const double depth = theatre->match->game == GAME_SAN9 && theatre->garrison == ST_NOBODY ? 100 : 30;
    return (Point){middle.x + (scatter(seed, index) - 0.5) * 170 * theatre->stretch,
                   middle.y + (scatter(seed + 1, index) - 0.5) * depth * theatre->unit};
}

// The first arrows land at the impact, and the rest keep falling after it.
static void draw_volley(const Theatre *theatre, int side, uint64_t arrows) {
    const st_battle_event *scene = theatre->scene;
    const double flight = (theatre->beat.impact - theatre->beat.start) * 0.85;
    const double straggle = (theatre->beat.end - theatre->beat.impact) * 0.65;
    for (uint64_t i = 0; i < arrows; i++) {
        const Point to = spread(theatre, ranks_heart(theatre, 1 - side, scene->target), 33, i);
        const double since = theatre->time - theatre->beat.impact - straggle * (scatter(35, i) - 0.1);
        draw_arrow(theatre, spread(theatre, ranks_heart(theatre, side, scene->officer), 31, i), to,
                   1 + since / flight, (70 + 60 * scatter(36, i)) * theatre->unit);
        draw_burst(theatre, to, 9, i % 2 ? 0 : since / 0.2);
    }
}

// Horsemen ride behind the generals: through the enemy, or as far as a bowshot.
void charge_draw(const Theatre *theatre) {
    const st_san9_tactic_kind kind = scene_tactic(theatre);
    if (kind != ST_TACTIC_CAVALRY && kind != ST_TACTIC_HORSE_ARCHER) {
        return;
    }
    const double reach = kind == ST_TACTIC_HORSE_ARCHER                  ? -20
                         : theatre->garrison == 1 - theatre->scene->side ? -60
                                                                         : -440;
    const int side = theatre->scene->side;
    const double along = phase(theatre->time, theatre->beat.start, theatre->beat.end);
    const double faded = 1 - phase(along, 0, 0.12) * (1 - phase(along, 0.72, 0.95));
    for (int i = 0; i < 3 + __builtin_popcount(theatre->scene->linked); i++) {
        const double out = lerp(230, reach, ease_in_out(along)) + 60 * (i - 1);
        const double up = 150 - 22 * (i % 2);
        const double stride = sin(theatre->time * 20 + i * 2);
        const Point feet = field_point(theatre, side, out, up + 3 * fabs(stride));
        for (int puff = 1; puff <= 3; puff++) {
            canvas_disc(theatre->canvas, field_point(theatre, side, out + 24 + 15 * puff, up + 4 + 2 * puff),
                        (4 + 2.5 * puff) * theatre->unit,
                        color_fade(STAGE_CREAM, (1 - faded) * (0.6 - 0.14 * puff)));
        }
        rider_draw(theatre, side, feet, 0.19, stride > -0.3 ? POSE_STRIKE : POSE_WINDUP, faded);
    }
}

static void draw_tactic(const Theatre *theatre) {
    const st_battle_event *scene = theatre->scene;
    const st_san9_tactic_kind kind = scene_tactic(theatre);
    const bool walled = theatre->garrison == 1 - scene->side;
    const Point chest = walled ? field_point(theatre, theatre->garrison, WALL_FRONT, 70)
                               : chest_of(theatre, 1 - scene->side, scene->target);

    if (kind == ST_TACTIC_HORSE_ARCHER || kind == ST_TACTIC_CROSSBOW) {
        draw_volley(theatre, scene->side,
                    scene->kind == ST_EVENT_BLOW ? 9 : 30 + 12 * (uint64_t)__builtin_popcount(scene->linked));
    } else if (scene_is_melee(theatre) && scene->kind == ST_EVENT_TACTIC) {
        draw_slash(theatre, chest, scene->side == 0 ? 1 : -1);
        draw_burst(theatre, chest, 44, aftermath(theatre) * 2);
    } else if (scene_is_melee(theatre) && theatre->garrison != ST_NOBODY) {
        draw_volley(theatre, scene->side, 7);
    } else if (scene_is_melee(theatre)) {
        draw_burst(theatre, chest, 20, aftermath(theatre) * 1.3);
    }
}

static void draw_assault(const Theatre *theatre) {
    const int side = theatre->scene->side;
    const bool thrown = plan_of(&theatre->match->san9.sides[side].formation)->engine == FIGURE_CATAPULT;
    const Point mark =
        field_point(theatre, 1 - side, thrown ? WALL_FRONT + 90 : WALL_FRONT, thrown ? 80 : 50);
    if (thrown && run_up(theatre) < 1) {
        Point stone = point_lerp(field_point(theatre, side, 90, 110), mark, run_up(theatre));
        stone.y -= 70 * theatre->unit * there_and_back(run_up(theatre));
        canvas_disc(theatre->canvas, stone, 7 * theatre->unit, 0x4A3826FF);
    }
    draw_burst(theatre, mark, 30, aftermath(theatre));
}

void effects_draw(const Theatre *theatre) {
    const st_battle_event *scene = theatre->scene;
    if (scene_is(theatre, ST_EVENT_BLOW) || scene_is(theatre, ST_EVENT_TACTIC)) {
        draw_tactic(theatre);
    } else if (scene_is(theatre, ST_EVENT_WALL)) {
        draw_assault(theatre);
    } else if (scene && scene->kind >= ST_EVENT_SNIPE && scene->kind <= ST_EVENT_CAPTURED) {
        const Point banner = banner_top(theatre, 1 - scene->side, scene->target);
        if (scene->officer != ST_NOBODY) {
            draw_arrow(theatre, ranks_heart(theatre, scene->side, 0), banner, run_up(theatre),
                       30 * theatre->unit);
        }
        draw_burst(theatre, banner, 26, aftermath(theatre) * 1.5);
    }
}
