/* The warnings of several explorations, as one user wants them: none twice, and none about a glob that both sides were
 * given and one of them matches. */
#ifndef SD_CHECK_WARNINGS_H
#define SD_CHECK_WARNINGS_H

#include "check/comparison.h"

/* Gives both sides' options an observer that passes the rest on. */
sd_status sd_sift_warnings(sd_arena *arena, sd_gen_options options[SD_SIDES]);
/* The same for one input that is loaded several times. */
sd_status sd_sift_repeats(sd_arena *arena, sd_gen_options *options);

#endif
