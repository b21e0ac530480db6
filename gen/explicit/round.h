/* The threads of a breadth-first search. In a *round* they expand the next stretch of the queue, in batches, and add
 * the successors to the set of states. The search then records the batches. Where a round ends depends on the threads,
 * but what it does is what one thread would do, taking one state after another. */
#ifndef SD_GEN_EXPLICIT_ROUND_H
#define SD_GEN_EXPLICIT_ROUND_H

#include "gen/explicit/batch.h"

typedef struct {
    sd_state_set *set;
    sd_expander expander;
    const sd_observer *observer;
    sd_profile *profile;
    bool compresses; /* the owner may set it */

    /* What the last round did. Only its last batch may have stopped early. */
    uint32_t count;
    sd_batch *batches[SD_MAX_TEAM_TASKS]; /* NULL from the first that was never used */
    uint32_t expanded, arrivals, firsts;  /* in all its batches */
    bool any_terminates;                  /* in this round or an earlier one */

    sd_arena storage; /* of the batches and workers, each of which has an arena of its own */
    sd_visits *targets[SD_MAX_TEAM_TASKS];
    sd_worker *workers[SD_MAX_THREADS];
    uint32_t width; /* the most batches that the next round may have */
    uint64_t all_expanded, all_arrivals;
    double last_poll;
} sd_round;

/* Reads threads, max_memory, observer and profile from the options, and gives the set its team and its bound. */
sd_status sd_round_new(sd_arena *arena, sd_state_set *set, sd_expander expander, const sd_gen_options *options,
                       sd_round **out);
/* Expands the states from position `first` on, at most up to `end`, and visits their successors. */
sd_status sd_round_run(sd_round *round, uint32_t first, uint32_t end);

static inline sd_batch *sd_round_last(const sd_round *round) {
    return round->batches[round->count - 1];
}

/* Drops the state that has this arrival, and all after it. Their successors stay in the set. */
void sd_round_cut(sd_round *round, uint32_t batch, size_t arrival);
/* Numbers the labels and origins that are new. */
sd_status sd_round_number_ids(sd_arena *arena, const sd_round *round);
/* Clears a flag of each state that a move entered without terminating. `flags` is by id. */
void sd_round_clear_entered(const sd_round *round, uint8_t *flags, uint8_t flag);

/* Says yes every few milliseconds, and then reports progress: it is time to look at the memory. This goes by the clock
 * because nothing else tells how fast the model's own tables grow. */
bool sd_round_poll(sd_round *round, uint64_t states);
/* Fills in the profile of the options, if they have one. The search keeps so many bytes beside the set. */
void sd_round_report(const sd_round *round, uint64_t own_bytes);
/* Whether a failure of the search means that it reached the bound on memory. */
bool sd_round_is_at_bound(const sd_round *round, sd_status status);

#endif
