#include "cli/commands.h"

#include "app/app.h"
#include "cli/looks.h"
#include "gfx/png_file.h"

#include <stdlib.h>
#include <string.h>

static bool draw(const Call *call, App *app, Looks looks, st_error *error) {
    Image image;
    Draft draft;
    if (!image_create(&image, (int)(looks.width * looks.scale), (int)(looks.height * looks.scale))) {
        return st_fail_memory(error);
    }
    Canvas *canvas = canvas_for_image(image, app->ui->fonts, looks.scale);
    app->screen = (Rect){0, 0, looks.width, looks.height};
    if (call_option(call, "--window")) {
        app_draw(app, canvas, 0);
    } else {
        app->studio->scene.bare = true;
        ui_begin(app->ui, canvas, app->screen, (Event){0});
        studio_stage(app->studio, app->screen);
        ui_end(app->ui);
    }
    canvas_destroy(canvas);
    const bool written = draft_open(&draft, call_option(call, "-o"), error) &&
                         png_write(draft.stream, &image, error) && draft_commit(&draft, error);
    image_free(&image);
    return written;
}

static bool configure(const Call *call, App *app, int first, st_error *error) {
    const Setup setup = {call_option(call, "--formula"), call_option(call, "--x"), call->words + first,
                         call->word_count - first};
    if (studio_type(app->studio)->configure) {
        return studio_type(app->studio)->configure(app_scenario(app), &setup, error);
    }
    bool set = true;
    ui_begin(app->ui, app->studio->blind, app->screen, (Event){0});
    for (int i = 0; set && i < setup.assignment_count; i++) {
        const int length = (int)strcspn(setup.assignments[i], "=");
        set = studio_set_slider(app->studio, ui_format(app->ui, "%.*s", length, setup.assignments[i]),
                                strtod(setup.assignments[i] + length + 1, NULL), error);
    }
    ui_end(app->ui);
    return set;
}

static ExitCode run(const Call *call) {
    Looks looks = {.view = -1, .language = platform_language(), .width = 1440, .height = 900, .scale = 1};
    ExitCode code = looks_parse(call, &looks);
    if (code != EXIT_OK || !call_option(call, "-o")) {
        return code ? code : wrong_call(call, "-o OUT is required");
    }
    st_error error;
    Buffer text = {0};
    const bool has_file = call->word_count > 0 && !strchr(call->words[0], '=');
    if (has_file && !file_read(call->words[0], 1U << 30U, &text, &error)) {
        return bad_input(&error);
    }
    const bool is_scenario = has_file && looks_like_scenario(buffer_text(&text), text.size);
    Document *document = is_scenario ? parse_scenario(call->words[0], &text, NULL) : document_create();
    buffer_free(&text);
    App *app = document ? app_create(document, false, &error) : NULL;
    if (!app) {
        return document ? bad_input(&error) : EXIT_BAD_INPUT;
    }
    Place *place = &app_scenario(app)->place;
    app->ui->language = looks.language;
    app->ui->theme = theme_of(looks.dark);
    place->view = looks.view >= 0 ? (ViewId)looks.view : place->view;
    if (has_file && !is_scenario) {
        app_event(app, (Event){.kind = EVENT_DROP, .text = call->words[0]}, 0);
    }
    code = call_rules(call, &app_scenario(app)->rules);
    code = code ? code : call_real(call, "--time", 0, 1e9, &place->times[place->view]);
    if (code == EXIT_OK && !(configure(call, app, has_file, &error) && draw(call, app, looks, &error))) {
        code = bad_input(&error);
    }
    app_destroy(app);
    return code;
}

static const Option options[] = {{"-o", "OUT", "the file"},
                                 {"--formula", "F", ""},
                                 {"--x", "PARAM", ""},
                                 {"--time", "S", ""},
                                 {"--window", NULL, ""},
                                 LOOK_OPTIONS,
                                 {0}};

const Command render_command = {.name = "render",
                                .usage = "[FILE] [NAME=VALUE...] -o OUT",
                                .summary = "Draws a view to a file.",
                                .example = "sandtable render --view boss -o boss.png",
                                .options = options,
                                .max_words = MAX_WORDS,
                                .run = run};
