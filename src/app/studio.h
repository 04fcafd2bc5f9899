// A scenario with the means to draw it: fonts, an interface and the views. The window has one, and so
// has each export, which is why both get the same pixels. One thread at a time.
#ifndef APP_STUDIO_H
#define APP_STUDIO_H

#include "views/view.h"

typedef struct {
    Fonts *fonts;
    Ui *ui;
    Canvas *blind;
    void *views[VIEW_COUNT];
    st_error failures[VIEW_COUNT]; // why a view could not be made
    Playhead playhead;
    Requests requests;
    Scene scene;
} Studio;

// Borrows the scenario.
Studio *studio_create(Scenario *scenario, st_error *error);
void studio_destroy(Studio *studio);

const ViewType *studio_type(const Studio *studio);

// A view's own state, made if need be; NULL if an asset is missing.
void *studio_view_of(Studio *studio, ViewId id);

// The state of the view on show, brought up to date; or NULL.
void *studio_view(Studio *studio);

// The rest run within a pass. This also sets the playhead and scene.time from the scenario.
Timeline studio_timeline(Studio *studio);

// Puts the playhead back in the scenario, if it has moved.
void studio_keep_time(Studio *studio);

void studio_panel(Studio *studio);
void studio_stage(Studio *studio, Rect rect);

// The rule options that can change what is on show.
st_rules studio_rules(Studio *studio);

enum { MOST_SLIDERS = 256 };

// A slider of the panel, copied out of a probe.
typedef struct {
    Slider slider;
    double value;
    const char *section;
} FoundSlider;

// The panel's sliders, and its switches and choices if asked, in memory that lasts for the pass. Where two
// have one label, each gets its section's too.
int studio_sliders(Studio *studio, bool with_choices, FoundSlider **sliders);

// Sets a slider or a switch by its name, or else by its label. False, with the nearest name or the range, if
// it cannot.
bool studio_set_slider(Studio *studio, const char *name, double value, st_error *error);

// "Original" or "Patched, fixed"; NULL for a mix of single options.
const char *rule_set_title(const Ui *ui, st_rules rules);

#endif
