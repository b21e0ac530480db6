#include "diff/match/walk.h"

enum {
    ALL = 1 << 16,       /* probability */
    SMALLEST_SHARE = 32, /* less than 1 in so many of it is not divided further */
    RESTART_PERCENT = 14,
    MAX_ARCS = 64, /* a walker does not leave a node that has more */
};

typedef struct {
    const sd_board *board;
    uint64_t steps;
} walker;

/* The arcs that lead on: not back, and on the first step not to what is matched, which the caller has weighed. */
static uint32_t ways_on(const walker *w, int side, uint32_t node, uint32_t from, sd_arc *out) {
    uint32_t count = 0;
    sd_arcs arcs = sd_arcs_at(&w->board->graphs->side[side], node);
    for (const sd_arc *arc = arcs.begin; arc < arcs.end; arc++) {
        uint32_t end = sd_arc_target(*arc);
        if (end != node && (from == SD_NONE ? sd_board_is_free(w->board, side, end) : end != from))
            out[count++] = *arc;
    }
    return count;
}

/* The arc among `others` that goes best with `arc`: its counterpart, or else the one to the most similar free node. */
static sd_arc *companion(const walker *w, sd_arc arc, sd_arc *others, const sd_arc *end) {
    uint32_t node = sd_arc_target(arc), partner = w->board->partner[SD_OLD][node];
    sd_arc *best = NULL;
    int32_t most = -1;
    for (sd_arc *other = others; other < end && sd_arc_key(*other) == sd_arc_key(arc); other++) {
        uint32_t image = sd_arc_target(*other);
        if (image == partner)
            return other;
        if (partner != SD_NONE || !sd_board_is_free(w->board, SD_NEW, image))
            continue;
        int32_t similarity = sd_similarity(w->board->graphs, node, image);
        if (similarity > most) {
            most = similarity;
            best = other;
        }
    }
    return best;
}

/* Each call passes on a fixed fraction of its chance at most, which bounds the depth. */
static int64_t earnings(walker *w, sd_pair at, sd_pair from, int64_t chance) {
    const sd_graphs *graphs = w->board->graphs;
    int32_t similarity = sd_similarity(graphs, at.node[SD_OLD], at.node[SD_NEW]);
    w->steps++;
    if (chance < ALL / SMALLEST_SHARE ||
        SD_MAX(sd_pair_degree(graphs, at, SD_OLD), sd_pair_degree(graphs, at, SD_NEW)) > MAX_ARCS)
        return chance * similarity;
    sd_arc ways[SD_SIDES][MAX_ARCS];
    uint32_t count[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++)
        count[side] = ways_on(w, side, at.node[side], from.node[side], ways[side]);
    w->steps += count[SD_OLD] + count[SD_NEW];
    if (!count[SD_OLD] && !count[SD_NEW])
        return chance * (similarity + SD_ONE) / 2;

    int64_t restart = chance * RESTART_PERCENT / 100, total = restart * similarity;
    int64_t share = (chance - restart) * 2 / (count[SD_OLD] + count[SD_NEW]);
    sd_arc *others = ways[SD_NEW], *end = others + count[SD_NEW];
    for (const sd_arc *arc = ways[SD_OLD]; arc < ways[SD_OLD] + count[SD_OLD]; arc++) {
        while (others < end && sd_arc_key(*others) < sd_arc_key(*arc))
            others++;
        sd_arc *other = companion(w, *arc, others, end);
        if (!other)
            continue;
        sd_pair next = {{sd_arc_target(*arc), sd_arc_target(*other)}};
        *other = *others++; /* used up */
        total += sd_board_has(w->board, next) ? share * SD_ONE : earnings(w, next, at, SD_MIN(share, chance - restart));
    }
    return total;
}

int32_t sd_walk_similarity(const sd_board *board, sd_pair start, uint64_t *steps) {
    walker w = {.board = board};
    int64_t total = earnings(&w, start, (sd_pair){{SD_NONE, SD_NONE}}, ALL);
    *steps += w.steps;
    return (int32_t)(total / ALL);
}
