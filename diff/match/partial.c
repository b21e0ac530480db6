#include "diff/match/partial.h"

#include "base/hash.h"

#include <string.h>

enum { MAX_READ = 128, MAX_CHOICES = 4 };

sd_status sd_partial_new(sd_arena *arena, const sd_graphs *graphs, sd_partial_matching *out) {
    out->graphs = graphs;
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_new_nones(arena, graphs->side[side].node_count, &out->partner[side]));
    for (uint32_t node = 0; node < graphs->anchor_count; node++)
        sd_partial_add(out, (sd_pair){{node, node}});
    return SD_OK;
}

void sd_partial_copy(sd_partial_matching *to, const sd_partial_matching *from) {
    for (int side = 0; side < SD_SIDES; side++)
        memcpy(to->partner[side], from->partner[side], from->graphs->side[side].node_count * sizeof(uint32_t));
}

/* Copies to `buffer` the arcs of pair.node[side] that have weight, lead to no anchor, and are not kept. */
static sd_arcs unkept_arcs(const sd_partial_matching *matching, sd_pair pair, int side, uint64_t salt,
                           sd_arc buffer[MAX_READ]) {
    sd_arcs arcs = sd_arcs_at(&matching->graphs->side[side], pair.node[side]);
    if (sd_arcs_count(arcs) > MAX_READ) {
        arcs.begin += (sd_mix(salt) >> 32) * (sd_arcs_count(arcs) - MAX_READ + 1) >> 32;
        arcs.end = arcs.begin + MAX_READ;
    }
    sd_arc *end = buffer;
    for (SD_EACH_ARC(arc, arcs))
        if (sd_arc_weight(*arc) && sd_arc_target(*arc) >= matching->graphs->anchor_count &&
            !sd_partial_keeps(matching, pair, side, arc))
            *end++ = *arc;
    return (sd_arcs){buffer, end};
}

uint32_t sd_suggest_pairs(const sd_partial_matching *matching, sd_pair pair, uint64_t salt,
                          sd_pair out[SD_MAX_SUGGESTIONS]) {
    sd_arc buffer[SD_SIDES][MAX_READ];
    sd_arcs own = unkept_arcs(matching, pair, SD_OLD, salt, buffer[SD_OLD]);
    if (!sd_arcs_count(own))
        return 0;
    sd_arcs others = unkept_arcs(matching, pair, SD_NEW, salt, buffer[SD_NEW]);
    uint32_t count = 0;
    for (SD_EACH_ARC(arc, own)) {
        sd_arcs counterparts = sd_arcs_with_key(others, sd_arc_key(*arc));
        for (uint32_t i = 0; i < SD_MIN(sd_arcs_count(counterparts), MAX_CHOICES) && count < SD_MAX_SUGGESTIONS;
             i++, count++)
            out[count] = (sd_pair){
                {sd_arc_target(*arc), sd_arc_target(counterparts.begin[(salt + count) % sd_arcs_count(counterparts)])}};
    }
    return count;
}
