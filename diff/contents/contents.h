/* What the states of the two sides contain, in a form that can be compared. */
#ifndef SD_DIFF_CONTENTS_CONTENTS_H
#define SD_DIFF_CONTENTS_CONTENTS_H

#include "diff/options.h"
#include "diff/syntax/versions.h"

typedef struct {
    const sd_lts *const *lts;
    SD_VEC(sd_shared_attribute) attributes;
    /* The attributes that the other side lacks: those of CSP# components, and the others that are not ignored. */
    sd_ids unshared_components[SD_SIDES], unshared_attributes[SD_SIDES];
    /* By state: a hash of the attributes that have some value on both sides. NULL if there is no such attribute. */
    uint64_t *fingerprint[SD_SIDES];
    bool never_equal; /* some attribute has no value that both sides have */
    bool identifies;  /* the fingerprints cover more than outputs, which do not identify a state */
} sd_contents;

/* Finds the attributes that both sides have and the options leave in, and codes their values.
 * `versions` may be NULL. */
sd_status sd_contents_align(sd_arena *arena, const sd_lts *const lts[SD_SIDES], const sd_versions *versions,
                            sd_overrides *overrides, const sd_diff_options *options, sd_contents *out);
/* Fills in `fingerprint`, `never_equal` and `identifies`. */
sd_status sd_contents_hash(sd_arena *arena, sd_contents *contents, uint32_t threads);

/* Finds the anchors. By old state: the new state with the same fingerprint, if no other state of either side has it;
 * else SD_NONE. The initial states can be anchored only to each other. Gives NULL if no state is anchored. */
sd_status sd_contents_anchor(sd_arena *arena, const sd_contents *contents, uint32_t threads, uint32_t **out,
                             uint64_t *count);

/* Once the diff's states are matched: finds the unshared attributes that were only renamed, makes them shared, and adds
 * them to the diff's renames. */
sd_status sd_contents_find_aliases(sd_arena *arena, sd_contents *contents, sd_overrides *overrides, sd_diff *diff);

/* Whether a state of `side` and one of the other agree in every shared attribute. */
static inline bool sd_contents_equal(const sd_contents *contents, uint32_t side, uint32_t state, uint32_t other) {
    return !contents->never_equal &&
           (!contents->fingerprint[side] ||
            contents->fingerprint[side][state] == contents->fingerprint[sd_other_side(side)][other]);
}

#endif
