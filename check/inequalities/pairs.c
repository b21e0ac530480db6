#include "check/inequalities/pairs.h"

enum { MOST_PLACES = 1 << 14, WORDS_PER_STEP = 64 };

typedef struct {
    sd_proof_task *task;
    const sd_ids *places_of;
    sd_place_pairs *pairs;
    uint64_t *reached; /* the places that may have a token at all */
    uint64_t *after;   /* those that may have one after the transition at hand */
    bool has_grown;
} closure;

static uint64_t *row_of(const sd_place_pairs *pairs, size_t place) {
    return pairs->bits + place * pairs->words;
}

bool sd_may_be_enabled(const sd_place_pairs *pairs, const sd_transition *transition) {
    for (const sd_net_arc *a = transition->at; a < transition->at + transition->count; a++)
        for (const sd_net_arc *b = transition->at; b <= a && a->from != SD_NONE; b++)
            if (b->from != SD_NONE && !sd_may_coexist(pairs, a->from, b->from))
                return false;
    return true;
}

/* Pairs a place with each in `after`. */
static void add_pairs(closure *c, uint32_t place) {
    uint64_t *row = row_of(c->pairs, place);
    sd_set_bit(c->reached, place);
    for (uint32_t w = 0; w < c->pairs->words; w++) {
        for (uint64_t added = c->after[w] & ~row[w]; added; added &= added - 1) {
            sd_set_bit(row_of(c->pairs, sd_lowest(w, added)), place);
            c->has_grown = true;
        }
        row[w] |= c->after[w];
    }
}

static sd_status take(closure *c, const sd_transition *transition) {
    const sd_net_arc *arcs = transition->at, *end = arcs + transition->count;
    size_t words = c->pairs->words, work = 0;
    memcpy(c->after, c->reached, words * sizeof *c->after);
    for (const sd_net_arc *arc = arcs; arc < end; arc++)
        for (size_t w = 0; w < words && arc->from != SD_NONE; w++)
            c->after[w] &= row_of(c->pairs, arc->from)[w];
    for (const sd_net_arc *arc = arcs; arc < end; arc++) {
        sd_list lost = arc->from == SD_NONE ? sd_list_of(&c->places_of[arc->slot]) : (sd_list){&arc->from, 1};
        for (uint32_t i = 0; i < lost.count; i++)
            sd_clear_bit(c->after, lost.at[i]);
        sd_set_bit(c->after, arc->to);
        work += lost.count + 2 * words;
    }
    for (const sd_net_arc *arc = arcs; arc < end; arc++)
        if (arc->from != arc->to)
            add_pairs(c, arc->to);
    return sd_task_spend(c->task, 1 + work / WORDS_PER_STEP);
}

sd_status sd_place_pairs_new(sd_arena *arena, sd_proof_task *task, uint32_t place_count, const sd_ids *places_of,
                             sd_list initial, const sd_transitions *transitions, sd_place_pairs *out) {
    SD_SCRATCH(scratch);
    closure c = {task, places_of, .pairs = out};
    *out = (sd_place_pairs){.words = (place_count + 63) / 64};
    if (place_count > MOST_PLACES)
        return SD_OK;
    SD_TRY(SD_NEW(arena, out->bits, place_count * out->words));
    SD_TRY(SD_NEW(&scratch, c.reached, out->words));
    SD_TRY(SD_NEW(&scratch, c.after, out->words));
    for (uint32_t i = 0; i < initial.count; i++)
        sd_set_bit(c.after, initial.at[i]);
    for (uint32_t i = 0; i < initial.count; i++)
        add_pairs(&c, initial.at[i]);
    do {
        c.has_grown = false;
        for (size_t t = 0; t < transitions->count; t++)
            if (sd_may_be_enabled(out, &transitions->at[t]))
                SD_TRY(take(&c, &transitions->at[t]));
        SD_TRY(sd_task_spend(task, transitions->count / 8));
    } while (c.has_grown);
    return SD_OK;
}
