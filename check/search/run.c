/* A search stores no moves, so a run is found again by expanding the nodes on its path. */
#include "check/search/run.h"

#include "base/intern.h"

#include <string.h>

/* Finds the product's edge for a stored one, and puts its target in `next`. */
static sd_status find_edge(sd_product *product, sd_region *region, const int32_t *node, sd_path_edge step,
                           int32_t *next, const sd_product_edge **out) {
    sd_stored_edge stored = step.stored;
    bool unreduced = product->unreduced;
    product->unreduced = true; /* so that a move's number counts all the moves */
    sd_status status = sd_product_expand(product, node);
    product->unreduced = unreduced;
    SD_TRY(status);
    const int32_t *wanted = sd_state_set_get(&region->vectors, stored.target);
    for (size_t i = 0, rank = 0; i < product->edges.count; i++) {
        const sd_product_edge *edge = *out = &product->edges.at[i];
        if (step.rank != SD_NONE && edge->recurs && rank++ != step.rank)
            continue;
        if (stored.postponed != SD_ANY_EDGE && (!edge->recurs || edge->postponed != stored.postponed))
            continue;
        sd_product_follow(product, node, edge, next);
        if (memcmp(next, wanted, (region->width - region->hidden_count) * sizeof *next) == 0)
            return SD_OK;
    }
    return sd_fail(
        product->err, SD_BAD_INPUT, product->problem->model->name,
        "a trace cannot be repeated, because the model's behaviour or the formula depends on a hidden variable");
}

sd_status sd_run_follow(sd_arena *arena, sd_product *product, sd_region *region, const sd_path *path, int32_t *node,
                        sd_run *run) {
    SD_SCRATCH(scratch);
    int32_t *next;
    SD_TRY(SD_NEW(&scratch, next, product->width));
    run->abstract = run->abstract || sd_product_is_abstract(product, node);
    for (size_t i = 0; i < path->edges.count; i++) {
        const sd_product_edge *edge;
        SD_TRY(find_edge(product, region, node, path->edges.at[i], next, &edge));
        if (edge->move != SD_NONE) {
            run->loop = i == path->loop ? (uint32_t)run->choices.count : run->loop;
            SD_TRY(SD_PUSH(arena, run->choices, edge->move));
        }
        memcpy(node, next, product->width * sizeof *node);
        run->abstract = run->abstract || sd_product_is_abstract(product, node);
    }
    return SD_OK;
}

/* Numbers the steps, so that those are equal which take the same move in the same state. */
static sd_status number_steps(sd_product *product, const sd_run *run, uint32_t *numbers) {
    SD_SCRATCH(scratch);
    const sd_model *model = product->problem->model;
    sd_state_set steps;
    int32_t *step; /* the choice, in a monitor's slot, and the state */
    SD_TRY(SD_NEW(&scratch, step, product->width));
    memcpy(step, product->initial, product->width * sizeof *step);
    uint32_t hidden_count = product->problem->reads_hidden ? 0 : model->hidden_count;
    SD_TRY(sd_state_set_start(&scratch, product->width, hidden_count, step, &steps));
    for (size_t i = 0; i < run->choices.count; i++) {
        step[SD_MONITOR_STATE] = (int32_t)run->choices.at[i];
        SD_TRY(sd_state_set_add(&steps, step, &numbers[i]));
        SD_TRY(model->ops->moves(product->stepper, sd_state_of(step), &product->moves, product->err));
        sd_move_apply(&product->moves, &product->moves.moves.at[run->choices.at[i]], step + SD_MONITOR_SLOTS);
    }
    return SD_OK;
}

sd_status sd_run_fold(sd_product *product, sd_run *run) {
    if (run->loop == SD_NONE)
        return SD_OK;
    SD_SCRATCH(scratch);
    uint32_t *steps;
    SD_TRY(SD_NEW(&scratch, steps, run->choices.count));
    SD_TRY(number_steps(product, run, steps));
    const uint32_t *cycle = steps + run->loop;
    size_t length = run->choices.count - run->loop, period = 1;
    while (length % period || memcmp(cycle, cycle + period, (length - period) * sizeof *cycle) != 0)
        period++;
    while (run->loop && steps[run->loop - 1] == steps[run->loop - 1 + period])
        run->loop--;
    run->choices.count = run->loop + period;
    return SD_OK;
}

/* ---- Following a given run ---- */

/* After the same steps the monitor may be in several states, which are those in `now`. Expands each with the model's
 * state in `node`, and stops at a goal. Adds the monitor's states after the move to `next`, and those after the stutter
 * of a stuck state to `now`. */
static sd_status expand_all(sd_product *product, sd_interner *now, uint32_t move, int32_t *node, sd_interner *next) {
    for (uint32_t i = 0, id; i < sd_interner_count(now); i++) {
        memcpy(node, sd_interned(now, i), SD_MONITOR_SLOTS * sizeof *node);
        SD_TRY(sd_product_expand(product, node));
        if (product->kind == SD_NODE_GOAL)
            return SD_OK;
        for (const sd_product_edge *edge = product->edges.at; edge < product->edges.at + product->edges.count; edge++)
            if (edge->move == SD_NONE || edge->move == move)
                SD_TRY(sd_intern(edge->move == SD_NONE ? now : next, edge->monitor, sizeof edge->monitor, &id));
    }
    return SD_OK;
}

sd_status sd_run_until_goal(sd_arena *arena, sd_product *product, sd_list choices, int32_t *node, sd_finding *out) {
    SD_SCRATCH(scratch);
    sd_interner now = {.arena = &scratch};
    uint32_t first;
    memcpy(node, product->initial, product->width * sizeof *node);
    SD_TRY(sd_intern(&now, node, SD_MONITOR_SLOTS * sizeof *node, &first));
    for (uint32_t step = 0;; step++) {
        sd_interner next = {.arena = &scratch};
        uint32_t move = step < choices.count ? choices.at[step] : SD_NONE;
        sd_status status = expand_all(product, &now, move, node, &next);
        if (status == SD_OK && product->kind != SD_NODE_GOAL && step == choices.count &&
            product->problem->property.kind == SD_ASSERTS)
            status = expand_all(product, &now, move = sd_first_failing_move(&product->moves), node, &next);
        SD_TRY(status == SD_RUN_ERROR ? SD_OK : status);
        out->found = status == SD_RUN_ERROR          ? SD_FOUND_ERROR
                     : product->kind == SD_NODE_GOAL ? SD_FOUND_GOAL
                                                     : SD_FOUND_NOTHING;
        if (out->found || !sd_interner_count(&next))
            return SD_OK;
        SD_TRY(SD_PUSH(arena, out->run.choices, move));
        sd_move_apply(&product->moves, &product->moves.moves.at[move], node + SD_MONITOR_SLOTS);
        now = next;
    }
}
