/* Searches two aligned models, on the fly, for a trace that one has and the other lacks. What it finds goes into the
 * sample: the path, and all the states that the other side can be in along it. A search of the sample then finds it
 * again, and makes the witness. */
#ifndef SD_COMPARE_CONTENTS_TRACES_H
#define SD_COMPARE_CONTENTS_TRACES_H

#include "base/answer.h"
#include "compare/contents/sample.h"

typedef struct {
    uint32_t side;      /* whose traces are sought */
    sd_state_path from; /* they start with this path of that side; without states, with any */
    uint64_t wanted;    /* how many, each with another last label */
    uint64_t budget;    /* of steps */
} sd_trace_query;

typedef struct {
    sd_answer has_trace; /* unknown if the budget ended the search */
    uint32_t length;     /* the visible steps of the shortest */
} sd_trace_result;

sd_status sd_sample_traces(sd_sample *sample, const sd_trace_query *query, sd_trace_result *out, sd_error *err);

#endif
