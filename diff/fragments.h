/* The connected pieces of a diff, and the patterns that like pieces share. */
#ifndef SD_DIFF_FRAGMENTS_H
#define SD_DIFF_FRAGMENTS_H

#include "diff/diff.h"

typedef struct {
    uint32_t states, transitions; /* a matched pair counts once */
    uint32_t pattern;             /* SD_NONE for a fragment of matched states */
} sd_fragment;

typedef struct {
    uint64_t hash;           /* of the shape: the same in every diff, so that a pattern can be found again */
    const char *description; /* "added chain of startread, then stopread" */
    uint64_t fragments, states, transitions;
    uint32_t example; /* its smallest fragment */
} sd_pattern;

typedef struct {
    const uint32_t *of_state[SD_SIDES], *of_edge[SD_SIDES];
    SD_VEC(sd_fragment) fragments;
    SD_VEC(sd_pattern) patterns; /* the commonest first */
} sd_fragments;

sd_status sd_fragments_new(sd_arena *arena, const sd_diff *diff, const sd_fragments **out);

#endif
