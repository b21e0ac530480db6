/* The oldest states of a set, in blocks that are compressed (tree.h). A block keeps the layout that its states had
 * then, and a state that is read is brought up to date. */
#ifndef SD_GEN_EXPLICIT_ARCHIVE_H
#define SD_GEN_EXPLICIT_ARCHIVE_H

#include "gen/explicit/packer.h"
#include "gen/explicit/tree.h"

typedef struct {
    sd_state_tree tree;
    size_t first_change; /* that came after it */
} sd_state_block;

/* Start from {0}, and always use the same arena. */
typedef struct {
    SD_VEC(sd_state_block) blocks;
    SD_VEC(sd_widening) changes; /* of the layout; the owner appends to these */
    uint64_t bytes;
} sd_archive;

/* Appends so many blocks of packed states. A failure adds none. */
sd_status sd_archive_add(sd_arena *arena, sd_archive *archive, const uint64_t *states, uint32_t words, uint32_t blocks,
                         sd_team *team);
/* `words` is how many a state has now. Threads may call it at once. */
void sd_archive_get(const sd_archive *archive, uint32_t id, size_t words, uint64_t *out);

#endif
