/* Process terms: nodes with their parameters' values put in. They are interned, so that two are the same state exactly
 * when they are the same pointer, wherever in the source each came from.
 *
 * A value may be unknown: what an input has yet to bind, or what an analysis cannot know. A term with unknown values
 * is open, and stands for all the terms that fit it.
 *
 * One thread at a time may use a csp_terms. What a term or a formula is never changes, and any may read it. */
#ifndef SD_LANG_CSP_TERM_TERM_H
#define SD_LANG_CSP_TERM_TERM_H

#include "base/slab.h"
#include "base/text.h"
#include "lang/csp/read/spec.h"
#include "lang/expr/machine.h"

enum { CSP_UNKNOWN = -1 }; /* no sd_any */
#define CSP_OMEGA UINT32_MAX

/* A formula is an expression with its parameters' values put in. Only a field or an argument is folded, as in PAT. */
typedef struct {
    const sd_expr *expr;
    sd_type type;  /* ANY for a field or an argument, BOOL for a condition, NONE for a program */
    sd_any value;  /* of a field, an argument or a condition (0 or 1); CSP_UNKNOWN if it depends on the state */
    uint64_t hash; /* of its text */
    const sd_code *code;
} csp_formula;

typedef struct csp_term csp_term;

/* A term's structure. It is the same as its node's, except that a sequence has two children, the second a CSP_THEN. */
typedef struct {
    csp_kind kind;
    /* As a node's. CSP_HIDE: the set of labels. CSP_PARALLEL: 0 until it begins, then one more than the number of
     * its csp_sync. CSP_DEFERRED: the node's number. */
    uint32_t name;
    uint64_t detail; /* CSP_INPUT: which fields bind. CSP_COUNTED: the cutoff, or 0. CSP_HOLE: its leaf is composite */
    uint32_t formula_count, child_count;
    csp_formula *const *formulas;
    csp_term *const *children;
    const uint32_t *counts; /* CSP_COUNTED: of each child; sd_csp_make takes NULL for one of each */
} csp_shape;

struct csp_term {
    csp_shape is;
    uint32_t id;
    uint32_t prefixes; /* the length of the chain of prefixes that it starts with */
    uint8_t processes; /* how many run in it side by side: 0 if it is finished, and 2 for several */
    bool is_open;
    bool is_composite, has_holes; /* a `||` that has begun or a `|||` runs in it, outside any count; a hole does */
    uint8_t height;               /* of the operators that run in it, up to 255 */
    bool must_begin;              /* a parallel composition in it is about to run, and lacks its alphabets */
    uint64_t hash;                /* of its text; so unlike `id`, it does not depend on the threads */

    /* Some node and values that give this term, if any has. Which they are depends on the threads. */
    const csp_node *node;
    const sd_any *values;

    csp_term *body, *begun; /* once known */
    uint32_t alphabet;      /* one more than its set, once known */
};

typedef SD_VEC(csp_term *) csp_term_list;

/* Which operands of a parallel composition share each event. */
typedef struct {
    uint32_t label, count;
    uint32_t *operands; /* ascending */
} csp_party;

typedef struct {
    uint64_t hash;
    uint32_t mask;
    csp_party *parties; /* a hash table; a free entry has no operands */
} csp_sync;

static inline csp_party *csp_party_of(const csp_sync *sync, uint32_t label) {
    for (uint32_t at = label;; at++) {
        csp_party *party = &sync->parties[at & sync->mask];
        if (party->label == label || !party->count)
            return party;
    }
}

static inline bool csp_takes_part(const csp_party *party, uint32_t operand) {
    for (uint32_t i = 0; i < party->count && party->operands[i] <= operand; i++)
        if (party->operands[i] == operand)
            return true;
    return false;
}

enum { CSP_LABEL_TERMINATE = SD_LABEL_TAU + 1, CSP_NO_LABELS = 0 /* the empty set */ };

typedef struct {
    const csp_spec *spec;
    const sd_gen_options *options;
    sd_expr_factory factory; /* every failure is reported in its error */
    sd_slab slab;
    sd_interner formula_keys, term_keys, sync_keys, label_keys, names;
    sd_ids keyed_labels;
    SD_VEC(csp_formula *) formulas;
    csp_term_list terms;
    SD_VEC(const csp_sync *) syncs;
    SD_VEC(uint64_t) key;
    sd_pool *labels, *sets; /* any thread may read these */
    csp_term *stop, *skip, *terminated;
    csp_term *spare; /* allocated ahead, so that nothing can fail after a key is interned */
} csp_terms;

/* ---- formula.c ---- */

/* `expr` may be NULL, and then so is the formula. */
sd_status sd_csp_formula(csp_terms *terms, const sd_expr *expr, const sd_any *values, sd_type type, csp_formula **out);
/* Puts in the values that are known. */
sd_status sd_csp_substitute(const sd_expr_factory *factory, const sd_expr *expr, const sd_any *values,
                            const sd_expr **out);
/* The value of a constant or of a parameter; else CSP_UNKNOWN. */
sd_status sd_csp_leaf_value(sd_pool *pool, const sd_expr *expr, const sd_any *values, sd_any *out);
/* The value of an expression without variables. SD_BAD_INPUT if it fails, or needs a value that is unknown. */
sd_status sd_csp_constant(csp_terms *terms, const sd_expr *expr, const sd_any *values, sd_type type, int32_t *out);
sd_status sd_csp_compile(const sd_expr_factory *factory, const sd_expr *expr, sd_type type, const sd_code **out);
/* The type of a node's or a term's i-th expression. */
sd_type sd_csp_type_at(csp_kind kind, uint32_t i);

/* ---- label.c ---- */

/* `kind` and `name` are a prefix's, `cell` is CSP_UNKNOWN for a single channel. */
sd_status sd_csp_label(csp_terms *terms, csp_kind kind, uint32_t name, sd_any cell, const sd_any *fields,
                       uint32_t count, uint32_t *out);
/* Of a plain event whose fields are constants; else SD_NONE. */
sd_status sd_csp_event_label(csp_terms *terms, const csp_term *event, uint32_t *out);
sd_status sd_csp_text_label(csp_terms *terms, const char *text, uint32_t *out);
/* Adds the labels of a set of events. SD_BAD_INPUT if a value is wrong or unknown. */
sd_status sd_csp_add_labels(csp_terms *terms, const csp_nodes *events, sd_any *values, sd_arena *arena, sd_ids *out);
const char *sd_csp_label_text(const csp_terms *terms, uint32_t label);

/* Sorts `labels`. */
sd_status sd_csp_set(csp_terms *terms, sd_ids *labels, uint32_t *out);
sd_status sd_csp_unite(csp_terms *terms, uint32_t a, uint32_t b, uint32_t *out);
bool sd_csp_contains(const sd_tuple *set, uint32_t label);

/* ---- term.c ---- */

sd_status sd_csp_terms_start(csp_terms *terms, const csp_spec *spec, const sd_gen_options *options, sd_error *err);
/* The term of this shape, in normal form. */
sd_status sd_csp_make(csp_terms *terms, csp_shape shape, csp_term **out);
/* `first` and then the processes in `rest`, a CSP_THEN or NULL. */
sd_status sd_csp_sequence(csp_terms *terms, csp_term *first, csp_term *rest, csp_term **out);
sd_status sd_csp_then(csp_terms *terms, csp_term *next, csp_term *rest, csp_term **out);

static inline csp_term *csp_rest(const csp_term *then) {
    return then->is.child_count > 1 ? then->is.children[1] : NULL;
}

static inline bool csp_is_finished(const csp_term *term) {
    return term->is.kind == CSP_SKIP || term->is.kind == CSP_STOP;
}

static inline bool csp_has_constant_arguments(const csp_term *call) {
    for (uint32_t i = 0; i < call->is.formula_count; i++)
        if (call->is.formulas[i]->value == CSP_UNKNOWN)
            return false;
    return true;
}

/* Whether one of its own formulas has an unknown value. */
static inline bool csp_has_unknowns(const csp_shape *shape) {
    for (uint32_t i = 0; i < shape->formula_count; i++)
        if (shape->formulas[i] && shape->formulas[i]->expr->has_parameters)
            return true;
    return false;
}

/* An event without a program is in alphabets, unless it is tau. */
static inline bool csp_is_plain_event(const csp_shape *shape) {
    return shape->kind == CSP_EVENT && shape->name != CSP_EVENT_TAU && !shape->formulas[CSP_PROGRAM];
}

/* How many of its first children run as soon as it does. A term with none is a head. */
static inline uint32_t csp_running_children(const csp_shape *shape) {
    if (shape->kind == CSP_SEQUENCE)
        return 1;
    return shape->kind >= CSP_EXTERNAL && shape->kind <= CSP_COUNTED ? shape->child_count : 0;
}

/* ---- instantiate.c ---- */

/* Visits each node with its term, children first. */
typedef struct {
    sd_status (*visit)(void *context, const csp_node *node, const sd_any *values, csp_term *term);
    void *context;
} csp_term_visitor;

/* `values` are those of the parameters in its scope. `visitor` may be NULL. */
sd_status sd_csp_instantiate(csp_terms *terms, const csp_node *node, const sd_any *values,
                             const csp_term_visitor *visitor, csp_term **out);
/* As sd_csp_make for an interleaving, whose operands are counted if two of them are equal. */
sd_status sd_csp_interleave(csp_terms *terms, csp_shape shape, csp_term **out);
/* The values of a call's arguments, as far as they are constants. */
void sd_csp_arguments(const csp_term *call, sd_any out[CSP_MAX_FIELDS]);
/* What a call stands for, with those arguments unknown that are not constants. */
sd_status sd_csp_unfold(csp_terms *terms, csp_term *call, csp_term **out);
/* The input with the message's values bound. It has as many fields as the message. */
sd_status sd_csp_receive(csp_terms *terms, const csp_term *input, const sd_tuple *message, csp_term **out);
/* Fails, with the reason why a term is CSP_DEFERRED. */
sd_status sd_csp_report_deferred(csp_terms *terms, const csp_term *deferred);

/* ---- skeleton.c ---- */

/* The *leaves* of a composite term are the largest running parts that are not composite; but an operand that is a
 * `||` of just two such is one leaf, as in `|| i @ (P(i) || Q(i))`. The term's *skeleton* has a hole for each leaf that
 * has not finished. */

/* Appends the leaves, and gives the skeleton. That is NULL if the term is not composite, or is nested deeply. */
sd_status sd_csp_split(csp_terms *terms, csp_term *term, sd_arena *arena, csp_term_list *leaves, csp_term **skeleton);
/* The same skeleton, with holes for these leaves too, by their numbers. */
sd_status sd_csp_open_leaves(csp_terms *terms, csp_term *skeleton, sd_list leaves, csp_term **out);
/* Puts a term in each hole. `leaves` are their ids. */
sd_status sd_csp_fill(csp_terms *terms, csp_term *term, const int32_t *leaves, csp_term **out);

/* ---- indices.c ---- */

/* Calls `visit` for every choice of values of a node's indices. SD_BAD_INPUT if a bound is wrong or unknown. */
sd_status sd_csp_each_index(csp_terms *terms, const csp_node *node, sd_any *values, sd_status (*visit)(void *context),
                            void *context);

/* ---- calls.c ---- */

/* The calls that an analysis has reached. To keep them finite, an argument that recursion keeps changing becomes
 * unknown. Start from {.keys = {.arena = a}, .exact_changes = n}. */
typedef struct {
    sd_interner keys;
    sd_ids callers;
    uint32_t exact_changes; /* how many more changes are followed exactly */
} csp_calls;

typedef struct {
    uint32_t process, context;
    sd_any arguments[];
} csp_call;

/* Numbers the calls in the order they are first reached. `caller` is such a number, or SD_NONE; `context` is anything
 * else that tells calls apart. */
sd_status sd_csp_reach(csp_calls *calls, const csp_term *call, uint32_t caller, uint32_t context, uint32_t *out);

/* ---- alphabet.c ---- */

sd_status sd_csp_sync(csp_terms *terms, csp_term *const *operands, uint32_t count, uint32_t *out);
/* Fixes the alphabets of the parallel compositions that run in a term. One whose alphabets cannot be computed is left
 * as it is, to fail when it is asked for a step. */
sd_status sd_csp_begin(csp_terms *terms, csp_term *term, csp_term **out);

/* ---- print.c ---- */

/* A line or two. If anything is left out, a short hash of the whole follows. */
void sd_csp_print(const csp_terms *terms, const csp_term *term, sd_text *out);

#endif
