// The generals before their armies, and every officer's banner.
#include "views/battle/theatre.h"

static bool is_san9(const Theatre *theatre) {
    return theatre->match->game == GAME_SAN9;
}

Point general_feet(const Theatre *theatre, int side, int officer) {
    const double entrance = side_entrance(theatre, side);
    if (!is_san9(theatre)) {
        return field_point(theatre, side, 56 + 54 * officer + entrance, 3 + 57 * officer);
    }
    if (side == theatre->garrison) {
        return field_point(theatre, side, 212, WALL_HEIGHT - 8);
    }
    const bool has_engine = theatre->garrison != ST_NOBODY &&
                            plan_of(&theatre->match->san9.sides[side].formation)->engine != FIGURE_SOLDIER;
    return field_point(theatre, side,
                       (has_engine                       ? 138
                        : theatre->garrison != ST_NOBODY ? 50
                                                         : 70) +
                           entrance,
                       1);
}

static Pose toward(const Puppet *hero, const Pose *from, PoseId id, double amount) {
    return pose_blend(from, puppet_pose(hero, id), amount);
}

static Pose attack_pose(const Theatre *theatre, const Puppet *hero) {
    const Pose *idle = puppet_pose(hero, POSE_IDLE);
    if (!scene_is_melee(theatre)) {
        return toward(hero, idle, POSE_CAST,
                      ease_out(run_up(theatre)) * (1 - ease_in_out(phase(aftermath(theatre), 0.4, 1))));
    }
    Pose pose = toward(hero, idle, POSE_WINDUP, ease_in_out(phase(run_up(theatre), 0, 0.65)));
    pose = toward(hero, &pose, POSE_STRIKE, ease_in_out(phase(run_up(theatre), 0.65, 1)));
    return toward(hero, &pose, POSE_IDLE, ease_in_out(phase(aftermath(theatre), 0.35, 1)));
}

// How far a general is down: his troops are gone, or the battle is lost.
static double downfall(const Theatre *theatre, int side, int officer) {
    const Playbill *playbill = theatre->playbill;
    int first = theatre->landed;
    if (is_san9(theatre) || theatre->now->after[side].led[officer] > 0) {
        return fmax(0, -side_fortune(theatre, side));
    }
    while (playbill->replay.events[first - 1].after[side].led[officer] == 0 &&
           playbill->beats[first].impact > theatre->time - 1) {
        first--;
    }
    return ease_out(phase(theatre->time - playbill->beats[first].impact, 0, 0.45));
}

static double flinch(const Theatre *theatre, int side, int officer) {
    const st_battle_event *scene = theatre->scene;
    const bool struck = scene && scene->side != side && scene->amount > 0 && scene->kind != ST_EVENT_WALL &&
                        scene_tactic(theatre) < ST_TACTIC_INSPIRE &&
                        (scene->target == officer || scene->target == ST_NOBODY);
    const double force = scene_is(theatre, ST_EVENT_BLOW) ? 0.4 : 1;
    return struck ? force * ease_out(phase(theatre->time - theatre->beat.impact, 0, 0.08)) *
                        (1 - ease_in_out(phase(aftermath(theatre), 0.25, 1)))
                  : 0;
}

void general_draw(const Theatre *theatre, int side, int officer) {
    Puppet *hero = theatre->troupe->figures[side][FIGURE_HERO];
    const st_battle_event *scene = theatre->scene;
    const bool acts = scene && scene->side == side && scene->kind >= ST_EVENT_BLOW &&
                      scene->kind <= ST_EVENT_WALL && (is_san9(theatre) || scene->officer == officer);
    const double down = downfall(theatre, side, officer);
    const double hurt = flinch(theatre, side, officer);
    Pose pose =
        acts ? attack_pose(theatre, hero) : toward(hero, puppet_pose(hero, POSE_IDLE), POSE_HIT, hurt);
    pose = toward(hero, &pose, POSE_VICTORY, fmax(0, side_fortune(theatre, side)));
    pose = toward(hero, &pose, POSE_FALL, down);
    pose_sway(hero, &pose, theatre->time + side + 0.4 * officer, 1 - down);
    Point feet = general_feet(theatre, side, officer);
    if (acts && !is_san9(theatre) && scene_is_melee(theatre)) {
        Point foe = general_feet(theatre, 1 - side, scene->target);
        foe.x += (side == 0 ? -98 : 98) * theatre->unit;
        feet = point_lerp(feet, foe, thrust(theatre));
    }
    const double scale = side == theatre->garrison ? 0.25 : is_san9(theatre) ? 0.39 : 0.27;
    puppet_draw(
        theatre->canvas, hero, &pose,
        (Placement){feet, scale * theatre->unit, side == 1, .faded = is_san9(theatre) ? 0 : 0.55 * down,
                    .tint = color_fade(STAGE_CREAM, 0.5 * hurt * (1 - phase(aftermath(theatre), 0, 0.14)))});
}

// Those who join a tactic come out of the ranks to strike beside the one who leads it.
void linked_officers_draw(const Theatre *theatre) {
    const st_battle_event *scene = theatre->scene;
    if (scene_tactic(theatre) != ST_TACTIC_INFANTRY || theatre->garrison != ST_NOBODY) {
        return;
    }
    Puppet *hero = theatre->troupe->figures[scene->side][FIGURE_HERO];
    const Pose pose = attack_pose(theatre, hero);
    const double shown = phase(run_up(theatre), 0, 0.3) * (1 - phase(aftermath(theatre), 0.6, 1));
    for (int place = __builtin_popcount(scene->linked); place > 0; place--) {
        const double out = lerp(170, 16 - 62 * (place - 1), ease_in_out(run_up(theatre)));
        puppet_draw(theatre->canvas, hero, &pose,
                    (Placement){field_point(theatre, scene->side, out, 112 + 6 * place), 0.24 * theatre->unit,
                                scene->side == 1, .faded = 1 - shown});
    }
}

// Banners stand in the order of their officers' rows, the front row nearest the enemy.
static int banner_place(const Theatre *theatre, int side, int officer, int count) {
    const st_san9_battle *battle = &theatre->match->san9;
    int place = 0;
    for (int i = 0; is_san9(theatre) && i < count; i++) {
        const int ahead = st_san9_row_of(battle, side, officer) - st_san9_row_of(battle, side, i);
        place += ahead > 0 || (ahead == 0 && i < officer);
    }
    return is_san9(theatre) ? place : officer;
}

static bool is_casting(const Theatre *theatre, int side, int officer) {
    const st_battle_event *scene = theatre->scene;
    return scene && scene->side == side && (scene->officer == officer || (scene->linked >> officer & 1));
}

static bool has_fallen(const Theatre *theatre, int side, int officer) {
    return theatre->now->after[side].fallen >> officer & 1;
}

Point banner_top(const Theatre *theatre, int side, int officer) {
    const int count = match_officer_count(theatre->match, side, theatre->now->bout);
    const int place = banner_place(theatre, side, officer, count);
    const double middle = is_san9(theatre) ? 210 : 250;
    const double out = middle +
                       (place - (count - 1) / 2.0) * (count > 3          ? 44
                                                      : is_san9(theatre) ? 84
                                                                         : 60) +
                       side_entrance(theatre, side);
    const double height = !is_san9(theatre)           ? 292 - 44 * (place % 2)
                          : side == theatre->garrison ? 268 + 26 * (place % 2)
                                                      : 240 + 34 * (place % 2);
    const double raised = is_casting(theatre, side, officer) ? 6 * thrust(theatre) : 0;
    return field_point(theatre, side, out, height + raised + 26 * fmin(0, side_fortune(theatre, side)));
}

// A swallow-tailed flag that flies away from the enemy.
static void draw_cloth(const Theatre *theatre, Point top, Point size, Color fill, Color hem) {
    enum { STEPS = 8 };
    Point outline[2 * STEPS + 4];
    for (int i = 0; i <= STEPS; i++) {
        const double along = (double)i / STEPS;
        const double wave = 1.8 * theatre->unit * along * sin(along * 6 - theatre->time * 4 + top.x);
        outline[i] = (Point){top.x + size.x * along, top.y + wave};
        outline[2 * STEPS + 2 - i] = (Point){outline[i].x, outline[i].y + size.y};
    }
    outline[STEPS + 1] =
        (Point){top.x + size.x - copysign(size.y * 0.35, size.x), outline[STEPS].y + size.y / 2};
    outline[2 * STEPS + 3] = outline[0];
    canvas_polygon(theatre->canvas, outline, COUNT_OF(outline) - 1, fill);
    canvas_polyline(theatre->canvas, outline, COUNT_OF(outline),
                    (Pen){.color = hem, .width = 1.4 * theatre->unit});
}

static Words banner_name(const Theatre *theatre, int side, int officer) {
    return member_words(theatre->narrator, army_in(theatre->match, side, theatre->now->bout), officer);
}

static Type banner_type(const Theatre *theatre, Color color) {
    return (Type){round(clamp(11.5 * theatre->unit, 10, 18)), color, true, ALIGN_CENTRE, 0};
}

Rect banner_rect(const Theatre *theatre, int side, int officer) {
    const Point top = banner_top(theatre, side, officer);
    const Type type = banner_type(theatre, 0);
    const double height = type.size * 1.7;
    const double width =
        clamp(text_width(theatre->ui->fonts, type, banner_name(theatre, side, officer).text) + 12,
              34 * theatre->unit, 90 * theatre->stretch - height * 0.3);
    return (Rect){side == 0 ? top.x - width : top.x, top.y, width, height};
}

static void draw_flag(const Theatre *theatre, int side, int officer) {
    const Rect rect = banner_rect(theatre, side, officer);
    const Point top = {side == 0 ? rect_right(rect) : rect.x, rect.y};
    const bool lit = is_casting(theatre, side, officer);
    const bool down = has_fallen(theatre, side, officer) || side_fortune(theatre, side) < -0.5;
    const Type type = banner_type(theatre, lit ? STAGE_INK : STAGE_CREAM);
    const Color cloth = lit ? 0xF6C445FF : down ? 0x8C7B62B0 : livery(side);
    draw_cloth(theatre, top, (Point){(side == 0 ? -1 : 1) * (rect.w + rect.h * 0.35), rect.h}, cloth,
               lit    ? STAGE_FIRE
               : down ? 0x6B5A44B0
                      : STAGE_GOLD);
    canvas_label(theatre->canvas, rect, type, banner_name(theatre, side, officer).text);
    if (!is_san9(theatre)) {
        const Type figure = {type.size, STAGE_INK, false, side == 0 ? ALIGN_RIGHT : ALIGN_LEFT, 0};
        canvas_text(theatre->canvas, (Point){top.x + (side == 0 ? -5 : 5), top.y + rect.h * 1.45}, figure,
                    number_fixed(theatre->now->after[side].led[officer], 0).text);
    }
}

static void draw_link(const Theatre *theatre, Point from, Point to) {
    enum { STEPS = 16 };
    Point arc[STEPS + 1];
    for (int i = 0; i <= STEPS; i++) {
        const double along = ease_out(run_up(theatre)) * i / STEPS;
        arc[i] = point_lerp(from, to, along);
        arc[i].y -= (6 + 20 * there_and_back(along)) * theatre->unit;
    }
    canvas_polyline(
        theatre->canvas, arc, STEPS + 1,
        (Pen){.color = color_fade(STAGE_FIRE, 1 - ease_in(aftermath(theatre))), .width = 2 * theatre->unit});
}

void banners_draw(const Theatre *theatre, int side) {
    const int count = match_officer_count(theatre->match, side, theatre->now->bout);
    const st_battle_event *scene = theatre->scene;
    for (int i = 0; i < count; i++) {
        const Point top = banner_top(theatre, side, i);
        const double foot = side == theatre->garrison ? 0
                            : is_san9(theatre)        ? 152
                                                      : GENERAL_FIRST_ROW + GENERAL_ROW_DEPTH * i;
        const double tip = (i == 0 ? 5 : 3) * theatre->unit;
        const Point spear[] = {{top.x - tip * 0.7, top.y - tip},
                               {top.x, top.y - 3 * tip},
                               {top.x + tip * 0.7, top.y - tip},
                               top};
        canvas_line(theatre->canvas, top, (Point){top.x, field_point(theatre, side, 0, foot).y},
                    (Pen){.color = 0x6E3414D0, .width = 1.6 * theatre->unit});
        canvas_polygon(theatre->canvas, spear, COUNT_OF(spear), i == 0 ? STAGE_FIRE : 0x6E3414FF);
        if (scene && scene->side == side && (scene->linked >> i & 1)) {
            draw_link(theatre, banner_top(theatre, side, scene->officer), top);
        }
    }
    for (int i = 0; i < count; i++) {
        draw_flag(theatre, side, i);
    }
}
