// What is remembered between runs, in the platform's usual place.
#ifndef IO_SETTINGS_H
#define IO_SETTINGS_H

#include "base/platform.h"

#include <jansson.h>

enum { MAX_RECENT = 8 };

typedef struct {
    Language language;
    bool dark;
    int32_t width, height;
    double zoom;
    bool tour_offered;
    Path recent[MAX_RECENT]; // the latest first
    int32_t recent_count;
} Settings;

void settings_defaults(Settings *settings);

// A missing or broken file gives the defaults.
void settings_load(Settings *settings);
bool settings_save(const Settings *settings, st_error *error);
void settings_add_recent(Settings *settings, const char *path);

// A file in the settings folder.
bool settings_path(const char *name, Path *path, st_error *error);

// Writes such a file, with more of jansson's flags, and releases `root`.
bool settings_write(const char *name, json_t *root, size_t flags, st_error *error);

#endif
