#include "diff/match/lockstep.h"

/* Matches the targets that a matched node's transitions force, and queues them. False if one has no counterpart. */
static bool follow(sd_partial_matching *matching, int side, uint32_t node, uint32_t *queue, uint32_t *queued) {
    const sd_graph *graphs = matching->graphs->side;
    sd_pair pair = sd_partial_pair(matching, side, node);
    for (SD_EACH_ARC(arc, sd_arcs_at(&graphs[side], node))) {
        uint32_t target = sd_arc_target(*arc);
        if (sd_arc_direction(*arc) == SD_ARC_IN || sd_arc_tier(*arc) == SD_TIER_EVENT)
            continue;
        if (sd_partial_is_free(matching, side, target)) {
            sd_arcs counterparts = sd_arcs_with_key(sd_arcs_at(&graphs[!side], pair.node[!side]), sd_arc_key(*arc));
            if (sd_arcs_count(counterparts) != 1 ||
                !sd_partial_is_free(matching, !side, sd_arc_target(*counterparts.begin)))
                return false;
            matching->partner[side][target] = sd_arc_target(*counterparts.begin);
            matching->partner[!side][sd_arc_target(*counterparts.begin)] = queue[(*queued)++] = target;
        }
        if (!sd_arc_weight(*arc) || !sd_partial_keeps(matching, pair, side, arc))
            return false;
    }
    return true;
}

sd_status sd_match_in_lockstep(sd_partial_matching *matching, int side, bool *embedded) {
    SD_SCRATCH(scratch);
    uint32_t count = matching->graphs->side[side].node_count, *queue, queued = 0, done = 0;
    SD_TRY(SD_NEW(&scratch, queue, count));
    for (; queued < matching->graphs->anchor_count; queued++)
        queue[queued] = queued;
    while (done < queued && follow(matching, side, queue[done], queue, &queued))
        done++;
    *embedded = done == count;
    while (!*embedded && queued > matching->graphs->anchor_count)
        sd_partial_remove(matching, sd_partial_pair(matching, side, queue[--queued]));
    return SD_OK;
}
