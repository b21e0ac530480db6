/* The traces that a result has to show, for a .trace file. Each function appends to `out`, and points into the result.
 */
#ifndef SD_COMPARE_REPLAY_FINDINGS_H
#define SD_COMPARE_REPLAY_FINDINGS_H

#include "compare/family/result.h"
#include "lts/trace_file.h"

/* The witnesses and the counterexamples of what broke; without any, the traces to deadlocks that only one side has. */
sd_status sd_traces_of_comparison(sd_arena *arena, const sd_comparison *c, sd_label_traces *out);
sd_status sd_traces_of_results(sd_arena *arena, const sd_results *results, sd_label_traces *out);
/* A test that consists of inputs gives a trace for each answer, with the outputs. */
sd_status sd_traces_of_family(sd_arena *arena, const sd_family *family, sd_label_traces *out);

#endif
