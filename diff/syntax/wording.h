/* Says what an edit did ("guard of q3 -> q3 in P_0"), and which edits are alike. */
#ifndef SD_DIFF_SYNTAX_WORDING_H
#define SD_DIFF_SYNTAX_WORDING_H

#include "diff/syntax/versions.h"

/* A construct in both versions; SD_NONE on a side that lacks it. */
typedef struct {
    uint32_t construct[SD_SIDES];
} sd_piece;

/* Describes the edit that these pieces make up, and gives a key that similar edits share. */
sd_status sd_edit_describe(sd_arena *arena, const sd_versions *versions, const sd_piece *pieces, size_t count,
                           const char **what, uint64_t *similarity_key);

#endif
