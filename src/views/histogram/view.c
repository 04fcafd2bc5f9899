#include "views/view.h"

#include <stdlib.h>
#include <string.h>

static void *create(st_error *error) {
    (void)error;
    return allocate(1, 1);
}

static void nothing(void *self, Scene *scene) {
    (void)self;
    (void)scene;
}

static void stage(void *self, Scene *scene, Rect rect) {
    (void)self;
    ui_empty(scene->ui, rect, tr(scene->ui, "This view is not built yet.", "此视图尚未完成。"));
}

static void reset(Scenario *scenario) {
    memset(&scenario->histogram, 0, sizeof scenario->histogram);
    histogram_section_defaults(&scenario->histogram);
}

const ViewType histogram_view = {.name = {"Histogram", "分布"},
                                 .create = create,
                                 .destroy = free,
                                 .update = nothing,
                                 .panel = nothing,
                                 .stage = stage,
                                 .reset = reset};
