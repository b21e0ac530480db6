/* When a value of one side equals a value of the other. */
#ifndef SD_DIFF_CONTENTS_VALUES_H
#define SD_DIFF_CONTENTS_VALUES_H

#include "diff/syntax/versions.h"

/* What is needed to translate the names and values of one side into those of the other. */
typedef struct {
    const sd_versions *versions; /* may be NULL */
    sd_overrides *overrides;
    /* By variable: the constants that name its values, if it is used as an enumeration, with no arithmetic or
     * ordering. */
    sd_ids *symbols[SD_SIDES];
    /* Whether Skip counts as equal to Stop. `|||` sorts its finished operands, so once operands were reordered, all
     * that can be compared is whether they have finished. */
    bool finished_alike;
} sd_vocabulary;

sd_status sd_vocabulary_new(sd_arena *arena, const sd_versions *versions, sd_overrides *overrides, sd_vocabulary *out);

/* Keys that are equal across the sides: of the text of a term or a location after all renames, and of a place in the
 * syntax. The latter is SD_NO_KEY if the other side has no such place. */
sd_status sd_term_key(const sd_vocabulary *vocabulary, uint32_t side, const char *text, uint64_t *out);
uint64_t sd_control_key(const sd_vocabulary *vocabulary, uint32_t side, sd_control control);

/* Two values that differ only because their constant was renumbered. */
typedef struct {
    uint64_t key[SD_SIDES];
} sd_renumbered_value;

typedef SD_VEC(sd_renumbered_value) sd_renumberings;

sd_status sd_find_renumberings(sd_arena *arena, const sd_vocabulary *vocabulary, const sd_shared_attribute *shared,
                               sd_renumberings *out);
/* A key that is equal across the sides for equal values. For the terms and locations of two versions it is only a good
 * guess: sd_code_values pairs those with all of them in view. */
sd_status sd_value_key(const sd_vocabulary *vocabulary, const sd_renumberings *renumbered, sd_attribute_kind kind,
                       uint32_t side, const sd_value *value, uint64_t *out);

/* Fills in the codes of two attributes. All are below the sum of their counts of values. */
sd_status sd_code_values(sd_arena *arena, const sd_vocabulary *vocabulary, sd_shared_attribute *shared);

#endif
