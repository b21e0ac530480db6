/* The numbers and names of a contents diff, from its census. */
#ifndef SD_COMPARE_CONTENTS_TOTALS_H
#define SD_COMPARE_CONTENTS_TOTALS_H

#include "compare/contents/dictionary.h"
#include "compare/result.h"
#include "diff/whole.h"
#include "gen/census.h"

/* The census is complete. The results point into the dictionary, and not into the census. */
sd_status sd_contents_totals(sd_arena *arena, sd_dictionary *dictionary, const sd_census *census, sd_engine_kind engine,
                             sd_contents_diff *out);
/* The frontier's rules are in the census's order, OLD's first. */
sd_status sd_whole_of(sd_arena *arena, sd_dictionary *dictionary, const sd_census *census, sd_whole *out);

/* Replaces the labels that only one side of a sample's diff has by those of the whole. */
sd_status sd_find_only_labels(sd_arena *arena, const sd_dictionary *dictionary, const sd_contents_diff *contents,
                              sd_diff *diff);
/* The data variables that only this side has. */
sd_status sd_list_own_variables(sd_arena *arena, const sd_dictionary *dictionary, uint32_t side, sd_names *out);

#endif
