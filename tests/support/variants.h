/* Variants of a model, which are aligned with it and with each other: the same slots, labels and groups. */
#ifndef SD_TESTS_SUPPORT_VARIANTS_H
#define SD_TESTS_SUPPORT_VARIANTS_H

#include "model/model.h"

/* About one rule in `rarity` has its moves dropped, repeated, hidden, turned into loops, given to another rule, or made
 * to fail or to terminate. With `has_errors` such a move may be a run-time error instead. The variant may also start a
 * step later, list its moves backwards, or have no accepting states. */
const sd_model *variant_of(const sd_model *model, uint64_t seed, uint32_t rarity, bool has_errors);

#endif
