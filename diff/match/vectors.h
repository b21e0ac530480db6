/* Feature vectors: a summary of a node's attributes, its arcs and, fading with distance, those of the nodes around it.
 *
 * It is a random projection. Each feature has a fixed pseudo-random vector of +1 and -1, and a node's vector is their
 * sum, scaled to a fixed length. Each round then mixes in the neighbours' vectors, as Weisfeiler-Leman refinement mixes
 * in their colours. Unlike a colour, the sum moves only a little when an edit changes a few of the features. */
#ifndef SD_DIFF_MATCH_VECTORS_H
#define SD_DIFF_MATCH_VECTORS_H

#include "diff/match/graph.h"

/* Similarities and probabilities are in fixed point. */
enum { SD_ONE = 1024 };

/* Fills in the graphs' contents, and vectors that cover the nodes up to `radius` arcs away. The salt picks the
 * features' vectors. O(arcs * radius + nodes * attributes). */
sd_status sd_compute_vectors(sd_arena *arena, sd_graphs *graphs, uint32_t radius, uint64_t salt);

/* The similarity of two vectors at this squared distance: SD_ONE if they are equal, about 0 if they share nothing. */
static inline int32_t sd_similarity_at(int32_t distance) {
    return SD_MAX(0, SD_ONE - (distance + 127) / 128);
}

static inline int32_t sd_similarity(const sd_graphs *graphs, uint32_t old_node, uint32_t new_node) {
    if (!graphs->side[SD_OLD].vectors)
        return SD_ONE / 2;
    const int8_t *a = graphs->side[SD_OLD].vectors[old_node].at, *b = graphs->side[SD_NEW].vectors[new_node].at;
    int32_t distance = 0;
    for (int i = 0; i < SD_VECTOR_SIZE; i++)
        distance += (int16_t)(a[i] - b[i]) * (int16_t)(a[i] - b[i]);
    return sd_similarity_at(distance);
}

/* The share of the attributes that are equal; 0 if there are none. */
static inline int32_t sd_attribute_agreement(const sd_graphs *graphs, uint32_t old_node, uint32_t new_node) {
    if (!graphs->side[SD_OLD].contents)
        return 0;
    const uint8_t *a = graphs->side[SD_OLD].contents[old_node].at, *b = graphs->side[SD_NEW].contents[new_node].at;
    uint8_t unequal = 0;
    for (int i = 0; i < SD_VALUATION_SIZE; i++)
        unequal = (uint8_t)(unequal + (a[i] != b[i]));
    return SD_ONE - SD_ONE * unequal / (int32_t)SD_MIN(graphs->problem->attribute_count, SD_VALUATION_SIZE);
}

#endif
