/* One rank's share of a census. As in `stream` (gen/stream/state.h), OLD is explored and then NEW, in one set; a state
 * has an id there, and a position in the queue of each side that reaches it.
 *
 * A state belongs to the rank that its hash names, and all ranks go level by level. Nothing here is the same on two
 * ranks but the dictionary and the layout of the set. Whenever one state must be chosen, it is the one whose contents
 * have the least hash; so the answer does not depend on the number of ranks. */
#ifndef SD_CLUSTER_SHARE_H
#define SD_CLUSTER_SHARE_H

#include "cluster/mail.h"
#include "compare/contents/align.h"
#include "gen/frontier.h"
#include "gen/stream/state.h"

/* The best state of some kind that this rank has met: the nearest, and then by hash. */
typedef struct {
    uint32_t level; /* SD_NONE if there is none */
    uint32_t id;
    uint64_t hash;
} sd_nominee;

#define SD_NO_NOMINEE ((sd_nominee){.level = SD_NONE})

static inline bool sd_is_better(sd_nominee a, sd_nominee b) {
    return a.level != b.level ? a.level < b.level : a.hash < b.hash;
}

/* A rule's part of a side's frontier. */
typedef struct {
    uint64_t transitions;
    sd_nominee nearest;
} sd_rule_share;

typedef struct {
    const sd_model *model; /* aligned */
    sd_stepper *stepper;
    sd_ids queue;  /* of NEW alone, since OLD's positions are its ids */
    sd_ids levels; /* the position at which each begins, and then the end of the last */
    uint32_t found;
    uint64_t transitions;
    SD_VEC(uint64_t) labels;        /* a bit for each */
    SD_VEC(sd_rule_share) frontier; /* by the rule's id in the dictionary */
    sd_nominee failing;             /* it has a move that fails */
} sd_side_share;

typedef struct {
    sd_census base;
    sd_arena *arena;
    sd_ranks *ranks;
    const sd_gen_options *options;
    const sd_goal *goal;
    sd_dictionary *dictionary;
    bool has_one_model; /* whose states are decoded on their way out */

    sd_state_set states;
    SD_VEC(uint8_t) flags; /* by id, as in `stream` */
    uint32_t side;         /* the one that is being explored */
    sd_side_share sides[SD_SIDES];
    uint64_t shared_states, shared_transitions;
    bool flags_differ, any_terminated;

    sd_worker worker;
    sd_moves old_moves;
    sd_state_frontier frontier;
    sd_mail mail;
    sd_ids waiting; /* the positions in this level whose moves had something new */
    double last_poll;

    sd_nominee reached; /* it is the goal */
    sd_nominee erring;  /* the model has a run-time error there */
    sd_error error, latest_error;
} sd_share;

static inline uint32_t sd_share_id(const sd_share *share, uint32_t side, uint32_t position) {
    return side == SD_OLD ? position : share->sides[side].queue.at[position];
}

/* Makes a state the worker's current one, and returns its words. The worker must have the set's layout. */
static inline const uint64_t *sd_share_enter(sd_share *share, uint32_t id) {
    const uint64_t *packed = sd_state_set_packed(&share->states, id, share->worker.room.at);
    sd_packer_move_to(&share->worker.packer, packed);
    return packed;
}

/* Offers the worker's current state. Returns whether it is the best so far. */
static inline bool sd_nominate(const sd_share *share, uint32_t side, uint32_t level, uint32_t id, sd_nominee *best) {
    if (level > best->level)
        return false;
    sd_nominee offered = {level, id, sd_hash_contents(share->dictionary, side, share->worker.packer.state)};
    bool is_best = sd_is_better(offered, *best);
    if (is_best)
        *best = offered;
    return is_best;
}

/* Keeps `latest_error`, if the worker's current state is the best to have one. Any other status stays as it is. */
static inline sd_status sd_note_error(sd_share *share, uint32_t level, uint32_t id, sd_status status) {
    if (status == SD_RUN_ERROR && sd_nominate(share, share->side, level, id, &share->erring))
        share->error = share->latest_error;
    return status == SD_RUN_ERROR ? SD_OK : status;
}

static inline bool sd_share_is_deadlock(const sd_share *share, uint32_t side, uint32_t id) {
    return sd_flags_say_deadlock(share->flags.at[id], side);
}

#endif
