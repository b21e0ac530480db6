/* The monitor of the three refinements. SD_MONITOR_STATE is the set of states that the specification can be in after
 * the same trace. Traces: that set is never empty. Failures: it can also refuse all that a stable state of the model
 * refuses. Failures-divergences: the model also does not diverge, but anything goes once the specification can. */
#include "base/ids.h"
#include "check/property/normal.h"
#include "check/property/product.h"

enum { OFFERS_SHOWN = 12 };

/* In a list of the least sets with which a state of the model was expanded: an antichain. */
typedef struct {
    int32_t set;
    uint32_t next;
} least_set;

typedef struct {
    sd_normal *normal;
    sd_ids events; /* by label of the model */
    sd_ids offers;
    sd_state_set states; /* of the model */
    sd_ids first_least;  /* by state */
    SD_VEC(least_set) least;
} refinement;

static sd_status start(sd_product *product) {
    refinement *r;
    SD_TRY(SD_NEW(product->arena, r, 1));
    product->data = r;
    const sd_model *model = product->problem->model;
    SD_TRY(sd_state_set_start(product->arena, model->slot_count, model->hidden_count, model->initial, &r->states));
    return sd_normal_new(product->arena, product->problem->specification, &product->max_states, &product->max_memory,
                         product->err, &r->normal);
}

static sd_status event_of(sd_product *product, uint32_t label, uint32_t *event) {
    refinement *r = product->data;
    SD_TRY(sd_ids_cover(product->arena, &r->events, label));
    if (r->events.at[label] == SD_NONE)
        SD_TRY(sd_normal_event(r->normal, sd_product_label(product, label), &r->events.at[label]));
    *event = r->events.at[label];
    return SD_OK;
}

/* Leaves the event of each visible move in `offers`. */
static sd_status add_edges(sd_product *product, int32_t set) {
    refinement *r = product->data;
    r->offers.count = 0;
    for (uint32_t m = 0; m < product->moves.moves.count; m++) {
        uint32_t label = product->moves.moves.at[m].label, event;
        sd_product_edge edge = {.move = m, .monitor[SD_MONITOR_STATE] = set};
        if (label == SD_LABEL_TAU) {
            edge.recurs = product->problem->property.kind == SD_REFINES_DIVERGENCES;
        } else {
            SD_TRY(event_of(product, label, &event));
            SD_TRY(SD_PUSH(product->arena, r->offers, event));
            SD_TRY(sd_normal_after(r->normal, set, event, &edge.monitor[SD_MONITOR_STATE]));
        }
        SD_TRY(sd_product_add_edge(product, edge));
    }
    return SD_OK;
}

/* A smaller set allows less, so whatever can go wrong from this node does from one with the same state and a subset. */
static sd_status check_subsumed(sd_product *product, const int32_t *node, bool *subsumed) {
    refinement *r = product->data;
    int32_t set = node[SD_MONITOR_STATE];
    uint32_t state;
    SD_TRY(sd_state_set_add(&r->states, sd_state_of(node), &state));
    SD_TRY(sd_ids_cover(product->arena, &r->first_least, state));
    for (uint32_t *link = &r->first_least.at[state]; *link != SD_NONE;) {
        least_set *older = &r->least.at[*link];
        if (sd_normal_within(r->normal, older->set, set)) {
            *subsumed = older->set != set;
            return SD_OK;
        }
        if (sd_normal_within(r->normal, set, older->set))
            *link = older->next;
        else
            link = &older->next;
    }
    SD_TRY(SD_PUSH(product->arena, r->least, (least_set){set, r->first_least.at[state]}));
    r->first_least.at[state] = (uint32_t)r->least.count - 1;
    return SD_OK;
}

static sd_status expand(sd_product *product, const int32_t *node) {
    refinement *r = product->data;
    sd_property_kind kind = product->problem->property.kind;
    int32_t set = node[SD_MONITOR_STATE];
    if (set == 0)
        SD_TRY(sd_normal_start(r->normal, &set));
    if (set < 0) {
        product->kind = set == SD_NO_TRACE ? SD_NODE_GOAL : SD_NODE_OPEN;
        return SD_OK;
    }
    if (kind == SD_REFINES_DIVERGENCES && sd_normal_diverges(r->normal, set))
        return SD_OK;
    bool subsumed = false;
    if (product->breadth_first && !product->unreduced)
        SD_TRY(check_subsumed(product, node, &subsumed));
    if (subsumed)
        return SD_OK;
    SD_TRY(sd_product_moves(product, node));
    SD_TRY(add_edges(product, set));
    if (kind == SD_REFINES_TRACES || r->offers.count < product->moves.moves.count)
        return SD_OK;
    sd_ids_sort_distinct(&r->offers);
    if (!sd_normal_can_offer_only(r->normal, set, r->offers.at, r->offers.count))
        product->kind = SD_NODE_GOAL;
    return SD_OK;
}

static void list_offers(const sd_product *product, sd_text *out) {
    const sd_move *moves = product->moves.moves.at;
    uint32_t shown[OFFERS_SHOWN], count = 0;
    for (size_t m = 0; m < product->moves.moves.count; m++) {
        uint32_t i = 0;
        while (i < count && shown[i] != moves[m].label)
            i++;
        if (i == OFFERS_SHOWN) {
            sd_text_add(out, ", ...");
            return;
        }
        if (i == count) {
            sd_text_printf(out, "%s%s", count ? ", " : "", sd_product_label(product, moves[m].label));
            shown[count++] = moves[m].label;
        }
    }
}

static void explain(sd_product *product, const int32_t *node, sd_text *out) {
    const char *specification = product->problem->property.argument;
    if (node[SD_MONITOR_STATE] == SD_NO_TRACE) {
        sd_text_printf(out, "%s cannot take the last step", specification);
        return;
    }
    sd_text_add(out, product->moves.moves.count ? "it then refuses all but " : "it then refuses everything");
    list_offers(product, out);
    sd_text_printf(out, ", which %s cannot do", specification);
}

static uint64_t bytes(const sd_product *product) {
    const refinement *r = product->data;
    return sd_normal_bytes(r->normal) + sd_state_set_bytes(&r->states) + r->first_least.capacity * sizeof(uint32_t) +
           r->least.capacity * sizeof(least_set);
}

const sd_monitor sd_refinement_monitor = {.start = start, .expand = expand, .explain = explain, .bytes = bytes};
