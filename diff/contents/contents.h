/* What the states of the two sides contain, in a form that can be compared. */
#ifndef SD_DIFF_CONTENTS_CONTENTS_H
#define SD_DIFF_CONTENTS_CONTENTS_H

#include "diff/syntax/versions.h"

typedef struct {
    const sd_lts *const *lts;
    SD_VEC(sd_shared_attribute) attributes;
    /* The attributes that the other side lacks: those of CSP# components, and the others that are not ignored. */
    sd_ids lone_components[SD_SIDES], lone_attributes[SD_SIDES];
    /* By state: a hash of the attributes that can be equal at all. NULL if there is none. */
    uint64_t *print[SD_SIDES];
    bool never_equal; /* some attribute has no value that both sides have */
    bool identifies;  /* the prints hold more than outputs, which belong to behaviour and identify no state */
} sd_contents;

/* Finds the attributes that both sides have and the options leave in, and codes their values.
 * `versions` may be NULL. */
sd_status sd_contents_align(sd_arena *arena, const sd_lts *const lts[SD_SIDES], const sd_versions *versions,
                            sd_overrides *overrides, const sd_diff_options *options, sd_contents *out);
/* Fills in the prints and what follows them. */
sd_status sd_contents_hash(sd_arena *arena, sd_contents *contents, uint32_t threads);

/* By old state: the new state with the same print, if no other state of either side has it; else SD_NONE.
 * The initial states are anchored to nothing but each other. Gives NULL if no state is anchored. */
sd_status sd_contents_anchor(sd_arena *arena, const sd_contents *contents, uint32_t threads, uint32_t **out,
                             uint64_t *count);

/* Once the diff's states are matched: shares the lone attributes that were renamed, and adds to its renames. */
sd_status sd_contents_find_aliases(sd_arena *arena, sd_contents *contents, sd_overrides *overrides, sd_diff *diff);

/* Whether a state of `side` and one of the other agree in every shared attribute. */
static inline bool sd_contents_equal(const sd_contents *contents, uint32_t side, uint32_t state, uint32_t other) {
    return !contents->never_equal &&
           (!contents->print[side] || contents->print[side][state] == contents->print[sd_other_side(side)][other]);
}

#endif
