#include "compare/family/tree.h"

sd_status sd_join_classes(sd_arena *arena, sd_family *family) {
    SD_SCRATCH(scratch);
    size_t count = family->classes.count;
    /* A cluster has the row of its first class. Its size is 0 once it has joined an earlier one. */
    double *sums;
    uint32_t *sizes, *nodes;
    SD_TRY(SD_NEW(&scratch, sums, count * count));
    SD_TRY(SD_NEW(&scratch, sizes, count));
    SD_TRY(SD_NEW(&scratch, nodes, count));
    for (uint32_t a = 0; a < count; a++) {
        sizes[a] = 1;
        nodes[a] = a;
        for (uint32_t b = 0; b < count; b++)
            sums[a * count + b] = sd_class_distance(family, a, b);
    }
    while (family->joins.count + 1 < count) {
        size_t first = 0, second = 0;
        double least = 0;
        for (size_t a = 0; a < count; a++) {
            for (size_t b = a + 1; sizes[a] && b < count; b++) {
                if (!sizes[b] || (second && sums[a * count + b] / (sizes[a] * sizes[b]) >= least))
                    continue;
                least = sums[a * count + b] / (sizes[a] * sizes[b]);
                first = a;
                second = b;
            }
        }
        SD_TRY(SD_PUSH(arena, family->joins, (sd_tree_join){{nodes[first], nodes[second]}, least}));
        nodes[first] = sd_tree_root(family);
        sizes[first] += sizes[second];
        sizes[second] = 0;
        for (size_t other = 0; other < count; other++)
            sums[other * count + first] = sums[first * count + other] += sums[second * count + other];
    }
    return SD_OK;
}

static sd_status add_leaves(sd_arena *arena, const sd_family *family, uint32_t node, sd_ids *out) {
    const sd_tree_join *join = sd_join_at(family, node);
    if (!join)
        return SD_PUSH(arena, *out, node);
    SD_TRY(add_leaves(arena, family, join->child[0], out));
    return add_leaves(arena, family, join->child[1], out);
}

sd_status sd_classes_in_order(sd_arena *arena, const sd_family *family, sd_ids *out) {
    *out = (sd_ids){0};
    return add_leaves(arena, family, sd_tree_root(family), out);
}
