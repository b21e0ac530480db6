/* Errors. A function returns a status and, unless memory ran out, says why in an sd_error.
 * Arenas own every resource (arena.h), so returning early never needs clean-up. */
#ifndef SD_BASE_ERROR_H
#define SD_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* No such state, label, construct, ... */
#define SD_NONE UINT32_MAX

#define SD_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define SD_VPRINTF(format_at) __attribute__((format(printf, format_at, 0)))
#define SD_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define SD_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SD_MAX(a, b) ((a) > (b) ? (a) : (b))

/* For comparison functions: -1, 0 or 1. */
static inline int sd_order_of(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

typedef enum {
    SD_OK,
    SD_NO_MEMORY, /* needs no message, so a function that can fail in no other way takes no sd_error */
    SD_BAD_INPUT, /* a file, an option or a query is wrong, or past a limit */
    SD_RUN_ERROR, /* the model failed while it ran; whoever searched adds the trace as notes */
    SD_IO_ERROR,
    SD_OVERTAKEN,    /* a search was ended by its rival (model/options.h); whoever gave it the rival handles this */
    SD_NEEDS_VALUE,  /* a run cannot go on without a value that is unknown (model/unknown.h) */
    SD_OUT_OF_STEPS, /* a proof has used up its budget (check/proof/task.h) */
    SD_UNSEEN,       /* a closed dictionary has no code for something (compare/contents/dictionary.h) */
} sd_status;

/* Fixed in size, so that reporting cannot fail; longer text is cut. Start from {0}. */
typedef struct {
    char place[1024];  /* "file:line:column", "file" or empty */
    char message[768]; /* the cause, in one line that starts in lower case and has no full stop */
    char notes[8192];  /* further lines: the source line with a caret, a hint, a trace */
} sd_error;

#define SD_TRY(call)                  \
    do {                              \
        sd_status sd_tried_ = (call); \
        if (sd_tried_ != SD_OK)       \
            return sd_tried_;         \
    } while (0)

/* Replaces *err by a message about `place` (which may be NULL), and has the value `status`. */
#define sd_fail(err, status, place, ...) (sd_error_set(err, place, __VA_ARGS__), (status))
void sd_error_set(sd_error *err, const char *place, const char *format, ...) SD_PRINTF(3);
/* Adds a line to the notes. */
void sd_error_note(sd_error *err, const char *format, ...) SD_PRINTF(2);

/* Finds the "did you mean" for a mistyped name. Start from {.typed = name} and offer every known name. */
typedef struct {
    const char *typed, *best;
    size_t distance;
} sd_suggestion;

void sd_suggest(sd_suggestion *suggestion, const char *known);
/* Adds the note, if a name was near enough. */
void sd_error_suggest(sd_error *err, const sd_suggestion *suggestion);

#endif
