/* Promela for the partial-order reductions (model/rules.h). */
#ifndef SD_LANG_PROMELA_REDUCE_RULES_H
#define SD_LANG_PROMELA_REDUCE_RULES_H

#include "lang/promela/run/stepper.h"
#include "model/rules.h"

/* Makes room for the rules. They are found when they are first asked for, and only then are moves numbered. */
sd_status sd_pml_start_rules(sd_arena *arena, pml_model *model);
sd_status sd_pml_rules(const sd_model *model, sd_arena *arena, const sd_rules **out, sd_error *err);
bool sd_pml_has_rules(const pml_model *model);
/* The sd_move.rule of the run that the stepper has made. */
sd_status sd_pml_rule_of_trail(pml_stepper *s, uint32_t *out);

#endif
