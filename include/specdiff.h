/* libspecdiff: compare two labelled transition systems from a program.
 *
 * A context owns everything that is made with it, until it is freed. Call the library from one thread at a time; it
 * starts threads of its own, but calls your functions only on yours. All text is UTF-8. */
#ifndef SPECDIFF_H
#define SPECDIFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct specdiff_context specdiff_context;
typedef struct specdiff_lts specdiff_lts;
typedef struct specdiff_diff specdiff_diff;

typedef enum {
    SPECDIFF_OK,
    SPECDIFF_NO_MEMORY,
    SPECDIFF_BAD_INPUT,
    SPECDIFF_MODEL_ERROR, /* a model, or your successor function, failed while it ran */
    SPECDIFF_IO_ERROR
} specdiff_status;

/* Such as "1.0.0". */
const char *specdiff_version(void);

/* NULL if memory ran out. */
specdiff_context *specdiff_new(void);
/* Accepts NULL. */
void specdiff_free(specdiff_context *context);
/* Why the last call that failed did, with file and line where there are any. A failure leaves the context usable. */
const char *specdiff_error(const specdiff_context *context);
/* From now on, exploring stops at this many states; with 0, as at first, it stops only when memory runs short. */
void specdiff_limit(specdiff_context *context, uint32_t max_states);

/* ---- Three ways to an LTS ---- */

/* Reads an LTS file, or explores a model. `process` (CSP#'s "P(1)") may be NULL, and so may `defines`, which is
 * otherwise a list of "NAME=VALUE" that ends with NULL. */
specdiff_status specdiff_load(specdiff_context *context, const char *path, const char *process,
                              const char *const *defines, const specdiff_lts **out);

/* The label "tau" is the internal one. */
typedef struct {
    uint32_t source, target;
    const char *label;
} specdiff_edge;

/* States are 0 to state_count - 1. Everything is copied. */
specdiff_status specdiff_build(specdiff_context *context, const char *name, uint32_t state_count, uint32_t initial,
                               const specdiff_edge *edges, size_t edge_count, const specdiff_lts **out);

/* A successor function reports each of a state's transitions with specdiff_move, which copies both its label and its
 * target. It returns false to stop with SPECDIFF_MODEL_ERROR. It must give the same answer whenever it is asked. */
typedef struct specdiff_moves specdiff_moves;
typedef bool specdiff_successors(void *user, const int32_t *state, specdiff_moves *moves);
void specdiff_move(specdiff_moves *moves, const char *label, const int32_t *target);

/* Explores a system whose states are vectors of `variable_count` numbers. Their names guide the matching. */
specdiff_status specdiff_explore(specdiff_context *context, const char *name, const char *const *variables,
                                 uint32_t variable_count, const int32_t *initial, specdiff_successors *successors,
                                 void *user, const specdiff_lts **out);

/* ---- Comparing ---- */

/* Both LTSs must be of this context. */
specdiff_status specdiff_compare(specdiff_context *context, const specdiff_lts *old_lts, const specdiff_lts *new_lts,
                                 const specdiff_diff **out);

/* The same numbers as the exit codes of `specdiff diff`. */
typedef enum { SPECDIFF_EQUAL = 0, SPECDIFF_DIFFERENT = 1, SPECDIFF_UNDECIDED = 3 } specdiff_verdict;

specdiff_verdict specdiff_verdict_of(const specdiff_diff *diff);
/* What `specdiff diff --json` prints: the counts, edits, blame and witnesses. */
const char *specdiff_summary(const specdiff_diff *diff);
/* Adds the diff to a database, which is made if there is none. */
specdiff_status specdiff_store(specdiff_context *context, const specdiff_diff *diff, const char *path);

/* ---- Walking the result ---- */

typedef enum { SPECDIFF_SAME, SPECDIFF_CHANGED, SPECDIFF_REMOVED, SPECDIFF_ADDED, SPECDIFF_UNKNOWN } specdiff_change;

/* The number of a state on a side that lacks it. */
#define SPECDIFF_ABSENT UINT32_MAX

/* States are numbered from 0: as they were built, in the order of exploring, or in the order of their file.
 * Later versions may add fields at the ends of these two. */
typedef struct {
    specdiff_change change;
    uint32_t old_state, new_state;
} specdiff_state;

typedef struct {
    specdiff_change change;
    const specdiff_state *source, *target;
    const char *old_label, *new_label; /* NULL on a side that lacks it */
    uint32_t old_line, new_line;       /* in the model; 0 if there is none */
} specdiff_transition;

/* Each visits a matched pair once, and stops when `visit` returns false. What is passed lasts for that call. */
void specdiff_each_state(const specdiff_diff *diff, bool (*visit)(void *user, const specdiff_state *state), void *user);
void specdiff_each_transition(const specdiff_diff *diff,
                              bool (*visit)(void *user, const specdiff_transition *transition), void *user);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
