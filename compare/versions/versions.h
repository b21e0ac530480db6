/* Compares two versions of a model as a whole: their processes and their properties. */
#ifndef SD_COMPARE_VERSIONS_VERSIONS_H
#define SD_COMPARE_VERSIONS_VERSIONS_H

#include "compare/comparison.h"

/* The comparison points into the inputs and the options' texts. */
sd_status sd_compare(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                     sd_comparison **out, sd_error *err);

#endif
