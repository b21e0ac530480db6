/* What a stepper remembers of each term's offers: a decision tree of the questions that the interpreter asked about the
 * state, with the offers at its leaves. The tree grows by a path whenever an answer is new. */
#ifndef SD_LANG_CSP_RUN_CACHE_H
#define SD_LANG_CSP_RUN_CACHE_H

#include "base/hash.h"
#include "lang/csp/run/model.h"

typedef struct {
    bool asks;
    union {
        csp_offers offers;
        struct {
            csp_question question;
            void *after[2]; /* the branches for the answers 0 and 1; the others are in the table */
        };
    };
} csp_branch;

/* From one thing in the cache to another: from a branch by an answer, from a term by the label of a message that is
 * sent to it, and so on. */
typedef struct {
    const void *from;
    uint64_t by;
    void *to;
} csp_cache_edge;

typedef struct csp_cache {
    sd_arena arena, passing;
    sd_slab slab;
    csp_cache_edge *table;
    size_t mask, count;
    uint64_t
        room[1 << 11]; /* the stepper's `passing` starts with this, and only then takes from the arena of that name */
} csp_cache;

sd_status sd_csp_cache_grow(csp_cache *cache);

static inline csp_cache_edge *csp_find_edge(const csp_cache *c, const void *from, uint64_t by) {
    for (size_t at = (((uintptr_t)from * SD_GOLDEN + by) * SD_GOLDEN) >> 32;; at++) {
        csp_cache_edge *e = &c->table[at & c->mask];
        if (!e->from || (e->from == from && e->by == by))
            return e;
    }
}

/* Where the end of an edge is kept, until the next edge is followed. It is NULL if there is none yet. */
static inline sd_status csp_follow(csp_cache *c, const void *from, uint64_t by, void ***out) {
    if (c->count >= c->mask / 2)
        SD_TRY(sd_csp_cache_grow(c));
    csp_cache_edge *e = csp_find_edge(c, from, by);
    if (!e->from) {
        *e = (csp_cache_edge){from, by, NULL};
        c->count++;
    }
    *out = &e->to;
    return SD_OK;
}

static inline sd_status csp_follow_answer(csp_cache *c, csp_branch *from, int32_t answer, void ***out) {
    if ((uint32_t)answer >= SD_LENGTH(from->after))
        return csp_follow(c, from, (uint32_t)answer, out);
    *out = &from->after[answer];
    return SD_OK;
}

/* Interprets the term, and adds a path to the tree at `link`. The path has the questions after the first `known`, and
 * ends in the offers. */
sd_status sd_csp_extend(csp_stepper *stepper, csp_query query, uint32_t leaf, size_t known, void **link,
                        csp_offers *out);

/* The offers in the tree at `link`. `leaf` is the term's number in a skeleton, or CSP_WHOLE if it is the component's.
 */
static inline sd_status csp_look_up(csp_stepper *stepper, uint32_t component, uint32_t leaf, csp_term *term,
                                    const csp_offer *send, void **link, csp_offers *out) {
    size_t known = 0;
    csp_branch *branch;
    for (int32_t answer; (branch = *link) && branch->asks; known++) {
        SD_TRY(csp_answer_question(stepper, component, &branch->question, &answer, stepper->err));
        SD_TRY(csp_follow_answer(stepper->cache, branch, answer, &link));
    }
    if (!branch)
        return sd_csp_extend(stepper, (csp_query){component, term, .send = send}, leaf, known, link, out);
    *out = branch->offers;
    return SD_OK;
}

#endif
