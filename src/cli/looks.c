#include "cli/looks.h"

#include <stdlib.h>

enum { SMALLEST_SIDE = 200, LARGEST_SIDE = 16384 };

static ExitCode parse_size(const Call *call, Looks *looks) {
    const char *text = call_option(call, "--size");
    if (!text) {
        return EXIT_OK;
    }
    char *end = NULL;
    const long width = strtol(text, &end, 10);
    const char *second = *end == 'x' || *end == 'X' ? end + 1 : end;
    const long height = strtol(second, &end, 10);
    if (*end || end == second) {
        return wrong_call(call, "--size needs a width and a height, as 1280x720, not '%s'", text);
    }
    if (width < SMALLEST_SIDE || height < SMALLEST_SIDE || width > LARGEST_SIDE || height > LARGEST_SIDE) {
        st_error error;
        st_fail(&error, "--size is %s; the limit for each side is %d..%d",
                "--size 为 %s，每边的范围是 %d..%d", text, SMALLEST_SIDE, LARGEST_SIDE);
        return bad_input(&error);
    }
    looks->width = (int)width;
    looks->height = (int)height;
    return EXIT_OK;
}

ExitCode looks_parse(const Call *call, Looks *looks) {
    static const char *const languages[] = {"en", "zh"};
    static const char *const themes[] = {"light", "dark"};
    int language = (int)looks->language;
    int theme = looks->dark;
    ExitCode code = call_choice(call, "--view", view_ids, VIEW_COUNT, &looks->view);
    code = code ? code : call_choice(call, "--lang", languages, COUNT_OF(languages), &language);
    code = code ? code : call_choice(call, "--theme", themes, COUNT_OF(themes), &theme);
    code = code ? code : call_real(call, "--scale", 0.1, 16, &looks->scale);
    looks->language = (Language)language;
    looks->dark = theme == 1;
    return code ? code : parse_size(call, looks);
}
