// The frame that every dialog has.
#ifndef APP_DIALOG_H
#define APP_DIALOG_H

#include "ui/widgets.h"

// Dims the window and draws a titled card; returns the room inside it.
Rect dialog_begin(Ui *ui, const char *title, double width, double height);

// Cuts a button off the right of `row`.
bool dialog_button(Ui *ui, Rect *row, Button button);

// True if the user dismissed it, by its cross or by Escape.
bool dialog_end(Ui *ui, Rect inside);

#endif
