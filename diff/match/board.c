#include "diff/match/board.h"

#include "base/hash.h"
#include "base/parallel.h"

#include <string.h>

enum { MAX_READ = 128, MAX_CHOICES = 4, KIND_SLOTS = 1 << 13, PARALLEL_NODES = 1 << 14, AHEAD = 8 };

sd_status sd_board_new(sd_arena *arena, const sd_graphs *graphs, sd_board *out) {
    out->graphs = graphs;
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_new_nones(arena, graphs->side[side].node_count, &out->partner[side]));
    for (uint32_t node = 0; node < graphs->anchor_count; node++)
        sd_board_put(out, (sd_pair){{node, node}});
    return SD_OK;
}

void sd_board_copy(sd_board *to, const sd_board *from) {
    for (int side = 0; side < SD_SIDES; side++)
        memcpy(to->partner[side], from->partner[side], from->graphs->side[side].node_count * sizeof(uint32_t));
}

static int32_t contents_worth(const sd_graphs *graphs, sd_pair pair) {
    return sd_agreement(graphs, pair.node[SD_OLD], pair.node[SD_NEW]) * SD_VALUATION_SIZE / SD_ONE;
}

sd_fit sd_board_fit(const sd_board *board, sd_pair pair) {
    const sd_graphs *graphs = board->graphs;
    int side = sd_pair_degree(graphs, pair, SD_OLD) <= sd_pair_degree(graphs, pair, SD_NEW) ? SD_OLD : SD_NEW;
    sd_fit fit = {.worth = contents_worth(graphs, pair)};
    sd_arcs arcs = sd_arcs_at(&graphs->side[side], pair.node[side]);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        if (sd_board_keeps(board, pair, side, arc)) {
            fit.worth += sd_arc_worth(*arc);
            fit.evidence += sd_arc_evidence(*arc);
        }
    return fit;
}

static sd_arcs loose_arcs(const sd_board *board, sd_pair pair, int side, uint64_t salt, sd_arc room[MAX_READ]) {
    sd_arcs arcs = sd_arcs_at(&board->graphs->side[side], pair.node[side]);
    if (sd_arcs_count(arcs) > MAX_READ) {
        arcs.begin += (sd_mix(salt) >> 32) * (sd_arcs_count(arcs) - MAX_READ + 1) >> 32;
        arcs.end = arcs.begin + MAX_READ;
    }
    sd_arc *end = room;
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
        if (sd_arc_worth(*arc) && sd_arc_target(*arc) >= board->graphs->anchor_count &&
            !sd_board_keeps(board, pair, side, arc))
            *end++ = *arc;
    return (sd_arcs){room, end};
}

uint32_t sd_board_loose_ends(const sd_board *board, sd_pair pair, uint64_t salt, sd_pair out[SD_MAX_LOOSE_ENDS]) {
    sd_arc room[SD_SIDES][MAX_READ];
    sd_arcs own = loose_arcs(board, pair, SD_OLD, salt, room[SD_OLD]);
    if (!sd_arcs_count(own))
        return 0;
    sd_arcs others = loose_arcs(board, pair, SD_NEW, salt, room[SD_NEW]);
    uint32_t count = 0;
    for (const sd_arc *arc = own.begin; arc < own.end; arc++) {
        sd_arcs like = sd_arcs_with_key(others, sd_arc_key(*arc));
        for (uint32_t i = 0; i < SD_MIN(sd_arcs_count(like), MAX_CHOICES) && count < SD_MAX_LOOSE_ENDS; i++, count++)
            out[count] =
                (sd_pair){{sd_arc_target(*arc), sd_arc_target(like.begin[(salt + count) % sd_arcs_count(like)])}};
    }
    return count;
}

typedef struct {
    const sd_board *board;
    int64_t worth[SD_SIDES];
    uint8_t *has_loose[SD_SIDES];           /* by node */
    bool loose_kinds[SD_SIDES][KIND_SLOTS]; /* kinds that share a slot only cost some vain work */
} surveyor;

static uint32_t slot_of(sd_arc arc) {
    return (uint32_t)(sd_arc_key(arc) * SD_GOLDEN >> 32) % KIND_SLOTS;
}

static bool is_loose(const sd_board *board, int side, uint32_t node, const sd_arc *arc) {
    return sd_board_is_free(board, side, node) || !sd_board_keeps(board, sd_board_pair(board, side, node), side, arc);
}

static sd_status survey_side(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    surveyor *s = context;
    const sd_graphs *graphs = s->board->graphs;
    int side = (int)task;
    int64_t worth = 0;
    for (uint32_t node = 0; node < graphs->side[side].node_count; node++) {
        sd_arcs arcs = sd_arcs_at(&graphs->side[side], node);
        if (graphs->side[side].node_count - node > AHEAD && !sd_board_is_free(s->board, side, node + AHEAD))
            __builtin_prefetch(sd_arcs_at(&graphs->side[!side], s->board->partner[side][node + AHEAD]).begin);
        for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++)
            if (!is_loose(s->board, side, node, arc))
                worth += sd_arc_direction(*arc) == SD_ARC_IN ? 0 : sd_arc_worth(*arc);
            else if (sd_arc_worth(*arc))
                s->has_loose[side][node] = s->loose_kinds[side][slot_of(*arc)] = true;
        if (side == SD_OLD && !sd_board_is_free(s->board, side, node))
            worth += contents_worth(graphs, sd_board_pair(s->board, side, node));
    }
    s->worth[side] = worth;
    return SD_OK;
}

static bool could_keep_more(const surveyor *s, int side, uint32_t node) {
    sd_arcs arcs = sd_arcs_at(&s->board->graphs->side[side], node);
    for (const sd_arc *arc = arcs.begin; s->has_loose[side][node] && arc < arcs.end; arc++)
        if (s->loose_kinds[!side][slot_of(*arc)] && is_loose(s->board, side, node, arc))
            return true;
    return false;
}

static bool could_agree_more(const sd_board *board, int side, uint32_t node) {
    return board->graphs->side[side].contents && !sd_board_is_free(board, side, node) &&
           contents_worth(board->graphs, sd_board_pair(board, side, node)) < SD_VALUATION_SIZE;
}

sd_status sd_board_survey(sd_arena *arena, const sd_board *board, sd_survey *out) {
    SD_SCRATCH(scratch);
    const sd_graphs *graphs = board->graphs;
    surveyor s = {.board = board};
    for (int side = 0; side < SD_SIDES; side++)
        SD_TRY(SD_NEW(&scratch, s.has_loose[side], graphs->side[side].node_count));
    uint32_t threads = graphs->side[SD_OLD].node_count < PARALLEL_NODES ? 1 : graphs->problem->threads;
    SD_TRY(sd_parallel(threads, SD_SIDES, survey_side, &s));
    *out = (sd_survey){.worth = s.worth[SD_OLD]};
    for (int side = 0; side < SD_SIDES; side++)
        for (uint32_t node = graphs->anchor_count; node < graphs->side[side].node_count; node++)
            if (could_keep_more(&s, side, node) || could_agree_more(board, side, node))
                SD_TRY(SD_PUSH(arena, out->troubled[side], node));
    return SD_OK;
}
