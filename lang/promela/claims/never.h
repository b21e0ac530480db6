/* A never claim as an automaton. */
#ifndef SD_LANG_PROMELA_CLAIMS_NEVER_H
#define SD_LANG_PROMELA_CLAIMS_NEVER_H

#include "lang/promela/run/model.h"

/* The claim must have its places. Fails if it does more than watch the model. */
sd_status sd_pml_never_automaton(sd_arena *arena, const pml_model *model, const pml_process *claim,
                                 const sd_claim **out, sd_error *err);

#endif
