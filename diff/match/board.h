/* A matching of nodes while it is being made, and how well a pair fits into it. */
#ifndef SD_DIFF_MATCH_BOARD_H
#define SD_DIFF_MATCH_BOARD_H

#include "diff/match/vectors.h"

typedef struct {
    uint32_t node[SD_SIDES];
} sd_pair;

typedef SD_VEC(sd_pair) sd_pairs;

typedef struct {
    const sd_graphs *graphs;
    uint32_t *partner[SD_SIDES]; /* by node */
} sd_board;

/* A board with the anchors on it. */
sd_status sd_board_new(sd_arena *arena, const sd_graphs *graphs, sd_board *out);
void sd_board_copy(sd_board *to, const sd_board *from);

static inline bool sd_board_is_free(const sd_board *board, int side, uint32_t node) {
    return board->partner[side][node] == SD_NONE;
}

/* Of a matched node. */
static inline sd_pair sd_board_pair(const sd_board *board, int side, uint32_t node) {
    uint32_t partner = board->partner[side][node];
    return side == SD_OLD ? (sd_pair){{node, partner}} : (sd_pair){{partner, node}};
}

static inline bool sd_board_has_room(const sd_board *board, sd_pair pair) {
    return sd_board_is_free(board, SD_OLD, pair.node[SD_OLD]) && sd_board_is_free(board, SD_NEW, pair.node[SD_NEW]);
}

static inline bool sd_board_has(const sd_board *board, sd_pair pair) {
    return board->partner[SD_OLD][pair.node[SD_OLD]] == pair.node[SD_NEW];
}

static inline void sd_board_put(sd_board *board, sd_pair pair) {
    board->partner[SD_OLD][pair.node[SD_OLD]] = pair.node[SD_NEW];
    board->partner[SD_NEW][pair.node[SD_NEW]] = pair.node[SD_OLD];
}

static inline void sd_board_lift(sd_board *board, sd_pair pair) {
    board->partner[SD_OLD][pair.node[SD_OLD]] = board->partner[SD_NEW][pair.node[SD_NEW]] = SD_NONE;
}

static inline uint32_t sd_pair_degree(const sd_graphs *graphs, sd_pair pair, int side) {
    return sd_arcs_count(sd_arcs_at(&graphs->side[side], pair.node[side]));
}

typedef struct {
    int64_t worth;    /* what the pair adds to the objective: its paired arcs, and its equal attributes */
    int32_t evidence; /* of those arcs */
} sd_fit;

/* The pair may or may not be on the board. O(d log D), where d is the smaller degree. */
sd_fit sd_board_fit(const sd_board *board, sd_pair pair);

/* Whether `*arc`, one of the arcs of pair.node[side], has a counterpart at the pair's other node. */
static inline bool sd_board_keeps(const sd_board *board, sd_pair pair, int side, const sd_arc *arc) {
    const sd_graph *graphs = board->graphs->side;
    uint32_t end = sd_arc_target(*arc), image = end == pair.node[side] ? pair.node[!side] : board->partner[side][end];
    if (image == SD_NONE)
        return false;
    sd_arcs own = sd_arcs_at(&graphs[side], pair.node[side]), other = sd_arcs_at(&graphs[!side], pair.node[!side]);
    sd_arc wanted = sd_arc_of(sd_arc_key(*arc), image);
    uint32_t copy = arc > own.begin && arc[-1] == *arc ? (uint32_t)(arc - sd_arcs_seek(own, *arc)) : 0;
    if (!copy && arc - own.begin < other.end - other.begin && other.begin[arc - own.begin] == wanted)
        return true; /* the usual place */
    return sd_arcs_have(other, wanted, copy);
}

enum { SD_MAX_LOOSE_ENDS = 64 };

/* Two like arcs at a matched pair, both without a counterpart, suggest that their ends belong together. Lists such
 * ends, but for anchors; of a hub only some, which the salt picks. */
uint32_t sd_board_loose_ends(const sd_board *board, sd_pair pair, uint64_t salt, sd_pair out[SD_MAX_LOOSE_ENDS]);

/* What a board is worth, and where it could gain. */
typedef struct {
    int64_t worth;
    /* The nodes, but for anchors, with an arc that lacks a counterpart while a like arc of the other side does too,
     * or with a partner whose contents differ. */
    sd_ids troubled[SD_SIDES];
} sd_survey;

sd_status sd_board_survey(sd_arena *arena, const sd_board *board, sd_survey *out);

static inline bool sd_survey_has_hope(const sd_survey *survey) {
    return survey->troubled[SD_OLD].count && survey->troubled[SD_NEW].count;
}

#endif
