/* Each component as a finite automaton, for the reductions (model/rules.h).
 *
 * A point is a head of the component's survey, perhaps with unknown values. Its rules are the ways down through
 * references, choices and guards to a term that acts. A sequence may go on with whatever follows any `;` there. */
#ifndef SD_LANG_CSP_RULES_AUTOMATON_H
#define SD_LANG_CSP_RULES_AUTOMATON_H

#include "lang/csp/rules/analysis.h"
#include "model/rules.h"

typedef struct {
    csp_term *head;
    bool atomic;
} csp_point;

/* How a rule synchronises. */
typedef struct {
    enum { CSP_ACTS_ALONE, CSP_ACTS_JOINTLY, CSP_ACTS_SENDING, CSP_ACTS_RECEIVING, CSP_ACTS_ENDING } how;
    const csp_term *term;
    uint32_t label; /* of a plain event; SD_NONE if it is not known */
} csp_action;

typedef struct {
    uint32_t first_point, first_rule; /* they end where the next component's begin */
    /* An operand of `|||` is mobile if it may change slots with another (run/normalise.c). Mobile operands share one
     * rule, which counts as part of all their moves so that no two commute. Otherwise it is SD_NONE. */
    uint32_t shared_rule;
    bool is_mobile;
} csp_range;

typedef struct csp_automata {
    sd_rules rules;
    csp_model *model;
    csp_range *ranges; /* of each component, and one more */
    SD_VEC(csp_point) points;
    sd_ids components; /* of each point */
    sd_interner point_keys;
    SD_VEC(sd_rule) list;
    SD_VEC(csp_action) actions;
    SD_VEC(sd_atom) guards;
    SD_VEC(sd_list) partners;
    size_t effort;
} csp_automata;

/* The point, or SD_NONE. */
uint32_t sd_csp_find_point(const csp_automata *automata, uint32_t component, const csp_term *head, bool atomic);

/* These give SD_BAD_INPUT, without a message, if there would be too many rules or they take too much effort. */
sd_status sd_csp_add_automaton(csp_automata *automata, uint32_t component);
/* Gives every rule the sets of partners that it needs. */
sd_status sd_csp_find_partners(csp_automata *automata);

#endif
