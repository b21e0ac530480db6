/* The monitors that run a Büchi automaton for the property's negation: the tableau of a formula, or a model's own
 * claim. SD_MONITOR_STATE is the automaton's state. It reads the source of each step, and a stuck state stutters for
 * ever. */
#include "check/ltl/tableau.h"
#include "check/property/product.h"

#include <assert.h>

/* Pairs one edge of the automaton with every move. */
static sd_status add_edges(sd_product *product, const int32_t *node, sd_tableau_edge taken) {
    sd_product_edge edge = {SD_NONE, {(int32_t)taken.target, node[SD_LAST_STEP]}, taken.recurs, taken.postponed};
    if (!product->moves.moves.count)
        return sd_product_add_edge(product, edge);
    for (edge.move = 0; edge.move < product->moves.moves.count; edge.move++) {
        SD_TRY(sd_product_last_step(product, product->moves.moves.at[edge.move].label, &edge.monitor[SD_LAST_STEP]));
        SD_TRY(sd_product_add_edge(product, edge));
    }
    return SD_OK;
}

/* ---- A formula ---- */

static sd_status start_formula(sd_product *product) {
    sd_tableau *tableau;
    SD_TRY(sd_tableau_new(product->arena, &product->problem->formula, &tableau));
    product->data = tableau;
    return SD_OK;
}

/* A node is a goal if the formula fails there whatever follows. Every run from SD_TABLEAU_DONE is accepted, so a
 * search that starts in that state finds a lasso to end the trace with. */
static sd_status expand_formula(sd_product *product, const int32_t *node) {
    uint32_t state = (uint32_t)node[SD_MONITOR_STATE], count;
    uint64_t valuation = 0;
    for (uint32_t a = 0; a < product->problem->atom_count && state != SD_TABLEAU_DONE; a++) {
        bool holds;
        SD_TRY(sd_product_holds(product, a, node, &holds));
        valuation |= (uint64_t)holds << a;
    }
    const sd_tableau_edge *edges;
    SD_TRY(sd_tableau_edges(product->data, state, valuation, &edges, &count, product->err));
    if (!count)
        return SD_OK;
    if (state != SD_TABLEAU_DONE && edges[0].target == SD_TABLEAU_DONE) { /* this edge subsumes all others */
        assert(count == 1);
        product->kind = SD_NODE_GOAL;
        return SD_OK;
    }
    SD_TRY(sd_product_moves(product, node));
    for (uint32_t e = 0; e < count; e++)
        SD_TRY(add_edges(product, node, edges[e]));
    return SD_OK;
}

static uint64_t formula_bytes(const sd_product *product) {
    return sd_tableau_bytes(product->data);
}

const sd_monitor sd_formula_monitor = {.start = start_formula, .expand = expand_formula, .bytes = formula_bytes};

/* ---- A claim, whose states are numbered here so that the initial one is 0 ---- */

static sd_status expand_claim(sd_product *product, const int32_t *node) {
    const sd_claim *claim = product->problem->property.claim;
    uint32_t source = (uint32_t)node[SD_MONITOR_STATE] ^ claim->initial;
    for (const sd_claim_edge *edge = claim->edges; edge < claim->edges + claim->edge_count; edge++) {
        int32_t enabled = edge->source == source;
        if (enabled && edge->guard)
            SD_TRY(product->problem->model->ops->evaluate(product->stepper, edge->guard, sd_state_of(node), &enabled,
                                                          product->err));
        if (!enabled)
            continue;
        if (!product->edges.count)
            SD_TRY(sd_product_moves(product, node));
        SD_TRY(add_edges(product, node,
                         (sd_tableau_edge){edge->target ^ claim->initial, !claim->accepting[source], true}));
    }
    return SD_OK;
}

const sd_monitor sd_claim_monitor = {.expand = expand_claim};
