#include "check/property/product.h"

#include "base/ids.h"
#include "check/property/ample.h"

#include <assert.h>
#include <string.h>

sd_status sd_product_new(sd_arena *arena, const sd_problem *problem, const sd_monitor *monitor, sd_error *err,
                         sd_product **out) {
    const sd_model *model = problem->model;
    int32_t *initial;
    SD_TRY(SD_NEW(arena, initial, SD_MONITOR_SLOTS + model->slot_count));
    for (uint32_t slot = 0; slot < model->slot_count; slot++)
        initial[SD_MONITOR_SLOTS + slot] = model->initial[slot];
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_product *product = *out;
    *product = (sd_product){.arena = arena,
                            .err = err,
                            .problem = problem,
                            .monitor = monitor,
                            .width = SD_MONITOR_SLOTS + model->slot_count,
                            .initial = initial,
                            .max_states = UINT64_MAX,
                            .max_memory = UINT64_MAX,
                            .moves = {.arena = arena}};
    SD_TRY(model->ops->new_stepper(model, arena, &product->stepper));
    if (problem->reduction)
        SD_TRY(sd_ample_new(arena, problem, product->stepper, &product->ample));
    return product->monitor->start ? product->monitor->start(product) : SD_OK;
}

bool sd_product_is_abstract(const sd_product *product, const int32_t *node) {
    const sd_model_ops *ops = product->problem->model->ops;
    return ops->is_abstract && ops->is_abstract(product->stepper, sd_state_of(node));
}

sd_status sd_product_expand(sd_product *product, const int32_t *node) {
    product->kind = SD_NODE_PLAIN;
    product->edges.count = 0;
    if ((product->concrete || !product->met_abstract) && sd_product_is_abstract(product, node)) {
        product->met_abstract = true;
        if (product->concrete)
            return SD_OK;
    }
    return product->monitor->expand(product, node);
}

void sd_product_follow(const sd_product *product, const int32_t *node, const sd_product_edge *edge, int32_t *target) {
    assert(edge->move == SD_NONE || edge->move < product->moves.moves.count);
    memcpy(target, node, product->width * sizeof *target);
    memcpy(target, edge->monitor, sizeof edge->monitor);
    if (edge->move != SD_NONE)
        sd_move_apply(&product->moves, &product->moves.moves.at[edge->move], target + SD_MONITOR_SLOTS);
}

uint64_t sd_product_bytes(const sd_product *product) {
    return (product->ample ? sd_ample_bytes(product->ample) : 0) +
           (product->monitor->bytes ? product->monitor->bytes(product) : 0);
}

sd_status sd_product_moves(sd_product *product, const int32_t *node) {
    SD_TRY(product->problem->model->ops->moves(product->stepper, sd_state_of(node), &product->moves, product->err));
    if (!product->ample || product->unreduced)
        return SD_OK;
    return sd_ample_choose(product->ample, sd_state_of(node), &product->moves);
}

/* Returns 1 + the first atom that names the label, or 0, and marks all such atoms as met. */
static uint32_t first_atom_naming(sd_product *product, const char *label) {
    uint64_t naming = sd_atoms_naming(product->problem, label);
    product->events_met |= naming;
    return (uint32_t)__builtin_ffsll((long long)naming);
}

sd_status sd_product_last_step(sd_product *product, uint32_t label, int32_t *out) {
    SD_TRY(sd_ids_cover(product->arena, &product->events, label));
    if (product->events.at[label] == SD_NONE)
        product->events.at[label] = first_atom_naming(product, sd_product_label(product, label));
    *out = (int32_t)product->events.at[label];
    return SD_OK;
}

sd_status sd_product_holds(sd_product *product, uint32_t atom, const int32_t *node, bool *out) {
    const sd_problem *problem = product->problem;
    const char *event = problem->atoms[atom].event;
    if (event) { /* two atoms may name the same label, so their numbers cannot be compared */
        *out = node[SD_LAST_STEP] && strcmp(event, problem->atoms[node[SD_LAST_STEP] - 1].event) == 0;
        return SD_OK;
    }
    return sd_product_satisfies(product, &problem->atoms[atom], node, out);
}
