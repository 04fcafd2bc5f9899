// Back to the game: the curve on show as the smallest table that stays within an error.
#include "views/own/state.h"

#include "study/mean_curve.h"

#include <stdlib.h>

enum { MARKED_ROWS = 120 };

typedef struct {
    st_query query;
    st_expression *expression; // the query's, if it is the user's
    size_t x;
    double tolerance;
    bool is_found, is_sampled;
    size_t checked;
    Chords chords;
    st_error error;
} Lookup;

static void find(void *job, const st_progress *progress) {
    Lookup *lookup = job;
    Points curve = {0};
    lookup->is_found =
        mean_curve(lookup->query, lookup->x, progress, &curve, &lookup->is_sampled, &lookup->error) &&
        chords_find(&curve, lookup->tolerance, progress, &lookup->chords, &lookup->error);
    lookup->checked = curve.count;
    points_free(&curve);
}

static void release(void *job) {
    Lookup *lookup = job;
    points_free(&lookup->chords.rows);
    st_expression_free(lookup->expression);
    free(lookup);
}

static void start(Own *own, uint64_t key, const st_query *query, size_t x, double tolerance) {
    Lookup *lookup = allocate(1, sizeof *lookup);
    *lookup = (Lookup){.query = *query, .x = x, .tolerance = tolerance};
    if (st_expression_of(query->formula)) {
        lookup->expression = st_expression_copy(st_expression_of(query->formula));
        if (!lookup->expression) {
            free(lookup);
            return;
        }
        lookup->query.formula = st_expression_formula(lookup->expression);
    }
    task_start(own->lookup, key, lookup);
}

// NULL while it is switched off, or being worked out.
static const Lookup *current(Scene *scene, const st_query *query, size_t x) {
    Own *own = scene->own;
    const OwnLookup *settings = &own_section(scene)->lookup;
    if (!settings->is_shown || x >= query->formula->param_count || ui_is_probing(scene->ui)) {
        return NULL;
    }
    st_query curve = *query;
    const st_param *param = &query->formula->params[x];
    curve.values[x] = param->usual_min; // the marker moves along the curve, and does not change it
    const uint64_t key =
        hash_number(hash_number(HASH(own_query_key(&curve), x), param->usual_max), settings->tolerance);
    own->lookup = own->lookup ? own->lookup : task_create(find, release);
    if (task_is_stale(own->lookup, key)) {
        start(own, key, &curve, x, settings->tolerance);
    }
    const Lookup *lookup = scene_await(scene, own->lookup);
    return task_is_busy(own->lookup) ? NULL : lookup;
}

void sheet_buttons(Scene *scene, const char *file_name,
                   void (*write)(const Scene *scene, const void *data, Sheet *sheet), const void *data) {
    Ui *ui = scene->ui;
    const Button buttons[] = {{"copy", tr(ui, "Copy", "复制"), .icon = ICON_COPY,
                               .tip = tr(ui, "As cells for a spreadsheet", "可直接粘贴到电子表格")},
                              {"save", tr(ui, "Save CSV", "存为 CSV"), .icon = ICON_SAVE}};
    const int clicked = ui_buttons(ui, buttons, COUNT_OF(buttons));
    if (clicked < 0) {
        return;
    }
    Sheet sheet = {.tabs = clicked == 0};
    write(scene, data, &sheet);
    if (sheet.tabs) {
        ui_copy(ui, buffer_text(&sheet.text));
    } else {
        scene_save_sheet(scene, file_name, &sheet);
    }
    sheet_free(&sheet);
}

static void write_rows(const Scene *scene, const void *data, Sheet *sheet) {
    (void)scene;
    const Lookup *lookup = data;
    chords_write(&lookup->chords, lookup->query.formula->params[lookup->x].name, "mean", sheet);
}

static void result_rows(Scene *scene, const Lookup *lookup) {
    Ui *ui = scene->ui;
    if (!lookup->is_found) {
        ui_caution(ui, tr(ui, lookup->error.en, lookup->error.zh));
        return;
    }
    ui_value_row(ui, tr(ui, "Rows", "行数"), number_fixed((double)lookup->chords.rows.count, 0).text);
    ui_value_row(ui, tr(ui, "Worst error", "最大误差"),
                 number_trimmed(lookup->chords.worst_error, lookup->chords.worst_error < 0.01 ? 6 : 3).text);
    ui_note(ui, say(ui, "At %s, of %s points checked%s.", "位于 %s；共检查 %s 个点%s。",
                    number_short(lookup->chords.worst_at).text, number_fixed((double)lookup->checked, 0).text,
                    lookup->is_sampled ? tr(ui, " on a sampled curve", "（曲线为抽样估计）") : ""));
    sheet_buttons(scene, tr(ui, "piecewise.csv", "配表.csv"), write_rows, lookup);
}

void own_lookup_panel(Scene *scene, const st_query *query, size_t x) {
    Ui *ui = scene->ui;
    OwnLookup *settings = &own_section(scene)->lookup;
    if (x >= query->formula->param_count) {
        return;
    }
    ui_scope(ui, "lookup");
    ui_section(ui, tr(ui, "Back to the game", "导回游戏"));
    ui_switch(ui, "show", tr(ui, "Piecewise table", "分段线性配表"), &settings->is_shown,
              tr(ui, "The fewest rows from which a game can interpolate this curve",
                 "用最少的行数，让游戏通过线性插值还原这条曲线"));
    if (settings->is_shown) {
        ui_slider(ui,
                  (Slider){"within", tr(ui, "Error allowed", "允许误差"), .max = OWN_LARGEST, .usual_max = 20,
                           .initial = 1, .decimals = 6},
                  &settings->tolerance);
        const Lookup *lookup = current(scene, query, x);
        if (lookup) {
            result_rows(scene, lookup);
        } else if (scene->own->lookup) {
            ui_progress(ui, rect_inset(ui_row(ui, 120), 0, 58), task_progress(scene->own->lookup));
        }
    }
    ui_unscope(ui);
}

void own_draw_lookup(Scene *scene, const Plot *plot, const st_query *query, size_t x) {
    Ui *ui = scene->ui;
    const Lookup *lookup = current(scene, query, x);
    if (!lookup || !lookup->is_found || !canvas_shows(ui->canvas, plot->area)) {
        return;
    }
    const Points *rows = &lookup->chords.rows;
    Point *line = ui_scratch(ui, rows->count, sizeof *line);
    for (size_t i = 0; i < rows->count; i++) {
        line[i] = (Point){rows->at[i].x, rows->at[i].y};
    }
    if (!plot->x.log && !plot->y.log) { // on a log axis the joins are not straight
        plot_line(ui, plot, line, rows->count, (Pen){.color = ui->theme->ink, .width = 1.2}, false);
    }
    for (size_t i = 0; rows->count <= MARKED_ROWS && i < rows->count; i++) {
        const Point at = plot_point(plot, line[i].x, line[i].y);
        if (rect_contains(rect_inset(plot->area, -1, -1), at)) {
            canvas_box(ui->canvas, rect_around(at, 7, 7), 1, ui->theme->paper, ui->theme->ink);
        }
    }
}
