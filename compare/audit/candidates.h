/* The candidates of the embedding search: the full states that a reduced state could map to, whatever the other
 * states map to. */
#ifndef SD_COMPARE_AUDIT_CANDIDATES_H
#define SD_COMPARE_AUDIT_CANDIDATES_H

#include "compare/audit/problem.h"
#include "compare/behaviour/behaviour.h"

enum { SD_FORWARDS, SD_BACKWARDS, SD_DIRECTIONS };

typedef struct {
    sd_arena *arena;
    const sd_embedding_problem *problem;
    sd_automaton graph[SD_DIRECTIONS]; /* both sides, repeats kept; backwards only what can be reached */
    uint32_t offset;                   /* of the reduced states; the full ones have their own numbers */
    bool counts_fit;                   /* the full side has enough states, deadlocks and transitions of each label */
    uint64_t steps;

    sd_interner pairs; /* of a reduced and a full state */
    bool *possible;    /* by pair; NULL until narrowed */
} sd_candidates;

sd_status sd_candidates_start(sd_arena *arena, const sd_embedding_problem *problem, sd_candidates *out);
/* Keeps only the pairs in which the full state simulates the reduced one, forwards and backwards. It does nothing if
 * there are too many. */
sd_status sd_candidates_narrow(sd_candidates *candidates);
bool sd_is_candidate(sd_candidates *candidates, uint32_t reduced, uint32_t full);

#endif
