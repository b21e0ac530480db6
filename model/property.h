/* What a model, or its user, can claim about it. */
#ifndef SD_MODEL_PROPERTY_H
#define SD_MODEL_PROPERTY_H

#include "base/source.h"
#include "base/text.h"

/* An expression over a state, or an event. */
typedef struct {
    const char *event;     /* the label that it names; NULL for an expression */
    const char *text;      /* an expression with its macros expanded, in one fixed layout; may be NULL */
    const void *code;      /* the model's own */
    const uint32_t *reads; /* the slots that it may depend on */
    uint32_t read_count;
    sd_span span; /* of the expression; it may have no source */
} sd_atom;

/* A condition as a count: it holds if at least `needed` of the parts do or, when `negated`, if fewer do. A part may
 * have a run-time error where the whole does not evaluate it; its truth does not matter there. */
typedef struct {
    const sd_atom *at;
    uint32_t count, needed;
    bool negated;
} sd_parts;

/* A Büchi automaton for a negated property: DVE's property process, or Promela's never claim. It reads the state before
 * each step. */
typedef struct {
    uint32_t source, target;
    const sd_atom *guard; /* NULL: true */
    bool matches;         /* taking it violates the property, whatever follows; `target` then means nothing */
} sd_claim_edge;

typedef struct {
    uint32_t state_count, initial, edge_count;
    const bool *accepting;
    const sd_claim_edge *edges;
} sd_claim;

typedef enum {
    SD_DEADLOCK_FREE,
    SD_NONTERMINATING,
    SD_DIVERGENCE_FREE,
    SD_DETERMINISTIC,
    SD_REACHES,
    SD_NEVER,
    SD_LTL,
    SD_CLAIM,
    SD_ASSERTS,    /* no move `fails` */
    SD_ACCEPTANCE, /* no run is in one of the model's accepting states again and again, or stops in one */
    SD_PROGRESS,   /* every cycle has one of the model's progress states */
    SD_REFINES_TRACES,
    SD_REFINES_FAILURES,
    SD_REFINES_DIVERGENCES,
} sd_property_kind;

static inline bool sd_is_refinement(sd_property_kind kind) {
    return kind >= SD_REFINES_TRACES;
}

/* Whether it speaks of endless runs, so that fairness applies to it. */
static inline bool sd_is_temporal(sd_property_kind kind) {
    return kind == SD_LTL || kind == SD_CLAIM || kind == SD_ACCEPTANCE || kind == SD_PROGRESS;
}

typedef struct {
    sd_property_kind kind;
    const char *name;      /* what the model calls it; may be NULL */
    const char *text;      /* for a person: "deadlockfree", "reaches goal" */
    const char *process;   /* CSP#: load the model with this as sd_gen_options.process; NULL for the model as it is */
    const char *argument;  /* the expression, the formula, or the specification's process */
    const char *expansion; /* once it is ready to check: the formula that its property patterns stand for; or NULL */
    const char *objective; /* `reaches ... with min(e)` or `max(e)`: e; or NULL */
    bool maximise;
    bool with_acceptance; /* a formula or a claim that also fails as SD_ACCEPTANCE does, on a run that it leaves open */
    const sd_claim *claim;
    const sd_error *refusal; /* why it cannot be checked; the rest of the model is usable all the same */
    sd_span span;            /* of `argument` if there is one, else of the assertion; no source on the command line */
} sd_property;

/* Its process, if it names one, and its text: "Table() deadlockfree". */
static inline sd_status sd_property_title(sd_arena *arena, const sd_property *property, const char **out) {
    const char *process = property->process;
    return sd_format(arena, out, "%s%s%s", process ? process : "", process ? " " : "", property->text);
}

#endif
