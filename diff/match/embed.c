#include "diff/match/embed.h"

/* Matches the targets that a matched node's transitions force, and queues them. False if one has no counterpart. */
static bool follow(sd_board *board, int side, uint32_t node, uint32_t *queue, uint32_t *queued) {
    const sd_graph *graphs = board->graphs->side;
    sd_pair pair = sd_board_pair(board, side, node);
    sd_arcs arcs = sd_arcs_at(&graphs[side], node);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++) {
        uint32_t target = sd_arc_target(*arc);
        if (sd_arc_direction(*arc) == SD_ARC_IN || sd_arc_tier(*arc) == SD_TIER_EVENT)
            continue;
        if (sd_board_is_free(board, side, target)) {
            sd_arcs like = sd_arcs_with_key(sd_arcs_at(&graphs[!side], pair.node[!side]), sd_arc_key(*arc));
            if (sd_arcs_count(like) != 1 || !sd_board_is_free(board, !side, sd_arc_target(*like.begin)))
                return false;
            board->partner[side][target] = sd_arc_target(*like.begin);
            board->partner[!side][sd_arc_target(*like.begin)] = queue[(*queued)++] = target;
        }
        if (!sd_arc_worth(*arc) || !sd_board_keeps(board, pair, side, arc))
            return false;
    }
    return true;
}

sd_status sd_embed(sd_board *board, int side, bool *embedded) {
    SD_SCRATCH(scratch);
    uint32_t count = board->graphs->side[side].node_count, *queue, queued = 0, done = 0;
    SD_TRY(SD_NEW(&scratch, queue, count));
    for (; queued < board->graphs->anchor_count; queued++)
        queue[queued] = queued;
    while (done < queued && follow(board, side, queue[done], queue, &queued))
        done++;
    *embedded = done == count;
    while (!*embedded && queued > board->graphs->anchor_count)
        sd_board_lift(board, sd_board_pair(board, side, queue[--queued]));
    return SD_OK;
}
