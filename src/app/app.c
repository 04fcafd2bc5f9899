// A pass over the whole window.
#include "app/app.h"

#include <stdlib.h>

App *app_create(Document *document, bool live, st_error *error) {
    Studio *studio = studio_create(&document->scenario, error);
    if (!studio) {
        document_destroy(document);
        return NULL;
    }
    studio->scene.live = live;
    App *app = allocate(1, sizeof *app);
    *app = (App){.document = document, .studio = studio, .ui = studio->ui, .screen = {0, 0, 1440, 900}};
    return app;
}

void app_destroy(App *app) {
    if (app) {
        studio_destroy(app->studio);
        document_destroy(app->document);
        free(app);
    }
}

void app_show_view(App *app, ViewId view) {
    app_scenario(app)->place.view = view;
    app->studio->playhead.playing = false;
}

void app_deliver(App *app, Delivery delivery) {
    const ViewId order[] = {app_scenario(app)->place.view, VIEW_POPULATION, VIEW_BOSS, VIEW_CURVES};
    st_error error;
    st_fail(&error, "not a scenario, a table or a boss fight", "不是方案、表格或 Boss 战");
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const ViewType *type = view_type(order[i]);
        void *view = type->take ? studio_view_of(app->studio, order[i]) : NULL;
        app_scenario(app)->place.view = order[i];
        const Intake intake = view && studio_view(app->studio)
                                  ? type->take(view, &app->studio->scene, delivery, &error)
                                  : INTAKE_NOT_MINE;
        if (intake == INTAKE_TAKEN) {
            return;
        }
        app_scenario(app)->place.view = order[0];
        if (intake == INTAKE_REFUSED) {
            break;
        }
    }
    ui_report(app->ui, &error);
}

static void run_shortcuts(App *app) {
    Ui *ui = app->ui;
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (ui_key(ui, '1' + view, 0)) {
            app_show_view(app, (ViewId)view);
        }
    }
    if (ui_key(ui, '/', MOD_SHIFT) || ui_take_key(ui, KEY_F1, 0)) {
        app->dialog = DIALOG_HELP;
    }
    if (ui_key(ui, 'l', 0)) {
        ui->language = ui->language == LANGUAGE_EN ? LANGUAGE_ZH : LANGUAGE_EN;
    }
    if (ui_key(ui, 't', 0)) {
        ui->theme = theme_of(!ui->theme->dark);
    }
    char *pasted =
        ui_key(ui, 'v', MOD_CTRL) && ui->clipboard.read ? ui->clipboard.read(ui->clipboard.data) : NULL;
    if (pasted) {
        app_deliver(app, (Delivery){.pasted = pasted});
        free(pasted);
    }
    if (ui->event.kind == EVENT_DROP) {
        app_deliver(app, (Delivery){.path = ui->event.text});
    }
    app->quitting = app->quitting || ui->event.kind == EVENT_QUIT || ui_take_key(ui, 'q', MOD_CTRL);
}

static void run_pass(App *app, Canvas *canvas, Event event) {
    Rect rest = app->screen;
    ui_begin(app->ui, canvas, app->screen, event);
    top_bar_run(app, cut_top(&rest, 56));
    workspace_run(app, rest);
    run_shortcuts(app);
    if (app->dialog == DIALOG_HELP) {
        help_run(app);
    }
    ui_end(app->ui);
}

static void settle(App *app, Event event) {
    run_pass(app, app->studio->blind, event);
    for (int passes = 0; app->ui->again && passes < 4; passes++) {
        run_pass(app, app->studio->blind, (Event){0});
    }
}

void app_event(App *app, Event event, double now) {
    app->ui->now = now;
    // What lies under the mouse, and which layer has the keys, is known from the pass before.
    if (event.kind > EVENT_MOVE) {
        settle(app, event.kind <= EVENT_WHEEL
                        ? (Event){.kind = EVENT_MOVE, .at = event.at, .mods = event.mods}
                        : (Event){0});
    }
    settle(app, event);
}

void app_draw(App *app, Canvas *canvas, double now) {
    app->ui->now = now;
    run_pass(app, canvas, (Event){0});
    if (app->ui->again) {
        ui_draw_in(app->ui, 0);
    }
}
