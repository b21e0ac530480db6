#include "diff/match/board.h"

sd_status sd_board_new(sd_arena *arena, const sd_graphs *graphs, sd_board *out) {
    out->graphs = graphs;
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_new_nones(arena, graphs->side[side].node_count, &out->partner[side]));
    for (uint32_t node = 0; node < graphs->anchor_count; node++)
        sd_board_put(out, (sd_pair){{node, node}});
    return SD_OK;
}

sd_fit sd_board_fit(const sd_board *board, sd_pair pair) {
    const sd_graphs *graphs = board->graphs;
    int side = sd_pair_degree(graphs, pair, SD_OLD) <= sd_pair_degree(graphs, pair, SD_NEW) ? SD_OLD : SD_NEW;
    sd_fit fit = {.worth = sd_agreement(graphs, pair.node[SD_OLD], pair.node[SD_NEW]) * SD_CONTENTS_SIZE / SD_ONE};
    sd_arcs arcs = sd_arcs_at(&graphs->side[side], pair.node[side]);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        if (sd_board_keeps(board, pair, side, arc)) {
            fit.worth += sd_arc_worth(*arc);
            fit.evidence += sd_arc_evidence(*arc);
        }
    return fit;
}
