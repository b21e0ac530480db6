/* Why an input cannot take the next label of a trace. */
#ifndef SD_COMPARE_REPLAY_STOP_H
#define SD_COMPARE_REPLAY_STOP_H

#include "compare/replay/search.h"

/* The search must have seen every pair, and none past `position`. */
sd_status sd_explain_stop(sd_arena *arena, sd_trace_search *search, uint32_t position, sd_stop *out, sd_error *err);

#endif
