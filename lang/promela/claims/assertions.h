/* A Promela model's assertions are its claims: its `ltl` blocks and `never` claims, in the order of the text. */
#ifndef SD_LANG_PROMELA_CLAIMS_ASSERTIONS_H
#define SD_LANG_PROMELA_CLAIMS_ASSERTIONS_H

#include "lang/promela/read/program.h"
#include "model/model.h"

/* Gives them to a model that can already compile expressions. One that cannot be checked gets a refusal. */
sd_status sd_pml_list_assertions(sd_arena *arena, const pml_program *program, sd_model *model);

#endif
