/* Decides strong, branching and weak bisimilarity, and trace equivalence. */
#ifndef SD_COMPARE_BEHAVIOUR_EQUIVALENCE_H
#define SD_COMPARE_BEHAVIOUR_EQUIVALENCE_H

#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* `equivalent` and `play`, after the witnesses. */
sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);

#endif
