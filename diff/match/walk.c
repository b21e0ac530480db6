#include "diff/match/walk.h"

#include "diff/match/vectors.h"

enum {
    CERTAIN = 1 << 16,   /* probability 1 in fixed point */
    SMALLEST_SHARE = 32, /* a probability below 1 in this many is not divided further */
    RESTART_PERCENT = 14,
    MAX_ARCS = 64, /* a walker does not leave a node that has more */
};

typedef struct {
    const sd_partial_matching *matching;
    uint64_t steps;
} walker;

/* The arcs that the walker may take: no loop, and not straight back. The first step also avoids matched nodes, which
 * the caller has already scored. */
static uint32_t onward_arcs(const walker *w, int side, uint32_t node, uint32_t from, sd_arc *out) {
    uint32_t count = 0;
    for (SD_EACH_ARC(arc, sd_arcs_at(&w->matching->graphs->side[side], node))) {
        uint32_t end = sd_arc_target(*arc);
        if (end != node && (from == SD_NONE ? sd_partial_is_free(w->matching, side, end) : end != from))
            out[count++] = *arc;
    }
    return count;
}

/* The arc among `others` to follow together with `arc`: the one to its target's partner, or else the one to the most
 * similar free node. NULL if there is none. */
static sd_arc *best_counterpart(const walker *w, sd_arc arc, sd_arc *others, const sd_arc *end) {
    uint32_t node = sd_arc_target(arc), partner = w->matching->partner[SD_OLD][node];
    sd_arc *best = NULL;
    int32_t most = -1;
    for (sd_arc *other = others; other < end && sd_arc_key(*other) == sd_arc_key(arc); other++) {
        uint32_t image = sd_arc_target(*other);
        if (image == partner)
            return other;
        if (partner != SD_NONE || !sd_partial_is_free(w->matching, SD_NEW, image))
            continue;
        int32_t similarity = sd_similarity(w->matching->graphs, node, image);
        if (similarity > most) {
            most = similarity;
            best = other;
        }
    }
    return best;
}

/* Each call passes on at most a fixed fraction of its probability, which bounds the depth of the recursion. */
static int64_t expected_reward(walker *w, sd_pair at, sd_pair from, int64_t probability) {
    const sd_graphs *graphs = w->matching->graphs;
    int32_t similarity = sd_similarity(graphs, at.node[SD_OLD], at.node[SD_NEW]);
    w->steps++;
    if (probability < CERTAIN / SMALLEST_SHARE ||
        SD_MAX(sd_pair_degree(graphs, at, SD_OLD), sd_pair_degree(graphs, at, SD_NEW)) > MAX_ARCS)
        return probability * similarity;
    sd_arc onward[SD_SIDES][MAX_ARCS];
    uint32_t count[SD_SIDES];
    for (int side = 0; side < SD_SIDES; side++)
        count[side] = onward_arcs(w, side, at.node[side], from.node[side], onward[side]);
    w->steps += count[SD_OLD] + count[SD_NEW];
    if (!count[SD_OLD] && !count[SD_NEW])
        return probability * (similarity + SD_ONE) / 2;

    int64_t restart = probability * RESTART_PERCENT / 100, total = restart * similarity;
    int64_t share = (probability - restart) * 2 / (count[SD_OLD] + count[SD_NEW]);
    sd_arc *others = onward[SD_NEW], *end = others + count[SD_NEW];
    for (const sd_arc *arc = onward[SD_OLD]; arc < onward[SD_OLD] + count[SD_OLD]; arc++) {
        while (others < end && sd_arc_key(*others) < sd_arc_key(*arc))
            others++;
        sd_arc *other = best_counterpart(w, *arc, others, end);
        if (!other)
            continue;
        sd_pair next = {{sd_arc_target(*arc), sd_arc_target(*other)}};
        *other = *others++; /* each arc is used once */
        total += sd_partial_has(w->matching, next) ? share * SD_ONE
                                                   : expected_reward(w, next, at, SD_MIN(share, probability - restart));
    }
    return total;
}

int32_t sd_walk_similarity(const sd_partial_matching *matching, sd_pair start, uint64_t *steps) {
    assert(sd_partial_can_add(matching, start));
    walker w = {.matching = matching};
    int64_t total = expected_reward(&w, start, (sd_pair){{SD_NONE, SD_NONE}}, CERTAIN);
    *steps += w.steps;
    return (int32_t)(total / CERTAIN);
}
