/* Collects each fragment's distinct features (shape.h) in one pass over the unmatched edges, and sums their hashes.
 * Those depend only on the events' names, so a shape has the same hash in every diff. */
#include "diff/patterns.h"

#include "base/intern.h"
#include "diff/keys.h"
#include "diff/shape.h"
#include "lts/label.h"

#include <stdlib.h>

enum { RECENT = 1 << 14 };

/* Which events a state's transitions have. */
typedef struct {
    uint64_t hash;
    uint32_t sole; /* the event, if there is just one; else SD_NONE */
    uint32_t open;
} offer;

typedef struct {
    sd_feature feature;
    uint32_t earlier; /* the fragment's previous feature, or SD_NONE */
} feature_node;

typedef struct {
    uint64_t hash;
    uint32_t last_feature;
    uint8_t change; /* SD_SAME for matched states, which have no shape */
} shape;

typedef struct {
    sd_arena *arena; /* for all below */
    const sd_diff *diff;
    sd_fragments *out;
    sd_interner events, offers, seen;
    SD_VEC(uint64_t) event_hashes;
    uint32_t *event_of; /* by label of the side at hand */
    uint32_t *offer_of; /* by unmatched state of that side */
    uint64_t *recent;   /* a cache that saves most look-ups in `seen` */
    SD_VEC(feature_node) features;
    shape *shapes; /* by fragment */
} finder;

static sd_status name_events(finder *s, uint32_t side) {
    sd_lts lts = *s->diff->lts[side];
    lts.labels = s->diff->labels[side];
    SD_TRY(SD_NEW(s->arena, s->event_of, lts.label_count));
    for (uint32_t l = 0; l < lts.label_count; l++) {
        size_t length = sd_label_split(&lts, l).event_length;
        SD_TRY(sd_intern(&s->events, lts.labels[l], length, &s->event_of[l]));
        if (s->event_of[l] == s->event_hashes.count)
            SD_TRY(SD_PUSH(s->arena, s->event_hashes, sd_hash_bytes(lts.labels[l], length)));
    }
    return SD_OK;
}

static sd_status find_offers(finder *s, uint32_t side) {
    const sd_lts *lts = s->diff->lts[side];
    uint32_t *last_at;
    SD_TRY(sd_new_nones(s->arena, s->event_hashes.count, &last_at));
    SD_TRY(sd_new_nones(s->arena, lts->state_count, &s->offer_of));
    for (uint32_t state = 0; state < lts->state_count; state++) {
        uint8_t change = s->diff->states[side].change[state];
        if (change <= SD_CHANGED)
            continue;
        offer o = {.sole = SD_NONE, .open = lts->flags[state] & SD_STATE_OPEN};
        uint32_t count = 0;
        for (SD_EACH_EDGE(e, lts, state)) {
            uint32_t event = s->event_of[lts->edges[e].label];
            if (last_at[event] == state)
                continue;
            last_at[event] = state;
            o.hash += s->event_hashes.at[event];
            o.sole = count++ ? SD_NONE : event;
        }
        SD_TRY(sd_intern(&s->offers, &o, sizeof o, &s->offer_of[state]));
        /* A fragment is unknown only if all of it is. */
        shape *fragment = &s->shapes[s->out->of_state[side][state]];
        if (fragment->change == SD_SAME || fragment->change == SD_UNDECIDED)
            fragment->change = change;
    }
    return SD_OK;
}

static sd_status add_feature(finder *s, uint32_t fragment, sd_feature feature, uint64_t detail) {
    shape *sh = &s->shapes[fragment];
    uint64_t hash = sd_hash_next(s->event_hashes.at[feature.event] + feature.kind, detail);
    if (s->out->fragments.at[fragment].states) {
        uint64_t key = sd_hash_next(hash, fragment);
        if (s->recent[key % RECENT] == key)
            return SD_OK;
        s->recent[key % RECENT] = key;
        uint32_t known = sd_interner_count(&s->seen), id;
        SD_TRY(sd_intern(&s->seen, &key, sizeof key, &id));
        if (id < known)
            return SD_OK;
    }
    SD_TRY(SD_PUSH(s->arena, s->features, (feature_node){feature, sh->last_feature}));
    sh->last_feature = (uint32_t)s->features.count - 1;
    sh->hash += feature.kind == SD_FEATURE_REPEATS ? 0 : hash;
    return SD_OK;
}

static sd_status add_edge(finder *s, uint32_t side, uint32_t source, uint32_t e) {
    sd_edge edge = s->diff->lts[side]->edges[e];
    uint32_t fragment = s->out->of_edge[side][e], event = s->event_of[edge.label];
    if (!s->out->fragments.at[fragment].states) {
        s->shapes[fragment].change = s->diff->edges[side].change[e];
        return add_feature(
            s, fragment, (sd_feature){source == edge.target ? SD_FEATURE_LOOPS : SD_FEATURE_LINKS, event, SD_NONE}, 0);
    }
    if (s->offer_of[source] == SD_NONE)
        SD_TRY(add_feature(s, fragment, (sd_feature){SD_FEATURE_ENTERS, event, SD_NONE}, 0));
    if (s->offer_of[edge.target] == SD_NONE)
        return add_feature(s, fragment, (sd_feature){SD_FEATURE_LEAVES, event, SD_NONE}, 0);
    const offer *next = sd_interned(&s->offers, s->offer_of[edge.target]);
    sd_feature_kind kind = next->sole == event ? SD_FEATURE_REPEATS : SD_FEATURE_GOES_ON;
    if (!next->hash)
        kind = next->open ? SD_FEATURE_CUT : SD_FEATURE_STOPS;
    return add_feature(s, fragment, (sd_feature){kind, event, next->sole}, next->hash);
}

static sd_status collect_features(finder *s, uint32_t side) {
    const sd_lts *lts = s->diff->lts[side];
    const uint8_t *change = s->diff->edges[side].change;
    SD_TRY(name_events(s, side));
    SD_TRY(find_offers(s, side));
    for (uint32_t state = 0; state < lts->state_count; state++)
        for (SD_EACH_EDGE(e, lts, state))
            if (change[e] > SD_CHANGED)
                SD_TRY(add_edge(s, side, state, e));
    sd_release(s->arena, s->offer_of);
    return SD_OK;
}

/* Repeats are left out of the hash, unless they are all there is: a cycle of one event that is never entered. */
static uint64_t shape_hash(const finder *s, const shape *sh) {
    uint64_t hash = sh->hash;
    for (uint32_t t = sh->last_feature; !sh->hash && t != SD_NONE; t = s->features.at[t].earlier)
        hash += s->event_hashes.at[s->features.at[t].feature.event];
    return sd_hash_next(hash, sh->change);
}

static sd_status group(sd_arena *arena, finder *s) {
    sd_fragments *out = s->out;
    sd_interner hashes = {.arena = s->arena};
    for (uint32_t f = 0; f < out->fragments.count; f++) {
        sd_fragment *fragment = &out->fragments.at[f];
        if (s->shapes[f].change == SD_SAME)
            continue;
        uint64_t hash = shape_hash(s, &s->shapes[f]);
        SD_TRY(sd_intern(&hashes, &hash, sizeof hash, &fragment->pattern));
        if (fragment->pattern == out->patterns.count)
            SD_TRY(SD_PUSH(arena, out->patterns, (sd_pattern){.hash = hash, .example = f}));
        sd_pattern *pattern = &out->patterns.at[fragment->pattern];
        pattern->fragments++;
        pattern->states += fragment->states;
        pattern->transitions += fragment->transitions;
        if (fragment->transitions < out->fragments.at[pattern->example].transitions)
            pattern->example = f;
    }
    return SD_OK;
}

static int commonest_first(const void *first, const void *second) {
    const sd_pattern *a = first, *b = second;
    if (a->fragments != b->fragments)
        return a->fragments > b->fragments ? -1 : 1;
    if (a->transitions != b->transitions)
        return a->transitions > b->transitions ? -1 : 1;
    return a->example < b->example ? -1 : 1;
}

static sd_status rank(finder *s) {
    sd_fragments *out = s->out;
    uint32_t *place;
    SD_TRY(SD_NEW(s->arena, place, out->patterns.count));
    qsort(out->patterns.at, out->patterns.count, sizeof *out->patterns.at, commonest_first);
    for (uint32_t p = 0; p < out->patterns.count; p++)
        place[out->fragments.at[out->patterns.at[p].example].pattern] = p;
    for (uint32_t f = 0; f < out->fragments.count; f++)
        if (out->fragments.at[f].pattern != SD_NONE)
            out->fragments.at[f].pattern = place[out->fragments.at[f].pattern];
    return SD_OK;
}

static sd_status describe(sd_arena *arena, const finder *s) {
    sd_feature *features;
    SD_TRY(SD_NEW(s->arena, features, s->features.count));
    sd_feature *end = features + s->features.count;
    for (size_t p = 0; p < s->out->patterns.count; p++) {
        sd_pattern *pattern = &s->out->patterns.at[p];
        const shape *sh = &s->shapes[pattern->example];
        sd_feature *first = end;
        for (uint32_t t = sh->last_feature; t != SD_NONE; t = s->features.at[t].earlier)
            *--first = s->features.at[t].feature;
        SD_TRY(sd_shape_describe(arena, sh->change, first, (size_t)(end - first), s->events.keys.at,
                                 &pattern->description));
    }
    return SD_OK;
}

sd_status sd_patterns_find(sd_arena *arena, const sd_diff *diff, sd_fragments *fragments) {
    SD_SCRATCH(scratch);
    finder s = {.arena = &scratch, .diff = diff, .out = fragments};
    s.events = s.offers = s.seen = (sd_interner){.arena = &scratch};
    SD_TRY(SD_NEW(&scratch, s.recent, RECENT));
    SD_TRY(SD_NEW(&scratch, s.shapes, fragments->fragments.count));
    for (size_t f = 0; f < fragments->fragments.count; f++)
        s.shapes[f].last_feature = SD_NONE;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(collect_features(&s, side));
    SD_TRY(group(arena, &s));
    if (!fragments->patterns.count)
        return SD_OK;
    SD_TRY(rank(&s));
    return describe(arena, &s);
}
