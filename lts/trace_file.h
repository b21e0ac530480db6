/* A .trace file: a label on each line, and an empty line between two traces. A `#` at the start of a line or after a
 * blank begins a comment. A label that would be misread stands in double quotes, with C's escapes. A comment
 * "# process: NAME" says of which of a model's processes the trace is. */
#ifndef SD_LTS_TRACE_FILE_H
#define SD_LTS_TRACE_FILE_H

#include "base/ids.h"
#include "lts/trace.h"

#include <stdio.h>

/* A trace as the labels of its visible steps. */
typedef struct {
    sd_names labels;
    sd_ids lines;        /* of the labels, if it was read */
    const char *about;   /* the comment before it; may be NULL */
    const char *process; /* may be NULL */
    uint32_t loop;       /* the label at which a cycle starts, or SD_NONE */
} sd_label_trace;

typedef SD_VEC(sd_label_trace) sd_label_traces;

/* A line that says SD_TAU is passed over. A file without a label is refused. */
sd_status sd_read_traces(sd_arena *arena, const sd_source *source, sd_label_traces *out, sd_error *err);
/* `heading` is a comment at the top. */
void sd_write_traces(const sd_label_traces *traces, const char *heading, FILE *file);

/* Appends a path's visible labels as a trace, unless it has none. They point into the path. */
sd_status sd_add_label_trace(sd_arena *arena, sd_label_traces *traces, const sd_trace *path, const char *process,
                             const char *about);

#endif
