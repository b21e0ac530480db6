#include "lang/csp/run/cache.h"

enum { MAX_BYTES = 32 << 20, FIRST_TABLE = 64 };

sd_status sd_csp_cache_new(csp_stepper *stepper) {
    SD_TRY(SD_NEW(stepper->arena, stepper->memos, stepper->model->components.count));
    SD_TRY(SD_NEW(stepper->arena, stepper->cache, 1));
    SD_TRY(SD_NEW(stepper->arena, stepper->joint_origins, CSP_JOINT_ORIGINS));
    SD_TRY(SD_NEW(stepper->arena, stepper->leaves, stepper->model->components.count));
    stepper->cache->slab.arena = &stepper->cache->arena;
    SD_TRY(sd_defer_free(stepper->arena, &stepper->cache->passing));
    return sd_defer_free(stepper->arena, &stepper->cache->arena);
}

void sd_csp_cache_trim(csp_stepper *stepper) {
    csp_cache *c = stepper->cache;
    if (stepper->passing.total)
        sd_arena_free(&c->passing);
    stepper->passing = (sd_slab){&c->passing, (char *)c->room, sizeof c->room, 0};
    if (c->slab.total < MAX_BYTES)
        return;
    sd_arena_free(&c->arena);
    *c = (csp_cache){.slab = {.arena = &c->arena}};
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
    csp_local_state *local_state;
    csp_model *model = csp_lock(stepper->base.model);
    SD_TRY(csp_unlock(model, sd_csp_local_state(model, component, value, &local_state), NULL));
    memos->at[value] = (csp_memo){
        .local_state = local_state, .term = local_state->term, .is_finished = csp_is_finished(local_state->term)};
    return SD_OK;
}

sd_status sd_csp_cache_grow(csp_cache *c) {
    csp_cache larger = {.mask = c->table ? 2 * c->mask + 1 : FIRST_TABLE - 1};
    SD_TRY(SD_NEW(&c->arena, larger.table, larger.mask + 1));
    for (size_t i = 0; c->table && i <= c->mask; i++)
        if (c->table[i].from)
            *csp_find_edge(&larger, c->table[i].from, c->table[i].by) = c->table[i];
    sd_release(&c->arena, c->table);
    c->table = larger.table;
    c->mask = larger.mask;
    return SD_OK;
}

static sd_status interpret(csp_stepper *stepper, const csp_query *query, bool is_whole, uint64_t *listens) {
    SD_TRY(sd_csp_interpret(stepper, query, listens));
    for (csp_offer *offer = stepper->offers.at; offer < stepper->offers.at + stepper->offers.count; offer++) {
        offer->finishes = csp_is_finished(offer->target);
        if (is_whole && offer->kind != CSP_ENDS)
            SD_TRY(sd_csp_slot_value(stepper->model, query->component, offer->target, &offer->target_value));
    }
    return SD_OK;
}

sd_status sd_csp_extend(csp_stepper *stepper, csp_query query, uint32_t leaf, size_t known, void **link,
                        csp_offers *out) {
    csp_cache *c = stepper->cache;
    csp_branch *branch;
    out->listens = 0;
    csp_model *model = csp_lock(stepper->base.model);
    SD_TRY(csp_unlock(model, interpret(stepper, &query, leaf == CSP_WHOLE, &out->listens), stepper->err));
    SD_TRY(sd_csp_keep_offers(&c->slab, stepper->offers.at, stepper->offers.count,
                              leaf == CSP_WHOLE ? query.component : leaf, out));
    for (const csp_answer *a = stepper->answers.at; known < stepper->answers.count; known++) {
        SD_TRY(SD_TAKE(&c->slab, branch, 1));
        *branch = (csp_branch){.asks = true, .question = a[known].question};
        *link = branch;
        SD_TRY(csp_follow_answer(c, branch, a[known].answer, &link));
    }
    SD_TRY(SD_TAKE(&c->slab, branch, 1));
    branch->offers = *out;
    *link = branch;
    return SD_OK;
}
