#include "views/own/fits.h"

#include "base/utf8.h"

#include <stdlib.h>

typedef struct {
    uint64_t key, data_key;
    Points points;
    FitRequest request;
    st_expression *expression;
    char x_name[ST_NAME_SIZE];
    Fit fit;
    int digits;
    double worst;
} Fitting;

static void work(void *job, const st_progress *progress) {
    Fitting *fitting = job;
    const Points *points = &fitting->points;
    fitting->fit = fit_points(points, &fitting->request, progress);
    if (fitting->fit.is_fitted) {
        fitting->digits = fit_digits(&fitting->fit, points);
        for (size_t i = 0; fitting->fit.rss > 0 && i < points->count; i++) {
            fitting->worst =
                fmax(fitting->worst, fabs(points->at[i].y - fit_value(&fitting->fit, points->at[i].x)));
        }
    }
    points_free(&fitting->points);
}

static void release(void *job) {
    Fitting *fitting = job;
    points_free(&fitting->points);
    st_expression_free(fitting->expression);
    free(fitting);
}

// Text that does not compile, which a file may hold, starts nothing.
static void start(Scene *scene, FitModel model, uint64_t key, const Knots *knots) {
    const Dataset *data = &scene->own->data;
    st_expression *expression = model == FIT_EXPRESSION
                                    ? st_expression_compile(own_section(scene)->fit.expression, NULL, NULL)
                                    : NULL;
    if (model == FIT_EXPRESSION && !expression) {
        return;
    }
    Fitting *fitting = allocate(1, sizeof *fitting);
    *fitting = (Fitting){key, data->key, .request = {model, *knots, expression, fitting->x_name},
                         .expression = expression};
    TEXT_COPY(fitting->x_name, data->x_name);
    points_copy(&data->points, &fitting->points, NULL);
    task_start(scene->own->fitting[model], key, fitting);
}

static void refresh(Scene *scene, FitModel model, Fits *fits) {
    Own *own = scene->own;
    uint64_t key = HASH(own->data.key, model);
    if (model == FIT_PIECEWISE) {
        key = hash_bytes(key, fits->knots.at, (size_t)fits->knots.count * sizeof(double));
    } else if (model == FIT_EXPRESSION) {
        key = hash_text(key, own_section(scene)->fit.expression);
    }
    own->fitting[model] = own->fitting[model] ? own->fitting[model] : task_create(work, release);
    if (scene_wants_job(scene, own->fitting[model], key)) {
        start(scene, model, key, &fits->knots);
    }
    const Fitting *fitting = scene_await(scene, own->fitting[model]);
    const bool is_behind = fitting && fitting->key != key && model == FIT_PIECEWISE; // a dragged knot
    if (is_behind) {
        ui_draw_in(scene->ui, 0);
    }
    fits->is_busy = fits->is_busy || is_behind || task_is_busy(own->fitting[model]);
    if (fitting && fitting->data_key == own->data.key) {
        fits->ranked[fits->count++] = fitting->fit;
        fits->digits[model] = fitting->digits;
        fits->worst[model] = fitting->worst;
        fits->keys[model] = fitting->key;
    }
}

const Fits *fits_current(Scene *scene) {
    const Dataset *data = &scene->own->data;
    const OwnFit *settings = &own_section(scene)->fit;
    if (data->points.count == 0 || data->points.at[0].x == data->points.at[data->points.count - 1].x) {
        return NULL;
    }
    Fits *fits = ui_scratch(scene->ui, 1, sizeof *fits);
    fits->knots = settings->has_knots ? knots_inside(&settings->knots, &data->points) : data->usual_knots;
    for (FitModel model = 0; model < (*settings->expression ? FIT_MODEL_COUNT : FIT_EXPRESSION); model++) {
        refresh(scene, model, fits);
    }
    fits_rank(fits->ranked, fits->count);
    for (size_t i = 0; i < fits->count; i++) {
        fits->focus = (int)fits->ranked[i].model == settings->model ? i : fits->focus;
    }
    return fits;
}

const Fit *fits_focus(const Fits *fits) {
    return fits->ranked[fits->focus].is_fitted ? &fits->ranked[fits->focus] : NULL;
}

const char *model_name(const Ui *ui, FitModel model) {
    static const st_text names[FIT_MODEL_COUNT] = {
        {"Linear", "线性"},  {"Logarithmic", "对数"},   {"Quadratic", "二次"},
        {"Power", "幂函数"}, {"Piecewise", "分段线性"}, {"Your expression", "自定义式"}};
    return ui_text(ui, names[model]);
}

Pen model_pen(const Ui *ui, FitModel model, bool in_focus) {
    static const int series[FIT_MODEL_COUNT] = {[FIT_PIECEWISE] = 0, [FIT_LOG] = 2,    [FIT_POWER] = 1,
                                                [FIT_QUADRATIC] = 3, [FIT_LINEAR] = 5, [FIT_EXPRESSION] = 4};
    const Color color = ui->theme->series[series[model]];
    return in_focus ? (Pen){.color = color, .width = 3} : (Pen){color_fade(color, 0.75), 1.5, 6, 4};
}

const char *r2_text(Ui *ui, double r2) {
    if (!(r2 > -1000)) {
        return "–";
    }
    return r2 >= 0.99995 && r2 < 1 - 1e-12 ? ">0.9999" : ui_format(ui, "%s", number_fixed(r2, 4).text);
}

const char *fit_variable(const Scene *scene) {
    return observations_variable(dataset_label(scene, scene->own->data.x_name));
}

const char *fit_text(const Scene *scene, const Fits *fits, const Fit *fit) {
    Buffer text = {0};
    fit_formula(fit, fit_variable(scene), fits->digits[fit->model], &text);
    const char *kept = ui_format(scene->ui, "%s", buffer_text(&text));
    buffer_free(&text);
    return kept;
}
