/* What is known of two whole state spaces, for a diff that sees only a sample of each. */
#ifndef SD_DIFF_WHOLE_H
#define SD_DIFF_WHOLE_H

#include "diff/overrides.h"

/* The transitions that one rule has on the frontier. */
typedef struct {
    uint32_t side;
    sd_origin origin;
    const sd_attribute *component; /* that only this side has, if they move one; with its initial value. May be NULL */
    sd_count transitions;
    uint32_t blame; /* the diff sets it: the entry of its blame that counts them */
} sd_frontier_rule;

typedef struct sd_whole {
    sd_overrides renames; /* the user's, as they were applied */
    bool starts_differ;
    SD_VEC(sd_frontier_rule) frontier;
} sd_whole;

#endif
