/* Numbers state vectors 0, 1, 2, ... in order of arrival. These calls are for one thread at a time; through
 * visits.h, many add states side by side.
 * A state costs its packed words, unless they are compressed, and 11 to 22 bytes of hash table. */
#ifndef SD_GEN_EXPLICIT_SET_H
#define SD_GEN_EXPLICIT_SET_H

#include "gen/explicit/archive.h"
#include "gen/explicit/table.h"

enum { SD_MAX_SET_SIZE = INT32_MAX };

typedef struct sd_state_set {
    sd_packer packer;
    uint32_t count;
    uint32_t first_plain;    /* the states before this one are in the archive */
    SD_VEC(uint64_t) packed; /* the others, and room for one more */
    sd_archive archive;
    uint32_t next_compression; /* the count from which to try it again */
    sd_state_table table;
    uint32_t mark;                       /* what a visit sets in a state's cell: nothing in the first pass */
    const struct sd_state_set *original; /* of a view */

    /* The owner may set these. */
    sd_team *team;         /* the threads that fill the set and grow it */
    uint64_t memory_bound; /* on the process: the table grows only as far as that leaves room to fill it */
} sd_state_set;

/* Makes an empty set. `typical` is any state, ideally the initial one. States that differ only in the last
 * `hidden_count` slots count as one, which keeps the values that it was first added with. */
sd_status sd_state_set_start(sd_arena *arena, uint32_t slot_count, uint32_t hidden_count, const int32_t *typical,
                             sd_state_set *out);

/* The state was new if *id is the count from before the call. */
sd_status sd_state_set_add(sd_state_set *set, const int32_t *state, uint32_t *id);
/* The id, or SD_NONE. */
sd_status sd_state_set_find(sd_state_set *set, const int32_t *state, uint32_t *id);
/* The slots of a state, valid until the next call on the set. */
const int32_t *sd_state_set_get(sd_state_set *set, uint32_t id);

/* To add a state is to *visit* it. After this call, which may be made once, no state counts as visited, yet each keeps
 * its id. So a second search can use the set. */
static inline void sd_state_set_begin_second_pass(sd_state_set *set) {
    assert(!set->mark);
    set->mark = SD_TABLE_MARK;
}

sd_status sd_state_set_was_visited(sd_state_set *set, const int32_t *state, bool *out);

/* The bytes that it takes, together with its next growth. */
static inline uint64_t sd_state_set_bytes(const sd_state_set *set) {
    return (set->packed.capacity + 2 * set->table.size) * sizeof(uint64_t) + set->archive.bytes;
}

/* The bytes that it uses now. */
static inline uint64_t sd_state_set_used(const sd_state_set *set) {
    return (set->packed.count + set->table.size) * sizeof(uint64_t) + set->archive.bytes;
}

/* Compresses the older states, if they take much of the bound on memory and it pays. It is quick otherwise. */
sd_status sd_state_set_compress(sd_state_set *set);

/* Keeps the first `count` states, which can still be read, and frees the rest and the table. */
void sd_state_set_freeze(sd_state_set *set, uint32_t count);

/* ---- In bulk, for those who pack states themselves with a copy of the packer ---- */

/* Widens a slot, unless it holds the value already. */
sd_status sd_state_set_admit(sd_state_set *set, uint32_t slot, int32_t value);
/* Adds states in order, and replaces each one's hash by its id. Their cache misses overlap. */
sd_status sd_state_set_add_packed(sd_state_set *set, const uint64_t *packed, uint32_t *hashes, size_t count);
/* Makes room for `more` states. */
sd_status sd_state_set_reserve(sd_state_set *set, size_t more);
/* As sd_state_set_add_packed, into room that was reserved. Lists the indices of first visits, and returns how many. */
size_t sd_state_set_visit_packed(sd_state_set *set, const uint64_t *packed, uint32_t *hashes, size_t count,
                                 uint32_t *firsts);

static inline uint64_t *sd_state_set_plain(const sd_state_set *set, uint32_t id) {
    assert(id >= set->first_plain);
    return set->packed.at + (id - set->first_plain) * set->packer.words.count;
}

/* A state's words, which are in `room` if it is compressed. */
static inline const uint64_t *sd_state_set_packed(const sd_state_set *set, uint32_t id, uint64_t *room) {
    if (id >= set->first_plain)
        return sd_state_set_plain(set, id);
    sd_archive_get(&set->archive, id, set->packer.words.count, room);
    return room;
}

bool sd_archived_is(const sd_state_set *set, uint32_t id, const uint64_t *packed);

/* For a view. */
static inline bool sd_state_set_is(const sd_state_set *set, uint32_t id, const uint64_t *packed) {
    return __builtin_expect(id >= set->first_plain, true)
               ? sd_packer_same(&set->packer, sd_state_set_plain(set, id), packed)
               : sd_archived_is(set->original, id, packed);
}

/* A copy for a loop to work on, which no store can alias, so that it stays in registers. Where `words` is a constant,
 * the loop needs none over a state's words. */
static inline sd_state_set sd_state_set_view(const sd_state_set *set, size_t words) {
    sd_state_set view = *set;
    view.original = set;
    view.packer.words.count = words;
    return view;
}

/* `id` may be any number. */
static inline void sd_state_set_prefetch_state(const sd_state_set *set, uint32_t id) {
    __builtin_prefetch(set->packed.at +
                       SD_MIN(id - set->first_plain, set->count - set->first_plain) * set->packer.words.count);
}

/* For a loop that is at hashes[i]: fetches the cell of a later state, and what the cell of a nearer one names. */
__attribute__((always_inline)) static inline void sd_state_set_prefetch(const sd_state_set *set, const uint32_t *hashes,
                                                                        size_t i, size_t count) {
    enum { CELL_AHEAD = 32, STATE_AHEAD = 16, USUAL_RUN = 4 };
    if (i + CELL_AHEAD < count) {
        size_t home = sd_table_home(set->table, hashes[i + CELL_AHEAD]);
        __builtin_prefetch(&set->table.cells[home]);
        __builtin_prefetch(&set->table.cells[SD_MIN(home + USUAL_RUN, set->table.size)]);
    }
    if (i + STATE_AHEAD < count)
        sd_state_set_prefetch_state(set, sd_table_likely_id(set->table, hashes[i + STATE_AHEAD]));
}

#endif
