#include "diff/match/budget.h"

enum {
    /* Any two graphs get so many steps for each node and arc. Small ones get more, up to a floor. */
    STEPS_PER_ELEMENT = 90,
    FLOOR_PER_ELEMENT = 2000,
    FLOOR = 40000000,
    STEPS_PER_MISSING = 20000, /* more for each transition that is not kept yet, if the sides are related */
    /* No budget exceeds a fixed part of about half a minute, and a small part for each node and arc. */
    LIMIT = 1 << 28,
    LIMIT_PER_ELEMENT = 6,
    ALIKE_PERCENT = 85, /* a matching that keeps this much of the smaller side gets the whole budget */
};

int64_t sd_search_budget(const sd_graphs *graphs, const sd_evaluation *best) {
    int64_t size = (int64_t)sd_graphs_size(graphs), limit = LIMIT + LIMIT_PER_ELEMENT * size;
    int64_t least = sd_allowance(graphs->problem, SD_MIN(FLOOR_PER_ELEMENT * size, FLOOR));
    int64_t budget = SD_MAX(STEPS_PER_ELEMENT * size, least);
    if (!best)
        return SD_MIN(budget, limit);
    /* The transitions between anchors count as kept. */
    int64_t anchored = (int64_t)SD_MIN(graphs->side[SD_OLD].anchored_edges, graphs->side[SD_NEW].anchored_edges);
    int64_t kept = anchored + best->objective / SD_WEIGHT_SAME, missing = best->missing / SD_WEIGHT_SAME;
    /* A long search pays where much is missing, and yet the sides are plainly related. Any two graphs share a forest,
     * so only the kept transitions beyond one for each pair show that. */
    int64_t cycles = SD_MAX(0, kept - best->pair_count);
    budget = SD_MIN(budget + sd_allowance(graphs->problem, STEPS_PER_MISSING) * SD_MIN(missing, cycles), limit);
    /* Between graphs that are less alike, the budget falls with the cube of the share that is kept. */
    int64_t percent = missing ? SD_MIN(100 * kept / (kept + missing), ALIKE_PERCENT) : ALIKE_PERCENT;
    return budget * percent * percent * percent / ((int64_t)ALIKE_PERCENT * ALIKE_PERCENT * ALIKE_PERCENT);
}
