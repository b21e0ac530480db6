#include "diff/match/gap.h"

#include "diff/match/vectors.h"

enum { MAX_NEAR = 12, LEAST_SIMILARITY = 320 };

/* The free nodes that are one or two steps from `node`, all in one direction. */
static uint32_t near_nodes(const sd_partial_matching *matching, int side, uint32_t node, uint32_t direction,
                           uint32_t *out) {
    uint32_t count = 0;
    for (uint32_t next = 0, first_steps = 0;; node = out[next++]) {
        sd_arcs arcs = sd_arcs_at(&matching->graphs->side[side], node);
        for (const sd_arc *arc = arcs.begin; sd_arcs_count(arcs) <= SD_HUB_DEGREE && arc < arcs.end; arc++)
            if (sd_arc_direction(*arc) == direction && sd_arc_tier(*arc) != SD_TIER_LABEL && count < MAX_NEAR &&
                sd_partial_is_free(matching, side, sd_arc_target(*arc)))
                out[count++] = sd_arc_target(*arc);
        first_steps = next ? first_steps : count;
        if (next == first_steps)
            return count;
    }
}

bool sd_find_pair_across_gap(sd_scorer *scorer, uint32_t node, sd_pair *out) {
    const sd_partial_matching *matching = scorer->matching;
    sd_arcs arcs = sd_arcs_at(&matching->graphs->side[SD_OLD], node);
    const sd_arc *back = arcs.begin;
    while (back < arcs.end && sd_partial_is_free(matching, SD_OLD, sd_arc_target(*back)))
        back++;
    if (back == arcs.end)
        return false;
    sd_pair origin = sd_partial_pair(matching, SD_OLD, sd_arc_target(*back));
    uint32_t near[SD_SIDES][MAX_NEAR], count[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++)
        count[side] = near_nodes(matching, side, origin.node[side], sd_arc_direction(*back) ^ 1, near[side]);
    int32_t most = LEAST_SIMILARITY;
    for (uint32_t i = 0; i < count[SD_OLD]; i++)
        for (uint32_t j = 0; j < count[SD_NEW]; j++) {
            int32_t similarity = sd_similarity(matching->graphs, near[SD_OLD][i], near[SD_NEW][j]);
            if (similarity > most) {
                most = similarity;
                *out = (sd_pair){{near[SD_OLD][i], near[SD_NEW][j]}};
            }
        }
    scorer->steps += count[SD_OLD] * count[SD_NEW];
    return most > LEAST_SIMILARITY;
}
