// The SDL window and its event loop.
#ifndef APP_WINDOW_H
#define APP_WINDOW_H

#include "app/app.h"

typedef struct {
    int width, height; // logical pixels
    double scale;      // 0 to take the display's
} WindowSetup;

// Returns when the user quits.
bool window_run(App *app, WindowSetup setup, st_error *error);

#endif
