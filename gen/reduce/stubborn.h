/* Guard-based stubborn sets (Valmari; Laarman, Pater, van de Pol and Weber). */
#ifndef SD_GEN_REDUCE_STUBBORN_H
#define SD_GEN_REDUCE_STUBBORN_H

#include "gen/reduce/analysis.h"

typedef struct sd_stubborn sd_stubborn;

/* All that a choice has learnt about the state, beyond its points and its moves' rules. */
typedef struct {
    uint32_t guard;
    bool holds;
} sd_guard_value;

typedef struct {
    const bool *keeps;             /* by component: whether its moves are taken; NULL for all */
    const sd_guard_value *answers; /* in the order of asking */
    uint32_t answer_count;
} sd_choice;

sd_status sd_stubborn_new(sd_arena *arena, const sd_analysis *analysis, sd_stepper *stepper, sd_stubborn **out);
/* For the state that the stepper has just located. The choice lasts until the next. */
sd_choice sd_stubborn_choose(sd_stubborn *search, sd_list points, const sd_moves *moves);

#endif
