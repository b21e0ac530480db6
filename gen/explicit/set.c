#include "gen/explicit/set.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

/* A table grows by at least one part in SMALLEST_GROWTH. Its users keep some bytes beside each state. */
enum { FIRST_TABLE = 1 << 10, SMALLEST_GROWTH = 8, LARGE_TABLE = 1 << 17, BYTES_BESIDE_STATE = 5 };
/* A search mostly meets states that it found lately, so the newest share of them stays plain. The widest states are not
 * compressed, since they are read onto the stack. */
enum { PLAIN_SHARE = 8, FEWEST_COMPRESSED_WORDS = 3, MOST_COMPRESSED_SLOTS = 1 << 13 };
enum { NOTABLE_BYTES = 32 << 20, NOTABLE_SHARE = 8 }; /* states that take either are worth compressing */

sd_status sd_state_set_start(sd_arena *arena, uint32_t slot_count, uint32_t hidden_count, const int32_t *typical,
                             sd_state_set *out) {
    *out = (sd_state_set){.packer = {.arena = arena}, .table.size = FIRST_TABLE};
    SD_TRY(SD_NEW(arena, out->table.cells, FIRST_TABLE));
    SD_TRY(SD_RESERVE(arena, out->packed, 1));
    return sd_packer_start(&out->packer, slot_count, hidden_count, typical);
}

/* As many cells again, or as many as the bound leaves room for, together with the states that will fill them. */
static size_t affordable_growth(const sd_state_set *set) {
    if (!set->memory_bound || set->table.size < LARGE_TABLE)
        return set->table.size;
    uint64_t used = sd_memory_used(), spare = set->memory_bound - SD_MIN(used, set->memory_bound);
    uint64_t state_bytes =
        (set->packed.count * sizeof(uint64_t) + set->archive.bytes) / (set->count + 1) + 1 + BYTES_BESIDE_STATE;
    return SD_MIN(set->table.size, spare / (sizeof *set->table.cells + state_bytes * 3 / 4));
}

/* Under a limit on address space, a smaller table may still be had. */
static sd_status grow_table(sd_state_set *set) {
    size_t size = set->table.size;
    for (size_t more = affordable_growth(set); more >= size / SMALLEST_GROWTH; more /= 2)
        if (sd_table_grow(set->packer.arena, &set->table, SD_MIN(size + more, UINT32_MAX), set->team) == SD_OK)
            return SD_OK;
    return SD_NO_MEMORY;
}

sd_status sd_state_set_reserve(sd_state_set *set, size_t more) {
    assert(set->table.cells); /* it is not frozen */
    if (set->count + more > SD_MAX_SET_SIZE)
        return SD_NO_MEMORY;
    while (set->count + more > set->table.size / 4 * 3)
        SD_TRY(grow_table(set));
    return SD_RESERVE(set->packer.arena, set->packed, (more + 1) * set->packer.words.count);
}

bool sd_archived_is(const sd_state_set *set, uint32_t id, const uint64_t *packed) {
    uint64_t room[MOST_COMPRESSED_SLOTS];
    assert(set->packer.words.count <= SD_LENGTH(room));
    return sd_packer_same(&set->packer, sd_state_set_packed(set, id, room), packed);
}

/* The cell that holds the state, or the free one where it belongs. */
__attribute__((always_inline)) static inline uint64_t *cell_for(const sd_state_set *set, const uint64_t *packed,
                                                                uint32_t hash) {
    for (size_t i = sd_table_home(set->table, hash);; i = sd_table_after(set->table, i)) {
        uint64_t *cell = &set->table.cells[i];
        if (!*cell || (*cell >> 32 == hash && sd_state_set_is(set, sd_table_id(*cell), packed)))
            return cell;
    }
}

/* Returns whether this is the first visit to the state. */
__attribute__((always_inline)) static inline bool add(sd_state_set *set, const uint64_t *packed, uint32_t hash,
                                                      uint32_t *id) {
    uint64_t *cell = cell_for(set, packed, hash);
    if (!*cell) {
        for (size_t w = 0; w < set->packer.words.count; w++)
            set->packed.at[set->packed.count++] = packed[w];
        *cell = sd_table_cell(hash, set->mark, set->count);
        *id = set->count++;
        return true;
    }
    *id = sd_table_id(*cell);
    if (!(set->mark & ~*cell))
        return false;
    *cell |= set->mark;
    return true;
}

/* Returns the number of first visits, and lists them in `firsts` unless that is NULL. */
__attribute__((always_inline)) static inline size_t add_all(sd_state_set *set, const uint64_t *packed, uint32_t *hashes,
                                                            size_t count, uint32_t *firsts, size_t words) {
    sd_state_set local = sd_state_set_view(set, words);
    size_t first_count = 0;
    for (size_t i = 0; i < count; i++) {
        sd_state_set_prefetch(&local, hashes, i, count);
        if (add(&local, packed + i * words, hashes[i], &hashes[i]) && firsts)
            firsts[first_count++] = (uint32_t)i;
    }
    set->count = local.count;
    set->packed.count = local.packed.count;
    return first_count;
}

sd_status sd_state_set_add_packed(sd_state_set *set, const uint64_t *packed, uint32_t *hashes, size_t count) {
    SD_TRY(sd_state_set_reserve(set, count));
    sd_state_set_visit_packed(set, packed, hashes, count, NULL);
    return SD_OK;
}

size_t sd_state_set_visit_packed(sd_state_set *set, const uint64_t *packed, uint32_t *hashes, size_t count,
                                 uint32_t *firsts) {
    size_t words = set->packer.words.count;
    return words == 1 ? add_all(set, packed, hashes, count, firsts, 1)
                      : add_all(set, packed, hashes, count, firsts, words);
}

sd_status sd_state_set_admit(sd_state_set *set, uint32_t slot, int32_t value) {
    if (sd_field_holds(&set->packer.fields[slot], value))
        return SD_OK;
    sd_arena *arena = set->packer.arena;
    sd_widening widening = sd_packer_plan(&set->packer, slot, value);
    size_t plain = set->count - set->first_plain, words = set->packer.words.count;
    if (widening.to.word == words)
        SD_TRY(SD_RESERVE(arena, set->packed, plain + words + 1));
    SD_TRY(SD_RESERVE(arena, set->archive.changes, set->first_plain > 0));
    SD_TRY(sd_packer_widen(&set->packer, slot, &widening, set->packed.at, plain, set->team));
    if (set->first_plain)
        set->archive.changes.at[set->archive.changes.count++] = widening;
    set->packed.count = plain * set->packer.words.count;
    return SD_OK;
}

/* Packs a state into the room after the last one. */
static sd_status pack(sd_state_set *set, const int32_t *state, uint64_t **packed, uint32_t *hash) {
    const sd_packer *packer = &set->packer;
    for (uint32_t slot = 0; slot < packer->slot_count; slot++)
        if (state[slot] != packer->state[slot])
            SD_TRY(sd_state_set_admit(set, slot, state[slot]));
    SD_TRY(sd_state_set_reserve(set, 1));
    *packed = set->packed.at + set->packed.count;
    for (size_t w = 0; w < packer->words.count; w++)
        (*packed)[w] = packer->words.at[w].current;
    uint64_t sum = packer->sum;
    for (uint32_t slot = 0; slot < packer->slot_count; slot++)
        if (state[slot] != packer->state[slot])
            sum += sd_field_store(&packer->fields[slot], *packed, state[slot]);
    *hash = sd_hash_of_sum(sum);
    return SD_OK;
}

sd_status sd_state_set_add(sd_state_set *set, const int32_t *state, uint32_t *id) {
    uint64_t *packed;
    uint32_t hash;
    SD_TRY(pack(set, state, &packed, &hash));
    sd_state_set_visit_packed(set, packed, &hash, 1, NULL);
    *id = hash;
    return SD_OK;
}

static sd_status find_cell(sd_state_set *set, const int32_t *state, uint64_t *cell) {
    uint64_t *packed;
    uint32_t hash;
    SD_TRY(pack(set, state, &packed, &hash));
    sd_state_set view = sd_state_set_view(set, set->packer.words.count);
    *cell = *cell_for(&view, packed, hash);
    return SD_OK;
}

sd_status sd_state_set_find(sd_state_set *set, const int32_t *state, uint32_t *id) {
    uint64_t cell;
    SD_TRY(find_cell(set, state, &cell));
    *id = sd_table_id(cell);
    return SD_OK;
}

sd_status sd_state_set_was_visited(sd_state_set *set, const int32_t *state, bool *out) {
    uint64_t cell;
    SD_TRY(find_cell(set, state, &cell));
    *out = cell && !(set->mark & ~cell);
    return SD_OK;
}

const int32_t *sd_state_set_get(sd_state_set *set, uint32_t id) {
    assert(id < set->count);
    sd_packer_move_to(&set->packer, sd_state_set_packed(set, id, set->packed.at + set->packed.count));
    return set->packer.state;
}

void sd_state_set_freeze(sd_state_set *set, uint32_t count) {
    assert(count >= set->first_plain && count <= set->count);
    sd_release(set->packer.arena, set->table.cells);
    set->table.cells = NULL;
    set->team = NULL;
    set->count = count;
    set->packed.count = (count - set->first_plain + 1) * set->packer.words.count;
    SD_TRIM(set->packer.arena, set->packed);
    set->packed.count -= set->packer.words.count;
}

/* ---- Compressing ---- */

/* It pays if it saves half. */
static sd_status try_compressing(const sd_state_set *set, bool *pays) {
    SD_SCRATCH(scratch);
    sd_state_tree tree;
    size_t words = set->packer.words.count;
    SD_TRY(sd_tree_new(&scratch, sd_state_set_plain(set, set->count - SD_BLOCK_STATES), (uint32_t)words, &tree));
    *pays = tree.bytes <= SD_BLOCK_STATES * words * sizeof(uint64_t) / 2;
    return SD_OK;
}

sd_status sd_state_set_compress(sd_state_set *set) {
    size_t words = set->packer.words.count;
    uint32_t kept = set->count / PLAIN_SHARE, plain = set->count - set->first_plain;
    if (words < FEWEST_COMPRESSED_WORDS || set->packer.slot_count > MOST_COMPRESSED_SLOTS ||
        set->count < set->next_compression || plain < kept + SD_BLOCK_STATES ||
        set->count * words * sizeof(uint64_t) < SD_MIN(set->memory_bound / NOTABLE_SHARE, NOTABLE_BYTES))
        return SD_OK;
    bool pays = set->first_plain;
    if (!pays)
        SD_TRY(try_compressing(set, &pays));
    set->next_compression = set->count + (pays ? kept / 2 : set->count);
    if (!pays)
        return SD_OK;
    uint32_t blocks = (plain - kept) / SD_BLOCK_STATES;
    SD_TRY(sd_archive_add(set->packer.arena, &set->archive, set->packed.at, (uint32_t)words, blocks, set->team));
    size_t archived = (size_t)blocks * SD_BLOCK_STATES * words;
    set->first_plain += blocks * SD_BLOCK_STATES;
    set->packed.count -= archived;
    memmove(set->packed.at, set->packed.at + archived, set->packed.count * sizeof(uint64_t));
    if (set->packed.capacity > 2 * (set->packed.count + words))
        set->packed.at = sd_trim(set->packer.arena, set->packed.at, &set->packed.capacity,
                                 2 * (set->packed.count + words), sizeof(uint64_t));
    return SD_OK;
}
