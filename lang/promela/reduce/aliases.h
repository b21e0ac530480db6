/* Which channels an expression can stand for. The answer holds for every state, and for all processes of a type. */
#ifndef SD_LANG_PROMELA_REDUCE_ALIASES_H
#define SD_LANG_PROMELA_REDUCE_ALIASES_H

#include "lang/promela/run/model.h"

typedef struct pml_aliases pml_aliases;

sd_status sd_pml_find_aliases(sd_arena *arena, const pml_model *model, pml_aliases **out, sd_error *err);
/* Adds the channels that a lowered expression can be to a sorted list. */
sd_status sd_pml_add_aliases(pml_aliases *aliases, sd_arena *arena, const sd_expr *expr, sd_ids *channels);

#endif
