#ifndef SD_LANG_PROMELA_REDUCE_CHANGES_H
#define SD_LANG_PROMELA_REDUCE_CHANGES_H

#include "lang/promela/reduce/segments.h"

/* Whether a segment may give a condition this truth, or make it fail, even in the middle of a move. */
bool sd_pml_may_change(const pml_model *model, const pml_segment *segment, const sd_expr *condition, bool truth);

#endif
