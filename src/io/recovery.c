// A copy is the scenario's text, a 0, and the path that it came from.
#include "io/recovery.h"

#include "base/utf8.h"
#include "io/file.h"
#include "io/settings.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "unsaved-"

static bool own_copy(Path *path, st_error *error) {
    char name[48];
    snprintf(name, sizeof name, PREFIX "%lld", (long long)platform_process_id());
    return settings_path(name, path, error);
}

bool recovery_write(const Document *document, const char *origin, st_error *error) {
    Buffer text = {0};
    Path path;
    document_format(document, &text);
    buffer_add(&text, "", 1);
    buffer_add_text(&text, origin);
    const bool written = document_check_text(&text, error) && own_copy(&path, error) &&
                         file_write(path.text, text.bytes, text.size, error);
    buffer_free(&text);
    return written;
}

void recovery_remove(void) {
    Path path;
    if (own_copy(&path, NULL)) {
        platform_remove(path.text);
    }
}

// A copy with our own number is from an earlier process that had it: we look before we write one.
static bool look_at(void *data, const char *name) {
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) {
        return true;
    }
    char *end = NULL;
    const int64_t owner = strtoll(name + strlen(PREFIX), &end, 10);
    const bool orphaned = *end == '\0' && (owner == platform_process_id() || !platform_process_lives(owner));
    return !(orphaned && settings_path(name, data, NULL));
}

bool recovery_find(Path *copy) {
    Path folder;
    copy->text[0] = '\0';
    return platform_settings_folder(&folder) && platform_list_folder(folder.text, look_at, copy) &&
           copy->text[0];
}

Document *recovery_read(const char *copy, Path *origin, st_error *error) {
    Buffer text;
    if (!file_read(copy, MAX_SCENARIO_BYTES, &text, error)) {
        return NULL;
    }
    const size_t size = strlen(buffer_text(&text));
    TEXT_COPY(origin->text, size < text.size ? text.bytes + size + 1 : "");
    DocumentReport report;
    Document *document = document_parse(buffer_text(&text), size, &report);
    json_decref(report.root);
    buffer_free(&text);
    if (!document) {
        *error = report.binding.error;
        file_blame(copy, error);
    }
    return document;
}
