/* Translates the slots, values, labels and rules of two models into terms that they share.
 *
 * Slots are paired before any search, as the attributes of two LTSs are. The values of most are plain numbers, and stay
 * as they are. The others get codes as they turn up, one to one on each side. Several threads may translate at once. */
#ifndef SD_COMPARE_CONTENTS_DICTIONARY_H
#define SD_COMPARE_CONTENTS_DICTIONARY_H

#include "diff/contents/values.h"
#include "model/model.h"

#include <pthread.h>
#include <stdatomic.h>

/* A slot of one model or of both. A side that lacks it has the other's initial value there for ever. */
typedef struct {
    uint32_t slot[SD_SIDES];       /* SD_NONE on a side that lacks it */
    sd_shared_attribute shared;    /* with only the initial values; NULL likewise */
    struct sd_value_codes *codes;  /* NULL if the values stay as they are */
    bool is_own, is_own_component; /* one side lacks it; and it is the term of a CSP# component */
    atomic_bool varies;            /* if it is own: a move has given it another value than the initial one */
} sd_joint_slot;

/* What a rule's number stands for on one side. */
typedef struct {
    uint32_t origin;
    const sd_attribute *component; /* that only this side has, if the rule moves one; else NULL */
} sd_rule_meaning;

typedef struct {
    const sd_model *models[SD_SIDES];
    const sd_lts *starts[SD_SIDES]; /* of one state, the initial one, with an attribute for each slot */
    sd_overrides renames;           /* the user's */
    SD_VEC(sd_joint_slot) slots;
    uint32_t *joint[SD_SIDES];  /* by a model's slot; SD_NONE for a constant */
    int32_t *initial[SD_SIDES]; /* by joint slot */

    pthread_mutex_t lock; /* over all below, and the slots' codes */
    sd_arena arena;
    sd_slab slab;
    sd_vocabulary vocabulary;
    sd_interner labels, rules[SD_SIDES];
    SD_VEC(sd_rule_meaning) meanings[SD_SIDES]; /* by id in `rules` */
    bool is_settled;
    bool is_closed; /* its owner may set this: encoding what has no code yet then fails with SD_UNSEEN */
} sd_dictionary;

/* `renames` are those of --rename. */
sd_status sd_dictionary_new(sd_arena *arena, const sd_model *const models[SD_SIDES], sd_names renames,
                            sd_dictionary **out, sd_error *err);

/* These are for a joint slot that has codes. A code can be decoded only on a side that has made it. */
sd_status sd_encode_value(sd_dictionary *dictionary, uint32_t side, uint32_t joint, int32_t value, int32_t *out);
int32_t sd_decode_value(sd_dictionary *dictionary, uint32_t side, uint32_t joint, int32_t code);
/* A hash of a state that a side reaches, which does not depend on the codes. No other thread may be encoding. */
uint64_t sd_hash_contents(const sd_dictionary *dictionary, uint32_t side, const int32_t *state);
/* Labels are equal if their texts are, after the user's renames. */
sd_status sd_encode_label(sd_dictionary *dictionary, uint32_t side, uint32_t label, uint32_t *out);
const char *sd_decode_label(sd_dictionary *dictionary, uint32_t label);
/* A hash that corresponding rules share. `component` is the joint slot of an own component that moves, or SD_NONE. */
sd_status sd_encode_rule(sd_dictionary *dictionary, uint32_t side, uint32_t origin, uint32_t component, uint32_t *out);
sd_rule_meaning sd_decode_rule(sd_dictionary *dictionary, uint32_t side, uint32_t rule);

/* Once all values have turned up, pairs them as a diff of the two LTSs would, but leaves a value with several partners
 * unpaired. If that is not how they were paired so far, the codes change, and the search must be made again. */
sd_status sd_dictionary_settle(sd_dictionary *dictionary, bool *has_changed);
/* Whether the paired values of every slot that --observe may take have the same texts. */
bool sd_observes_alike(const sd_dictionary *dictionary, sd_names globs);

#endif
