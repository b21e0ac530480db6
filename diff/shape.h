/* The shape of a fragment: which events enter it, which can follow which, and which leave it. A shape is a set, so
 * it says neither how often anything happens nor how long a run of one event is. */
#ifndef SD_DIFF_SHAPE_H
#define SD_DIFF_SHAPE_H

#include "diff/diff.h"

typedef enum {
    SD_TURN_ENTERS,  /* it starts at a matched state */
    SD_TURN_GOES_ON, /* to an unmatched state, which offers something but this event alone */
    SD_TURN_REPEATS, /* to one that offers this event alone */
    SD_TURN_LEAVES,  /* to a matched state */
    SD_TURN_STOPS,   /* to a state with no transitions */
    SD_TURN_CUT,     /* to a state that was not expanded */
    /* The only turn of a fragment without states. */
    SD_TURN_LINKS,
    SD_TURN_LOOPS,
} sd_turn_kind;

/* Something that an event does in a fragment. */
typedef struct {
    sd_turn_kind kind;
    uint32_t event;
    uint32_t next; /* the only event that can follow, or SD_NONE */
} sd_turn;

/* `turns` come in the order in which they were met, and `events` gives their names. */
sd_status sd_shape_describe(sd_arena *arena, sd_change change, const sd_turn *turns, size_t count,
                            const char *const *events, const char **out);

#endif
