/* Merges the warnings of several explorations, so that the user sees each once. */
#ifndef SD_MODEL_WARNINGS_H
#define SD_MODEL_WARNINGS_H

#include "model/options.h"

/* Gives the options of `count` inputs observers that pass no warning on twice. That a glob matches no
 * label is passed on only once every input that was given the glob has given that warning. */
sd_status sd_merge_warnings(sd_arena *arena, sd_gen_options *options, uint32_t count);

#endif
