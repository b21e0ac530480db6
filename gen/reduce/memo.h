/* Remembers stubborn choices. One depends on the state only through its points, its moves' rules and the guards
 * that were asked about, which many states share. So a remembered choice is the one that would be made afresh, and
 * what a thread has seen changes no result. */
#ifndef SD_GEN_REDUCE_MEMO_H
#define SD_GEN_REDUCE_MEMO_H

#include "gen/reduce/analysis.h"

typedef struct sd_memo sd_memo;

sd_status sd_memo_new(sd_arena *arena, const sd_analysis *analysis, sd_stepper *stepper, sd_memo **out);
/* As sd_stubborn_choose; `keeps` is its choice's. */
sd_status sd_memo_choose(sd_memo *memo, sd_list points, const sd_moves *moves, const bool **keeps);

#endif
