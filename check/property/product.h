/* The product of a model and the monitor of a property: the graph that every search explores.
 *
 * A node is a vector of the monitor's slots followed by the model's state. Whatever the property, a search looks for
 * a goal node or an accepting cycle. Acceptance is generalised Büchi, on edges: a cycle is accepting if all its
 * edges are marked `recurs`, and no eventuality is postponed on all of them. */
#ifndef SD_CHECK_PROPERTY_PRODUCT_H
#define SD_CHECK_PROPERTY_PRODUCT_H

#include "base/text.h"
#include "check/property/problem.h"
#include "gen/explicit/set.h"

/* The monitor's slots, both 0 at first: its state, and what it remembers of the step that led to the node. */
enum { SD_MONITOR_STATE, SD_LAST_STEP, SD_MONITOR_SLOTS };

typedef struct {
    uint32_t move; /* an index into the product's moves; SD_NONE if a stuck state stutters */
    int32_t monitor[SD_MONITOR_SLOTS];
    bool recurs;        /* it may lie on an accepting cycle */
    uint32_t postponed; /* a bit for each eventuality that this edge does not fulfil */
} sd_product_edge;

typedef enum {
    SD_NODE_PLAIN,
    SD_NODE_GOAL,
    SD_NODE_OPEN, /* a bound keeps it from being expanded */
} sd_node_kind;

typedef struct sd_product sd_product;

typedef struct {
    sd_status (*start)(sd_product *product);
    /* Sets the product's `kind`, if not plain, and adds the edges. */
    sd_status (*expand)(sd_product *product, const int32_t *node);
    /* An estimate of how far the goal is. */
    sd_status (*distance)(sd_product *product, const int32_t *node, uint32_t *out);
    /* Says why the node that was expanded last is a goal. */
    void (*explain)(sd_product *product, const int32_t *node, sd_text *out);
    uint64_t (*bytes)(const sd_product *product);
} sd_monitor; /* all but `expand` may be NULL */

/* Each thread needs its own product. */
struct sd_product {
    sd_arena *arena;
    sd_error *err;
    const sd_problem *problem;
    const sd_monitor *monitor;
    void *data; /* the monitor's own */
    sd_stepper *stepper;
    struct sd_ample *ample;
    sd_ids events; /* by label: 1 + the first atom that names it, 0 if none does, SD_NONE if no move had it yet */
    uint32_t width;
    const int32_t *initial;

    /* The user sets these. */
    bool concrete;      /* a node that holds ω is a dead end, and a fair cycle must be certainly so */
    bool breadth_first; /* nodes are expanded in order of depth and never evicted, which antichains rely on */
    bool unreduced;     /* take every move, whatever the problem says */
    uint64_t max_states, max_memory; /* for what the monitor explores by itself */

    bool met_abstract;
    uint64_t events_met; /* a bit for each atom whose label some move had */

    /* Of the node that was expanded last. */
    sd_node_kind kind;
    int32_t objective;
    sd_moves moves;
    SD_VEC(sd_product_edge) edges;
};

/* Later failures of the product are reported in `err`. */
sd_status sd_product_new(sd_arena *arena, const sd_problem *problem, const sd_monitor *monitor, sd_error *err,
                         sd_product **out);
sd_status sd_product_expand(sd_product *product, const int32_t *node);
/* Writes the target of an edge. The edge must be one of `node`, which was expanded last. */
void sd_product_follow(const sd_product *product, const int32_t *node, const sd_product_edge *edge, int32_t *target);
bool sd_product_is_abstract(const sd_product *product, const int32_t *node);
/* The memory that grows as the product is explored. */
uint64_t sd_product_bytes(const sd_product *product);

static inline const int32_t *sd_state_of(const int32_t *node) {
    return node + SD_MONITOR_SLOTS;
}

/* ---- For monitors ---- */

/* Fills product->moves, reduced if the problem asks for that. */
sd_status sd_product_moves(sd_product *product, const int32_t *node);
/* The value of SD_LAST_STEP after a move with this label, for a monitor whose atoms may be events. */
sd_status sd_product_last_step(sd_product *product, uint32_t label, int32_t *out);
/* Whether an atom holds at a node. An event holds if the step that led to the node had its label. */
sd_status sd_product_holds(sd_product *product, uint32_t atom, const int32_t *node, bool *out);

/* Whether a condition of the model, which may be NULL, holds at a node. */
static inline sd_status sd_product_satisfies(sd_product *product, const sd_atom *condition, const int32_t *node,
                                             bool *out) {
    return sd_condition_holds(product->stepper, condition, sd_state_of(node), out, product->err);
}

static inline sd_status sd_product_add_edge(sd_product *product, sd_product_edge edge) {
    return SD_PUSH(product->arena, product->edges, edge);
}

/* The move of an edge. Stuttering is a move that writes nothing. */
static inline sd_move sd_edge_move(const sd_product *product, const sd_product_edge *edge) {
    return edge->move == SD_NONE ? (sd_move){0} : product->moves.moves.at[edge->move];
}

static inline const char *sd_product_label(const sd_product *product, uint32_t label) {
    return product->problem->model->ops->label(product->problem->model, label);
}

#endif
