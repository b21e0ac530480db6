/* Sets of rules. A mutable one is a bit set: an array of words with a bit for each rule. A fixed one, sd_rule_set,
 * keeps only the words that are not 0, so that joining or counting it takes time in proportion to its size. */
#ifndef SD_GEN_REDUCE_SETS_H
#define SD_GEN_REDUCE_SETS_H

#include "base/arena.h"
#include "base/bits.h"

typedef struct {
    uint64_t bits;
    uint32_t word;
} sd_chunk;

typedef struct {
    const sd_chunk *chunks;
    uint32_t count;
} sd_rule_set;

#define SD_EACH_CHUNK(chunk, set)                     \
    const sd_chunk *chunk = (set).chunks;             \
    (set).count &&chunk < (set).chunks + (set).count; \
    chunk++

static inline void sd_join(uint64_t *bits, sd_rule_set set) {
    for (SD_EACH_CHUNK(chunk, set))
        bits[chunk->word] |= chunk->bits;
}

static inline bool sd_rule_set_has(sd_rule_set set, uint32_t rule) {
    for (SD_EACH_CHUNK(chunk, set))
        if (chunk->word == rule / 64)
            return chunk->bits >> rule % 64 & 1;
    return false;
}

#endif
