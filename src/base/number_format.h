// Numbers as text. The program never sets a locale, so the mark is always a point.
#ifndef BASE_NUMBER_FORMAT_H
#define BASE_NUMBER_FORMAT_H

#include "base/common.h"

// Returned by value: `printf("%s", number_plain(x).text)` needs no buffer.
typedef struct {
    char text[48];
} NumberText;

// For files and scripts: 15 significant digits, as a spreadsheet has, and whole numbers in full.
// An exponent appears only beyond 1e-20 and 1e30.
NumberText number_plain(double value);

// For people: "1,234.50", with a true minus sign.
NumberText number_fixed(double value, int decimals);

// The same, without trailing zeros.
NumberText number_trimmed(double value, int most_decimals);

// About four significant digits, and the whole part in full: "920.1", "1,222", "0.0433".
NumberText number_short(double value);

// A probability, 0..1, as "66.7%". It is "100%" or "0%" only when it is exactly that.
NumberText number_chance(double probability);

#endif
