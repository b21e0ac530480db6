/* A hash join that keeps, for each key, the queue of the old items that have it. */
#include "diff/keys.h"

typedef struct {
    uint64_t key;
    uint32_t first; /* the head of the queue */
    uint32_t count[SD_SIDES];
} slot;

typedef struct {
    slot *slots;
    size_t mask;
} table;

sd_status sd_pairing_new(sd_arena *arena, uint32_t old_count, uint32_t new_count, sd_pairing *out) {
    *out = (sd_pairing){.count = {old_count, new_count}};
    SD_TRY(sd_new_nones(arena, old_count, &out->partner[SD_OLD]));
    return sd_new_nones(arena, new_count, &out->partner[SD_NEW]);
}

/* The key's slot, or the free one where it belongs. */
static slot *find(const table *t, uint64_t key) {
    size_t at = sd_mix(key) & t->mask;
    while (t->slots[at].key != SD_NO_KEY && t->slots[at].key != key)
        at = (at + 1) & t->mask;
    return &t->slots[at];
}

sd_status sd_pair_by_key(sd_pairing *pairing, sd_key_of *key_of, const void *context, sd_ties ties) {
    SD_SCRATCH(scratch);
    table t = {.mask = 1};
    while (t.mask < 2 * (size_t)pairing->count[SD_OLD])
        t.mask = 2 * t.mask + 1;
    uint32_t *next;
    slot **found;
    SD_TRY(SD_NEW(&scratch, t.slots, t.mask + 1));
    SD_TRY(SD_NEW(&scratch, next, pairing->count[SD_OLD]));
    SD_TRY(SD_NEW(&scratch, found, pairing->count[SD_NEW]));
    for (uint32_t i = pairing->count[SD_OLD]; i--;) {
        uint64_t key = pairing->partner[SD_OLD][i] == SD_NONE ? key_of(context, SD_OLD, i) : SD_NO_KEY;
        if (key == SD_NO_KEY)
            continue;
        slot *s = find(&t, key);
        next[i] = s->count[SD_OLD] ? s->first : SD_NONE;
        *s = (slot){key, i, {s->count[SD_OLD] + 1}};
    }
    for (uint32_t i = 0; i < pairing->count[SD_NEW]; i++) {
        found[i] = find(&t, pairing->partner[SD_NEW][i] == SD_NONE ? key_of(context, SD_NEW, i) : SD_NO_KEY);
        found[i]->count[SD_NEW]++;
    }
    for (uint32_t i = 0; i < pairing->count[SD_NEW]; i++) {
        slot *s = found[i];
        bool as_many = s->count[SD_OLD] == s->count[SD_NEW];
        bool allowed = ties == SD_IN_ORDER || (as_many && (ties == SD_IF_AS_MANY || s->count[SD_OLD] == 1));
        if (s->key == SD_NO_KEY || s->first == SD_NONE || !allowed)
            continue;
        sd_pair_up(pairing, SD_NEW, i, s->first);
        s->first = next[s->first];
    }
    return SD_OK;
}
