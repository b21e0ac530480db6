/* How far one input can follow one trace. */
#ifndef SD_COMPARE_REPLAY_RESULT_H
#define SD_COMPARE_REPLAY_RESULT_H

#include "base/answer.h"
#include "lts/trace_file.h"

/* It kept a rule from taking the next label, or from leading up to it. */
typedef struct {
    const char *text;
    bool is_statement; /* which was not executable */
    sd_span span;
    sd_assignments values; /* of the variables that it reads */
} sd_false_guard;

/* All that an input can do where it stops, after any internal steps. */
typedef struct {
    sd_names instead;              /* sorted */
    SD_VEC(sd_false_guard) guards; /* one for each rule that is blocked wherever it could come next */
} sd_stop;

typedef struct {
    const char *name;                                                                /* of the input */
    const char *process;                                                             /* NULL if it has no choice */
    uint32_t followed;                                                               /* labels */
    sd_answer follows;                                                               /* all of them */
    enum { SD_SETTLED, SD_OUT_OF_STATES, SD_OUT_OF_MEMORY, SD_THROUGH_OMEGA } doubt; /* why that is unknown */
    uint64_t states;          /* visited, each once for every label that it was met at */
    sd_trace run;             /* one way to take the labels that it followed */
    bool has_choice;          /* there may be others */
    sd_names outputs;         /* of a Mealy or Moore machine, for each of those labels in that run; else empty */
    const char *first_output; /* of its initial state, which for a Mealy machine is empty */
    bool has_outputs;
    sd_stop stop; /* if it does not follow */
} sd_replayed;

typedef struct {
    sd_label_traces traces;
    uint32_t input_count;
    sd_replayed *results; /* see sd_replayed_at */
    sd_answer passes;     /* all follow all */
} sd_replays;

static inline sd_replayed *sd_replayed_at(const sd_replays *replays, size_t trace, uint32_t input) {
    return &replays->results[trace * replays->input_count + input];
}

#endif
