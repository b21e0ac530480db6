/* The dependencies among a model's rules, computed once. */
#ifndef SD_GEN_REDUCE_ANALYSIS_H
#define SD_GEN_REDUCE_ANALYSIS_H

#include "gen/reduce/sets.h"
#include "model/rules.h"

typedef struct {
    uint32_t component;
    /* The rules of other components that, moving just before or after it, may disable it, be disabled by it, or not
     * commute with it. */
    sd_rule_set conflicts;
    sd_rule_set *parties; /* for each of its needs, the rules that can meet it */
    bool preempts;        /* it conflicts with every rule of another component */
    bool visible;
} sd_rule_facts;

typedef struct {
    sd_rule_set leaving;
    sd_rule_set entering;  /* from elsewhere: one of them must move before a component gets here */
    sd_rule_set reachable; /* every rule that the component can reach from here */
    bool local; /* no rule from here synchronises, is visible, or touches a slot that another component uses */
} sd_point_facts;

typedef struct {
    const sd_rules *model;
    uint32_t words; /* of a bit set of rules */
    sd_rule_facts *rules;
    sd_point_facts *points;
    sd_rule_set *owned;    /* by component */
    sd_rule_set *enablers; /* by guard: one of them must move before it comes true */
} sd_analysis;

/* What makes a rule visible: that it may change one of these expressions, or write one of these slots. */
typedef struct {
    const sd_atom *atoms;
    uint32_t atom_count;
    sd_list slots;
} sd_visible;

sd_status sd_analyse(sd_arena *arena, const sd_rules *rules, uint32_t slot_count, sd_visible visible, sd_analysis *out);

#endif
