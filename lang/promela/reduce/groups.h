/* Promela's groups (model/groups.h). */
#ifndef SD_LANG_PROMELA_REDUCE_GROUPS_H
#define SD_LANG_PROMELA_REDUCE_GROUPS_H

#include "model/groups.h"

sd_status sd_pml_groups(const sd_model *model, sd_arena *arena, const sd_groups **out, sd_error *err);

#endif
