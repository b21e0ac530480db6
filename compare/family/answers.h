/* What a class answers to a test. An answer is the same for equivalent systems, so one member speaks for its class. */
#ifndef SD_COMPARE_FAMILY_ANSWERS_H
#define SD_COMPARE_FAMILY_ANSWERS_H

#include "compare/family/result.h"
#include "lts/subsets.h"

/* What the responders of a family share. */
typedef struct {
    const sd_family *family;
    sd_interner steps;    /* the labels or inputs, by action */
    sd_names observables; /* the attributes that every member shows */
    bool takes_inputs;    /* all are Mealy machines, with one transition at most for an input in a state */
} sd_test_alphabet;

sd_status sd_test_alphabet_new(sd_arena *arena, const sd_family *family, sd_test_alphabet *out);
/* The action of a label, which is new if no member has it. */
sd_status sd_action_of_text(sd_test_alphabet *alphabet, const char *label, uint32_t *out);

typedef struct {
    const sd_test_alphabet *alphabet;
    const sd_lts *lts;
    uint32_t *actions; /* by label */
    sd_arc_list row;
    sd_subsets subsets;
    bool has_refused; /* a step of the last test */
} sd_responder;

sd_status sd_responder_start(sd_arena *arena, sd_test_alphabet *alphabet, const sd_lts *lts, sd_responder *out);
/* Replaces `out` by the answer, which is empty if a bound hides it. If the actions are inputs and `run` is not NULL,
 * that gets the labels taken; it grows in the arena of `out`. */
sd_status sd_respond(sd_responder *responder, sd_list actions, sd_text *out, sd_names *run);

#endif
