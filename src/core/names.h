// Comparing names as people type them.
#ifndef CORE_NAMES_H
#define CORE_NAMES_H

#include <stdbool.h>

static inline char st_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

// Ignores ASCII letter case, whatever the locale.
static inline bool st_same_name(const char *a, const char *b) {
    while (*a && st_lower(*a) == st_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

#endif
