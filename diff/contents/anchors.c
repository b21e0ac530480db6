/* Finds the states that their contents identify: hashes each, a column at a time, and joins the two sides. */
#include "diff/contents/contents.h"

#include "base/team.h"

enum { BLOCK = 4096, AHEAD = 16, MAX_SHARDS = 8, STATES_PER_SHARD = 1 << 16 };

typedef struct {
    const sd_attribute *attribute;
    uint64_t *terms; /* by value: what it adds to the fingerprint */
} column;

typedef struct {
    const sd_contents *contents;
    SD_VEC(column) columns[SD_SIDES];
} hashing;

static sd_status shares_a_value(const sd_shared_attribute *shared, bool *out) {
    SD_SCRATCH(scratch);
    size_t codes = (size_t)shared->attribute[SD_OLD]->value_count + shared->attribute[SD_NEW]->value_count;
    bool *in_old;
    SD_TRY(SD_NEW(&scratch, in_old, codes));
    for (uint32_t v = 0; v < shared->attribute[SD_OLD]->value_count; v++)
        in_old[shared->code[SD_OLD][v]] = true;
    *out = false;
    for (uint32_t v = 0; v < shared->attribute[SD_NEW]->value_count; v++)
        *out |= in_old[shared->code[SD_NEW][v]];
    return SD_OK;
}

static sd_status add_columns(sd_arena *arena, hashing *h, const sd_shared_attribute *shared) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        column c = {.attribute = shared->attribute[side]};
        SD_TRY(SD_NEW(arena, c.terms, c.attribute->value_count));
        for (uint32_t v = 0; v < c.attribute->value_count; v++)
            c.terms[v] = sd_hash_next(h->columns[side].count, shared->code[side][v]);
        SD_TRY(SD_PUSH(arena, h->columns[side], c));
    }
    return SD_OK;
}

static sd_status hash_block(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const hashing *h = context;
    uint32_t side = task % SD_SIDES, first = task / SD_SIDES * BLOCK;
    uint32_t end = SD_MIN(first + BLOCK, h->contents->lts[side]->state_count);
    uint64_t *fingerprint = h->contents->fingerprint[side];
    for (size_t i = 0; i < h->columns[side].count; i++) {
        const sd_attribute attribute = *h->columns[side].at[i].attribute;
        const uint64_t *terms = h->columns[side].at[i].terms;
        for (uint32_t s = first; s < end; s++)
            fingerprint[s] += terms[sd_cell(&attribute, s)];
    }
    return SD_OK;
}

sd_status sd_contents_hash(sd_arena *arena, sd_contents *contents, uint32_t threads) {
    SD_SCRATCH(scratch);
    hashing h = {.contents = contents};
    for (size_t i = 0; i < contents->attributes.count; i++) {
        const sd_shared_attribute *shared = &contents->attributes.at[i];
        bool comparable;
        SD_TRY(shares_a_value(shared, &comparable));
        if (comparable)
            SD_TRY(add_columns(&scratch, &h, shared));
        contents->never_equal |= !comparable;
        contents->identifies |= comparable && shared->attribute[SD_OLD]->kind != SD_OBSERVABLE;
    }
    if (!h.columns[SD_OLD].count)
        return SD_OK;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(SD_NEW(arena, contents->fingerprint[side], contents->lts[side]->state_count));
    uint32_t most = SD_MAX(contents->lts[SD_OLD]->state_count, contents->lts[SD_NEW]->state_count);
    return sd_parallel(threads, (most / BLOCK + 1) * SD_SIDES, hash_block, &h);
}

/* The fingerprints are split into shards by their high bits, and each task joins one shard in a table of its own. */
typedef struct {
    const sd_contents *contents;
    uint32_t shards;
    uint32_t *anchors;
} join;

typedef struct {
    uint64_t fingerprint;
    uint32_t state[SD_SIDES]; /* 0 for none, else the state plus 1, or SEVERAL */
} slot;

#define SEVERAL UINT32_MAX

/* Scales 32 bits of a fingerprint to a number below `limit`. */
static uint32_t scale(uint32_t bits, uint32_t limit) {
    return (uint32_t)((uint64_t)bits * limit >> 32);
}

static sd_status list_shard(sd_arena *arena, const join *j, uint32_t side, uint32_t shard, sd_ids *out) {
    uint32_t count = j->contents->lts[side]->state_count;
    const uint64_t *fingerprint = j->contents->fingerprint[side];
    SD_TRY(SD_NEW(arena, out->at, count));
    out->count = 0;
    for (uint32_t s = 0; s < count; s++) {
        out->at[out->count] = s;
        out->count += scale((uint32_t)(fingerprint[s] >> 32), j->shards) == shard;
    }
    return SD_OK;
}

/* Records each state in the slot of its fingerprint. Only the old side claims new slots. */
static void enter(slot *slots, uint32_t size, const uint64_t *fingerprint, uint32_t side, sd_ids states) {
    for (size_t i = 0; i < states.count; i++) {
        if (i + AHEAD < states.count)
            __builtin_prefetch(&slots[scale((uint32_t)fingerprint[states.at[i + AHEAD]], size)]);
        uint32_t state = states.at[i], at = scale((uint32_t)fingerprint[state], size);
        while (slots[at].state[SD_OLD] && slots[at].fingerprint != fingerprint[state])
            at = at + 1 == size ? 0 : at + 1;
        if (side == SD_NEW && !slots[at].state[SD_OLD])
            continue;
        slots[at].fingerprint = fingerprint[state];
        slots[at].state[side] = slots[at].state[side] ? SEVERAL : state + 1;
    }
}

static sd_status join_shard(void *context, uint32_t shard, uint32_t thread) {
    (void)thread;
    SD_SCRATCH(scratch);
    const join *j = context;
    sd_ids states[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(list_shard(&scratch, j, side, shard, &states[side]));
    uint32_t size = (uint32_t)(states[SD_OLD].count * 3 / 2 + 1);
    slot *slots;
    SD_TRY(SD_NEW(&scratch, slots, size));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        enter(slots, size, j->contents->fingerprint[side], side, states[side]);
    for (uint32_t at = 0; at < size; at++) {
        const uint32_t *state = slots[at].state;
        if (state[SD_NEW] && state[SD_OLD] != SEVERAL && state[SD_NEW] != SEVERAL &&
            (state[SD_OLD] - 1 == j->contents->lts[SD_OLD]->initial) ==
                (state[SD_NEW] - 1 == j->contents->lts[SD_NEW]->initial))
            j->anchors[state[SD_OLD] - 1] = state[SD_NEW] - 1;
    }
    return SD_OK;
}

sd_status sd_contents_anchor(sd_arena *arena, const sd_contents *contents, uint32_t threads, uint32_t **out,
                             uint64_t *count) {
    *out = NULL;
    *count = 0;
    if (!contents->identifies)
        return SD_OK;
    uint32_t old_count = contents->lts[SD_OLD]->state_count;
    join j = {.contents = contents, .shards = SD_MIN(old_count / STATES_PER_SHARD + 1, MAX_SHARDS)};
    SD_TRY(sd_new_nones(arena, old_count, &j.anchors));
    SD_TRY(sd_parallel(threads, j.shards, join_shard, &j));
    for (uint32_t s = 0; s < old_count; s++)
        *count += j.anchors[s] != SD_NONE;
    *out = *count ? j.anchors : NULL;
    return SD_OK;
}
