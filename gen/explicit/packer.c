#include "gen/explicit/packer.h"

#include <assert.h>
#include <string.h>

enum { WORD_BITS = 64, SMALLEST_PART = 1 << 13 };

static sd_status new_slots(sd_packer *packer, uint32_t slot_count) {
    packer->slot_count = slot_count;
    SD_TRY(SD_NEW(packer->arena, packer->state, slot_count));
    return SD_NEW(packer->arena, packer->fields, slot_count);
}

sd_status sd_packer_start(sd_packer *packer, uint32_t slot_count, uint32_t hidden_count, const int32_t *initial) {
    assert(hidden_count <= slot_count);
    SD_TRY(new_slots(packer, slot_count));
    sd_random random = {0};
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        bool hidden = slot >= slot_count - hidden_count;
        packer->fields[slot] = (sd_field){.base = initial[slot], .weight = hidden ? 0 : sd_random_next(&random) | 1};
        packer->state[slot] = initial[slot];
    }
    packer->version = 1;
    return SD_PUSH(packer->arena, packer->words, (sd_packed_word){0});
}

sd_status sd_packer_copy(sd_packer *to, const sd_packer *from) {
    if (!to->fields)
        SD_TRY(new_slots(to, from->slot_count));
    to->words.count = 0;
    SD_TRY(SD_RESERVE(to->arena, to->words, from->words.count));
    to->words.count = from->words.count;
    memcpy(to->words.at, from->words.at, from->words.count * sizeof *to->words.at);
    memcpy(to->fields, from->fields, from->slot_count * sizeof *to->fields);
    memcpy(to->state, from->state, from->slot_count * sizeof *to->state);
    to->version = from->version;
    to->sum = from->sum;
    return SD_OK;
}

static uint32_t width_of(const sd_field *field) {
    return (uint32_t)__builtin_popcount(field->mask);
}

/* The field of a slot after widening it to hold `value`. It goes at the end of the first word that has room once the
 * old field is removed. */
static sd_field widened(const sd_packer *packer, uint32_t slot, int32_t value) {
    assert(!sd_field_holds(&packer->fields[slot], value));
    const sd_field *old = &packer->fields[slot];
    int64_t low = SD_MIN(old->base, value), high = SD_MAX((int64_t)old->base + old->mask, value);
    high = SD_MIN(high, INT32_MAX);
    sd_field field = {.mask = UINT32_MAX >> __builtin_clz((uint32_t)(high - low)), .weight = old->weight};
    /* The slot is falling, so its spare values go below the old ones, but below 0 only if it is negative. */
    if (value < old->base)
        low = SD_MAX(high - field.mask, low < 0 ? INT32_MIN : 0);
    field.base = (int32_t)low;
    for (; field.word < packer->words.count; field.word++) {
        field.shift = packer->words.at[field.word].used - (field.word == old->word ? width_of(old) : 0);
        if (field.shift + width_of(&field) <= WORD_BITS)
            return field;
    }
    field.shift = 0;
    return field;
}

sd_widening sd_packer_plan(const sd_packer *packer, uint32_t slot, int32_t value) {
    return (sd_widening){packer->fields[slot], widened(packer, slot, value)};
}

/* Takes a field's bits out of a word, and closes the gap. */
static uint64_t without(uint64_t word, uint32_t shift, uint32_t width) {
    uint64_t below = (UINT64_C(1) << shift) - 1;
    return (word & below) | (word >> width & ~below);
}

static void append_word(uint64_t *states, size_t count, size_t words) {
    for (size_t i = count; i-- > 0;) {
        uint64_t *to = states + i * (words + 1);
        to[words] = 0;
        for (size_t w = words; w-- > 0;)
            to[w] = states[i * words + w];
    }
}

void sd_widen_states(const sd_widening *widening, uint64_t *states, size_t count, size_t words) {
    sd_field from = widening->from, to = widening->to;
    uint64_t rise = (uint64_t)((int64_t)from.base - to.base);
    uint32_t width = width_of(&from);
    for (uint64_t *packed = states; packed < states + count * words; packed += words) {
        uint64_t bits = sd_field_bits(&from, packed) + rise;
        packed[from.word] = without(packed[from.word], from.shift, width);
        packed[to.word] |= bits << to.shift;
    }
}

typedef struct {
    const sd_widening *widening;
    uint64_t *states;
    size_t count, words;
    uint32_t parts;
} rewriting;

static void rewrite_part(void *context, uint32_t part, uint32_t thread) {
    (void)thread;
    const rewriting *r = context;
    size_t first = r->count * part / r->parts, end = r->count * (part + 1) / r->parts;
    sd_widen_states(r->widening, r->states + first * r->words, end - first, r->words);
}

static void remove_field(sd_packer *packer, const sd_field *field) {
    sd_packed_word *word = &packer->words.at[field->word];
    uint32_t width = width_of(field);
    word->current = without(word->current, field->shift, width);
    word->identity = without(word->identity, field->shift, width);
    word->tops = without(word->tops, field->shift, width);
    word->used -= width;
    for (uint32_t bit = word->used; width && bit-- > field->shift;)
        packer->fields[word->slot_at[bit + width]].shift = bit;
    memmove(word->slot_at + field->shift, word->slot_at + field->shift + width,
            (word->used - field->shift) * sizeof *word->slot_at);
}

static void append_field(sd_packer *packer, uint32_t slot, sd_field field) {
    sd_packed_word *word = &packer->words.at[field.word];
    word->current |= (uint64_t)((int64_t)packer->state[slot] - field.base) << field.shift;
    word->identity |= field.weight ? (uint64_t)field.mask << field.shift : 0;
    while (word->used < field.shift + width_of(&field))
        word->slot_at[word->used++] = slot;
    word->tops |= UINT64_C(1) << (word->used - 1);
    packer->fields[slot] = field;
}

sd_status sd_packer_widen(sd_packer *packer, uint32_t slot, const sd_widening *widening, uint64_t *states, size_t count,
                          sd_team *team) {
    sd_field from = widening->from, to = widening->to;
    if (to.word == packer->words.count) {
        SD_TRY(SD_PUSH(packer->arena, packer->words, (sd_packed_word){0}));
        append_word(states, count, to.word);
    }
    rewriting r = {widening, states, count, packer->words.count,
                   (uint32_t)SD_MIN(count / SMALLEST_PART + 1, sd_team_size(team))};
    sd_team_run(team, r.parts, rewrite_part, &r);
    remove_field(packer, &from);
    append_field(packer, slot, to);
    packer->version++;
    return SD_OK;
}
