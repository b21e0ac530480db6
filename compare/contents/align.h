/* Two versions of a model as a census needs them (gen/census.h): with the same slots, so that equal vectors are the
 * same state, and with equal ids for equal labels. An aligned model only moves and evaluates its flags. To show one of
 * its states, decode it. */
#ifndef SD_COMPARE_CONTENTS_ALIGN_H
#define SD_COMPARE_CONTENTS_ALIGN_H

#include "compare/contents/dictionary.h"

/* Its initial state is the dictionary's, and changes with that. Make new steppers after the dictionary's codes change.
 */
sd_status sd_aligned_model(sd_arena *arena, sd_dictionary *dictionary, uint32_t side, const sd_model **out);
/* For an aligned model: its dictionary; and an atom of the side's own model as one of it, unless that is NULL. */
sd_dictionary *sd_dictionary_of(const sd_model *model);
sd_status sd_aligned_atom(sd_arena *arena, const sd_model *base, const sd_atom *own, const sd_atom **out);
/* Writes the side's own vector for a joint state that it reaches. */
void sd_decode_state(sd_dictionary *dictionary, uint32_t side, const int32_t *state, int32_t *out);

#endif
