/* Decides strong, branching and weak bisimilarity, and trace equivalence. */
#ifndef SD_COMPARE_BEHAVIOUR_EQUIVALENCE_H
#define SD_COMPARE_BEHAVIOUR_EQUIVALENCE_H

#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* Sets c->equivalent and c->play. The witnesses must be found first. */
sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);

#endif
