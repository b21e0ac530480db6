#include "check/property/normal.h"

#include "gen/explicit/unfolding.h"

struct sd_normal {
    sd_arena *arena;
    const uint64_t *max_states, *max_memory;
    sd_unfolding specification;
    sd_subsets subsets;
    sd_ids sets;    /* by node */
    sd_ids node_of; /* by set */
};

uint64_t sd_normal_bytes(const sd_normal *n) {
    return sd_unfolding_bytes(&n->specification) + sd_subsets_bytes(&n->subsets) +
           (n->sets.capacity + n->node_of.capacity) * sizeof(uint32_t);
}

static sd_status row_within_bounds(void *normal, uint32_t state, sd_arcs *out) {
    sd_normal *n = normal;
    sd_unfolding *specification = &n->specification;
    if (sd_unfolding_is_expanded(specification, state)) {
        *out = sd_unfolding_arcs(specification, state);
        return SD_OK;
    }
    *out = (sd_arcs){0};
    if (specification->states.count > *n->max_states || sd_normal_bytes(n) > *n->max_memory)
        return SD_OK;
    if (sd_unfolding_is_abstract(specification, state))
        return sd_fail(specification->err, SD_BAD_INPUT, specification->labels.model->name,
                       "a specification cannot have unboundedly many processes");
    return sd_unfolding_row(specification, state, out);
}

sd_status sd_normal_new(sd_arena *arena, const sd_model *specification, sd_interner *actions,
                        const uint64_t *max_states, const uint64_t *max_memory, sd_error *err, sd_normal **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_normal *n = *out;
    *n = (sd_normal){.arena = arena, .max_states = max_states, .max_memory = max_memory};
    SD_TRY(sd_unfolding_start(arena, specification, actions, err, &n->specification));
    return sd_subsets_start(arena, n, row_within_bounds, 1, &n->subsets);
}

static sd_status node_for(sd_normal *n, uint32_t set, int32_t *node) {
    if (set == SD_EMPTY_SET || set == SD_UNKNOWN_SET) {
        *node = set == SD_EMPTY_SET ? SD_NO_TRACE : SD_TOO_LARGE;
        return SD_OK;
    }
    SD_TRY(sd_ids_cover(n->arena, &n->node_of, set));
    if (n->node_of.at[set] == SD_NONE) {
        SD_TRY(SD_PUSH(n->arena, n->sets, set));
        n->node_of.at[set] = (uint32_t)n->sets.count - 1;
    }
    *node = (int32_t)n->node_of.at[set];
    return SD_OK;
}

static uint32_t set_of(const sd_normal *n, int32_t node) {
    assert(node >= 0 && (size_t)node < n->sets.count);
    return n->sets.at[node];
}

sd_status sd_normal_start(sd_normal *n, int32_t *node) {
    uint32_t set;
    SD_TRY(sd_subsets_closure(&n->subsets, 0, &set));
    return node_for(n, set, node);
}

sd_status sd_normal_after(sd_normal *n, int32_t node, uint32_t action, int32_t *out) {
    uint32_t set;
    SD_TRY(sd_subsets_after(&n->subsets, set_of(n, node), action, &set));
    return node_for(n, set, out);
}

bool sd_normal_within(sd_normal *n, int32_t part, int32_t whole) {
    return part == whole || sd_subsets_within(&n->subsets, set_of(n, part), set_of(n, whole));
}

sd_status sd_normal_diverges(sd_normal *n, int32_t node, bool *out) {
    return sd_subsets_diverges(&n->subsets, set_of(n, node), out);
}

sd_status sd_normal_can_offer_only(sd_normal *n, int32_t node, sd_list actions, bool *out) {
    return sd_subsets_can_offer_only(&n->subsets, set_of(n, node), actions, out, NULL);
}
