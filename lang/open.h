/* Opening an input. This is the one place that knows which languages there are. */
#ifndef SD_LANG_OPEN_H
#define SD_LANG_OPEN_H

#include "model/input.h"

/* It ends with NULL. */
extern const sd_language *const sd_languages[];

/* The kind comes from the extension, else from the content. TLA+ is explored at once, and needs the options
 * (tla/tla.h); other kinds use only their observer. They may be NULL. */
sd_status sd_input_open(sd_arena *arena, const char *path, const sd_gen_options *options, sd_input *out, sd_error *err);
/* The same for text that is already there; it must outlive the input. */
sd_status sd_input_from(sd_arena *arena, const sd_source *source, const sd_gen_options *options, sd_input *out,
                        sd_error *err);
/* An LTS as an input of the same name. */
sd_input sd_input_of_lts(const sd_lts *lts);
/* What stands for the missing side of an added or deleted model. */
sd_status sd_input_absent(sd_arena *arena, const char *name, sd_input *out);

#endif
