// Slides: making them (slides.c) and presenting them (show.c).
#ifndef APP_SHOW_H
#define APP_SHOW_H

#include "app/preview.h"

typedef struct App App;

typedef struct {
    bool presenting;
    int slide;          // selected, or on show
    Scenario *scenario; // a slide's state: a "what if" on the screen changes neither the slide nor the work
    Document *tour;     // while that is what is on show
    bool blank, names_slide;
    Preview preview;
} Show;

// With no slides, it presents the present state.
void show_start(App *app, int slide);
void show_tour(App *app);
void show_stop(App *app);
void show_run(App *app);
void show_free(Show *show);

void slides_open(App *app);
void slides_capture(App *app);
void slides_run(App *app);

#endif
