/* The monitors that need no automaton: deadlock, failing moves, a goal, determinism, divergence and progress. */
#include "base/ids.h"
#include "check/property/monitors.h"

#include <string.h>

/* ---- Deadlock: SD_LAST_STEP says whether the last step was a termination ---- */

static sd_status expand_deadlock(sd_product *product, const int32_t *node) {
    SD_TRY(sd_product_moves(product, node));
    const sd_move *moves = product->moves.moves.at;
    if (!product->moves.moves.count) {
        bool has_ended = node[SD_LAST_STEP];
        if (!has_ended)
            SD_TRY(sd_product_satisfies(product, product->problem->model->valid_end, node, &has_ended));
        if (!has_ended || product->problem->property.kind == SD_NONTERMINATING)
            product->kind = SD_NODE_GOAL;
    }
    for (uint32_t m = 0; m < product->moves.moves.count; m++)
        SD_TRY(
            sd_product_add_edge(product, (sd_product_edge){.move = m, .monitor[SD_LAST_STEP] = moves[m].terminates}));
    return SD_OK;
}

static sd_status start_deadlock(sd_product *product) {
    sd_moves *ahead;
    SD_TRY(SD_NEW(product->arena, ahead, 1));
    ahead->arena = product->arena;
    product->data = ahead;
    return SD_OK;
}

/* Takes the number of enabled moves as the distance to a deadlock. */
static sd_status distance_to_deadlock(sd_product *product, const int32_t *node, uint32_t *out) {
    sd_moves *ahead = product->data;
    SD_TRY(product->problem->model->ops->moves(product->stepper, sd_state_of(node), ahead, product->err));
    *out = (uint32_t)ahead->moves.count;
    return SD_OK;
}

static void explain_deadlock(sd_product *product, const int32_t *node, sd_text *out) {
    (void)product;
    sd_text_add(out, node[SD_LAST_STEP] ? "it has then terminated" : SD_DEADLOCK_ENDING);
}

const sd_monitor sd_deadlock_monitor = {
    .start = start_deadlock, .expand = expand_deadlock, .distance = distance_to_deadlock, .explain = explain_deadlock};

/* ---- Asserts: SD_LAST_STEP says whether the last step failed ---- */

static sd_status expand_asserts(sd_product *product, const int32_t *node) {
    if (node[SD_LAST_STEP]) {
        product->kind = SD_NODE_GOAL;
        return SD_OK;
    }
    SD_TRY(sd_product_moves(product, node));
    const sd_move *moves = product->moves.moves.at;
    for (uint32_t m = 0; m < product->moves.moves.count; m++)
        SD_TRY(sd_product_add_edge(product, (sd_product_edge){.move = m, .monitor[SD_LAST_STEP] = moves[m].fails}));
    return SD_OK;
}

static sd_status distance_to_failure(sd_product *product, const int32_t *node, uint32_t *out) {
    (void)product;
    *out = !node[SD_LAST_STEP];
    return SD_OK;
}

const sd_monitor sd_asserts_monitor = {.expand = expand_asserts, .distance = distance_to_failure};

/* ---- A goal ---- */

static sd_status expand_goal(sd_product *product, const int32_t *node) {
    const sd_problem *problem = product->problem;
    bool reached = false;
    if (!sd_is_added_start(problem->model, sd_state_of(node)))
        SD_TRY(sd_product_holds(product, 0, node, &reached));
    if (reached) {
        product->kind = SD_NODE_GOAL;
        if (!problem->property.objective)
            return SD_OK;
        SD_TRY(problem->model->ops->evaluate(product->stepper, &problem->atoms[1], sd_state_of(node),
                                             &product->objective, product->err));
    }
    SD_TRY(sd_product_moves(product, node));
    for (uint32_t m = 0; m < product->moves.moves.count; m++) {
        sd_product_edge edge = {.move = m};
        if (problem->atoms[0].event)
            SD_TRY(sd_product_last_step(product, product->moves.moves.at[m].label, &edge.monitor[SD_LAST_STEP]));
        SD_TRY(sd_product_add_edge(product, edge));
    }
    return SD_OK;
}

static sd_status distance_to_goal(sd_product *product, const int32_t *node, uint32_t *out) {
    const sd_problem *problem = product->problem;
    if (problem->model->ops->distance && !problem->atoms[0].event)
        return problem->model->ops->distance(product->stepper, &problem->atoms[0], sd_state_of(node), out,
                                             product->err);
    bool reached;
    SD_TRY(sd_product_holds(product, 0, node, &reached));
    *out = !reached;
    return SD_OK;
}

const sd_monitor sd_goal_monitor = {.expand = expand_goal, .distance = distance_to_goal};

/* ---- Determinism ---- */

typedef struct {
    sd_ids latest; /* by label: the last move that had it, which may be left over from an earlier state */
    int32_t *targets[2];
    uint32_t ambiguous; /* the label */
} determinism;

static sd_status start_determinism(sd_product *product) {
    determinism *d;
    SD_TRY(SD_NEW(product->arena, d, 1));
    product->data = d;
    SD_TRY(SD_NEW(product->arena, d->targets[0], product->width));
    return SD_NEW(product->arena, d->targets[1], product->width);
}

static bool same_target(sd_product *product, const int32_t *node, uint32_t a, uint32_t b) {
    determinism *d = product->data;
    sd_product_follow(product, node, &(sd_product_edge){.move = a}, d->targets[0]);
    sd_product_follow(product, node, &(sd_product_edge){.move = b}, d->targets[1]);
    size_t slots = product->width - product->problem->model->hidden_count;
    return memcmp(d->targets[0], d->targets[1], slots * sizeof *node) == 0;
}

static sd_status expand_determinism(sd_product *product, const int32_t *node) {
    determinism *d = product->data;
    SD_TRY(sd_product_moves(product, node));
    const sd_move *moves = product->moves.moves.at;
    for (uint32_t m = 0; m < product->moves.moves.count; m++) {
        uint32_t label = moves[m].label;
        SD_TRY(sd_ids_cover(product->arena, &d->latest, label));
        uint32_t other = d->latest.at[label];
        if (other < m && moves[other].label == label && !same_target(product, node, other, m)) {
            product->kind = SD_NODE_GOAL;
            d->ambiguous = label;
            return SD_OK;
        }
        d->latest.at[label] = m;
        SD_TRY(sd_product_add_edge(product, (sd_product_edge){.move = m}));
    }
    return SD_OK;
}

static void explain_determinism(sd_product *product, const int32_t *node, sd_text *out) {
    (void)node;
    const determinism *d = product->data;
    sd_text_printf(out, "%s can then lead to two different states", sd_product_label(product, d->ambiguous));
}

const sd_monitor sd_determinism_monitor = {
    .start = start_determinism, .expand = expand_determinism, .explain = explain_determinism};

/* ---- Divergence: any cycle of internal steps ---- */

static sd_status expand_divergence(sd_product *product, const int32_t *node) {
    SD_TRY(sd_product_moves(product, node));
    for (uint32_t m = 0; m < product->moves.moves.count; m++)
        SD_TRY(sd_product_add_edge(
            product, (sd_product_edge){.move = m, .recurs = product->moves.moves.at[m].label == SD_LABEL_TAU}));
    return SD_OK;
}

const sd_monitor sd_divergence_monitor = {.expand = expand_divergence};

/* ---- Progress: any cycle without a progress state. A stuck state is on none ---- */

static sd_status expand_progress(sd_product *product, const int32_t *node) {
    bool progresses;
    SD_TRY(sd_product_satisfies(product, product->problem->model->progress, node, &progresses));
    SD_TRY(sd_product_moves(product, node));
    for (uint32_t m = 0; m < product->moves.moves.count; m++)
        SD_TRY(sd_product_add_edge(product, (sd_product_edge){.move = m, .recurs = !progresses}));
    return SD_OK;
}

const sd_monitor sd_progress_monitor = {.expand = expand_progress};
