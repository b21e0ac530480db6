/* Splits a diff into its connected pieces, the fragments, and groups those of one shape into patterns. */
#ifndef SD_DIFF_FRAGMENTS_H
#define SD_DIFF_FRAGMENTS_H

#include "diff/diff.h"

sd_status sd_fragments_new(sd_arena *arena, const sd_diff *diff, const sd_fragments **out);

#endif
