/* How many processes of each type can exist at once. A state has room for that many. */
#ifndef SD_LANG_PROMELA_FLOW_BOUNDS_H
#define SD_LANG_PROMELA_FLOW_BOUNDS_H

#include "lang/promela/read/program.h"

/* By process: an upper bound, of at most PML_MAX_PROCESSES. The flow must be known. */
sd_status sd_pml_find_bounds(sd_arena *arena, const pml_program *program, uint32_t **out);

#endif
