/* One input of a command: a model or an LTS file, whichever it is. lang/open.h makes one. */
#ifndef SD_MODEL_INPUT_H
#define SD_MODEL_INPUT_H

#include "model/model.h"

/* It is read once, so it may be a pipe. Exactly one of `language` and `lts` is set. */
typedef struct {
    const char *name;
    const sd_language *language;
    const sd_source *source; /* of a model */
    const sd_lts *lts;       /* of an LTS file, as it is written */
    bool is_tla;             /* that file is TLC's dump of the input */
    /* Makes a model of that LTS, or of a filtered copy. */
    sd_status (*to_model)(sd_arena *arena, const sd_lts *lts, const sd_observer *observer, const sd_model **out);
    struct sd_input_cache *cache; /* of a model that is compared more than once (compare/cache.h); else NULL */
} sd_input;

/* Whether this stands for the missing side of an added or deleted model: an LTS that starts terminated. */
static inline bool sd_input_is_absent(const sd_input *input) {
    return input->lts && !input->lts->edge_count && input->lts->flags[input->lts->initial] & SD_STATE_TERMINATED;
}

/* A copy of the options for each of several inputs, with warnings merged. If there is a model among them, the options
 * that need one are meant for the models alone. */
sd_status sd_options_for_each(sd_arena *arena, const sd_input *inputs, uint32_t count, const sd_gen_options *options,
                              sd_gen_options **out);
/* Clears from a file's options those for models that were given for a model too. */
void sd_leave_to_model(sd_gen_options *file, const sd_gen_options *model);

/* The model, with labels hidden and dropped as the options say. An LTS file is wrapped as a model. */
sd_status sd_input_model(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_model **out,
                         sd_error *err);
/* An LTS file, with labels hidden and dropped likewise. */
sd_status sd_input_file(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_lts **out,
                        sd_error *err);

#endif
