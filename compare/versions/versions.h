/* Compares two versions of a model as a whole: their processes and their properties. */
#ifndef SD_COMPARE_VERSIONS_VERSIONS_H
#define SD_COMPARE_VERSIONS_VERSIONS_H

#include "compare/comparison.h"

/* The comparison points into the inputs and the options' texts. */
sd_status sd_compare(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                     sd_comparison **out, sd_error *err);
/* Only the checks of that, for a caller that then compares one pair of LTSs itself. It sets options->gen to explore the
 * same process on both sides, and to give no warning twice. */
sd_status sd_check_versions(sd_arena *arena, const sd_input inputs[SD_SIDES], sd_compare_options *options,
                            sd_verdict_pairs *out, sd_error *err);

#endif
