/* Disjoint sets of the numbers below some count (union-find). A set's root is its least member, so a number's parent
 * is never above it. */
#ifndef SD_BASE_SETS_H
#define SD_BASE_SETS_H

#include "base/arena.h"

#include <assert.h>

/* Each number by itself. */
static inline sd_status sd_sets_new(sd_arena *arena, uint32_t count, uint32_t **parent) {
    SD_TRY(SD_NEW(arena, *parent, count));
    for (uint32_t i = 0; i < count; i++)
        (*parent)[i] = i;
    return SD_OK;
}

static inline uint32_t sd_sets_root(uint32_t *parent, uint32_t member) {
    while (parent[member] != member) {
        assert(parent[member] < member);
        parent[member] = parent[parent[member]];
        member = parent[member];
    }
    return member;
}

static inline void sd_sets_unite(uint32_t *parent, uint32_t a, uint32_t b) {
    a = sd_sets_root(parent, a);
    b = sd_sets_root(parent, b);
    parent[SD_MAX(a, b)] = SD_MIN(a, b);
}

#endif
