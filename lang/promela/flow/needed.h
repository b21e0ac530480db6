/* Which variables a model needs: those that decide a step, or that a step shows, and those that they are computed from.
 * The others can be left out of the state. */
#ifndef SD_LANG_PROMELA_FLOW_NEEDED_H
#define SD_LANG_PROMELA_FLOW_NEEDED_H

#include "lang/promela/read/program.h"

/* Both arrays are by variable. */
/* Marks those that are read from outside their process at any time: by a claim, a remote reference or `provided`, or by
 * one of the `properties`, which are texts. */
sd_status sd_pml_mark_watched(const pml_program *program, sd_names properties, bool *is_watched);
/* Adds to those that are marked all that the model needs. */
void sd_pml_mark_needed(const pml_program *program, bool *is_needed);

#endif
