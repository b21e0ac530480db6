/* For each situation (the points, and the moves' rules), a decision tree: an inner node asks a guard, and a leaf
 * is a choice. A choice asks its guards in an order that depends only on the answers so far, so the paths agree. */
#include "gen/reduce/memo.h"

#include "base/intern.h"
#include "gen/reduce/stubborn.h"

/* Past this it starts afresh, and so stays in the processor's cache. */
enum { MAX_BYTES = 4 << 20, BYTES_A_KEY = 48 };

/* A link is 0 where nothing is known, a node's index, or LEAF plus the id of a choice. */
#define LEAF 0x80000000U
#define KEEP_ALL UINT32_MAX

typedef struct {
    uint32_t guard;
    uint32_t next[2];
} node;

struct sd_memo {
    const sd_rules *model;
    sd_stepper *stepper;
    sd_stubborn *search;
    sd_arena *arena;
    sd_ids key;

    sd_arena memory; /* holds the rest */
    sd_interner situations, choices;
    sd_ids roots; /* by situation */
    SD_VEC(node) nodes;
    size_t bytes;
};

static sd_status forget(sd_memo *m) {
    sd_arena_free(&m->memory);
    *m = (sd_memo){m->model,
                   m->stepper,
                   m->search,
                   m->arena,
                   m->key,
                   .situations = {.arena = &m->memory},
                   .choices = {.arena = &m->memory}};
    return SD_PUSH(&m->memory, m->nodes, (node){0});
}

static void release(void *memory) {
    sd_arena_free(memory);
}

sd_status sd_memo_new(sd_arena *arena, const sd_analysis *analysis, sd_stepper *stepper, sd_memo **out) {
    sd_memo *m;
    SD_TRY(SD_NEW(arena, m, 1));
    *m = (sd_memo){.model = analysis->model, .stepper = stepper, .arena = arena};
    SD_TRY(sd_defer(arena, release, &m->memory));
    SD_TRY(sd_stubborn_new(arena, analysis, stepper, &m->search));
    *out = m;
    return forget(m);
}

static sd_status find_situation(sd_memo *m, sd_list points, const sd_moves *moves, uint32_t *id) {
    m->key.count = 0;
    SD_TRY(SD_RESERVE(m->arena, m->key, points.count + moves->moves.count));
    uint32_t *key = m->key.at;
    for (uint32_t p = 0; p < points.count; p++)
        *key++ = points.at[p];
    for (size_t i = 0; i < moves->moves.count; i++)
        *key++ = ~moves->moves.at[i].rule;
    size_t size = (size_t)(key - m->key.at) * sizeof *key;
    SD_TRY(sd_intern(&m->situations, m->key.at, size, id));
    if (*id < m->roots.count)
        return SD_OK;
    m->bytes += size + BYTES_A_KEY;
    return SD_PUSH(&m->memory, m->roots, 0);
}

static sd_status remember(sd_memo *m, uint32_t situation, sd_choice choice) {
    SD_TRY(SD_RESERVE(&m->memory, m->nodes, choice.answer_count));
    uint32_t *link = &m->roots.at[situation], id;
    for (uint32_t a = 0; a < choice.answer_count; a++) {
        if (!*link) {
            *link = (uint32_t)m->nodes.count;
            m->nodes.at[m->nodes.count++] = (node){.guard = choice.answers[a].guard};
            m->bytes += sizeof(node);
        }
        link = &m->nodes.at[*link].next[choice.answers[a].holds];
    }
    if (!choice.keeps) {
        *link = KEEP_ALL;
        return SD_OK;
    }
    size_t size = m->model->component_count * sizeof *choice.keeps, known = sd_interner_count(&m->choices);
    SD_TRY(sd_intern(&m->choices, choice.keeps, size, &id));
    m->bytes += id == known ? size + BYTES_A_KEY : 0;
    *link = LEAF + id;
    return SD_OK;
}

sd_status sd_memo_choose(sd_memo *m, sd_list points, const sd_moves *moves, const bool **keeps) {
    uint32_t situation;
    if (m->bytes > MAX_BYTES)
        SD_TRY(forget(m));
    SD_TRY(find_situation(m, points, moves, &situation));
    uint32_t link = m->roots.at[situation];
    while (link && link < LEAF)
        link = m->nodes.at[link].next[m->model->holds(m->model, m->stepper, m->nodes.at[link].guard)];
    if (link) {
        *keeps = link == KEEP_ALL ? NULL : sd_interned(&m->choices, link - LEAF);
        return SD_OK;
    }
    sd_choice choice = sd_stubborn_choose(m->search, points, moves);
    *keeps = choice.keeps;
    return remember(m, situation, choice);
}
