/* What an LTS remembers of the model that it came from: the texts, and their configuration graph.
 * Matching two of these says which constructs correspond and which were edited.
 *
 * Any words will do for kinds and labels, but the diff makes more of some. A rule that has another target by "from",
 * "to" or "calls" was edited. A "transition" starts with its locations, and a "prefix", "input" or "output" with its
 * event or channel. A kind that starts with "||" composes its "operand"s; "guard" and "reference" get words of their
 * own in the description of an edit. */
#ifndef SD_LTS_SYNTAX_H
#define SD_LTS_SYNTAX_H

#include "base/source.h"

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
} sd_construct;

typedef struct {
    const sd_source *const *sources; /* the model first, then what it includes */
    uint32_t source_count;
    const sd_construct *constructs;
    /* State i is constructs[i] and the initial state is the root. A label says how the target serves the source:
     * "declares", "from", "to", "body", "then", "else", "operand", "calls", ... */
    const struct sd_lts *graph;
} sd_syntax;

/* The constructs that took part in a transition: both rules of a rendezvous, a prefix and the guards above it.
 * The first is the one whose line stands for the transition. */
typedef struct {
    const char *rule; /* for a person: "P_0.q3.q3", "Push: if", "Pop: hidden pop.0.1" */
    const uint32_t *constructs;
    uint32_t count;
} sd_origin;

#endif
