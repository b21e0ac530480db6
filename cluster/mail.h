/* The states that a rank has generated, on their way to the ranks that own them. */
#ifndef SD_CLUSTER_MAIL_H
#define SD_CLUSTER_MAIL_H

#include "cluster/ranks.h"
#include "gen/explicit/batch.h"

typedef struct {
    uint32_t hash, owner;
    bool terminates; /* the move that led to it does */
} sd_address;

typedef struct {
    sd_arena *arena;
    sd_ranks *ranks;
    sd_traffic traffic;
    uint64_t bytes; /* that went to other ranks */

    SD_VEC(sd_address) addresses;
    SD_VEC(uint64_t) packed;
    bool any_terminates;
    uint32_t *latest; /* by hash: an index in `addresses`, so that most repeats are not sent */
    SD_VEC(uint64_t) sorted;
    sd_ids places;

    /* What came in the last exchange. `terminates` is empty if no move anywhere did. */
    sd_visits received;
    SD_VEC(bool) terminates;
} sd_mail;

/* The rank that owns a state, by the sum for its hash. That does not change when the layout does. */
static inline uint32_t sd_owner_of(const sd_ranks *ranks, uint64_t sum) {
    return (uint32_t)((sd_mix(sum) >> 32) * ranks->count >> 32);
}

sd_status sd_mail_start(sd_arena *arena, sd_ranks *ranks, sd_mail *out);
/* Whether there is enough for an exchange. */
bool sd_mail_is_full(const sd_mail *mail);
/* Adds the targets of the worker's moves from the state `source`; or none, with SD_UNSEEN, if one does not fit the
 * layout. */
sd_status sd_mail_add(sd_mail *mail, const sd_worker *worker, const uint64_t *source);
/* All ranks call this. It includes an sd_ranks_agree on the status and the flags, which must leave bit 0 clear. */
sd_status sd_mail_exchange(sd_mail *mail, size_t words, sd_status status, const sd_error *err, uint64_t *flags);

#endif
