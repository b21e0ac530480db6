/* The automaton of a process: its places, and the steps that leave each. They are exactly Spin's, since every place
 * more or less would change the number of states. */
#ifndef SD_LANG_PROMELA_FLOW_FLOW_H
#define SD_LANG_PROMELA_FLOW_FLOW_H

#include "lang/promela/read/program.h"

enum { PML_NO_PLACE, PML_FIRST_PLACE };

/* Sets process->places, and the fields of its nodes that say how control flows. */
sd_status sd_pml_find_flow(sd_arena *arena, pml_process *process, sd_error *err);
/* Warns of the first accept or progress label that a move may pass without a state there. */
void sd_pml_warn_of_unseen_labels(const pml_process *process, const sd_observer *observer);

/* The node that control passes to, which may be a jump or a join that is no step. */
pml_node *sd_pml_successor(const pml_node *node);

/* Whether a step is the `else` of a choice inside a d_step, which then yields to no step outside that. */
static inline bool pml_is_inner_else(const pml_node *node) {
    return node->kind == PML_ELSE && node->d_step && node->parent != node->d_step;
}

/* Whether a step cannot be taken while an earlier one of its place is enabled: that is an escape from it, or its d_step
 * has its step, or it is an `else`. */
static inline bool pml_yields_to(const pml_step *step, const pml_step *earlier) {
    const pml_node *node = step->node;
    return step->level != earlier->level || (node->d_step && node->d_step == earlier->node->d_step) ||
           (node->kind == PML_ELSE && !pml_is_inner_else(node));
}

#endif
