/* The labels of both sides as numbers. */
#ifndef SD_DIFF_LABELS_H
#define SD_DIFF_LABELS_H

#include "diff/overrides.h"
#include "lts/label.h"

/* A numbering of the labels of both sides. By label, it has the text, a code that is equal where the texts are, and a
 * number that is equal where their events are. */
typedef struct {
    const char *const *text[SD_SIDES];
    uint32_t *code[SD_SIDES], *event[SD_SIDES];
    uint32_t code_count, event_count;
    uint32_t *uses[SD_SIDES]; /* by code: how many transitions have it */
} sd_alphabet;

typedef struct {
    const sd_lts *const *lts;
    uint32_t *uses[SD_SIDES]; /* by label */
    sd_alphabet stated;       /* after the user's renames; equal labels are `same` */
    sd_alphabet renamed;      /* after the detected ones too; labels that were equal still are */
} sd_labels;

sd_status sd_labels_new(sd_arena *arena, const sd_lts *const lts[SD_SIDES], sd_overrides *overrides, sd_labels *out);
/* Applies detected renames. `spelling` gives, by old label, its text on the new side, or NULL. The array is modified,
 * and must live as long as `labels`. */
sd_status sd_labels_respell(sd_arena *arena, sd_labels *labels, const char **spelling);

/* Whether the other side lacks this label. */
static inline bool sd_alphabet_lacks(const sd_alphabet *alphabet, uint32_t side, uint32_t label) {
    return !alphabet->uses[side ^ 1][alphabet->code[side][label]];
}

/* The parts of a label's text in this alphabet. */
sd_label_parts sd_labels_split(const sd_labels *labels, const sd_alphabet *alphabet, uint32_t side, uint32_t label);
/* The most `same` transitions that the counts of the labels allow. */
uint64_t sd_labels_bound(const sd_labels *labels);

#endif
