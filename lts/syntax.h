/* What an LTS remembers of the model that it came from: the source texts, and their configuration graph, which has a
 * node for each construct. Matching two of these graphs says which constructs correspond and which were edited.
 *
 * A construct says what it is by its role and its traits. Its kind is the language's own word, which is shown and
 * compared with other kinds, but means nothing outside the language's folder. */
#ifndef SD_LTS_SYNTAX_H
#define SD_LTS_SYNTAX_H

#include "base/source.h"

#include <string.h>

typedef enum {
    SD_ROLE_MODEL,    /* the root; its kind names the language */
    SD_ROLE_CONSTANT, /* constants and macros; what uses one holds its expansion */
    SD_ROLE_VARIABLE,
    SD_ROLE_CHANNEL,
    SD_ROLE_EVENT, /* one for each name of a CSP# event, at its first use */
    SD_ROLE_PROCESS,
    SD_ROLE_PARAMETER, /* one for each name that a process binds: a parameter, an index, an input */
    SD_ROLE_LOCATION,
    SD_ROLE_RULE, /* a DVE transition, or one operator of a CSP# process */
} sd_role;

/* What a construct does, as far as edits and blame care. It may have any number of these. */
enum {
    SD_TRAIT_ACTION = 1 << 0,        /* it takes a step, and its text starts with the event or the channel */
    SD_TRAIT_GUARD = 1 << 1,         /* it is a condition for the step of the rule beneath it */
    SD_TRAIT_COMPOSITION = 1 << 2,   /* its operands run side by side */
    SD_TRAIT_SCHEDULES = 1 << 3,     /* it decides which steps are hidden, synchronise, wait for a choice or pre-empt */
    SD_TRAIT_ARRAY = 1 << 4,         /* a declaration with a size */
    SD_TRAIT_NAMES_CONTROL = 1 << 5, /* its text starts with locations or an event, which may share a variable's name */
    SD_TRAIT_STATEMENT = 1 << 6,     /* it is one of a list, and the constructs are in the order of the text */
    /* These mark what a property is about, so that an edit to one restates it. */
    SD_TRAIT_ASSERTS = 1 << 8,    /* its step fails if a condition does */
    SD_TRAIT_VALID_END = 1 << 9,  /* a process may stop for good before it */
    SD_TRAIT_ACCEPTING = 1 << 10, /* a state is accepting while a process is before it */
    SD_TRAIT_PROGRESS = 1 << 11,  /* a state counts as progress while a process is before it */
};

/* The labels of the graph that the diff knows. A language may add others. */
#define SD_LINK_FROM "from"       /* from a rule to the location that it leaves */
#define SD_LINK_TO "to"           /* from a rule to the location that it enters */
#define SD_LINK_CALLS "calls"     /* from a rule to a process or an inline */
#define SD_LINK_BODY "body"       /* from a process to the rule at its top */
#define SD_LINK_OPERAND "operand" /* from a choice or a composition to each of its operands */
/* From a rule to the macro, or the call of an inline, that put it in its place. There may be one of each. */
#define SD_LINK_PASTED_BY "pasted by"
/* From a statement to the one that its step ends before, and to each jump on the way there. */
#define SD_LINK_LEADS_TO "leads to"

/* A rule without a name of its own is called after its process and what it does: "Push: ifa". */
#define SD_RULE_NAME_SEPARATOR ": "

/* What follows the process in such a name; any other name as it is. */
static inline const char *sd_short_rule_name(const char *name) {
    const char *separator = strstr(name, SD_RULE_NAME_SEPARATOR);
    return separator ? separator + strlen(SD_RULE_NAME_SEPARATOR) : name;
}

typedef struct {
    sd_role role;
    const char *kind; /* in the language's words: "prefix", "ifa", "byte", "transition" */
    /* What a declaration declares, without its process ("j", "q3"); how a rule reads in a message ("P_0.q3.q3",
     * "Push: ifa"). */
    const char *name;
    /* What the construct itself says, without the constructs beneath it, the name that it declares, or comments:
     * tokens with one blank between them, constants and macros expanded. It was edited if this differs. */
    const char *text;
    const char *written; /* the same with nothing expanded or folded; NULL will do if that is `text` */
    uint32_t owner;      /* the process that it is in, or SD_NONE */
    sd_span span;        /* of its own text */
    uint32_t traits;
    const char *head; /* what to call its text before any clause: "condition", "arguments"; may be NULL */
    /* Of a constant, the part of `text` that is its value. With SD_TRAIT_ASSERTS, its condition in one fixed layout. */
    const char *value;
} sd_construct;

/* A part of a rule's text that has a name in the description of an edit: "guard of q3 -> q3". */
typedef struct {
    const char *opener; /* the token that it starts with */
    const char *name;
} sd_clause;

enum { SD_MAX_CLAUSES = 7 };

typedef struct {
    const sd_source *const *sources; /* the model first, then what it includes */
    uint32_t source_count;
    const sd_construct *constructs;
    /* State i is constructs[i] and the initial state is the root. A label says how the target serves the source. */
    const struct sd_lts *graph;
    const sd_clause *clauses; /* in the order in which a rule has them */
    uint32_t clause_count;
} sd_syntax;

/* A named process goes from one named location to another. Its own variables are called "process.name". */
typedef struct {
    const char *process, *from, *to;
} sd_location_change;

/* A process that takes part in a transition. */
typedef struct {
    const char *process; /* as its attribute is called */
    const char *does;    /* its own share, such as a statement; NULL if the label says it all */
} sd_mover;

/* The constructs that took part in a transition: both rules of a rendezvous, a prefix and the guards above it.
 * The first is the one whose line stands for the transition. */
typedef struct {
    const char *rule; /* for a person: "P_0.q3.q3", "Push: if", "Pop: hidden pop.0.1" */
    const uint32_t *constructs;
    uint32_t count;
    const sd_location_change *locations; /* of each participant, if `rule` says no more than these; else none */
    uint32_t location_count;
    const sd_mover *movers; /* a sender before its receivers */
    uint32_t mover_count;
    /* For a language whose labels say little of a step. Each may be NULL. */
    const char *actor;     /* who moves: "sender[0] (pid 1)" */
    const char *statement; /* what it runs: one statement, or those of an atomic sequence */
    const char *partner;   /* who else moves, and how: "receiver[0] (pid 2), line 9: wire?x" */
    const char *output;    /* what the step prints, line ends included */
    const char *failure;   /* the assertion that fails in it: "assert(x < 3) at line 7, where x = 3" */
} sd_origin;

#endif
