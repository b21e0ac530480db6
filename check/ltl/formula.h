/* Formulas of linear temporal logic, in negation normal form. */
#ifndef SD_CHECK_LTL_FORMULA_H
#define SD_CHECK_LTL_FORMULA_H

#include "base/source.h"

/* These limits let a set of atoms, of obligations or of eventualities fit in one word. */
enum { SD_LTL_MAX_ATOMS = 64, SD_LTL_MAX_TEMPORAL = 32 };
enum { SD_LTL_MAX_PREMISES = 64 };

typedef enum {
    SD_LTL_TRUE,
    SD_LTL_FALSE,
    SD_LTL_ATOM, /* `left` is the atom's number */
    SD_LTL_NOT_ATOM,
    SD_LTL_AND,
    SD_LTL_OR,
    SD_LTL_NEXT, /* of `right` */
    SD_LTL_UNTIL,
    SD_LTL_RELEASE,
} sd_ltl_operator;

typedef struct {
    sd_ltl_operator op;
    uint32_t left, right;
} sd_ltl_node;

typedef struct {
    const char *text; /* without its quotes */
    sd_span span;     /* of its first use */
} sd_ltl_atom;

/* The left side of an implication that the formula asks to hold. */
typedef struct {
    const char *text;
    uint32_t node;
    /* Where the formula tests it: NEXT, UNTIL (eventually) and AND (with an outer premise), each lacking its right
     * operand, innermost first. */
    SD_VEC(sd_ltl_node) context;
} sd_ltl_premise;

typedef struct {
    const sd_ltl_node *nodes; /* each after its operands */
    uint32_t node_count;
    uint32_t negation; /* the node that says that the formula fails */
    const sd_ltl_atom *atoms;
    uint32_t atom_count;
    bool has_next;                  /* without X a formula cannot tell a repeated state from a single one */
    const sd_ltl_premise *premises; /* from left to right; none if there are more than SD_LTL_MAX_PREMISES */
    uint32_t premise_count;
    const char *expansion; /* the text on one line, with a formula for each property pattern; NULL if it has none */
} sd_formula;

/* `start` is where the text stands in its source, for messages. */
sd_status sd_ltl_parse(sd_arena *arena, const char *text, sd_span start, sd_formula *out, sd_error *err);

/* Whether its form shows that a run can violate it only by a finite prefix, as with `G a` and `a W b`. */
sd_status sd_ltl_is_safety(const sd_formula *formula, bool *out);

/* The formula, over the same atoms, that says that a premise never holds where it is tested. SD_BAD_INPUT, with no
 * message, if that has too many temporal operators. */
sd_status sd_ltl_premise_never_holds(sd_arena *arena, const sd_formula *formula, const sd_ltl_premise *premise,
                                     sd_formula *out);

#endif
