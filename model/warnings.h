/* The warnings of several explorations, as one user wants them. */
#ifndef SD_MODEL_WARNINGS_H
#define SD_MODEL_WARNINGS_H

#include "model/options.h"

/* Gives the options of `count` inputs, at most 32, observers that pass no warning on twice. That a glob matches no
 * label is passed on only once every input that was given the glob has said so. */
sd_status sd_merge_warnings(sd_arena *arena, sd_gen_options *options, uint32_t count);

#endif
