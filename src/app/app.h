// The whole window, free of SDL: events in, frames out. Tests and `render --window` drive it as the
// event loop does.
#ifndef APP_APP_H
#define APP_APP_H

#include "app/studio.h"
#include "io/scenario/document.h"

enum { SMALLEST_WIDTH = 1024, SMALLEST_HEIGHT = 640 };

typedef enum { DIALOG_NONE, DIALOG_HELP } Dialog;

typedef struct {
    Document *document;
    Studio *studio;
    Ui *ui;
    Rect screen;
    double played_at;         // when the playhead last moved on
    bool visited[VIEW_COUNT]; // a view plays by itself the first time only
    int inspector_toggled[2]; // in a narrow and in a wide window
    Dialog dialog;
    bool quitting;
} App;

// Takes over the document, even on failure. A `live` app plays animations and solves in the background.
App *app_create(Document *document, bool live, st_error *error);
void app_destroy(App *app);

// `now` is seconds on a steady clock.
void app_event(App *app, Event event, double now);
void app_draw(App *app, Canvas *canvas, double now);

static inline Scenario *app_scenario(const App *app) {
    return &app->document->scenario;
}

// The parts of a pass.
void top_bar_run(App *app, Rect rect);
void workspace_run(App *app, Rect rect);
void help_run(App *app);
void app_show_view(App *app, ViewId view);

// Offers a file or pasted text to the views.
void app_deliver(App *app, Delivery delivery);

#endif
