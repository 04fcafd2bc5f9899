// What commands print: results on standard output, messages on standard error.
#include "cli/command.h"

#include <stdarg.h>
#include <string.h>

ExitCode bad_input(const st_error *error) {
    fprintf(stderr, "sandtable: %s\n", in_language(platform_language(), (st_text){error->en, error->zh}));
    return EXIT_BAD_INPUT;
}

void warn(const st_error *warning) {
    st_error marked = *warning;
    st_fail_at(&marked, "warning", "警告");
    bad_input(&marked);
}

ExitCode wrong_call(const Call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("sandtable: ", stderr);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, " (see 'sandtable %s%s--help')\n", call->command->name,
            call->command->name[0] ? " " : "");
    va_end(arguments);
    return EXIT_WRONG_CALL;
}

bool is_expression(const char *word) {
    return word[0] == '=' || strncmp(word, "＝", strlen("＝")) == 0;
}

st_expression *compile_expression(const char *text, st_error *error) {
    st_expression *expression = st_expression_compile(text, NULL, error);
    for (size_t i = 0; expression && st_expression_warning_at(expression, i); i++) {
        warn(&st_expression_warning_at(expression, i)->message);
    }
    return expression;
}

static bool has_section(const json_t *root, const char *const *sections, st_error *error) {
    for (size_t i = 0; sections[i]; i++) {
        if (json_object_get(root, sections[i])) {
            return true;
        }
    }
    if (sections[1]) {
        return st_fail(error, "the scenario has no \"%s\" section, and no \"%s\"",
                       "方案中没有 \"%s\" 或 \"%s\" 部分", sections[0], sections[1]);
    }
    return st_fail(error, "the scenario has no \"%s\" section", "方案中没有 \"%s\" 部分", sections[0]);
}

Document *parse_scenario(const char *path, const Buffer *text, const char *const *sections) {
    DocumentReport report;
    Document *document = document_parse(buffer_text(text), text->size, &report);
    BindReport *binding = &report.binding;
    for (size_t i = 0; document && i < binding->warning_count && i < MAX_WARNINGS; i++) {
        file_blame(path, &binding->warnings[i]);
        warn(&binding->warnings[i]);
    }
    if (document && sections && !has_section(report.root, sections, &binding->error)) {
        document_destroy(document);
        document = NULL;
    }
    json_decref(report.root);
    if (!document) {
        file_blame(path, &binding->error);
        bad_input(&binding->error);
    }
    return document;
}

ExitCode output_open(const Call *call, Output *output) {
    const char *path = call_option(call, "-o");
    *output = (Output){.sheet = {.stream = stdout}};
    if (!path || strcmp(path, "-") == 0) {
        return EXIT_OK;
    }
    st_error error;
    if (!draft_open(&output->draft, path, &error)) {
        return bad_input(&error);
    }
    output->sheet.stream = output->draft.stream;
    fputs(SHEET_BOM, output->draft.stream);
    return EXIT_OK;
}

ExitCode output_close(Output *output, ExitCode code) {
    sheet_free(&output->sheet);
    if (!output->draft.stream || code != EXIT_OK) {
        draft_abandon(&output->draft);
        return code;
    }
    st_error error;
    return draft_commit(&output->draft, &error) ? EXIT_OK : bad_input(&error);
}

void print_json(json_t *value) {
    json_dumpf(value, stdout, JSON_REAL_PRECISION(15) | JSON_ENCODE_ANY);
    putchar('\n');
    json_decref(value);
}
