/* Compares several systems with each other. */
#ifndef SD_COMPARE_FAMILY_FAMILY_H
#define SD_COMPARE_FAMILY_FAMILY_H

#include "compare/family/result.h"
#include "model/input.h"

/* Of options->gen it uses the old side's. Without an equivalence it takes that of traces. Each input is compared with
 * one member of each class. */
sd_status sd_family_new(sd_arena *arena, const sd_input *inputs, uint32_t count, const sd_compare_options *options,
                        sd_family *out, sd_error *err);

#endif
