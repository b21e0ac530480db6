/* Two versions as they are written, before anything is explored. */
#ifndef SD_COMPARE_VERSIONS_TEXTS_H
#define SD_COMPARE_VERSIONS_TEXTS_H

#include "compare/result.h"
#include "diff/syntax/versions.h"

typedef struct {
    const sd_input *inputs;
    sd_compare_options options;      /* without observers: exploring and checking give the warnings */
    const sd_model *model[SD_SIDES]; /* NULL for an LTS file */
    sd_overrides renames;            /* the user's */
    const sd_versions *versions;     /* NULL unless both are models in one language */
} sd_texts;

sd_status sd_texts_read(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                        sd_texts *out, sd_error *err);
/* Rewrites a text of the other side in the names of `side`, by the renames that were given or detected. */
sd_status sd_texts_translate(sd_arena *arena, const sd_texts *texts, uint32_t side, const char *text, const char **out);

#endif
