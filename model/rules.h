/* What a model tells the partial-order reductions: for each component, a finite automaton that covers all it may do.
 *
 * A component is at one or more control *points*: a DVE location, or the heads of a CSP# term. A *rule* is one
 * component's share of a move. In every move, each component that takes part follows a rule from a point that it is at.
 * Afterwards it is only at points where it was before, or that are in the rule's `to`. The others stay where they are.
 *
 * Listing too much is always sound, and only reduces less. A component about which little is known can have a single
 * point, with a rule for each thing that it might ever do.
 *
 * A group (groups.h) is a whole move and can be run. A rule is a part of one and only describes it, but in more
 * detail: its guards and its place in the control flow. */
#ifndef SD_MODEL_RULES_H
#define SD_MODEL_RULES_H

#include "base/ids.h"
#include "model/model.h"

enum { SD_MAX_RULES = 1 << 15 };

typedef enum {
    SD_ORDINARY,
    SD_URGENT,   /* while it can move, ordinary rules cannot: a step inside `atomic` */
    SD_PREEMPTS, /* its move may stop or release every other: entering or leaving `commit` */
} sd_priority;

/* Its lists may be in any order, and repeats do no harm. */
typedef struct {
    uint32_t from;
    sd_list to;
    /* Guards that must all hold for it to move. They are optional: one that is false tells a reduction that the rule is
     * disabled, and what could enable it. */
    sd_list guards;
    /* Slots. `reads` are all else that decides whether it moves and what the move does. Its component's own slot
     * need be in `writes` only if another's rule or a property can read that. */
    sd_list reads, writes;
    /* Slots that hold a queue, which it changes once: it appends an item, or removes the first that suits it. Those two
     * commute, so they conflict only through the guards that say when there is room or an item. */
    sd_list appends, removes;
    /* Indices into `partners`. It moves only together with some rule of each of these sets, and with no rule outside
     * them. Rules of its own component do not count. What may move either alone or with others is two rules, or
     * one that has no such need and conflicts with those others. */
    sd_list needs;
    sd_priority priority;
    /* To tell a person why a step cannot be taken. The label of a visible move has `shows` as whole words, at its start
     * or after a `|`. It is NULL if the rule has no part in any. Without a `span`, those of its guards will do. */
    const char *shows;
    sd_span span;
    const char *statement; /* whose being executable the guards stand for; NULL if they are the user's own */
} sd_rule;

/* The functions may run on several threads at once. */
typedef struct sd_rules {
    uint32_t component_count, point_count, rule_count, guard_count, partner_set_count;
    const uint32_t *component; /* of each point, numbered as sd_move.component is */
    const sd_rule *rules;
    const sd_atom *guards;   /* they are tested through `holds` alone */
    const sd_list *partners; /* sets of rules */

    /* Lists the points that the components are at, in an order that depends on no interned id. The list lasts until
     * the stepper is used for another state. It fails only if memory runs out. */
    sd_status (*locate)(const struct sd_rules *rules, sd_stepper *stepper, const int32_t *state, sd_list *points);
    /* Whether a guard holds in the state just located. True if it cannot be evaluated there. */
    bool (*holds)(const struct sd_rules *rules, sd_stepper *stepper, uint32_t guard);
    /* The rules that may take part in a move, given its sd_move.rule. Moves with the same number must
     * have the same components, and a move keeps its number while other components move. A model need not number
     * its moves before it is asked for its rules. */
    sd_list (*parts)(const struct sd_rules *rules, uint32_t move_rule);
    /* Whether a rule that writes a slot which a guard, or a property's atom, reads may change it to this truth. NULL if
     * it always may. That a guard becomes false counts only where all the guards of its rule hold. */
    bool (*may_change)(const struct sd_rules *rules, uint32_t rule, const sd_atom *atom, bool truth);
} sd_rules;

#endif
