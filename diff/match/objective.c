#include "diff/match/objective.h"

#include "base/hash.h"
#include "base/team.h"
#include "diff/match/vectors.h"

enum { KEY_SLOTS = 1 << 13, PARALLEL_NODES = 1 << 14, AHEAD = 8 };

static int32_t attribute_weight(const sd_graphs *graphs, sd_pair pair) {
    return sd_attribute_agreement(graphs, pair.node[SD_OLD], pair.node[SD_NEW]) * SD_VALUATION_SIZE / SD_ONE;
}

sd_contribution sd_contribution_of(const sd_partial_matching *matching, sd_pair pair) {
    const sd_graphs *graphs = matching->graphs;
    int side = sd_pair_degree(graphs, pair, SD_OLD) <= sd_pair_degree(graphs, pair, SD_NEW) ? SD_OLD : SD_NEW;
    sd_contribution total = {.weight = attribute_weight(graphs, pair)};
    for (SD_EACH_ARC(arc, sd_arcs_at(&graphs->side[side], pair.node[side])))
        if (sd_partial_keeps(matching, pair, side, arc)) {
            total.weight += sd_arc_weight(*arc);
            total.evidence += sd_arc_evidence(*arc);
        }
    return total;
}

typedef struct {
    const sd_partial_matching *matching;
    int64_t weight[SD_SIDES], unkept[SD_SIDES];
    uint8_t *has_unkept[SD_SIDES];         /* by node */
    bool unkept_keys[SD_SIDES][KEY_SLOTS]; /* by hashed key; a collision only wastes some work */
} evaluator;

static uint32_t slot_of(sd_arc arc) {
    return (uint32_t)(sd_arc_key(arc) * SD_GOLDEN >> 32) % KEY_SLOTS;
}

static bool is_unkept(const sd_partial_matching *matching, int side, uint32_t node, const sd_arc *arc) {
    return sd_partial_is_free(matching, side, node) ||
           !sd_partial_keeps(matching, sd_partial_pair(matching, side, node), side, arc);
}

static sd_status evaluate_side(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    evaluator *e = context;
    const sd_graphs *graphs = e->matching->graphs;
    int side = (int)task;
    int64_t weight = 0, unkept = 0;
    for (uint32_t node = 0; node < graphs->side[side].node_count; node++) {
        if (graphs->side[side].node_count - node > AHEAD && !sd_partial_is_free(e->matching, side, node + AHEAD))
            __builtin_prefetch(sd_arcs_at(&graphs->side[!side], e->matching->partner[side][node + AHEAD]).begin);
        for (SD_EACH_ARC(arc, sd_arcs_at(&graphs->side[side], node)))
            if (!is_unkept(e->matching, side, node, arc))
                weight += sd_arc_direction(*arc) == SD_ARC_IN ? 0 : sd_arc_weight(*arc);
            else if (sd_arc_weight(*arc)) {
                unkept += sd_arc_direction(*arc) == SD_ARC_IN ? 0 : sd_arc_weight(*arc);
                e->has_unkept[side][node] = e->unkept_keys[side][slot_of(*arc)] = true;
            }
        if (side == SD_OLD && !sd_partial_is_free(e->matching, side, node))
            weight += attribute_weight(graphs, sd_partial_pair(e->matching, side, node));
    }
    e->weight[side] = weight;
    e->unkept[side] = unkept;
    return SD_OK;
}

static bool could_keep_more(const evaluator *e, int side, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&e->matching->graphs->side[side], node);
    for (const sd_arc *arc = arcs.begin; e->has_unkept[side][node] && arc < arcs.end; arc++)
        if (e->unkept_keys[!side][slot_of(*arc)] && is_unkept(e->matching, side, node, arc))
            return true;
    return false;
}

static bool could_agree_more(const sd_partial_matching *matching, int side, uint32_t node) {
    return matching->graphs->side[side].contents && !sd_partial_is_free(matching, side, node) &&
           attribute_weight(matching->graphs, sd_partial_pair(matching, side, node)) < SD_VALUATION_SIZE;
}

sd_status sd_evaluate(sd_arena *arena, const sd_partial_matching *matching, sd_evaluation *out) {
    SD_SCRATCH(scratch);
    const sd_graphs *graphs = matching->graphs;
    evaluator e = {.matching = matching};
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(SD_NEW(&scratch, e.has_unkept[side], graphs->side[side].node_count));
    uint32_t threads = graphs->side[SD_OLD].node_count < PARALLEL_NODES ? 1 : graphs->problem->threads;
    SD_TRY(sd_parallel(threads, SD_SIDES, evaluate_side, &e));
    *out = (sd_evaluation){.objective = e.weight[SD_OLD], .missing = SD_MIN(e.unkept[SD_OLD], e.unkept[SD_NEW])};
    for (uint32_t node = 0; node < graphs->side[SD_OLD].node_count; node++)
        out->pair_count += !sd_partial_is_free(matching, SD_OLD, node);
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t node = graphs->anchor_count; node < graphs->side[side].node_count; node++)
            if (could_keep_more(&e, side, node) || could_agree_more(matching, side, node))
                SD_TRY(SD_PUSH(arena, out->improvable[side], node));
    return SD_OK;
}
