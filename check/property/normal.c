#include "check/property/normal.h"

#include "base/answer.h"
#include "base/ids.h"
#include "gen/explicit/unfolding.h"

typedef struct {
    uint32_t set;
    sd_answer diverges; /* unknown until it is asked */
} normal_node;

struct sd_normal {
    sd_arena *arena;
    const uint64_t *max_states, *max_memory;
    sd_unfolding specification;
    sd_subsets subsets;
    SD_VEC(normal_node) nodes;
    sd_ids node_of;           /* by set */
    sd_ids in_degree, sorted; /* working space for finding divergence; the first is by state */
};

uint64_t sd_normal_bytes(const sd_normal *n) {
    return sd_unfolding_bytes(&n->specification) + sd_subsets_bytes(&n->subsets) +
           n->nodes.capacity * sizeof(normal_node) +
           (n->node_of.capacity + n->in_degree.capacity + n->sorted.capacity) * sizeof(uint32_t);
}

/* ---- Nodes ---- */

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
        SD_TRY(SD_PUSH(n->arena, n->nodes, (normal_node){set, SD_UNKNOWN}));
        n->node_of.at[set] = (uint32_t)n->nodes.count - 1;
    }
    *node = (int32_t)n->node_of.at[set];
    return SD_OK;
}

static uint32_t set_of(const sd_normal *n, int32_t node) {
    assert(node >= 0 && (size_t)node < n->nodes.count);
    return n->nodes.at[node].set;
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

/* ---- Divergence ---- */

static sd_arcs tau_arcs(const sd_normal *n, uint32_t state) {
    return sd_arcs_with_key(sd_unfolding_arcs(&n->specification, state), SD_ACTION_TAU);
}

/* Sorts the set topologically by its tau arcs, which all stay inside it (Kahn's algorithm). That leaves states over
 * exactly if there is a cycle. Unlike sd_scc, it needs no renumbering and no allocation for each set. */
static sd_status find_tau_cycle(sd_normal *n, uint32_t set, sd_answer *out) {
    SD_TRY(sd_ids_cover(n->arena, &n->in_degree, (uint32_t)n->specification.states.count - 1));
    uint32_t *in_degree = n->in_degree.at;
    size_t count = 0;
    for (SD_EACH_MEMBER(member, &n->subsets, set), count++)
        in_degree[*member] = 0;
    for (SD_EACH_MEMBER(member, &n->subsets, set))
        for (SD_EACH_ARC(arc, tau_arcs(n, *member)))
            in_degree[sd_arc_target(*arc)]++;
    n->sorted.count = 0;
    for (SD_EACH_MEMBER(member, &n->subsets, set))
        if (!in_degree[*member])
            SD_TRY(SD_PUSH(n->arena, n->sorted, *member));
    for (size_t i = 0; i < n->sorted.count; i++)
        for (SD_EACH_ARC(arc, tau_arcs(n, n->sorted.at[i])))
            if (!--in_degree[sd_arc_target(*arc)])
                SD_TRY(SD_PUSH(n->arena, n->sorted, sd_arc_target(*arc)));
    *out = sd_answer_of(n->sorted.count < count);
    return SD_OK;
}

sd_status sd_normal_diverges(sd_normal *n, int32_t node, bool *out) {
    sd_answer *diverges = &n->nodes.at[node].diverges;
    if (*diverges == SD_UNKNOWN)
        SD_TRY(find_tau_cycle(n, set_of(n, node), diverges));
    *out = *diverges == SD_YES;
    return SD_OK;
}

/* ---- Refusals ---- */

/* Tau is never among the actions, so this is false of an unstable state. */
static bool offers_only(sd_arcs arcs, const uint32_t *actions, size_t count) {
    size_t i = 0;
    for (SD_EACH_ARC(arc, arcs)) {
        while (i < count && actions[i] < sd_arc_key(*arc))
            i++;
        if (i == count || actions[i] != sd_arc_key(*arc))
            return false;
    }
    return true;
}

bool sd_normal_can_offer_only(const sd_normal *n, int32_t node, const uint32_t *actions, size_t count) {
    assert(!count || actions[0] != SD_ACTION_TAU);
    for (SD_EACH_MEMBER(member, &n->subsets, set_of(n, node)))
        if (offers_only(sd_unfolding_arcs(&n->specification, *member), actions, count))
            return true;
    return false;
}
