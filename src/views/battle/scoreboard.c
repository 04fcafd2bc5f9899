// The words on the screen: each side's gauges, the day, and what each blow cost.
#include "io/roster.h"
#include "views/battle/theatre.h"
#include "views/stage/gauge.h"

static const double float_seconds = 0.8;

// Text grows with the screen, but never shrinks below what can be read.
static double text_scale(const Theatre *theatre) {
    return clamp(theatre->unit, 0.88, 1.4);
}

static Type lettering(const Theatre *theatre, double size, bool bold, Align align) {
    return (Type){round(size * text_scale(theatre)), bold ? theme_of(false)->ink : theme_of(false)->secondary,
                  bold, align, 0};
}

static const char *order_of(const Theatre *theatre, int side) {
    const Match *match = theatre->match;
    if (match->game == GAME_SAN9) {
        return side == theatre->garrison
                   ? tr(theatre->ui, "Garrison", "守军")
                   : ui_text(theatre->ui, ROSTER_NAME(&match->san9.sides[side].formation));
    }
    const char *arm = ui_text(
        theatre->ui, st_sanzhan_side_fields.at[0]
                         .param.choices[st_sanzhan_side_in(&match->sanzhan, side, theatre->now->bout)->arm]
                         .label);
    return side == 1 && match_bouts(match) > 1 ? say(theatre->ui, "%s, army %d of %d", "%s，第 %d/%d 队", arm,
                                                     theatre->now->bout + 1, match_bouts(match))
                                               : arm;
}

static Rect cut_outer(Rect *rect, int side, double width) {
    return side == 0 ? cut_left(rect, width) : cut_right(rect, width);
}

static void draw_condition(const Theatre *theatre, int side, Rect line) {
    Ui *ui = theatre->ui;
    const st_army *army = &theatre->now->after[side];
    const Align outer = side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
    const bool walled = side == theatre->garrison;
    const char *text =
        walled ? say(ui, "Wall %d · Morale %d", "耐久 %d · 士气 %d", army->durability, army->morale)
               : say(ui, "Morale %d", "士气 %d", army->morale);
    const double share = walled ? (double)army->durability / theatre->match->san9.sides[side].durability
                                : army->morale / 100.0;
    gauge_draw(theatre->canvas, rect_inset(cut_outer(&line, side, line.w * 0.26), 0, line.h / 2 - 3.5),
               (Gauge){share, 0, walled ? 0x6B5A44FF : 0xD8930DFF, side == 1});
    cut_outer(&line, side, 8);
    cut_outer(&line, side,
              canvas_label(theatre->canvas, line, lettering(theatre, 12, false, outer), text) + 8);
    if (army->routed || army->confused_days > 0) {
        Type type = lettering(theatre, 12, true, outer);
        type.color = 0x5A2F90FF;
        canvas_label(theatre->canvas, line, type,
                     army->routed ? tr(ui, "Routed", "溃败")
                                  : say(ui, "Confused %dd", "混乱 %d 天", army->confused_days));
    }
}

static void draw_side(const Theatre *theatre, int side, Rect area) {
    const double k = text_scale(theatre);
    const st_army *army = &theatre->now->after[side];
    const double start = match_troops_in(theatre->match, side, theatre->now->bout);
    const double full = fmax(start, army->troops + army->wounded);
    const Align outer = side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
    const Words name = army_words(theatre->narrator, army_in(theatre->match, side, theatre->now->bout));
    Rect line = cut_top(&area, 22 * k);
    const char *troops =
        ui_format(theatre->ui, "%s / %s", number_fixed(army->troops, 0).text, number_fixed(start, 0).text);
    cut_outer(&line, 1 - side,
              canvas_label(theatre->canvas, line,
                           lettering(theatre, 14, true, side == 0 ? ALIGN_RIGHT : ALIGN_LEFT), troops) +
                  8);
    cut_outer(&line, side,
              canvas_label(theatre->canvas, line, lettering(theatre, 16, true, outer), name.text) + 8);
    if (line.w > 24) {
        canvas_label(theatre->canvas, line, lettering(theatre, 12, false, outer), order_of(theatre, side));
    }
    gauge_draw(theatre->canvas, cut_top(&area, round(12 * k)),
               (Gauge){army->troops / full, (army->troops + army->wounded) / full, livery(side), side == 1});
    if (theatre->match->game == GAME_SAN9) {
        draw_condition(theatre, side, cut_top(&area, 22 * k));
    }
}

static void draw_proclamation(const Theatre *theatre, const char *large, const char *small, Color color,
                              double shown) {
    const double width = 232 * theatre->stretch;
    Type type = {round(44 * theatre->unit), color_fade(color, shown), true, ALIGN_CENTRE,
                 color_fade(STAGE_CREAM, shown)};
    type.size =
        fmax(10, floor(type.size * fmin(1, width / (1 + text_width(theatre->ui->fonts, type, large)))));
    const Point at = field_point(theatre, 0, 0, 276 + 8 * ease_out(aftermath(theatre)));
    canvas_label(theatre->canvas, rect_around(at, width + 8, type.size * 1.4), type, large);
    type.size = round(14 * text_scale(theatre));
    type.color = color_fade(STAGE_INK, shown);
    canvas_label(theatre->canvas, rect_around(field_point(theatre, 0, 0, 243), width + 8, 24), type, small);
}

static void proclaim_scene(const Theatre *theatre) {
    const st_battle_event *scene = theatre->scene;
    Ui *ui = theatre->ui;
    const st_san9_tactic_kind kind = scene_tactic(theatre);
    const Words actor = event_actor(theatre->narrator, scene);
    const Words deed = event_deed(theatre->narrator, scene);
    const double shown = phase(run_up(theatre), 0, 0.2) * (1 - phase(aftermath(theatre), 0.85, 1));
    if (run_up(theatre) < 1 || scene->kind >= ST_EVENT_SNIPE) {
        const bool fate = scene->kind >= ST_EVENT_SNIPE;
        draw_proclamation(theatre, fate ? actor.text : deed.text, fate ? deed.text : actor.text,
                          livery(fate ? 1 - scene->side : scene->side), shown);
        return;
    }
    const bool costs_troops =
        scene->amount > 0 && kind != ST_TACTIC_CONFUSE && kind != ST_TACTIC_TAUNT && kind < ST_TACTIC_INSPIRE;
    const char *large = costs_troops ? ui_format(ui, "−%s", number_fixed(scene->amount, 0).text)
                                     : ui_format(ui, "%s", event_result(theatre->narrator, scene).text);
    draw_proclamation(theatre, large,
                      ui_format(ui, "%s · %s%s", actor.text, deed.text,
                                scene_is_blocked(theatre) ? tr(ui, ", blocked", "，被抵挡") : ""),
                      costs_troops ? STAGE_FIRE : livery(scene->side), shown);
}

static void proclaim_result(const Theatre *theatre) {
    const Playbill *playbill = theatre->playbill;
    const int winner = playbill->replay.outcome.winner;
    const double ended = playbill->beats[playbill->replay.count - 1].end;
    const Words name =
        army_words(theatre->narrator, army_in(theatre->match, max_int(0, winner), theatre->now->bout));
    if (theatre->time > ended) {
        draw_proclamation(theatre,
                          winner == ST_NOBODY ? tr(theatre->ui, "Draw", "平局")
                                              : say(theatre->ui, "%s wins", "%s胜", name.text),
                          "", winner == ST_NOBODY ? STAGE_INK : livery(winner),
                          phase(theatre->time, ended, ended + 0.3));
    }
}

static void float_damage(const Theatre *theatre, int index) {
    const st_battle_event *event = &theatre->playbill->replay.events[index];
    const double age = phase(theatre->time - theatre->playbill->beats[index].impact, 0, float_seconds);
    const bool wall = event->kind == ST_EVENT_WALL;
    if (!wall && event->kind != ST_EVENT_BLOW) {
        return;
    }
    Point at = wall ? field_point(theatre, 1 - event->side, WALL_FRONT + 40, WALL_HEIGHT)
                    : ranks_heart(theatre, 1 - event->side, event->target);
    at.y -= (14 + 50 * age) * theatre->unit;
    const double shown = 1 - ease_in(age);
    const char *amount = ui_format(theatre->ui, "%s−%s", wall ? tr(theatre->ui, "Wall ", "耐久 ") : "",
                                   number_fixed(event->amount, 0).text);
    const Type type = {round(17 * text_scale(theatre)), color_fade(STAGE_INK, shown), true, ALIGN_CENTRE, 0};
    const Rect plate = // a halo is lost among the ranks
        rect_around(at, text_width(theatre->ui->fonts, type, amount) + 0.8 * type.size, 1.35 * type.size);
    canvas_box(theatre->canvas, plate, plate.h / 2, color_fade(STAGE_CREAM, 0.92 * shown),
               color_fade(livery(1 - event->side), 0.6 * shown));
    canvas_text(theatre->canvas, at, type, amount);
}

void scoreboard_draw(const Theatre *theatre, bool numbers) {
    const double k = text_scale(theatre);
    const Rect top = {theatre->rect.x + 20 * k, theatre->rect.y + 10 * k, theatre->rect.w - 40 * k, 60 * k};
    const double width = top.w * 0.41;
    const int step =
        theatre->scene ? theatre->scene->step + scene_is(theatre, ST_EVENT_ENTER) : theatre->now->step;
    draw_side(theatre, 0, (Rect){top.x, top.y, width, top.h});
    draw_side(theatre, 1, (Rect){rect_right(top) - width, top.y, width, top.h});
    canvas_text(theatre->canvas, (Point){rect_centre(top).x, top.y + 9 * k},
                lettering(theatre, 12, false, ALIGN_CENTRE),
                theatre->match->game == GAME_SAN9 ? tr(theatre->ui, "Day", "天数")
                                                  : tr(theatre->ui, "Round", "回合"));
    canvas_text(theatre->canvas, (Point){rect_centre(top).x, top.y + 31 * k},
                lettering(theatre, 24, true, ALIGN_CENTRE), ui_format(theatre->ui, "%d", step));
    for (int i = theatre->landed;
         numbers && i > 0 && theatre->playbill->beats[i].impact > theatre->time - float_seconds; i--) {
        float_damage(theatre, i);
    }
    if (!theatre->scene) {
        proclaim_result(theatre);
    } else if (theatre->scene->kind >= ST_EVENT_TACTIC && theatre->scene->kind != ST_EVENT_WALL) {
        proclaim_scene(theatre);
    }
}
