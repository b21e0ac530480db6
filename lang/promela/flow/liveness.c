/* One leaf at a time: it is live at the places from which a read of it can be reached without a write. */
#include "lang/promela/flow/liveness.h"

#include "base/ids.h"
#include "lang/promela/flow/flow.h"

typedef struct {
    uint32_t source;
    const pml_node *node;
} arrival;

typedef SD_VEC(arrival) arrivals;

typedef struct {
    sd_arena *arena, *scratch;
    pml_process *process;
    arrivals *into; /* by place */
    bool *is_live;  /* by place */
    sd_ids pending;
} analysis;

/* With `is_target`, the expression itself is only written. */
static bool reads(const pml_expr *e, const pml_leaf *leaf, bool is_target) {
    bool found = e->leaf == leaf && !is_target;
    for (size_t i = 0; i < e->operands.count && !found; i++)
        found = reads(e->operands.at[i], leaf, false);
    return found;
}

static bool step_reads(const pml_node *node, const pml_leaf *leaf) {
    bool found = node->expr && reads(node->expr, leaf, false);
    for (size_t i = 0; i < node->values.count && !found; i++)
        found = reads(node->values.at[i], leaf, false);
    for (size_t i = 0; i < node->targets.count && !found; i++)
        found = reads(node->targets.at[i], leaf, true);
    return found;
}

static sd_status make_live(analysis *a, uint32_t place) {
    if (a->is_live[place])
        return SD_OK;
    a->is_live[place] = true;
    return SD_PUSH(a->scratch, a->pending, place);
}

static sd_status find_live(analysis *a, const pml_leaf *leaf) {
    memset(a->is_live, 0, a->process->places.count * sizeof *a->is_live);
    for (size_t place = 0; place < a->process->places.count; place++)
        for (size_t i = 0; i < a->into[place].count; i++)
            if (step_reads(a->into[place].at[i].node, leaf))
                SD_TRY(make_live(a, a->into[place].at[i].source));
    while (a->pending.count) {
        arrivals into = a->into[a->pending.at[--a->pending.count]];
        for (size_t i = 0; i < into.count; i++)
            if (!pml_writes(into.at[i].node, leaf))
                SD_TRY(make_live(a, into.at[i].source));
    }
    return SD_OK;
}

static sd_status add_dying(const analysis *a, const pml_leaf *leaf) {
    if (!a->is_live[PML_FIRST_PLACE])
        SD_TRY(SD_PUSH(a->arena, a->process->dying, leaf));
    for (size_t place = PML_FIRST_PLACE; place < a->process->places.count; place++) {
        for (size_t i = 0; i < a->into[place].count && !a->is_live[place]; i++) {
            arrival step = a->into[place].at[i];
            pml_leaves *dying = &a->process->nodes.at[step.node->number]->dying;
            bool is_listed = dying->count && dying->at[dying->count - 1] == leaf;
            if (!is_listed && (a->is_live[step.source] || pml_writes(step.node, leaf)))
                SD_TRY(SD_PUSH(a->arena, *dying, leaf));
        }
    }
    return SD_OK;
}

sd_status sd_pml_find_dying(sd_arena *arena, pml_process *process, const bool *is_watched) {
    SD_SCRATCH(scratch);
    analysis a = {arena, &scratch, process, .pending = {0}};
    SD_TRY(SD_NEW(&scratch, a.into, process->places.count));
    SD_TRY(SD_NEW(&scratch, a.is_live, process->places.count));
    for (uint32_t place = 0; place < process->places.count; place++) {
        for (size_t i = 0; i < process->places.at[place].steps.count; i++) {
            const pml_node *node = process->places.at[place].steps.at[i].node;
            SD_TRY(SD_PUSH(&scratch, a.into[node->target], (arrival){place, node}));
        }
    }
    for (size_t i = 0; i < process->frame.leaves.count; i++) {
        const pml_leaf *leaf = process->frame.leaves.at[i];
        if (leaf->cell_count > 1 || pml_last_of(leaf)->channel || is_watched[leaf->variable->number])
            continue;
        SD_TRY(find_live(&a, leaf));
        SD_TRY(add_dying(&a, leaf));
    }
    return SD_OK;
}
