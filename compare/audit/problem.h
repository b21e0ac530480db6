/* An instance of the embedding problem (embedding.h). */
#ifndef SD_COMPARE_AUDIT_PROBLEM_H
#define SD_COMPARE_AUDIT_PROBLEM_H

#include "diff/diff.h"

typedef struct {
    const sd_diff *diff;  /* its matching is tried first */
    const sd_tree *trees; /* by side */
    bool keep_values;     /* a state and its image agree in every shared attribute */
    bool keep_deadlocks;  /* the image of a deadlock is one */
} sd_embedding_problem;

#endif
