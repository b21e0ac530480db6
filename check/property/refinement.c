/* The monitor of the three refinements. SD_MONITOR_STATE is a node of the specification's normal form: the set of
 * states that it can be in after the same trace.
 *
 * - Traces: that set is never empty.
 * - Failures: the set can also refuse all that a stable state of the model refuses.
 * - Failures-divergences: the model also does not diverge, but everything is allowed once the specification can. */
#include "base/ids.h"
#include "check/property/normal.h"
#include "check/property/product.h"
#include "gen/explicit/unfolding.h"

enum { OFFERS_SHOWN = 12 };

/* An entry in the antichain of a model's state: a linked list of the minimal sets with which it was expanded. */
typedef struct {
    int32_t set;
    uint32_t next;
} antichain_entry;

typedef struct {
    sd_normal *normal;
    sd_interner actions;  /* of the model and the specification */
    sd_action_map labels; /* of the model */
    sd_ids offers;
    sd_state_set states; /* of the model */
    sd_ids first_entry;  /* by state */
    SD_VEC(antichain_entry) entries;
} refinement;

static sd_status start(sd_product *product) {
    refinement *r;
    SD_TRY(SD_NEW(product->arena, r, 1));
    product->data = r;
    const sd_model *model = product->problem->model;
    r->actions.arena = product->arena;
    r->labels = (sd_action_map){.model = model, .actions = &r->actions};
    SD_TRY(sd_state_set_start(product->arena, model->slot_count, model->hidden_count, model->initial, &r->states));
    return sd_normal_new(product->arena, product->problem->specification, &r->actions, &product->max_states,
                         &product->max_memory, product->err, &r->normal);
}

/* Leaves the action of each visible move in `offers`. */
static sd_status add_edges(sd_product *product, int32_t set) {
    refinement *r = product->data;
    r->offers.count = 0;
    for (uint32_t m = 0; m < product->moves.moves.count; m++) {
        uint32_t label = product->moves.moves.at[m].label, action;
        sd_product_edge edge = {.move = m, .monitor[SD_MONITOR_STATE] = set};
        if (label == SD_LABEL_TAU) {
            edge.recurs = product->problem->property.kind == SD_REFINES_DIVERGENCES;
        } else {
            SD_TRY(sd_action_of_label(&r->labels, label, &action));
            SD_TRY(SD_PUSH(product->arena, r->offers, action));
            SD_TRY(sd_normal_after(r->normal, set, action, &edge.monitor[SD_MONITOR_STATE]));
        }
        SD_TRY(sd_product_add_edge(product, edge));
    }
    return SD_OK;
}

/* A node is subsumed if the same state was expanded with a proper subset. A smaller set allows less, so any
 * violation that follows this node also follows that one. Otherwise the node's set joins the antichain. */
static sd_status check_subsumed(sd_product *product, const int32_t *node, bool *subsumed) {
    refinement *r = product->data;
    int32_t set = node[SD_MONITOR_STATE];
    uint32_t state;
    SD_TRY(sd_state_set_add(&r->states, sd_state_of(node), &state));
    SD_TRY(sd_ids_cover(product->arena, &r->first_entry, state));
    for (uint32_t *link = &r->first_entry.at[state]; *link != SD_NONE;) {
        antichain_entry *older = &r->entries.at[*link];
        if (sd_normal_within(r->normal, older->set, set)) {
            *subsumed = older->set != set;
            return SD_OK;
        }
        if (sd_normal_within(r->normal, set, older->set))
            *link = older->next;
        else
            link = &older->next;
    }
    SD_TRY(SD_PUSH(product->arena, r->entries, (antichain_entry){set, r->first_entry.at[state]}));
    r->first_entry.at[state] = (uint32_t)r->entries.count - 1;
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
    bool diverges = false, subsumed = false;
    if (kind == SD_REFINES_DIVERGENCES)
        SD_TRY(sd_normal_diverges(r->normal, set, &diverges));
    if (!diverges && product->breadth_first && !product->unreduced)
        SD_TRY(check_subsumed(product, node, &subsumed));
    if (diverges || subsumed)
        return SD_OK;
    SD_TRY(sd_product_moves(product, node));
    SD_TRY(add_edges(product, set));
    if (kind == SD_REFINES_TRACES || r->offers.count < product->moves.moves.count)
        return SD_OK;
    sd_ids_sort_distinct(&r->offers);
    bool allowed;
    SD_TRY(sd_normal_can_offer_only(r->normal, set, sd_list_of(&r->offers), &allowed));
    if (!allowed)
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
    return sd_normal_bytes(r->normal) + sd_state_set_bytes(&r->states) + r->first_entry.capacity * sizeof(uint32_t) +
           r->entries.capacity * sizeof(antichain_entry);
}

const sd_monitor sd_refinement_monitor = {.start = start, .expand = expand, .explain = explain, .bytes = bytes};
