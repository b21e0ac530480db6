/* One input of a command: a model or an LTS file, whichever it is. */
#ifndef SD_GEN_INPUT_H
#define SD_GEN_INPUT_H

#include "gen/model.h"

/* It is read once, so it may be a pipe. Exactly one of `language` and `lts` is set. */
typedef struct {
    const char *name;
    const sd_language *language;
    const sd_source *source; /* of a model */
    const sd_lts *lts;       /* of an LTS file, as it is written */
} sd_input;

/* The kind comes from the extension, else from the content. */
sd_status sd_input_open(sd_arena *arena, const char *path, const sd_observer *observer, sd_input *out, sd_error *err);
/* The same for text that is already there; it must outlive the input. */
sd_status sd_input_from(sd_arena *arena, const sd_source *source, const sd_observer *observer, sd_input *out,
                        sd_error *err);

/* The model, with labels hidden and dropped as the options say. An LTS file poses as one. */
sd_status sd_input_model(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_model **out,
                         sd_error *err);
/* The LTS, explored or as loaded, with all options applied. `out` may be NULL, to count only. */
sd_status sd_input_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, sd_size *size,
                       const sd_lts **out, sd_error *err);

#endif
