// Health and mana through the fight, on the timeline's own time axis.
#include "ui/plot.h"
#include "views/boss/names.h"
#include "views/boss/parts.h"

static Color color_of(const Theme *theme, Vital vital) {
    return vital == VITAL_HP ? theme->green : vital == VITAL_MANA ? theme->blue : theme->change[0];
}

static void trace(Ui *ui, Rect rect, const Script *script, Vital vital, double most, Pen pen) {
    const Plot plot = {.x = {.max = script->duration}, .y = {.max = fmax(1, most)}, .area = rect};
    Point *points = ui_scratch(ui, (size_t)script->count + 2, sizeof *points);
    size_t count = 0;
    points[count++] = (Point){0, vital_of(script->beats[0].before, vital)};
    for (int i = 0; i < script->count; i++) {
        points[count] = (Point){script->beats[i].impact, vital_of(script->beats[i].after, vital)};
        count += points[count].y != points[count - 1].y;
    }
    points[count] = (Point){script->duration, points[count - 1].y};
    plot_line(ui, &plot, points, count + 1, pen, true);
}

static void label(const BossFrame *frame, Rect rect, Vital vital) {
    Ui *ui = frame->ui;
    const Script *script = &frame->model->shown;
    const Beat *landed = script_landed_at(script, frame->time);
    const char *const names[VITAL_COUNT] = {tr(ui, "Hero's health", "英雄生命"),
                                            tr(ui, "Boss's health", "Boss 生命"), tr(ui, "Mana", "法力")};
    const Type type = {SIZE_CAPTION, color_of(ui->theme, vital), .bold = true, .align = ALIGN_RIGHT};
    cut_right(&rect,
              fmax(28, canvas_label(ui->canvas, rect, type,
                                    boss_amount(ui, vital_of(landed ? landed->after : script->beats[0].before,
                                                             vital))) +
                           6));
    canvas_label(ui->canvas, rect, (Type){SIZE_CAPTION, ui->theme->secondary, .align = ALIGN_RIGHT},
                 names[vital]);
}

void boss_charts(const BossFrame *frame, Rect area, Rect track) {
    Ui *ui = frame->ui;
    const BossModel *model = frame->model;
    const bool compares = frame->section->display.page == BOSS_PAGE_COMPARE;
    const Rect chart = {track.x, area.y, track.w, area.h - 8};
    const double row_height = chart.h / (int)VITAL_COUNT;
    const Touch touch = ui_touch(ui, "charts", chart, TOUCH_HAND);
    if (touch.held) {
        scene_seek(frame->scene, clamp((ui->mouse.x - chart.x) / chart.w, 0, 1) * model->shown.duration,
                   false);
    }
    if (!canvas_shows(ui->canvas, area)) {
        return;
    }
    canvas_hline(ui->canvas, chart.x, rect_right(chart), rect_bottom(chart), ui->theme->rule);
    for (Vital vital = VITAL_HP; vital < VITAL_COUNT; vital++) {
        const double most =
            max_int(vital_of(model->shown.most, vital), compares ? vital_of(model->rival.most, vital) : 0);
        const Color color = color_of(ui->theme, vital);
        if (compares) {
            trace(ui, rect_inset(chart, 0, 1), &model->rival, vital, most,
                  (Pen){color_fade(color, 0.7), 1.25, 3, 3});
        }
        trace(ui, rect_inset(chart, 0, 1), &model->shown, vital, most, (Pen){.color = color, .width = 1.75});
        label(frame, (Rect){area.x, chart.y + row_height * (int)vital, track.x - area.x - 16, row_height},
              vital);
    }
    canvas_vline(ui->canvas, chart.x + chart.w * clamp(frame->time / model->shown.duration, 0, 1), chart.y,
                 rect_bottom(chart), ui->theme->accent);
}
