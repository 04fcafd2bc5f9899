#include "cli/commands.h"

#include "app/window.h"
#include "cli/looks.h"

static ExitCode run(const Call *call) {
    Looks looks = {.view = -1, .language = platform_language(), .width = 1440, .height = 900};
    ExitCode code = looks_parse(call, &looks);
    if (code != EXIT_OK) {
        return code;
    }
    st_error error;
    Document *document = NULL;
    Buffer text = {0};
    if (call->word_count && file_read(call->words[0], 1U << 30U, &text, &error) &&
        looks_like_scenario(buffer_text(&text), text.size)) {
        document = parse_scenario(call->words[0], &text, NULL);
    }
    buffer_free(&text);
    App *app = app_create(document ? document : document_create(), true, &error);
    if (!app) {
        return bad_input(&error);
    }
    app->ui->language = looks.language;
    app->ui->theme = theme_of(looks.dark);
    if (looks.view >= 0) {
        app_show_view(app, (ViewId)looks.view);
    }
    if (call->word_count && !document) {
        app_event(app, (Event){.kind = EVENT_DROP, .text = call->words[0]}, platform_seconds());
    }
    code = call_rules(call, &app_scenario(app)->rules);
    if (code == EXIT_OK && !window_run(app, (WindowSetup){looks.width, looks.height, looks.scale}, &error)) {
        code = bad_input(&error);
    }
    app_destroy(app);
    return code;
}

static const Option options[] = {LOOK_OPTIONS, {0}};

const Command window_command = {.name = "",
                                .usage = "[FILE] [OPTIONS]",
                                .summary = "Opens the window.",
                                .example = "sandtable --view boss --lang zh",
                                .options = options,
                                .max_words = 1,
                                .run = run};
