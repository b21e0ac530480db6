/* Checks on both versions the properties that the options ask for. */
#ifndef SD_COMPARE_VERSIONS_PROPERTIES_H
#define SD_COMPARE_VERSIONS_PROPERTIES_H

#include "compare/versions/pairing.h"

/* The pairs to check: the assertions asked for, each with its partner; and each property that an option gives, for each
 * process of the scope. Counts the other assertions in scope->unchecked. */
sd_status sd_choose_properties(sd_arena *arena, const sd_texts *texts, const sd_property_pairs *assertions,
                               sd_scope *scope, sd_property_pairs *out, sd_error *err);
/* A property that names no process is about that of `gen`. Sets the results, relation and meanings of each verdict. */
sd_status sd_check_pairs(sd_arena *arena, const sd_texts *texts, const sd_gen_options gen[SD_SIDES],
                         const sd_property_pairs *pairs, sd_verdict_pairs *out, sd_error *err);

#endif
