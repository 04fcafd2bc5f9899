#include "app/studio.h"

#include "views/own/own.h"

#include <stdlib.h>

Studio *studio_create(Scenario *scenario, st_error *error) {
    Fonts *fonts = fonts_open(error);
    if (!fonts) {
        return NULL;
    }
    Studio *studio = allocate(1, sizeof *studio);
    studio->fonts = fonts;
    studio->ui = ui_create(fonts);
    studio->blind = canvas_blind(fonts);
    studio->scene = (Scene){.ui = studio->ui,
                            .scenario = scenario,
                            .own = own_create(),
                            .playhead = &studio->playhead,
                            .requests = &studio->requests};
    return studio;
}

void studio_destroy(Studio *studio) {
    if (!studio) {
        return;
    }
    for (int id = 0; id < VIEW_COUNT; id++) {
        if (studio->views[id]) {
            view_type((ViewId)id)->destroy(studio->views[id]);
        }
    }
    own_destroy(studio->scene.own);
    sheet_free(&studio->requests.sheet);
    canvas_destroy(studio->blind);
    ui_destroy(studio->ui);
    fonts_close(studio->fonts);
    free(studio);
}

static ViewId shown(const Studio *studio) {
    return studio->scene.scenario->place.view;
}

const ViewType *studio_type(const Studio *studio) {
    return view_type(shown(studio));
}

void *studio_view_of(Studio *studio, ViewId id) {
    if (!studio->views[id] && !studio->failures[id].en[0]) {
        st_error error = {0};
        studio->views[id] = view_type(id)->create(&error);
        studio->failures[id] = studio->views[id] ? (st_error){0} : error;
    }
    return studio->views[id];
}

void *studio_view(Studio *studio) {
    void *view = studio_view_of(studio, shown(studio));
    if (view) {
        own_update(&studio->scene);
        studio_type(studio)->update(view, &studio->scene);
    }
    return view;
}

Timeline studio_timeline(Studio *studio) {
    Timeline timeline = {0};
    void *view = studio_view(studio);
    if (view && studio_type(studio)->timeline) {
        studio_type(studio)->timeline(view, &studio->scene, &timeline);
    }
    const double kept = studio->scene.scenario->place.times[shown(studio)];
    const double time = clamp(kept < 0 ? timeline.poster : kept, 0, timeline.duration);
    if (time != studio->scene.time && timeline.duration > 0) { // its caches and its status follow the moment
        studio->scene.time = time;
        studio_view(studio);
        timeline = (Timeline){0};
        studio_type(studio)->timeline(view, &studio->scene, &timeline);
    }
    studio->scene.time = studio->playhead.time = time;
    return timeline;
}

void studio_keep_time(Studio *studio) {
    if (studio->playhead.time != studio->scene.time) {
        studio->scene.time = studio->scene.scenario->place.times[shown(studio)] = studio->playhead.time;
    }
}

void studio_panel(Studio *studio) {
    void *view = studio_view(studio);
    if (view) {
        studio_type(studio)->panel(view, &studio->scene);
    }
}

void studio_stage(Studio *studio, Rect rect) {
    Ui *ui = studio->ui;
    const st_error *failure = &studio->failures[shown(studio)];
    studio_timeline(studio);
    canvas_clip(ui->canvas, rect);
    canvas_rect(ui->canvas, rect, ui->theme->paper);
    ui_scope(ui, "stage");
    if (studio->views[shown(studio)]) {
        studio_type(studio)->stage(studio->views[shown(studio)], &studio->scene, rect);
    } else {
        ui_empty(ui, rect, tr(ui, failure->en, failure->zh));
    }
    ui_unscope(ui);
    canvas_unclip(ui->canvas);
}

st_rules studio_rules(Studio *studio) {
    void *view = studio_view(studio);
    return view && studio_type(studio)->rules ? studio_type(studio)->rules(view, &studio->scene) : 0;
}

const char *rule_set_title(const Ui *ui, st_rules rules) {
    switch (rules) {
    case ST_RULES_ORIGINAL:
        return tr(ui, "Original", "原版");
    case ST_RULES_PATCHED:
        return tr(ui, "Patched", "优化版");
    case ST_RULES_FIXED:
        return tr(ui, "Fixed", "修正版");
    case ST_RULES_PATCHED | ST_RULES_FIXED:
        return tr(ui, "Patched, fixed", "优化加修正");
    default:
        return NULL;
    }
}
