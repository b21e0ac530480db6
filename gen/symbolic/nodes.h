/* The nodes of list decision diagrams: their unique table, the cache of operations, and garbage collection.
 *
 * A diagram is a set of *patterns*. A pattern gives values to some levels, and says nothing of the others. A node has a
 * level, a sorted list of edges for the patterns that give that level a value, and `any` for those that do not. Levels
 * grow downwards. Equal sets are the same node. A node takes 16 bytes and 8 for each edge, and more in the tables.
 *
 * Operations return no status. A failure stays in the store, and makes every later operation return at once with a
 * result that means nothing. So check `status` before a result is kept or relied on. */
#ifndef SD_GEN_SYMBOLIC_NODES_H
#define SD_GEN_SYMBOLIC_NODES_H

#include "base/arena.h"
#include "base/hash.h"

typedef uint32_t sd_dd; /* where the node begins in the heap */

/* The empty set, and the set of the one pattern that says nothing. Their level is SD_NONE. */
enum { SD_DD_EMPTY = 0, SD_DD_UNIT = 2 };

enum { SD_DD_WORK_PER_STEP = 8 };

typedef struct {
    int32_t value;
    sd_dd child;
} sd_dd_edge;

typedef struct {
    uint32_t level, count;
    sd_dd any;
    uint32_t index; /* free for a traversal to use */
    sd_dd_edge edges[];
} sd_dd_node;

typedef struct {
    uint32_t operation;
    sd_dd a, b, result;
} sd_dd_entry;

typedef struct sd_dd_local {
    struct sd_dd_store *store;
    const sd_dd *variable;
    struct sd_dd_local *outer;
} sd_dd_local;

typedef struct sd_dd_store {
    sd_arena *arena;
    sd_status status;
    uint64_t memory_bound; /* on sd_memory_used */

    /* Work is counted in parts of a step. `poll` is called once it passes `next_poll`, and may be NULL. */
    uint64_t work, next_poll;
    sd_status (*poll)(void *context);
    void *context;

    SD_VEC(sd_dd_edge) heap;                  /* it moves, so a pointer to a node lasts only until the next is made */
    sd_dd gaps[2];                            /* the lists of small and of large ones that a collection left */
    size_t node_count, used, next_collection; /* the last two are in elements of the heap */
    uint64_t *table;                          /* 32 bits of hash above a node; 0 is free */
    sd_dd_entry *cache;
    size_t table_mask, cache_mask;
    bool is_cache_final; /* there was no room to grow it */
    uint32_t operation_count, last_temporary;

    /* What a collection keeps. */
    SD_VEC(sd_dd_edge) stack; /* the edges of the nodes that are being made */
    sd_dd_local *locals;
    SD_VEC(const sd_dd *) variables;
    SD_VEC(const sd_ids *) vectors;
} sd_dd_store;

sd_status sd_dd_store_new(sd_arena *arena, uint64_t memory_bound, sd_dd_store **out);

static inline const sd_dd_node *sd_dd_at(const sd_dd_store *d, sd_dd node) {
    return (const sd_dd_node *)(d->heap.at + node);
}

/* Records a failure, unless there is one already. */
static inline void sd_dd_fail(sd_dd_store *d, sd_status status) {
    if (d->status == SD_OK)
        d->status = status;
}

static inline void sd_dd_spend(sd_dd_store *d, uint64_t work) {
    d->work += work;
    if (d->work >= d->next_poll && d->poll && d->status == SD_OK)
        d->status = d->poll(d->context);
}

/* Whether the process stays within the bound if it takes so many bytes more. */
bool sd_dd_has_room(const sd_dd_store *d, size_t bytes);

/* ---- Making nodes ---- */

static inline void sd_dd_push(sd_dd_store *d, int32_t value, sd_dd child) {
    if (child != SD_DD_EMPTY && SD_PUSH(d->arena, d->stack, (sd_dd_edge){value, child}) != SD_OK)
        sd_dd_fail(d, SD_NO_MEMORY);
}

/* Pops the edges from `first` on, whose values must ascend, and gives their node. */
sd_dd sd_dd_make(sd_dd_store *d, uint32_t level, size_t first, sd_dd any);

/* ---- The cache ---- */

/* Operations are known by numbers. Those up to the first are for diagrams.c. */
enum { SD_DD_FIXED_OPERATIONS = 16, SD_DD_FIRST_TEMPORARY = 1 << 30 };

/* The first of so many numbers, for operations that give a diagram. */
static inline uint32_t sd_dd_new_operations(sd_dd_store *d, uint32_t count) {
    d->operation_count += count;
    return d->operation_count - count;
}

/* A number for one call of an operation that depends on more than two diagrams, or whose result is no diagram. The
 * next collection forgets its results. */
uint32_t sd_dd_temporary_operation(sd_dd_store *d);

static inline sd_dd_entry *sd_dd_entry_for(const sd_dd_store *d, uint32_t operation, sd_dd a, sd_dd b) {
    uint64_t key = ((uint64_t)a << 32 | b) + operation * SD_GOLDEN;
    return &d->cache[(key ^ key >> 29) * SD_GOLDEN >> 32 & d->cache_mask];
}

/* Whether the result is known. After a failure every result is. */
static inline bool sd_dd_recall(sd_dd_store *d, uint32_t operation, sd_dd a, sd_dd b, sd_dd *out) {
    const sd_dd_entry *entry = sd_dd_entry_for(d, operation, a, b);
    sd_dd_spend(d, 2);
    *out = d->status == SD_OK ? entry->result : SD_DD_EMPTY;
    return d->status != SD_OK || (entry->operation == operation && entry->a == a && entry->b == b);
}

static inline sd_dd sd_dd_remember(sd_dd_store *d, uint32_t operation, sd_dd a, sd_dd b, sd_dd result) {
    if (d->status == SD_OK)
        *sd_dd_entry_for(d, operation, a, b) = (sd_dd_entry){operation, a, b, result};
    return result;
}

/* ---- Collecting garbage ---- */

/* Frees the nodes that no root leads to, if enough were made since the last time. Nothing else frees a node, so only a
 * diagram that is needed across this call has to be in a root. */
void sd_dd_collect_if_due(sd_dd_store *d);

/* Makes a variable, or all that a vector will hold, a root for good. */
sd_status sd_dd_add_root(sd_dd_store *d, const sd_dd *variable);
sd_status sd_dd_add_roots(sd_dd_store *d, const sd_ids *vector);

/* Makes a local variable a root until the end of its scope. */
#define SD_DD_HOLD(store, variable)                                          \
    __attribute__((cleanup(sd_dd_unlink))) sd_dd_local variable##_as_a_root; \
    sd_dd_link(store, &(variable), &variable##_as_a_root)

void sd_dd_link(sd_dd_store *d, const sd_dd *variable, sd_dd_local *local);
void sd_dd_unlink(sd_dd_local *local);

/* Assigns a result, unless there was a failure. */
static inline sd_status sd_dd_assign(sd_dd_store *d, sd_dd *variable, sd_dd result) {
    if (d->status == SD_OK)
        *variable = result;
    return d->status;
}

#endif
