#include "gen/explicit/set.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

/* How many states ahead a cell is fetched; the state that it names is fetched half as far ahead. */
enum { FIRST_TABLE = 1 << 10, LOOK_AHEAD = 32, CELLS_MOVED_AT_ONCE = 1 << 19 };

sd_status sd_state_set_start(sd_arena *arena, uint32_t slot_count, uint32_t hidden_count, const int32_t *typical,
                             sd_state_set *out) {
    *out = (sd_state_set){.packer = {.arena = arena}, .table_size = FIRST_TABLE};
    SD_TRY(SD_NEW(arena, out->table, FIRST_TABLE));
    SD_TRY(SD_RESERVE(arena, out->packed, 1));
    return sd_packer_start(&out->packer, slot_count, hidden_count, typical);
}

/* Cells lie in the order of their hashes, so growing the table reads and writes memory in sequence. */
static size_t home(uint32_t hash, size_t table_size) {
    return (size_t)((uint64_t)hash * table_size >> 32);
}

static size_t after(size_t cell, size_t table_size) {
    return cell + 1 == table_size ? 0 : cell + 1;
}

static void move_cells(uint64_t *cells, size_t count, uint64_t *table, size_t size) {
    size_t used = 0;
    for (size_t c = 0; c < count; c++) { /* closing the gaps first needs no branch */
        cells[used] = cells[c];
        used += cells[c] != 0;
    }
    for (size_t c = 0; c < used; c++) {
        size_t i = home((uint32_t)(cells[c] >> 32), size);
        while (table[i])
            i = after(i, size);
        table[i] = cells[c];
    }
}

/* The old table is given back as the new one fills, so the two never take memory together. */
static sd_status grow_table(sd_state_set *set, size_t size) {
    uint64_t *table;
    SD_TRY(SD_NEW(set->packer.arena, table, size));
    for (size_t first = 0; first < set->table_size; first += CELLS_MOVED_AT_ONCE) {
        size_t count = SD_MIN(set->table_size - first, CELLS_MOVED_AT_ONCE);
        move_cells(set->table + first, count, table, size);
        if (count == CELLS_MOVED_AT_ONCE)
            sd_memory_discard(set->table, (first + count) * sizeof *table);
    }
    sd_release(set->packer.arena, set->table);
    set->table = table;
    set->table_size = size;
    return SD_OK;
}

uint64_t sd_state_set_next_growth(const sd_state_set *set) {
    return set->table_size * sizeof *set->table;
}

static sd_status make_room(sd_state_set *set, size_t more) {
    assert(set->table); /* it is not frozen */
    size_t count = set->count + more, size = set->table_size;
    if (count > INT32_MAX)
        return SD_NO_MEMORY;
    while (count > size / 4 * 3)
        size *= 2;
    if (size > set->table_size)
        SD_TRY(grow_table(set, size));
    return SD_RESERVE(set->packer.arena, set->packed, more * set->packer.words.count);
}

static inline bool same_state(const sd_state_set *set, uint32_t id, const uint64_t *packed) {
    const uint64_t *stored = sd_state_set_packed(set, id);
    uint64_t difference = 0;
    for (size_t w = 0; w < set->packer.words.count; w++)
        difference |= (stored[w] ^ packed[w]) & set->packer.words.at[w].identity;
    return !difference;
}

/* The cell that holds the state, or the free one where it belongs. */
static inline uint64_t *cell_for(const sd_state_set *set, const uint64_t *packed, uint32_t hash) {
    for (size_t i = home(hash, set->table_size);; i = after(i, set->table_size)) {
        uint64_t *cell = &set->table[i];
        if (!*cell || (*cell >> 32 == hash && same_state(set, (uint32_t)*cell - 1, packed)))
            return cell;
    }
}

static inline uint32_t add(sd_state_set *set, const uint64_t *packed, uint32_t hash) {
    uint64_t *cell = cell_for(set, packed, hash);
    if (!*cell) {
        for (size_t w = 0; w < set->packer.words.count; w++)
            set->packed.at[set->packed.count++] = packed[w];
        *cell = (uint64_t)hash << 32 | ++set->count;
    }
    return (uint32_t)*cell - 1;
}

/* The state to prefetch: the one that will be compared, if it is in one of the first two cells. This avoids
 * branches, which would cost as much as the prefetch saves. */
static inline const uint64_t *likely_state(const sd_state_set *set, uint32_t hash) {
    size_t i = home(hash, set->table_size);
    uint64_t first = set->table[i], second = set->table[after(i, set->table_size)];
    uint64_t cell = (first & -(uint64_t)(first >> 32 == hash)) | (second & -(uint64_t)(second >> 32 == hash));
    uint32_t id = (uint32_t)cell - 1;
    return sd_state_set_packed(set, SD_MIN(id, set->count));
}

sd_status sd_state_set_add_packed(sd_state_set *set, const uint64_t *packed, uint32_t *hashes, size_t count) {
    SD_TRY(make_room(set, count));
    sd_state_set local = *set; /* a copy that no store can alias, so that it stays in registers */
    for (size_t i = 0; i < count; i++) {
        if (i + LOOK_AHEAD < count)
            __builtin_prefetch(&local.table[home(hashes[i + LOOK_AHEAD], local.table_size)]);
        if (i + LOOK_AHEAD / 2 < count)
            __builtin_prefetch(likely_state(&local, hashes[i + LOOK_AHEAD / 2]));
        hashes[i] = add(&local, packed + i * local.packer.words.count, hashes[i]);
    }
    *set = local;
    return SD_OK;
}

sd_status sd_state_set_admit(sd_state_set *set, uint32_t slot, int32_t value) {
    if (sd_field_holds(&set->packer.fields[slot], value))
        return SD_OK;
    if (sd_packer_needs_word(&set->packer, slot, value))
        SD_TRY(SD_RESERVE(set->packer.arena, set->packed, set->count));
    SD_TRY(sd_packer_widen(&set->packer, slot, value, set->packed.at, set->count));
    set->packed.count = set->count * set->packer.words.count;
    return SD_OK;
}

/* Packs a state into the room after the last one. */
static sd_status pack(sd_state_set *set, const int32_t *state, uint64_t **packed, uint32_t *hash) {
    const sd_packer *packer = &set->packer;
    for (uint32_t slot = 0; slot < packer->slot_count; slot++)
        if (state[slot] != packer->state[slot])
            SD_TRY(sd_state_set_admit(set, slot, state[slot]));
    SD_TRY(make_room(set, 1));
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
    *id = add(set, packed, hash);
    return SD_OK;
}

sd_status sd_state_set_find(sd_state_set *set, const int32_t *state, uint32_t *id) {
    uint64_t *packed;
    uint32_t hash;
    SD_TRY(pack(set, state, &packed, &hash));
    *id = (uint32_t)*cell_for(set, packed, hash) - 1;
    return SD_OK;
}

const int32_t *sd_state_set_get(sd_state_set *set, uint32_t id) {
    assert(id < set->count);
    sd_packer_move_to(&set->packer, sd_state_set_packed(set, id));
    return set->packer.state;
}

void sd_state_set_freeze(sd_state_set *set, uint32_t count) {
    assert(count <= set->count);
    sd_release(set->packer.arena, set->table);
    set->table = NULL;
    set->count = count;
    set->packed.count = count * set->packer.words.count;
    SD_TRIM(set->packer.arena, set->packed);
}
