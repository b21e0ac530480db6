/* The configuration graph of a Promela model (lts/syntax.h). */
#ifndef SD_LANG_PROMELA_SYNTAX_H
#define SD_LANG_PROMELA_SYNTAX_H

#include "lang/promela/run/model.h"

/* Sets model->constructs and model->base.syntax. The flow must be known. */
sd_status sd_pml_syntax(sd_arena *arena, pml_model *model);

#endif
