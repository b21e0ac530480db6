#include "base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_SUGGESTION = 64 };

void sd_error_set(sd_error *err, const char *place, const char *format, ...) {
    char message[sizeof err->message]; /* the arguments may point into *err */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    snprintf(err->place, sizeof err->place, "%s", place ? place : "");
    memcpy(err->message, message, sizeof message);
    err->notes[0] = '\0';
}

void sd_error_note(sd_error *err, const char *format, ...) {
    size_t used = strlen(err->notes);
    if (used + 2 >= sizeof err->notes)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->notes + used, sizeof err->notes - used - 1, format, arguments);
    va_end(arguments);
    memcpy(err->notes + strlen(err->notes), "\n", 2);
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours; letter case is free. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns) {
    uint8_t cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = SD_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = SD_MIN(best, cost[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                best = SD_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void sd_suggest(sd_suggestion *suggestion, const char *known) {
    size_t typed_length = strlen(suggestion->typed), known_length = strlen(known);
    if (SD_MAX(typed_length, known_length) > LONGEST_SUGGESTION)
        return;
    size_t distance = edit_distance(suggestion->typed, typed_length, known, known_length);
    if (distance <= (typed_length + 1) / 3 && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}

void sd_error_suggest(sd_error *err, const sd_suggestion *suggestion) {
    if (suggestion->best)
        sd_error_note(err, "did you mean '%s'?", suggestion->best);
}
