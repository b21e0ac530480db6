/* Decides strong, branching and weak bisimilarity, trace and language equivalence, and the inclusions. */
#ifndef SD_COMPARE_BEHAVIOUR_EQUIVALENCE_H
#define SD_COMPARE_BEHAVIOUR_EQUIVALENCE_H

#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* Sets c->equivalent, c->play and c->word. The witnesses must be found first. */
sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);
/* Sets c->included and c->violation, likewise. */
sd_status sd_decide_inclusion(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c);

#endif
