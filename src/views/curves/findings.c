// The lint in the window: marks on the plot, and the list over every parameter's whole range.
#include "views/curves/curves.h"

#include "base/utf8.h"

#include <stdlib.h>

// A job can be stopped only between parameters, so each must be brief.
enum { LIST_EFFORT = 520000, GLANCE_EFFORT = 2000 };

static void lint_work(void *data, const st_progress *progress) {
    LintJob *job = data;
    for (size_t i = 0; i < job->count && st_progress_report(progress, (double)i / (double)job->count); i++) {
        st_lint(&job->held.query, &job->stretches[i], &job->findings[i]);
    }
}

static void lint_release(void *data) {
    query_release(&((LintJob *)data)->held);
    free(data);
}

Task *lint_task_create(void) {
    return task_create(lint_work, lint_release);
}

static LintJob *job_for(const Curves *curves, uint64_t subject) {
    LintJob *job = allocate(1, sizeof *job);
    job->held = query_hold(&curves->query);
    job->subject = subject;
    return job;
}

static const LintJob *result_about(const Scene *scene, Task *task, uint64_t subject) {
    // Marks may trail a drag by a frame.
    const LintJob *job = ui_is_dragging(scene->ui) ? scene_glance(scene, task) : scene_await(scene, task);
    return job && job->subject == subject ? job : NULL;
}

const LintJob *curves_marks(Curves *curves, const Scene *scene) {
    if (curves->query.samples > 0) {
        return NULL;
    }
    const st_stretch stretch =
        visible_stretch(curves, curves->x, curves_x_axis(curves, scene), QUICK_EFFORT / 2 + 1);
    const uint64_t subject = hash_text(curves->x, curves->query.formula->equation);
    const uint64_t key =
        query_key(hash_number(hash_number(subject, stretch.from), stretch.to), &curves->query, curves->x);
    if (scene_wants_job(scene, curves->marks, key)) {
        LintJob *job = job_for(curves, subject);
        job->stretches[job->count++] = stretch;
        job->stretches[job->count] = st_stretch_make(&job->held.query, stretch.param);
        job->stretches[job->count++].effort = GLANCE_EFFORT;
        task_start(curves->marks, key, job);
    }
    return result_about(scene, curves->marks, subject);
}

static Type mark_type(const Ui *ui) {
    return (Type){SIZE_CAPTION, ui->theme->amber_text, false, ALIGN_CENTRE, ui->theme->paper};
}

static Rect draw_point_mark(Ui *ui, const st_finding *finding, const Plot *plot, double *labelled_to) {
    const Point at =
        plot_point(plot, (finding->from + finding->to) / 2, fmax(finding->before, finding->after));
    if (!rect_contains(rect_inset(plot->area, -1, -1), at)) {
        return (Rect){0};
    }
    const double way = at.y < plot->area.y + 36 ? 1 : -1;
    const Point arrow[] = {{at.x, at.y + 6 * way}, {at.x - 5, at.y + 15 * way}, {at.x + 5, at.y + 15 * way}};
    canvas_polygon(ui->canvas, arrow, 3, ui->theme->amber);
    if (at.x - 20 > *labelled_to) {
        const Point label = {clamp(at.x, plot->area.x + 18, rect_right(plot->area) - 18), at.y + 25 * way};
        *labelled_to =
            label.x +
            canvas_text(ui->canvas, label, mark_type(ui), ui_text(ui, finding_kind_words(finding->kind))) / 2;
    }
    return rect_around((Point){at.x, at.y + 18 * way}, 28, 28);
}

// Flats and what is undefined are in one lane at the top of the plot, and clamps in the next.
static Rect draw_stretch_mark(Ui *ui, const st_finding *finding, const Plot *plot, double *labelled_to) {
    const double left = clamp(plot_x(plot, finding->from), plot->area.x, rect_right(plot->area));
    const double right = clamp(plot_x(plot, finding->to), left + 2, rect_right(plot->area) + 2);
    const double y = plot->area.y + (finding->kind == ST_LINT_CLAMP ? 30 : 12);
    const char *text = ui_text(ui, finding_kind_words(finding->kind));
    const double width = text_width(ui->fonts, mark_type(ui), text) + 10;
    const bool is_inside = right - left > width + 8;
    const double beside = right + width < rect_right(plot->area) ? right + width / 2 : left - width / 2;
    const Rect label = rect_around((Point){is_inside ? (left + right) / 2 : beside, y}, width, 16);
    const bool is_labelled = label.x >= *labelled_to;
    const Color color = color_fade(ui->theme->amber, 0.7);
    canvas_hline(ui->canvas, left, is_inside && is_labelled ? label.x : right, y, color);
    canvas_vline(ui->canvas, left, y - 4, y + 4, color);
    canvas_vline(ui->canvas, right - 1, y - 4, y + 4, color);
    if (is_labelled) {
        canvas_hline(ui->canvas, is_inside ? rect_right(label) : right, right, y, color);
        canvas_text(ui->canvas, rect_centre(label), mark_type(ui), text);
    }
    *labelled_to = fmax(is_labelled ? rect_right(label) : *labelled_to, right);
    return (Rect){left - 4, y - 8, right - left + 8, 16};
}

void draw_marks(Ui *ui, const LintJob *marks, const Plot *plot) {
    double labelled_to[] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; marks && i < marks->findings[0].count; i++) {
        const st_finding *finding = &marks->findings[0].items[i];
        if (finding->kind == ST_LINT_NO_EFFECT) {
            continue;
        }
        const Rect place =
            finding->kind <= ST_LINT_JUMP
                ? draw_point_mark(ui, finding, plot, &labelled_to[2])
                : draw_stretch_mark(ui, finding, plot, &labelled_to[finding->kind == ST_LINT_CLAMP]);
        const Touch touch = ui_touch(ui, ui_format(ui, "mark.%zu", i), place, TOUCH_PASSIVE);
        if (touch.hovered) {
            ui_tooltip(ui, touch,
                       capitalised(ui, finding_words(ui->language, &marks->held.query,
                                                     marks->stretches[0].param, finding)
                                           .text));
        }
    }
}

// Puts the parameter on the axis, and the finding in sight.
static void show_finding(Scene *scene, const st_param *param, const st_finding *finding) {
    CurvesSection *section = section_of(scene);
    const bool is_point = finding->kind <= ST_LINT_JUMP;
    const double edge = is_point || finding->to < param->max ? finding->to : finding->from;
    const double reach = finding->kind == ST_LINT_JUMP && param->kind == ST_PARAM_INTEGER ? 50 : INFINITY;
    section->mode = CURVES_LINES;
    section->marks = true;
    section->zoom = (CurvesZoom){0};
    TEXT_COPY(section->x, param->name);
    if (reach * 20 < param->usual_max - param->usual_min) {
        const double height = fabs(finding->after - finding->before) * 4;
        section->zoom = (CurvesZoom){fmax(param->min, edge - reach), edge + reach,
                                     fmin(finding->before, finding->after) - height,
                                     fmax(finding->before, finding->after) + height};
    } else if (edge > param->usual_max || edge * 20 < param->usual_max) {
        section->zoom.x_from = param->usual_min;
        section->zoom.x_to = fmin(param->max, round_step(fmax(fabs(edge) * 1.5, 10)));
    }
}

void offer_turn_beyond(Scene *scene, const LintJob *marks, const Plot *plot) {
    Ui *ui = scene->ui;
    for (size_t i = 0; marks && !scene->bare && i < marks->findings[1].count; i++) {
        const st_finding *finding = &marks->findings[1].items[i];
        if (finding->kind <= ST_LINT_TROUGH && finding->from > plot->x.max) {
            const st_param *param = &marks->held.query.formula->params[marks->stretches[1].param];
            const Button button = {.name = "turn_beyond",
                                   .label = say(ui, "It turns round near %s →", "在 %s 附近转折 →",
                                                value_text(ui, param, finding->from))};
            const double width = ui_button_width(ui, button);
            if (ui_button_at(ui, (Rect){rect_right(plot->area) - width, plot->area.y + 42, width, 28},
                             button)) {
                show_finding(scene, param, finding);
            }
            return;
        }
    }
}

static void finding_row(Scene *scene, const LintJob *job, size_t param, size_t index) {
    Ui *ui = scene->ui;
    const st_param *described = &job->held.query.formula->params[param];
    const st_finding *finding = &job->findings[param].items[index];
    const Type type = {.size = SIZE_CAPTION, .color = ui->theme->secondary};
    const char *text = capitalised(
        ui, ui_format(ui, "%s", finding_words(ui->language, &job->held.query, param, finding).text));
    Rect row = ui_row(ui, 32 + text_height(ui->fonts, type, text, ui_flow_width(ui)));
    const Touch touch =
        ui_touch(ui, ui_format(ui, "finding.%s.%zu", described->name, index), row, TOUCH_BUTTON);
    canvas_box(ui->canvas, rect_inset(row, -8, 0), 6, touch.hovered ? ui->theme->panel : 0, 0);
    ui_focus_ring(ui, touch, rect_inset(row, -8, 0), 6);
    Rect title = cut_top(&row, 26);
    const Type kind = {SIZE_CAPTION,
                       finding->kind <= ST_LINT_JUMP || finding->kind == ST_LINT_UNDEFINED
                           ? ui->theme->amber_text
                           : ui->theme->muted,
                       true, ALIGN_RIGHT, 0};
    cut_right(&title,
              canvas_label(ui->canvas, title, kind, ui_text(ui, finding_kind_words(finding->kind))) + 8);
    canvas_label(ui->canvas, title, (Type){.size = SIZE_BODY, .color = ui->theme->ink},
                 ui_text(ui, described->label));
    canvas_paragraph(ui->canvas, row, type, text);
    if (touch.clicked) {
        show_finding(scene, described, finding);
    }
}

// The surprises come first.
static int rank_of(st_lint_kind kind) {
    return kind == ST_LINT_JUMP                            ? 1
           : kind == ST_LINT_FLAT || kind == ST_LINT_CLAMP ? 2
           : kind == ST_LINT_NO_EFFECT                     ? 3
                                                           : 0;
}

static void list_findings(Scene *scene, const LintJob *job) {
    Ui *ui = scene->ui;
    const char *idle = "";
    int listed = 0;
    for (int rank = 0; rank <= 3; rank++) {
        for (size_t param = 0; param < job->count; param++) {
            for (size_t i = 0; i < job->findings[param].count; i++) {
                if (rank_of(job->findings[param].items[i].kind) == rank && rank < 3) {
                    finding_row(scene, job, param, i);
                    listed++;
                } else if (rank_of(job->findings[param].items[i].kind) == rank) {
                    idle = ui_format(ui, "%s%s%s", idle, idle[0] ? tr(ui, ", ", "、") : "",
                                     in_sentence(ui, job->held.query.formula->params[param].label));
                }
            }
        }
    }
    if (listed == 0) {
        ui_note(ui, tr(ui, "No turns, jumps, flats or clamps.", "没有转折、跳变、平台或截断。"));
    }
    if (idle[0]) {
        ui_divider(ui);
        ui_note(ui, say(ui, "No effect at these values: %s.", "在当前取值下不影响结果：%s。", idle));
    }
}

void lint_card(Curves *curves, Scene *scene) {
    Ui *ui = scene->ui;
    if (curves->query.samples > 0) {
        ui_caution(ui, tr(ui,
                          "The lint needs exact values. This formula is sampled, and its noise would pass "
                          "for turns and jumps.",
                          "检查需要精确值。此公式是抽样估计的，抽样误差会被误认为转折和跳变。"));
        return;
    }
    const uint64_t subject = hash_text(0, curves->query.formula->equation);
    if (task_is_stale(curves->lint, curves->key) && !ui_is_dragging(ui)) {
        LintJob *job = job_for(curves, subject);
        for (; job->count < job->held.query.formula->param_count; job->count++) {
            job->stretches[job->count] = st_stretch_make(&job->held.query, job->count);
            job->stretches[job->count].effort = LIST_EFFORT;
        }
        task_start(curves->lint, curves->key, job);
    }
    const LintJob *job = result_about(scene, curves->lint, subject);
    ui_note(ui,
            tr(ui, "Each parameter over its whole range, with the others as they are. Click one to see it.",
               "逐个参数检查其全部范围，其余保持不变。点击可查看。"));
    const Rect bar = rect_inset(ui_row(ui, 9), 0, 3);
    if (task_is_busy(curves->lint)) {
        ui_progress(ui, bar, task_progress(curves->lint));
    }
    if (job) {
        list_findings(scene, job);
    }
}
