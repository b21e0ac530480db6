/* The processes of an MPI job, and all that they say to each other. Every rank runs the whole command, and makes each
 * of these calls in the same order.
 *
 * So that none ever waits for one that has failed, a rank keeps a failure to itself until the next sd_ranks_agree. All
 * then fail with its message, and make no more calls but sd_ranks_leave. Between two agreements nothing may return
 * early, and whoever has run other code begins with an agreement. */
#ifndef SD_CLUSTER_RANKS_H
#define SD_CLUSTER_RANKS_H

#include "gen/census.h"

typedef struct {
    sd_cluster base;
    uint32_t own, count; /* this rank's number, and how many there are */
    uint32_t on_machine; /* how many share this one's memory */
    bool has_failed;
    sd_error failure; /* the same on all */
} sd_ranks;

void sd_ranks_join(sd_ranks *out);
/* A rank that leaves with a failure, or before the others are done, fails them. */
void sd_ranks_leave(sd_ranks *ranks, sd_status status, const sd_error *err);

/* Fails with SD_IO_ERROR, which no caller takes for an answer, if any rank's status is a failure. `err` has the message
 * of this rank's. Otherwise returns in *flags, unless that is NULL, those that any rank has set. */
sd_status sd_ranks_agree(sd_ranks *ranks, sd_status status, const sd_error *err, uint64_t *flags);

/* These replace each number by its sum, its least value or its union over all ranks. */
void sd_ranks_add(uint64_t *numbers, size_t count);
void sd_ranks_least(uint64_t *numbers, size_t count);
void sd_ranks_unite(uint64_t *bits, size_t count);
void sd_ranks_broadcast(uint32_t from, void *bytes, size_t size);

/* How many items this rank sends to each, and receives from each. */
typedef struct {
    int *sent, *received, *first_sent, *first_received;
    size_t total_received;
} sd_traffic;

sd_status sd_traffic_new(sd_arena *arena, const sd_ranks *ranks, sd_traffic *out);
/* Works out the rest from `sent`. False if this rank would receive more items than MPI can count. */
bool sd_traffic_plan(const sd_ranks *ranks, sd_traffic *traffic);
/* The same where each rank sends the same items to all. */
bool sd_traffic_plan_for_all(const sd_ranks *ranks, sd_traffic *traffic, size_t count);
/* Items of so many bytes lie in the order of the ranks, at both ends. */
void sd_ranks_exchange(const sd_traffic *traffic, const void *sent, void *received, size_t size);

#endif
