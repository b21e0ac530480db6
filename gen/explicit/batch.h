/* States that follow each other in the queue of a breadth-first search, and their successors. One thread expands a
 * batch, while the set of states stands still. */
#ifndef SD_GEN_EXPLICIT_BATCH_H
#define SD_GEN_EXPLICIT_BATCH_H

#include "gen/explicit/visits.h"
#include "model/model.h"

typedef struct {
    uint32_t successor_count;
    uint8_t flags; /* the search's own */
} sd_parent;

/* How a successor was reached: from which position in the queue, and in the model's ids. */
typedef struct {
    uint32_t source, label, origin;
    bool terminates;
} sd_arrival;

/* Numbers a model's ids in order of first use. `by_id` maps an id to its number, and `ids` maps back. */
typedef struct {
    sd_ids by_id, ids;
} sd_renumbering;

static inline bool sd_is_numbered(const sd_renumbering *numbers, uint32_t id) {
    return id < numbers->by_id.count && numbers->by_id.at[id] != SD_NONE;
}

/* What one thread needs. A search's own struct begins with this. */
typedef struct {
    sd_arena arena;
    sd_packer packer; /* its current state is the one to expand */
    sd_moves moves;
    SD_VEC(uint64_t) room; /* for a packed state */
} sd_worker;

/* Gives the worker the set's layout. */
sd_status sd_worker_follow(sd_worker *worker, const sd_state_set *set);

/* Packs the target of one of the worker's moves, and gives the sum for its hash. `source` is the worker's current
 * state. False if a value is too wide for its slot. */
__attribute__((always_inline)) static inline bool sd_pack_target(const sd_worker *worker, const sd_move *move,
                                                                 const uint64_t *source, size_t words, uint64_t *out,
                                                                 uint64_t *sum) {
    uint64_t only = source[0], excess = 0, change = 0; /* one word stays in a register */
    for (size_t w = 0; words > 1 && w < words; w++)
        out[w] = source[w];
    const sd_write *write = sd_writes_of(&worker->moves, move);
    for (const sd_write *end = write + move->write_count; write < end; write++) {
        sd_field field = worker->packer.fields[write->slot];
        uint64_t bits = (uint64_t)((int64_t)write->value - field.base), word = words == 1 ? only : out[field.word];
        uint64_t rise = bits - (word >> field.shift & field.mask);
        excess |= bits & ~(uint64_t)field.mask;
        change += rise * field.weight;
        only = word + (rise << field.shift);
        if (words > 1)
            out[field.word] = only;
    }
    if (words == 1)
        out[0] = only;
    *sum = worker->packer.sum + change;
    return !excess;
}

/* A search's own struct begins with this. */
typedef struct {
    sd_arena arena;
    uint32_t first, end; /* positions in the queue */

    /* The results. They stop before `end` if they would take too much room, if a state fails or if `is_last` is set. */
    SD_VEC(sd_parent) parents;
    SD_VEC(sd_arrival) arrivals;
    sd_visits targets;
    bool is_last, any_terminates, has_new_ids;
    SD_VEC(sd_write) overflows; /* values too wide for their slots; if there are any, the results are invalid */
    sd_status status;           /* of expanding the state after the last parent */
    sd_error error;

    uint32_t earlier_firsts, earlier_arrivals; /* how many the batches before it in its round have */
} sd_batch;

/* How a search expands its states. The calls run on several threads at once. */
typedef struct {
    size_t worker_size, batch_size; /* of its own structs, which start zeroed */
    /* Comes before the first state of a batch. */
    sd_status (*begin)(void *context, sd_worker *worker, sd_batch *batch);
    /* Puts the moves to take in worker->moves, and sets the state's flags. Its errors go to batch->error. */
    sd_status (*expand)(void *context, sd_worker *worker, sd_batch *batch, uint8_t *flags);
    void *context;
    const sd_ids *queue;              /* the id at each position; NULL if the two are equal */
    sd_renumbering *labels, *origins; /* `origins` may be NULL */
} sd_expander;

/* The position of the state that is being expanded, or that comes after the last parent. */
static inline uint32_t sd_batch_position(const sd_batch *batch) {
    return batch->first + (uint32_t)batch->parents.count;
}

static inline uint32_t sd_queued_id(const sd_ids *queue, uint32_t position) {
    return queue ? queue->at[position] : position;
}

void sd_batch_expand(sd_batch *batch, sd_worker *worker, const sd_expander *expander, const sd_state_set *set);

#endif
