/* Where a local variable dies: from there on, its process writes it before it reads it again. Setting it to 0 then
 * merges states that have the same future. As in Spin, arrays are left alone. */
#ifndef SD_LANG_PROMELA_FLOW_LIVENESS_H
#define SD_LANG_PROMELA_FLOW_LIVENESS_H

#include "lang/promela/read/program.h"

/* Sets `dying` of the process and of its steps. The flow must be known. `is_watched` is by variable. */
sd_status sd_pml_find_dying(sd_arena *arena, pml_process *process, const bool *is_watched);

#endif
