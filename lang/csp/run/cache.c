/* What a stepper remembers of each term's offers: a decision tree of the questions that the interpreter asked about the
 * state, with the offers at its leaves. The tree grows by a path whenever an answer is new. */
#include "base/hash.h"
#include "lang/csp/run/model.h"

enum { MAX_BYTES = 32 << 20, FIRST_TABLE = 64 };

typedef struct csp_branch {
    bool asks;
    union {
        csp_offers offers;
        struct {
            csp_question question;
            struct csp_branch *after[2]; /* the answers 0 and 1; the others are in the table */
        };
    };
} branch;

/* From a branch by an answer, or from a local state by the label of a message that is sent to it. */
typedef struct {
    const void *from;
    int32_t by;
    branch *to;
} edge;

typedef struct csp_cache {
    sd_arena arena;
    sd_slab slab;
    edge *table;
    size_t mask, count;
} cache;

sd_status sd_csp_cache_new(csp_stepper *stepper) {
    SD_TRY(SD_NEW(stepper->arena, stepper->memos, stepper->model->components.count));
    SD_TRY(SD_NEW(stepper->arena, stepper->cache, 1));
    SD_TRY(SD_NEW(stepper->arena, stepper->joint_origins, CSP_JOINT_ORIGINS));
    SD_TRY(SD_NEW(stepper->arena, stepper->leaves, stepper->model->components.count));
    stepper->cache->slab.arena = &stepper->cache->arena;
    return sd_defer_free(stepper->arena, &stepper->cache->arena);
}

void sd_csp_cache_trim(csp_stepper *stepper) {
    cache *c = stepper->cache;
    if (c->slab.total < MAX_BYTES)
        return;
    sd_arena_free(&c->arena);
    *c = (cache){.slab = {.arena = &c->arena}};
    for (size_t i = 0; i < stepper->model->components.count; i++)
        stepper->memos[i].count = 0;
}

sd_status sd_csp_start_memo(csp_stepper *stepper, uint32_t component, int32_t value) {
    csp_memos *memos = &stepper->memos[component];
    if ((size_t)value >= memos->count) {
        size_t more = (size_t)value + 1 - memos->count;
        SD_TRY(SD_RESERVE(stepper->arena, *memos, more));
        memset(memos->at + memos->count, 0, more * sizeof *memos->at);
        memos->count += more;
    }
    csp_model *model = csp_lock(stepper->base.model);
    csp_local_state *local_state = model->components.at[component].local_states.at[value];
    memos->at[value] = (csp_memo){.local_state = local_state, .is_finished = csp_is_finished(local_state->term)};
    return csp_unlock(model, SD_OK, NULL);
}

/* ---- The tree ---- */

static edge *find_edge(const cache *c, const void *from, int32_t by) {
    for (size_t at = (((uintptr_t)from + ((uint64_t)(uint32_t)by << 20)) * SD_GOLDEN) >> 32;; at++) {
        edge *e = &c->table[at & c->mask];
        if (!e->from || (e->from == from && e->by == by))
            return e;
    }
}

static sd_status grow_table(cache *c) {
    cache larger = {.mask = c->table ? 2 * c->mask + 1 : FIRST_TABLE - 1};
    SD_TRY(SD_NEW(&c->arena, larger.table, larger.mask + 1));
    for (size_t i = 0; c->table && i <= c->mask; i++)
        if (c->table[i].from)
            *find_edge(&larger, c->table[i].from, c->table[i].by) = c->table[i];
    sd_release(&c->arena, c->table);
    c->table = larger.table;
    c->mask = larger.mask;
    return SD_OK;
}

/* Where the branch at the end of an edge is kept; it is NULL if there is none yet. */
static inline sd_status follow(cache *c, const void *from, int32_t by, branch ***out) {
    if (c->count >= c->mask / 2)
        SD_TRY(grow_table(c));
    edge *e = find_edge(c, from, by);
    if (!e->from) {
        *e = (edge){from, by, NULL};
        c->count++;
    }
    *out = &e->to;
    return SD_OK;
}

static inline sd_status follow_answer(cache *c, branch *from, int32_t answer, branch ***out) {
    if ((uint32_t)answer >= SD_LENGTH(from->after))
        return follow(c, from, answer, out);
    *out = &from->after[answer];
    return SD_OK;
}

static sd_status interpret(csp_stepper *stepper, uint32_t component, csp_term *term, const csp_offer *send,
                           uint64_t *listens) {
    SD_TRY(sd_csp_interpret(stepper, component, term, send, listens));
    for (csp_offer *offer = stepper->offers.at; offer < stepper->offers.at + stepper->offers.count; offer++) {
        offer->finishes = csp_is_finished(offer->target);
        if (offer->kind != CSP_ENDS)
            SD_TRY(sd_csp_slot_value(stepper->model, component, offer->target, &offer->target_value));
    }
    return SD_OK;
}

/* Interprets the term, and adds a path to the tree at `link`. The path has the questions after the first `known`, and
 * ends in the offers. */
static sd_status extend(csp_stepper *stepper, uint32_t component, csp_term *term, const csp_offer *send, size_t known,
                        branch **link, csp_offers *out) {
    cache *c = stepper->cache;
    out->listens = 0;
    csp_model *model = csp_lock(stepper->base.model);
    SD_TRY(csp_unlock(model, interpret(stepper, component, term, send, &out->listens), stepper->err));
    SD_TRY(sd_csp_keep_offers(&c->slab, stepper->offers.at, stepper->offers.count, component, out));
    for (const csp_answer *a = stepper->answers.at; known < stepper->answers.count; known++) {
        SD_TRY(SD_TAKE(&c->slab, *link, 1));
        **link = (branch){.asks = true, .question = a[known].question};
        SD_TRY(follow_answer(c, *link, a[known].answer, &link));
    }
    SD_TRY(SD_TAKE(&c->slab, *link, 1));
    (*link)->offers = *out;
    return SD_OK;
}

static inline sd_status look_up(csp_stepper *stepper, uint32_t component, const csp_memo *memo, branch **link,
                                const csp_offer *send, csp_offers *out) {
    size_t known = 0;
    for (int32_t answer; *link && (*link)->asks; known++) {
        SD_TRY(csp_answer_question(stepper, component, &(*link)->question, &answer, stepper->err));
        SD_TRY(follow_answer(stepper->cache, *link, answer, &link));
    }
    if (!*link)
        return extend(stepper, component, memo->local_state->term, send, known, link, out);
    *out = (*link)->offers;
    return SD_OK;
}

sd_status sd_csp_gather_offers(csp_stepper *stepper, const csp_frame *frame) {
    const int32_t *values = stepper->state + stepper->model->first_component;
    bool sees_finished = false;
    for (uint32_t component = frame->leaf, end = frame->leaf_end; component < end; component++) {
        csp_memo *memo;
        SD_TRY(csp_memo_of(stepper, component, values[component], &memo));
        SD_TRY(look_up(stepper, component, memo, &memo->offers, NULL, &stepper->leaves[component]));
        sees_finished |= memo->is_finished;
    }
    stepper->sees_finished = sees_finished;
    return SD_OK;
}

/* Whether both offer the same shared event, or termination. */
static bool may_join(const csp_offers *a, const csp_offers *b) {
    for (const csp_step *x = a->at; x < a->at + a->count; x++)
        for (const csp_step *y = b->at; y < b->at + b->count; y++)
            if ((x->kind == CSP_JOINT || x->kind == CSP_ENDS) && x->kind == y->kind && x->label == y->label)
                return true;
    return false;
}

sd_status sd_csp_gather_selected_offers(csp_stepper *stepper, const csp_frame *frame) {
    static const csp_step no_steps[1];
    sd_list selected = stepper->selection->components;
    for (uint32_t component = frame->leaf; component < frame->leaf_end; component++)
        stepper->leaves[component] = (csp_offers){.at = no_steps};
    stepper->refuser = SD_NONE;
    for (uint32_t i = 0; i < selected.count && stepper->refuser == SD_NONE; i++) {
        uint32_t c = selected.at[i];
        if (c < frame->leaf || c >= frame->leaf_end)
            continue;
        SD_TRY(sd_csp_gather_offers(stepper, &(csp_frame){.leaf = c, .leaf_end = c + 1}));
        if (i && selected.count > 2 && !may_join(&stepper->leaves[selected.at[i - 1]], &stepper->leaves[c]))
            stepper->refuser = c;
    }
    stepper->sees_finished = true; /* one of the others may be */
    return SD_OK;
}

sd_status sd_csp_answer_send(void *context, uint32_t component, const csp_offer *send, csp_offers *out) {
    csp_stepper *stepper = context;
    const csp_memo *memo = &stepper->memos[component].at[stepper->state[stepper->model->first_component + component]];
    branch **link;
    SD_TRY(follow(stepper->cache, memo->local_state, (int32_t)send->label, &link));
    return look_up(stepper, component, memo, link, send, out);
}
