#include "base/number_format.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void drop_trailing_zeros(char *text) {
    if (!strchr(text, '.') || strchr(text, 'e')) {
        return;
    }
    size_t end = strlen(text);
    while (text[end - 1] == '0') {
        end--;
    }
    text[text[end - 1] == '.' ? end - 1 : end] = '\0';
}

static int decimals_for(double value, int digits) {
    return value == 0 ? 0 : (int)clamp(digits - 1 - floor(log10(fabs(value))), 0, 40);
}

// Most cells of a long table are whole, and printf would take most of its time.
static void write_whole(int64_t value, char *text) {
    char digits[24] = "";
    char *first = &digits[sizeof digits - 1];
    int64_t rest = value < 0 ? -value : value;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (value < 0) {
        *--first = '-';
    }
    memcpy(text, first, (size_t)(digits + sizeof digits - first));
}

NumberText number_plain(double value) {
    NumberText number;
    if (fabs(value) < 1e18 && value == floor(value)) {
        write_whole((int64_t)value, number.text);
    } else if (fabs(value) >= 1e-20 && fabs(value) < 1e30) {
        snprintf(number.text, sizeof number.text, "%.*f", decimals_for(value, 15), value);
        drop_trailing_zeros(number.text);
    } else {
        snprintf(number.text, sizeof number.text, "%.15g", value);
    }
    return number;
}

NumberText number_fixed(double value, int decimals) {
    NumberText number = {"–"};
    if (!(fabs(value) < 1e18)) {
        if (isfinite(value)) {
            snprintf(number.text, sizeof number.text, "%.3g", value);
        }
        return number;
    }
    char digits[36];
    snprintf(digits, sizeof digits, "%.*f", clamp_int(decimals, 0, 15), fabs(value));
    const bool negative = value < 0 && digits[strspn(digits, "0.")] != '\0';
    size_t used = (size_t)snprintf(number.text, sizeof number.text, "%s", negative ? "−" : "");
    const size_t whole = strcspn(digits, ".");
    for (size_t i = 0; digits[i]; i++) {
        if (i > 0 && i < whole && (whole - i) % 3 == 0) {
            number.text[used++] = ',';
        }
        number.text[used++] = digits[i];
    }
    number.text[used] = '\0';
    return number;
}

NumberText number_trimmed(double value, int most_decimals) {
    NumberText number = number_fixed(value, most_decimals);
    drop_trailing_zeros(number.text);
    return number;
}

NumberText number_short(double value) {
    if (value != 0 && fabs(value) < 1e-7) {
        NumberText number;
        snprintf(number.text, sizeof number.text, "%.3g", value);
        return number;
    }
    return number_trimmed(value, decimals_for(value, fabs(value) < 1 ? 3 : 4));
}

NumberText number_chance(double probability) {
    const double percent = probability * 100;
    if (probability > 0 && percent < 0.01) {
        return (NumberText){"<0.01%"};
    }
    if (probability < 1 && percent > 99.99) {
        return (NumberText){">99.99%"};
    }
    NumberText number = number_trimmed(percent, percent < 10 || percent > 99.9 ? 2 : 1);
    const size_t used = strlen(number.text);
    snprintf(number.text + used, sizeof number.text - used, "%%");
    return number;
}
