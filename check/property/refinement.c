/* The monitor of the three refinements. SD_MODE is the set of states that the specification can be in after the same
 * trace. Traces: that set is never empty. Failures: it can also refuse all that a stable state of the model refuses.
 * Failures-divergences: the model also does not diverge, but anything goes once the specification can. */
#include "base/ids.h"
#include "check/property/normal.h"
#include "check/property/product.h"

enum { OFFERS_SHOWN = 12 };

typedef struct {
    sd_normal *normal;
    sd_ids events; /* by label of the model */
    sd_ids offers;
} refinement;

static sd_status start(sd_product *product) {
    refinement *r;
    SD_TRY(SD_NEW(product->arena, r, 1));
    product->memory = r;
    return sd_normal_new(product->arena, product->problem->specification, &product->max_states, &product->max_memory,
                         product->err, &r->normal);
}

static sd_status event_of(sd_product *product, uint32_t label, uint32_t *event) {
    refinement *r = product->memory;
    SD_TRY(sd_ids_cover(product->arena, &r->events, label));
    if (r->events.at[label] == SD_NONE)
        SD_TRY(sd_normal_event(r->normal, sd_product_label(product, label), &r->events.at[label]));
    *event = r->events.at[label];
    return SD_OK;
}

/* Leaves the event of each visible move in `offers`. */
static sd_status link_moves(sd_product *product, int32_t set) {
    refinement *r = product->memory;
    r->offers.count = 0;
    for (uint32_t m = 0; m < product->moves.moves.count; m++) {
        uint32_t label = product->moves.moves.at[m].label, event;
        sd_link link = {.move = m, .monitor[SD_MODE] = set};
        if (label == SD_LABEL_TAU) {
            link.recurs = product->problem->property.kind == SD_REFINES_DIVERGENCES;
        } else {
            SD_TRY(event_of(product, label, &event));
            SD_TRY(SD_PUSH(product->arena, r->offers, event));
            SD_TRY(sd_normal_after(r->normal, set, event, &link.monitor[SD_MODE]));
        }
        SD_TRY(sd_product_link(product, link));
    }
    return SD_OK;
}

static sd_status expand(sd_product *product, const int32_t *node) {
    refinement *r = product->memory;
    sd_property_kind kind = product->problem->property.kind;
    int32_t set = node[SD_MODE];
    if (set == 0)
        SD_TRY(sd_normal_start(r->normal, &set));
    if (set < 0) {
        product->kind = set == SD_NO_TRACE ? SD_NODE_GOAL : SD_NODE_OPEN;
        return SD_OK;
    }
    if (kind == SD_REFINES_DIVERGENCES && sd_normal_diverges(r->normal, set))
        return SD_OK;
    SD_TRY(sd_product_moves(product, node));
    SD_TRY(link_moves(product, set));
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
    if (node[SD_MODE] == SD_NO_TRACE) {
        sd_text_printf(out, "%s cannot take the last step", specification);
        return;
    }
    sd_text_add(out, product->moves.moves.count ? "it then refuses all but " : "it then refuses everything");
    list_offers(product, out);
    sd_text_printf(out, ", which %s cannot do", specification);
}

static uint64_t bytes(const sd_product *product) {
    const refinement *r = product->memory;
    return sd_normal_bytes(r->normal);
}

const sd_monitor sd_refinement_monitor = {.start = start, .expand = expand, .explain = explain, .bytes = bytes};
