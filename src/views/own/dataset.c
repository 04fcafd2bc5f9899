// The user's table as points: taken in, read in the background, and read again when its file changes.
#include "views/own/state.h"

#include "base/utf8.h"
#include "io/file.h"

#include <stdlib.h>
#include <string.h>

#define WATCH_SECONDS 0.5

typedef struct {
    OwnData source;
    Dataset data;
    bool is_collected;
} Loading;

static void name_column(const Table *table, int column, char name[ST_NAME_SIZE]) {
    text_copy(name, ST_NAME_SIZE, table_column_name(table, column));
}

static bool take_points(const Table *table, const char *x, const char *y, Dataset *data) {
    for (int column = 0; column < table_columns(table) && data->numeric_count < MAX_OFFERED_COLUMNS;
         column++) {
        if (table_is_numeric(table, column)) {
            data->numeric[data->numeric_count].column = column;
            name_column(table, column, data->numeric[data->numeric_count++].heading);
        }
    }
    Observations observations;
    if (!observations_choose(table, x, y, &data->columns, &data->trouble) ||
        !observations_take(table, data->columns, &observations, &data->trouble)) {
        return false;
    }
    name_column(table, data->columns.x, data->x_name);
    name_column(table, data->columns.y, data->y_name);
    data->points = observations.points;
    data->has_conditions = data->columns.x != NO_COLUMN && hits_have_conditions(&data->points);
    data->usual_knots = knots_default(&data->points, data->x_name);
    data->y_min = data->y_max = data->points.at[0].y;
    for (size_t i = 0; i < data->points.count; i++) {
        data->y_min = fmin(data->y_min, data->points.at[i].y);
        data->y_max = fmax(data->y_max, data->points.at[i].y);
    }
    data->trouble = observations.note;
    data->has_trouble = observations.skipped > 0 || table_warning(table, &data->trouble);
    return true;
}

static void load(void *job, const st_progress *progress) {
    Loading *loading = job;
    Dataset *data = &loading->data;
    Table *table = own_data_table(&loading->source, &data->trouble);
    if (!table || !st_progress_report(progress, 0.5) ||
        !take_points(table, loading->source.x, loading->source.y, data)) {
        data->has_trouble = true;
    }
    table_free(table);
}

static void release(void *job) {
    points_free(&((Loading *)job)->data.points);
    free(job);
}

// While the file is there, the scenario's copy of it plays no part.
static uint64_t source_key(const OwnData *source) {
    const uint64_t place = HASH(hash_text(0, source->file), source->is_example);
    return hash_text(hash_text(place, source->x), source->y);
}

static void watch_file(Scene *scene, OwnData *source) {
    Own *own = scene->own;
    const uint64_t key = hash_text(0, source->file);
    const bool is_same_file = key == own->stamped_source;
    if (!is_same_file || fabs(scene->ui->now - own->stamped_at) >= WATCH_SECONDS / 2) {
        const uint64_t stamp = own_data_stamp(source);
        if (is_same_file && stamp != own->stamp) {
            ui_draw_in(scene->ui, 0);
        }
        own->stamp = stamp;
        own->stamped_source = key;
        own->stamped_at = scene->ui->now;
    }
    if (*source->file && scene->live) {
        ui_poll_in(scene->ui, WATCH_SECONDS);
    }
}

// A file that is caught half-written, or saved with a slip, leaves the last good points on show.
static void collect(Scene *scene, Loading *loading) {
    Dataset *shown = &scene->own->data;
    OwnData *source = &own_section(scene)->data;
    const bool is_reload = *source->file && shown->source == loading->data.source && shown->points.count > 0;
    loading->is_collected = true;
    if (is_reload && loading->data.points.count == 0) {
        shown->trouble = loading->data.trouble;
        shown->has_trouble = true;
        return;
    }
    points_free(&shown->points);
    *shown = loading->data;
    loading->data.points = (Points){0};
    if (is_reload && scene->live && scene->own->stamp && source_key(source) == shown->source) {
        own_data_copy_file(source);
        ui_notify(scene->ui, say(scene->ui, "Reloaded %s", "已重新载入 %s", dataset_title(scene)));
    }
}

void dataset_update(Scene *scene) {
    Own *own = scene->own;
    OwnData *source = &own_section(scene)->data;
    if (!own_data_exists(source)) {
        task_destroy(own->loading);
        own->loading = NULL;
        points_free(&own->data.points);
        own->data = (Dataset){0};
        return;
    }
    watch_file(scene, source);
    const uint64_t key =
        own->stamp ? HASH(source_key(source), own->stamp) : hash_text(source_key(source), source->text);
    own->loading = own->loading ? own->loading : task_create(load, release);
    if (task_is_stale(own->loading, key)) {
        Loading *loading = allocate(1, sizeof *loading);
        loading->source = *source;
        loading->data.source = source_key(source);
        loading->data.key = key;
        task_start(own->loading, key, loading);
    }
    Loading *loading = scene_await(scene, own->loading);
    if (loading && !loading->is_collected) {
        collect(scene, loading);
        ui_draw_in(scene->ui, 0);
    }
}

bool dataset_x_param(const Dataset *data, const st_formula *formula, size_t *param) {
    if (!formula || !*data->x_name) {
        return false;
    }
    const bool means_troops = text_same(data->x_name, "troops") || text_same(data->x_name, "兵力");
    return st_param_find(formula, data->x_name, param, NULL) ||
           (means_troops &&
            (st_param_find(formula, "troops", param, NULL) || st_param_find(formula, "兵力", param, NULL)));
}

// None, if the points fill a fair part of the usual range.
static CurvesZoom zoom_to_hold(const Points *points, const st_param *param) {
    const double low = clamp(points->at[0].x, -OWN_LARGEST, OWN_LARGEST);
    const double high = clamp(points->at[points->count - 1].x, -OWN_LARGEST, OWN_LARGEST);
    if (low >= param->usual_min && high <= param->usual_max &&
        (high - low) * 4 >= param->usual_max - param->usual_min) {
        return (CurvesZoom){0};
    }
    const double margin = (high - low) / 20;
    return (CurvesZoom){.x_from = low >= 0 ? fmax(0, low - margin) : low - margin, .x_to = high + margin};
}

// Turns to the picture in which the new points can be seen.
static void bring_into_view(Scene *scene, const Dataset *data) {
    Scenario *scenario = scene->scenario;
    CurvesSection *curves = &scenario->curves;
    if (points_distinct_x(&data->points, 2) < 2) {
        scenario->place.view = VIEW_HISTOGRAM;
        return;
    }
    if (scenario->place.view == VIEW_HISTOGRAM && data->has_conditions) {
        return;
    }
    const st_formula *formula = own_resolve(scene, curves->formula.id);
    size_t param = 0;
    if (scenario->place.view == VIEW_HISTOGRAM && !dataset_x_param(data, formula, &param)) {
        return; // its first column may only number the hits
    }
    scenario->place.view = VIEW_CURVES;
    // Of several columns the wrong two may be taken, and the Fit mode has the choice at the top of its panel.
    const bool is_for_axis =
        dataset_x_param(data, formula, &param) &&
        (*curves->x ? text_same(curves->x, formula->params[param].name) : param == formula->usual_x);
    curves->mode =
        curves->mode == CURVES_FIT || (data->numeric_count > 2 && !is_for_axis) ? CURVES_FIT : CURVES_LINES;
    if (formula && formula->param_count > 0) {
        param = formula->usual_x;
        if (!dataset_x_param(data, formula, &param)) {
            st_param_find(formula, curves->x, &param, NULL);
        }
        TEXT_COPY(curves->x, formula->params[param].name);
        curves->zoom = zoom_to_hold(&data->points, &formula->params[param]);
    }
}

static bool is_for_another_view(const Table *table, const Dataset *data) {
    const bool lists_cities = table_column(table, NAMES("population", "人口")) != NO_COLUMN &&
                              table_column(table, NAMES("support", "民心")) != NO_COLUMN;
    return lists_cities || data->numeric_count == 0;
}

// A wide table seldom has its result in the second column. "" leaves the choice to their order.
static const char *result_heading(const Table *table) {
    const int column = table_column(table, NAMES("damage", "dmg", "伤害", "伤害值", "总伤害"));
    return column > 1 && table_is_numeric(table, column) ? table_column_name(table, column) : "";
}

static void announce(Ui *ui, const Dataset *data) {
    const NumberText count = number_fixed((double)data->points.count, 0);
    ui_notify(ui, *data->x_name && *data->y_name
                      ? say(ui, "Points read: %1$s, of %3$s against %2$s",
                            "已读取 %1$s 个数据点：横轴“%2$s”，纵轴“%3$s”", count.text, data->x_name,
                            data->y_name)
                      : say(ui, "Points read: %s", "已读取 %s 个数据点", count.text));
}

static Intake take_table(Scene *scene, Delivery delivery, const Table *table, st_error *error) {
    Dataset *data = allocate(1, sizeof *data);
    OwnSection *section = own_section(scene);
    const char *result = result_heading(table);
    const bool has_points = take_points(table, "", result, data);
    Intake intake = is_for_another_view(table, data) ? INTAKE_NOT_MINE : INTAKE_REFUSED;
    // With a third column, the fault may lie in one that the user does not want.
    if (!has_points && data->numeric_count <= 2) {
        *error = data->trouble;
        file_blame(delivery.path ? delivery.path : tr(scene->ui, "the pasted cells", "粘贴的单元格"), error);
    } else if (intake == INTAKE_REFUSED &&
               (delivery.path ? own_data_use_file(&section->data, delivery.path, error)
                              : own_data_use_cells(&section->data, delivery.pasted, error))) {
        intake = INTAKE_TAKEN;
        if (*result) {
            TEXT_COPY(section->data.y, result);
        }
        own_fit_forget_data(&section->fit);
        if (has_points) {
            bring_into_view(scene, data);
            announce(scene->ui, data);
        }
    }
    points_free(&data->points);
    free(data);
    return intake;
}

Intake own_take(void *self, Scene *scene, Delivery delivery, st_error *error) {
    (void)self;
    Table *table = delivery.path ? own_data_read_file(delivery.path, NULL, error)
                                 : table_parse(delivery.pasted, strlen(delivery.pasted), NULL, error);
    const Intake intake = table ? take_table(scene, delivery, table, error) : INTAKE_REFUSED;
    table_free(table);
    return intake;
}
