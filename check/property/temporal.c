/* The monitors that run a Büchi automaton for the property's negation: the tableau of a formula, or a model's own
 * claim. SD_MONITOR_STATE is the automaton's state. It reads the source of each step, and a stuck state stutters for
 * ever. Where the model's own accepting states count, the product accepts wherever either of the two does. */
#include "base/hash.h"
#include "base/intern.h"
#include "check/ltl/tableau.h"
#include "check/property/product.h"
#include "lts/arcs.h"

#include <assert.h>

enum { MOST_FAILING_ATOMS = 8 };

/* Pairs one edge of the automaton with every move. */
static sd_status add_edges(sd_product *product, const int32_t *node, sd_tableau_edge taken) {
    sd_product_edge edge = {SD_NONE, {(int32_t)taken.target, node[SD_LAST_STEP]}, taken.recurs, taken.postponed};
    if (product->problem->accepting) {
        bool accepts;
        SD_TRY(sd_product_satisfies(product, product->problem->accepting, node, &accepts));
        edge.recurs = true;
        edge.postponed = accepts ? 0 : edge.postponed;
    }
    if (!product->moves.moves.count)
        return sd_product_add_edge(product, edge);
    for (edge.move = 0; edge.move < product->moves.moves.count; edge.move++) {
        SD_TRY(sd_product_last_step(product, product->moves.moves.at[edge.move].label, &edge.monitor[SD_LAST_STEP]));
        SD_TRY(sd_product_add_edge(product, edge));
    }
    return SD_OK;
}

/* ---- Acceptance alone: the automaton has one state, and never accepts ---- */

static sd_status expand_acceptance(sd_product *product, const int32_t *node) {
    SD_TRY(sd_product_moves(product, node));
    return add_edges(product, node, (sd_tableau_edge){.postponed = 1});
}

const sd_monitor sd_acceptance_monitor = {.expand = expand_acceptance};

/* ---- A formula ---- */

/* How a node was reached, if the formula reads hidden variables. */
typedef struct {
    uint64_t label, valuation;
} arrival;

typedef struct {
    sd_tableau *tableau;
    sd_interner arrivals;
    int32_t *target; /* working space */
} formula_monitor;

static sd_status evaluate_atoms(sd_product *product, const int32_t *node, uint64_t *valuation) {
    *valuation = 0;
    for (uint32_t a = 0; a < product->problem->atom_count; a++) {
        bool holds;
        SD_TRY(sd_product_holds(product, a, node, &holds));
        *valuation |= (uint64_t)holds << a;
    }
    return SD_OK;
}

static sd_status start_formula(sd_product *product) {
    formula_monitor *monitor;
    uint32_t first; /* stands for the initial node */
    SD_TRY(SD_NEW(product->arena, monitor, 1));
    product->data = monitor;
    monitor->arrivals.arena = product->arena;
    SD_TRY(sd_intern(&monitor->arrivals, &(arrival){.label = SD_NONE}, sizeof(arrival), &first));
    SD_TRY(SD_NEW(product->arena, monitor->target, product->width));
    return sd_tableau_new(product->arena, &product->problem->formula, &monitor->tableau);
}

/* Hidden variables do not tell nodes apart, so a formula that reads them would miss their changes. As in PAT, its nodes
 * are told apart by the label that led to them and by what the formula sees in them. SD_LAST_STEP then numbers that. */
static sd_status number_arrivals(sd_product *product, const int32_t *node) {
    formula_monitor *monitor = product->data;
    for (sd_product_edge *edge = product->edges.at; edge < product->edges.at + product->edges.count; edge++) {
        if (edge->move == SD_NONE)
            continue;
        arrival key = {.label = sd_edge_move(product, edge).label};
        uint32_t id;
        sd_product_follow(product, node, edge, monitor->target);
        SD_TRY(evaluate_atoms(product, monitor->target, &key.valuation));
        SD_TRY(sd_intern(&monitor->arrivals, &key, sizeof key, &id));
        edge->monitor[SD_LAST_STEP] = (int32_t)id;
    }
    return SD_OK;
}

static sd_status valuation_at(sd_product *product, const int32_t *node, uint64_t *out) {
    const formula_monitor *monitor = product->data;
    if (!product->problem->reads_hidden || !node[SD_LAST_STEP])
        return evaluate_atoms(product, node, out);
    *out = ((const arrival *)sd_interned(&monitor->arrivals, (uint32_t)node[SD_LAST_STEP]))->valuation;
    return SD_OK;
}

/* A hash of the tableau's edges for a valuation, in any order. */
static sd_status edges_key(sd_product *product, uint32_t state, uint64_t valuation, uint64_t *out) {
    const formula_monitor *monitor = product->data;
    const sd_tableau_edge *edges;
    uint32_t count;
    SD_TRY(sd_tableau_edges(monitor->tableau, state, valuation, &edges, &count, product->err));
    *out = 0;
    for (uint32_t e = 0; e < count; e++)
        *out += sd_hash_next(edges[e].target + UINT64_C(1), edges[e].postponed);
    return SD_OK;
}

/* For a node where some atom cannot be evaluated. That is an error only if its truth matters there, which that of
 * `a[i]` does not in `i < N -> a[i]` while i is N. */
static sd_status evaluate_needed_atoms(sd_product *product, const int32_t *node, uint64_t *valuation) {
    uint32_t state = (uint32_t)node[SD_MONITOR_STATE];
    uint64_t failing = 0, usual, other;
    bool holds;
    *valuation = 0;
    for (uint32_t a = 0; a < product->problem->atom_count; a++) {
        sd_status status = sd_product_holds(product, a, node, &holds);
        SD_TRY(status == SD_RUN_ERROR ? SD_OK : status);
        failing |= (uint64_t)(status == SD_RUN_ERROR) << a;
        *valuation |= (uint64_t)(status == SD_OK && holds) << a;
    }
    if (__builtin_popcountll(failing) > MOST_FAILING_ATOMS)
        return SD_RUN_ERROR;
    SD_TRY(edges_key(product, state, *valuation, &usual));
    for (uint64_t subset = failing & -failing; subset; subset = (subset - failing) & failing) {
        SD_TRY(edges_key(product, state, *valuation | subset, &other));
        if (other != usual) /* fails again, for the message */
            return sd_product_holds(product, (uint32_t)__builtin_ctzll(subset), node, &holds);
    }
    return SD_OK;
}

/* A node is a goal if the formula fails there whatever follows. Every run from SD_TABLEAU_DONE is accepted, so a
 * search that starts in that state finds a lasso to end the trace with. */
static sd_status expand_formula(sd_product *product, const int32_t *node) {
    const formula_monitor *monitor = product->data;
    uint32_t state = (uint32_t)node[SD_MONITOR_STATE], count;
    uint64_t valuation = 0;
    if (sd_is_added_start(product->problem->model, sd_state_of(node))) {
        SD_TRY(sd_product_moves(product, node));
        return add_edges(product, node, (sd_tableau_edge){.target = state});
    }
    sd_status status = state == SD_TABLEAU_DONE ? SD_OK : valuation_at(product, node, &valuation);
    SD_TRY(status == SD_RUN_ERROR ? evaluate_needed_atoms(product, node, &valuation) : status);
    const sd_tableau_edge *edges;
    SD_TRY(sd_tableau_edges(monitor->tableau, state, valuation, &edges, &count, product->err));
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
    return product->problem->reads_hidden && state != SD_TABLEAU_DONE ? number_arrivals(product, node) : SD_OK;
}

static uint64_t formula_bytes(const sd_product *product) {
    return sd_tableau_bytes(((const formula_monitor *)product->data)->tableau);
}

const sd_monitor sd_formula_monitor = {.start = start_formula, .expand = expand_formula, .bytes = formula_bytes};

/* ---- A claim, whose states are numbered here so that the initial one is 0 ---- */

/* The monitor's data are the claim's edges by their sources, since a claim with variables has many. */
static sd_status start_claim(sd_product *product) {
    const sd_claim *claim = product->problem->property.claim;
    sd_arc *by_source;
    SD_TRY(SD_NEW(product->arena, by_source, claim->edge_count));
    for (uint32_t e = 0; e < claim->edge_count; e++)
        by_source[e] = sd_arc_of(claim->edges[e].source, e);
    sd_arcs_sort(by_source, claim->edge_count);
    product->data = by_source;
    return SD_OK;
}

static sd_status expand_claim(sd_product *product, const int32_t *node) {
    const sd_claim *claim = product->problem->property.claim;
    uint32_t source = (uint32_t)node[SD_MONITOR_STATE] ^ claim->initial;
    const sd_arc *by_source = product->data;
    for (SD_EACH_ARC(arc, sd_arcs_with_key((sd_arcs){by_source, by_source + claim->edge_count}, source))) {
        const sd_claim_edge *edge = &claim->edges[sd_arc_target(*arc)];
        bool enabled = true;
        if (edge->guard)
            SD_TRY(sd_product_satisfies(product, edge->guard, node, &enabled));
        if (!enabled)
            continue;
        if (edge->matches) {
            product->kind = SD_NODE_GOAL;
            product->edges.count = 0;
            return SD_OK;
        }
        if (!product->edges.count)
            SD_TRY(sd_product_moves(product, node));
        SD_TRY(add_edges(product, node,
                         (sd_tableau_edge){edge->target ^ claim->initial, !claim->accepting[source], true}));
    }
    return SD_OK;
}

static void explain_claim(sd_product *product, const int32_t *node, sd_text *out) {
    (void)product;
    (void)node;
    sd_text_add(out, "the claim is then matched: it reaches its end, or fails an assertion");
}

const sd_monitor sd_claim_monitor = {.start = start_claim, .expand = expand_claim, .explain = explain_claim};
