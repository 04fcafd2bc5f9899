// The colours, and the sizes of type.
#ifndef UI_THEME_H
#define UI_THEME_H

#include "gfx/geometry.h"

enum { SIZE_CAPTION = 12, SIZE_BODY = 14, SIZE_TITLE = 16, SIZE_FINDING = 24, SIZE_FIGURE = 40 };

enum { SERIES_COUNT = 6, CHANGE_STEPS = 5 };

typedef struct {
    bool dark;
    Color paper, panel, raised;
    Color ink, secondary, muted;
    Color rule, grid, well;
    Color accent; // only for what is selected, pointed at or happening now
    Color blue, amber, green;
    Color amber_text, neutral;
    Color series[SERIES_COUNT];      // for lines: blue, amber, green and three more
    Color series_text[SERIES_COUNT]; // the same, dark enough for text
    Color change[CHANGE_STEPS];      // from loss to gain
    Color land, sea, river, road;
} Theme;

const Theme *theme_of(bool dark);

#endif
