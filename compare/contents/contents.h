/* The contents diff: two versions of a model are compared by what their states hold. A census gives the numbers, and a
 * sample gives the rest. */
#ifndef SD_COMPARE_CONTENTS_CONTENTS_H
#define SD_COMPARE_CONTENTS_CONTENTS_H

#include "compare/contents/dictionary.h"
#include "compare/result.h"
#include "gen/auto.h"

/* As sd_compare_pair. The contender has a complete census of two models that are aligned by the dictionary, which is
 * settled. The comparison points into those, and not into the census. */
sd_status sd_compare_contents(sd_arena *arena, const sd_contender *winner, sd_dictionary *dictionary,
                              const sd_compare_options *options, sd_comparison **out, sd_error *err);

#endif
