// Comparing names as people type them.
#ifndef CORE_NAMES_H
#define CORE_NAMES_H

#include <stdbool.h>

static inline char st_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

// Takes one letter of up to two bytes, or else one byte, and gives a code that is the same in either case.
static inline unsigned st_next_folded(const char **text) {
    const char first = *(*text)++;
    const unsigned lead = (unsigned char)first;
    if ((lead & 0xE0U) != 0xC0U || ((unsigned char)**text & 0xC0U) != 0x80U) {
        return lead < 0x80U ? (unsigned char)st_lower(first) : lead << 16U;
    }
    const unsigned code = (lead & 0x1FU) << 6U | ((unsigned char)*(*text)++ & 0x3FU);
    const bool is_capital = (code >= 0xC0 && code <= 0xDE && code != 0xD7) ||
                            (code >= 0x391 && code <= 0x3AB) || (code >= 0x410 && code <= 0x42F);
    return is_capital ? code + 0x20 : code >= 0x400 && code <= 0x40F ? code + 0x50 : code;
}

// Ignores the case of Latin-1, Greek and Cyrillic letters, whatever the locale.
static inline bool st_same_name(const char *a, const char *b) {
    while (*a && *b) {
        if (st_next_folded(&a) != st_next_folded(&b)) {
            return false;
        }
    }
    return *a == *b;
}

#endif
