#include "gen/symbolic/counting.h"

#include <assert.h>
#include <gmp.h>
#include <math.h>

struct sd_dd_tally {
    sd_arena *arena;
    sd_dd_store *d;
    sd_ids nodes;        /* level by level; SD_DD_UNIT is the last */
    sd_ids level_starts; /* in `nodes`, for each even level from the top one on, and then for SD_DD_UNIT */
    size_t width;        /* the limbs of every number */
    mp_limb_t *above;    /* by node: the paths from the top */
    /* Zero; then for each node the paths to the bottom; then what the current call has worked out. */
    SD_VEC(mp_limb_t) numbers;
};

static uint32_t index_of(const sd_dd_tally *t, sd_dd node) {
    return sd_dd_at(t->d, node)->index;
}

static mp_limb_t *number(const sd_dd_tally *t, size_t index) {
    return t->numbers.at + index * t->width;
}

static void add(const sd_dd_tally *t, mp_limb_t *sum, const mp_limb_t *term) {
    mpn_add_n(sum, sum, term, (mp_size_t)t->width);
}

static sd_status list_node(sd_dd_tally *t, sd_dd node) {
    if (index_of(t, node) < t->nodes.count && t->nodes.at[index_of(t, node)] == node)
        return SD_OK;
    ((sd_dd_node *)sd_dd_at(t->d, node))->index = (uint32_t)t->nodes.count;
    return SD_PUSH(t->arena, t->nodes, node);
}

/* The widest nodes bound the number of states. A further limb allows for the patterns that one state matches. */
static sd_status list_nodes(sd_dd_tally *t, sd_dd states) {
    double bits = 0;
    SD_TRY(list_node(t, states));
    for (size_t n = 0; n < t->nodes.count;) {
        uint32_t widest = 1;
        SD_TRY(SD_PUSH(t->arena, t->level_starts, (uint32_t)n));
        for (size_t end = t->nodes.count; n < end; n++) {
            const sd_dd_node *node = sd_dd_at(t->d, t->nodes.at[n]);
            assert(node->any == SD_DD_EMPTY);
            widest = SD_MAX(widest, node->count);
            for (uint32_t i = 0; i < node->count; i++)
                SD_TRY(list_node(t, node->edges[i].child));
            sd_dd_spend(t->d, 4 + 2 * node->count);
        }
        bits += log2(widest);
    }
    t->width = (size_t)(bits / GMP_LIMB_BITS) + 2;
    return t->d->status;
}

sd_status sd_dd_tally_new(sd_arena *arena, sd_dd_store *d, sd_dd states, sd_dd_tally **out) {
    sd_dd_tally *t;
    SD_TRY(d->status);
    SD_TRY(SD_NEW(arena, t, 1));
    *t = (sd_dd_tally){.arena = arena, .d = d};
    SD_TRY(list_nodes(t, states));
    size_t count = t->nodes.count;
    t->numbers.count = t->numbers.capacity = (count + 1) * t->width;
    if (!sd_dd_has_room(d, 2 * t->numbers.count * sizeof(mp_limb_t)))
        return SD_NO_MEMORY;
    SD_TRY(SD_NEW(arena, t->numbers.at, t->numbers.count));
    SD_TRY(SD_NEW(arena, t->above, count * t->width));
    t->above[0] = *number(t, count) = states != SD_DD_EMPTY;
    for (size_t down = 0, up = count - 1; down < count; down++, up--) {
        const sd_dd_node *upper = sd_dd_at(d, t->nodes.at[down]), *lower = sd_dd_at(d, t->nodes.at[up]);
        for (uint32_t i = 0; i < upper->count; i++)
            add(t, t->above + index_of(t, upper->edges[i].child) * t->width, t->above + down * t->width);
        for (uint32_t i = 0; i < lower->count; i++)
            add(t, number(t, up + 1), number(t, index_of(t, lower->edges[i].child) + 1));
        sd_dd_spend(d, (upper->count + lower->count) * (1 + t->width / 16));
    }
    *out = t;
    return d->status;
}

/* The index of a new number, which is 0. */
static uint32_t new_number(sd_dd_tally *t) {
    size_t index = t->numbers.count / t->width;
    if (index == UINT32_MAX || SD_RESERVE(t->arena, t->numbers, t->width) != SD_OK) {
        sd_dd_fail(t->d, SD_NO_MEMORY);
        return 0;
    }
    t->numbers.count += t->width;
    mpn_zero(number(t, index), (mp_size_t)t->width);
    return (uint32_t)index;
}

static uint32_t count_matches(sd_dd_tally *t, uint32_t operation, sd_dd states, sd_dd patterns);

static void add_matches(sd_dd_tally *t, uint32_t operation, sd_dd states, sd_dd patterns, uint32_t *sum) {
    uint32_t term = count_matches(t, operation, states, patterns);
    if (!term)
        return;
    if (!*sum)
        *sum = new_number(t);
    if (*sum)
        add(t, number(t, *sum), number(t, term));
    t->d->work += 1 + t->width / 16;
}

/* The index of the number. */
static uint32_t count_matches(sd_dd_tally *t, uint32_t operation, sd_dd states, sd_dd patterns) {
    sd_dd_store *d = t->d;
    uint32_t sum = 0, known;
    if (patterns == SD_DD_EMPTY || patterns == SD_DD_UNIT)
        return patterns == SD_DD_UNIT ? index_of(t, states) + 1 : 0;
    if (sd_dd_recall(d, operation, states, patterns, &known))
        return known;
    const sd_dd_node *s = sd_dd_at(d, states), *p = sd_dd_at(d, patterns);
    if (p->level < s->level) {
        add_matches(t, operation, states, p->any, &sum);
        for (uint32_t i = 0; i < p->count; i++)
            add_matches(t, operation, states, p->edges[i].child, &sum);
        return sd_dd_remember(d, operation, states, patterns, sum);
    }
    for (const sd_dd_edge *e = s->edges; e < s->edges + s->count; e++) {
        add_matches(t, operation, e->child, p->level == s->level ? p->any : patterns, &sum);
        if (p->level == s->level)
            add_matches(t, operation, e->child, sd_dd_child(d, patterns, e->value), &sum);
    }
    d->work += s->count;
    return sd_dd_remember(d, operation, states, patterns, sum);
}

static void add_product(const sd_dd_tally *t, mp_limb_t *sum, const mp_limb_t *a, const mp_limb_t *b) {
    for (size_t i = 0; i < t->width; i++)
        if (b[i])
            mpn_addmul_1(sum + i, a, (mp_size_t)(t->width - i), b[i]);
    t->d->work += t->width * t->width / 32;
}

sd_status sd_dd_tally_matches(sd_dd_tally *t, sd_arena *arena, sd_dd patterns, sd_count *out) {
    sd_dd_store *d = t->d;
    *out = sd_count_of(0);
    if (patterns == SD_DD_EMPTY || t->nodes.at[0] == SD_DD_EMPTY || d->status != SD_OK)
        return d->status;
    if (patterns == SD_DD_UNIT)
        return sd_count_from_limbs(arena, number(t, 1), t->width, out);
    t->numbers.count = (t->nodes.count + 1) * t->width;
    uint32_t operation = sd_dd_temporary_operation(d), sum = new_number(t);
    const uint32_t *start =
        &t->level_starts.at[(sd_dd_at(d, patterns)->level - sd_dd_at(d, t->nodes.at[0])->level) / 2];
    for (uint32_t n = start[0]; n < start[1]; n++) {
        uint32_t below = count_matches(t, operation, t->nodes.at[n], patterns);
        if (below)
            add_product(t, number(t, sum), t->above + n * t->width, number(t, below));
    }
    SD_TRY(d->status);
    return sd_count_from_limbs(arena, number(t, sum), t->width, out);
}

sd_status sd_dd_count(sd_dd_store *d, sd_arena *arena, sd_dd states, sd_count *out) {
    SD_SCRATCH(scratch);
    sd_dd_tally *tally;
    SD_TRY(sd_dd_tally_new(&scratch, d, states, &tally));
    return sd_dd_tally_matches(tally, arena, SD_DD_UNIT, out);
}
