/* The slots that a tree touches. */
#ifndef SD_LANG_EXPR_FOOTPRINT_H
#define SD_LANG_EXPR_FOOTPRINT_H

#include "base/ids.h"
#include "lang/expr/expr.h"

/* Sorted slots, each once. Start from {0}. */
typedef struct {
    sd_ids reads, writes;
} sd_footprint;

/* Adds `count` slots from `first` on to one of its lists. */
sd_status sd_slots_add(sd_arena *arena, sd_ids *sorted, uint32_t first, uint32_t count);
/* Adds the slots of another sorted list. */
sd_status sd_slots_join(sd_arena *arena, sd_ids *sorted, sd_list more);
/* Whether it has any of `count` slots from `first` on. */
bool sd_slots_overlap(const sd_ids *sorted, uint32_t first, uint32_t count);
/* Adds the slots that a run may read and write. A constant index touches one cell and any other all, so fold first. */
sd_status sd_expr_footprint(sd_arena *arena, const sd_expr *expr, sd_footprint *footprint);

#endif
