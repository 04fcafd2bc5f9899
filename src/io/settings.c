#include "io/settings.h"

#include "base/utf8.h"
#include "io/file.h"
#include "io/json_text.h"
#include "io/scenario/binder.h"

#include <stdlib.h>
#include <string.h>

void settings_defaults(Settings *settings) {
    *settings = (Settings){.language = platform_language(), .width = 1440, .height = 900, .zoom = 1};
}

static void recent_fields(Binder *binder, void *value) {
    BIND_TEXT(binder, "path", ((Path *)value)->text);
}

static void settings_fields(Binder *binder, void *value) {
    Settings *settings = value;
    BIND_CHOICE(binder, "language", settings->language, language_ids);
    bind_flag(binder, "dark", &settings->dark);
    bind_int(binder, "width", &settings->width, 1, 16384);
    bind_int(binder, "height", &settings->height, 1, 16384);
    bind_real(binder, "zoom", &settings->zoom, 0.5, 3);
    bind_flag(binder, "tour_offered", &settings->tour_offered);
    bind_list(binder, "recent", BIND_LIST(settings->recent, recent_fields), &settings->recent_count);
}

bool settings_path(const char *name, Path *path, st_error *error) {
    Path folder;
    if (!platform_settings_folder(&folder)) {
        return st_fail(error, "cannot make the settings folder %s", "无法创建设置文件夹 %s", folder.text);
    }
    *path = path_join(folder.text, name);
    return true;
}

void settings_load(Settings *settings) {
    settings_defaults(settings);
    Path path;
    Buffer text;
    if (settings_path("settings.json", &path, NULL) && file_read(path.text, 1U << 20U, &text, NULL)) {
        json_t *root = json_parse(buffer_text(&text), text.size, NULL);
        bind_read(root, settings_fields, settings, &(BindReport){0});
        json_decref(root);
        buffer_free(&text);
    }
}

bool settings_write(const char *name, json_t *root, size_t flags, st_error *error) {
    char *text = json_dumps(root, JSON_INDENT(2) | flags);
    json_decref(root);
    Path path;
    const bool saved =
        text ? settings_path(name, &path, error) && file_write(path.text, text, strlen(text), error)
             : st_fail_memory(error);
    free(text);
    return saved;
}

bool settings_save(const Settings *settings, st_error *error) {
    return settings_write("settings.json", bind_write(settings_fields, settings), JSON_REAL_PRECISION(6),
                          error);
}

void settings_add_recent(Settings *settings, const char *path) {
    Path absolute;
    if (!platform_absolute_path(path, &absolute)) {
        return;
    }
    int32_t old = 0;
    while (old < settings->recent_count && strcmp(settings->recent[old].text, absolute.text) != 0) {
        old++;
    }
    settings->recent_count = min_int(MAX_RECENT, max_int(settings->recent_count, old + 1));
    memmove(settings->recent + 1, settings->recent, (size_t)min_int(old, MAX_RECENT - 1) * sizeof(Path));
    TEXT_COPY(settings->recent[0].text, absolute.text);
}
