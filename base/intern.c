#include "base/intern.h"

#include "base/hash.h"

#include <string.h>

enum { FIRST_TABLE = 16 };

static uint32_t tag_of(const void *key, size_t size) {
    return (uint32_t)sd_hash_bytes(key, size);
}

/* The cell that holds the key, or the free one where it belongs. */
static uint64_t *cell_for(const sd_interner *interner, const void *key, size_t size, uint32_t tag) {
    for (size_t i = tag & interner->mask;; i = (i + 1) & interner->mask) {
        uint64_t *cell = &interner->table[i];
        uint32_t id = (uint32_t)*cell - 1;
        if (!*cell || (*cell >> 32 == tag && interner->sizes.at[id] == size &&
                       (!size || memcmp(interner->keys.at[id], key, size) == 0)))
            return cell;
    }
}

static sd_status grow_table(sd_interner *interner) {
    size_t old_size = interner->table ? interner->mask + 1 : 0, mask = SD_MAX(2 * old_size, FIRST_TABLE) - 1;
    uint64_t *table;
    SD_TRY(SD_NEW(interner->arena, table, mask + 1));
    for (size_t i = 0; i < old_size; i++) {
        if (!interner->table[i])
            continue;
        size_t j = interner->table[i] >> 32 & mask;
        while (table[j])
            j = (j + 1) & mask;
        table[j] = interner->table[i];
    }
    sd_release(interner->arena, interner->table);
    interner->table = table;
    interner->mask = mask;
    return SD_OK;
}

static sd_status store_key(sd_interner *interner, const void *key, size_t size) {
    char *copy;
    interner->copies.arena = interner->arena;
    SD_TRY(SD_RESERVE(interner->arena, interner->keys, 1));
    SD_TRY(SD_RESERVE(interner->arena, interner->sizes, 1));
    SD_TRY(SD_TAKE(&interner->copies, copy, size + 1));
    interner->keys.at[interner->keys.count++] = size ? memcpy(copy, key, size) : copy;
    interner->sizes.at[interner->sizes.count++] = (uint32_t)size;
    return SD_OK;
}

sd_status sd_intern(sd_interner *interner, const void *key, size_t size, uint32_t *id) {
    if (size >= UINT32_MAX || interner->keys.count >= INT32_MAX)
        return SD_NO_MEMORY;
    if (!interner->table || interner->keys.count > interner->mask / 2)
        SD_TRY(grow_table(interner));
    uint32_t tag = tag_of(key, size);
    uint64_t *cell = cell_for(interner, key, size, tag);
    if (!*cell) {
        SD_TRY(store_key(interner, key, size));
        *cell = (uint64_t)tag << 32 | interner->keys.count;
    }
    *id = (uint32_t)*cell - 1;
    return SD_OK;
}

sd_status sd_intern_text(sd_interner *interner, const char *text, uint32_t *id) {
    return sd_intern(interner, text, strlen(text), id);
}

uint32_t sd_interner_find(const sd_interner *interner, const void *key, size_t size) {
    return interner->table ? (uint32_t)*cell_for(interner, key, size, tag_of(key, size)) - 1 : SD_NONE;
}

uint32_t sd_interner_find_text(const sd_interner *interner, const char *text) {
    return sd_interner_find(interner, text, strlen(text));
}
