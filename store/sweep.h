/* A whole sweep as JSON. */
#ifndef SD_STORE_SWEEP_H
#define SD_STORE_SWEEP_H

#include "compare/sweep/sweep.h"
#include "store/json.h"

/* The fields about the sweep as a whole, which the summary of its last step has too. */
json_t *sd_json_sweep_findings(const sd_sweep *sweep);
/* `steps` is an array of the steps' summaries, which stays the caller's too. */
sd_status sd_sweep_json(sd_arena *arena, const sd_sweep *sweep, json_t *steps, json_t **out);

#endif
