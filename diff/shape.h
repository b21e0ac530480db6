/* The shape of a fragment: which events enter it, which can follow which, and which leave it. A shape is a set, so
 * it says neither how often anything happens nor how long a run of one event is. */
#ifndef SD_DIFF_SHAPE_H
#define SD_DIFF_SHAPE_H

#include "diff/result.h"

typedef enum {
    SD_FEATURE_ENTERS,  /* it starts at a matched state */
    SD_FEATURE_GOES_ON, /* to an unmatched state that offers some other event */
    SD_FEATURE_REPEATS, /* to one that offers this event alone */
    SD_FEATURE_LEAVES,  /* to a matched state */
    SD_FEATURE_STOPS,   /* to a state with no transitions */
    SD_FEATURE_CUT,     /* to a state that was not expanded */
    /* A fragment without states is one transition, and has one of these as its only feature. */
    SD_FEATURE_LINKS,
    SD_FEATURE_LOOPS,
} sd_feature_kind;

/* One element of a shape: something that an event does in a fragment. */
typedef struct {
    sd_feature_kind kind;
    uint32_t event;
    uint32_t next; /* the only event that can follow, or SD_NONE */
} sd_feature;

/* `features` come in the order in which they were found, and `events` gives the names of their events. */
sd_status sd_shape_describe(sd_arena *arena, sd_change change, const sd_feature *features, size_t count,
                            const char *const *events, const char **out);

#endif
