/* Unfolds obligations by one position: a U b is b || (a && X (a U b)), and a R b is b && (a || X (a R b)). */
#include "check/ltl/tableau.h"

#include "base/intern.h"

#include <assert.h>

enum { MAX_TERMS = 2048, MAX_OBLIGATIONS = 64 };

/* One way to make a formula true, as a term of its disjunctive normal form. It holds the obligations that it leaves
 * to the next position, and which of those are postponed eventualities. */
typedef struct {
    uint64_t next;
    uint32_t postponed;
} term;

/* All the terms of a formula that no other term subsumes. An empty cover is false. */
typedef SD_VEC(term) cover;

typedef struct {
    bool needed;          /* by the state that is being unfolded; at first, by the whole formula */
    bool repeats;         /* a formula above it can require it infinitely often */
    uint64_t obligation;  /* its bit, if it can be left to a next position */
    uint32_t eventuality; /* its bit, if it is an Until */
    uint64_t implied;     /* the obligations that unfolding it always unfolds too */
    cover cover;          /* under the latest valuation */
} subformula;

struct sd_tableau {
    sd_arena *arena;
    const sd_formula *formula;
    subformula *parts;                     /* by node */
    uint32_t obligations[MAX_OBLIGATIONS]; /* the node of each bit */
    uint32_t obligation_count;
    uint32_t one_off;      /* the eventualities that never come back once they are met */
    sd_interner states;    /* sets of obligations */
    sd_interner edge_keys; /* (state, valuation); the edges of key i are first_edge[i] up to first_edge[i + 1] */
    sd_ids first_edge;
    SD_VEC(sd_tableau_edge) edges;
    cover spare[2];
};

/* ---- Setting up ---- */

static void make_obligation(sd_tableau *t, uint32_t node) {
    if (t->parts[node].obligation)
        return;
    assert(t->obligation_count < MAX_OBLIGATIONS);
    t->parts[node].obligation = UINT64_C(1) << t->obligation_count;
    t->obligations[t->obligation_count++] = node;
}

/* The parser allows so few temporal operators that the bits suffice, even with a node for each polarity. */
static void number_parts(sd_tableau *t) {
    const sd_formula *f = t->formula;
    uint32_t eventualities = 0;
    t->parts[f->negation].needed = true;
    make_obligation(t, f->negation);
    for (uint32_t n = f->negation + 1; n-- > 0;) {
        sd_ltl_node node = f->nodes[n];
        if (!t->parts[n].needed || node.op < SD_LTL_AND)
            continue;
        t->parts[node.left].needed = t->parts[node.right].needed = true;
        t->parts[node.left].repeats |= t->parts[n].repeats || node.op >= SD_LTL_UNTIL;
        t->parts[node.right].repeats |= t->parts[n].repeats || node.op == SD_LTL_RELEASE;
        if (node.op >= SD_LTL_NEXT)
            make_obligation(t, node.op == SD_LTL_NEXT ? node.right : n);
        if (node.op == SD_LTL_UNTIL)
            t->parts[n].eventuality = 1U << eventualities++;
        if (!t->parts[n].repeats)
            t->one_off |= t->parts[n].eventuality;
    }
}

static void find_implications(sd_tableau *t) {
    for (uint32_t n = 0; n <= t->formula->negation; n++) {
        sd_ltl_node node = t->formula->nodes[n];
        if (node.op == SD_LTL_AND)
            t->parts[n].implied |= t->parts[node.left].implied | t->parts[node.left].obligation;
        if (node.op == SD_LTL_AND || node.op == SD_LTL_RELEASE)
            t->parts[n].implied |= t->parts[node.right].implied | t->parts[node.right].obligation;
    }
}

/* Leaves out what the rest implies, so that {G F a, F a} and {G F a} are one state. */
static sd_status state_of(sd_tableau *t, uint64_t obligations, uint32_t *state) {
    for (uint64_t rest = obligations; rest; rest &= rest - 1)
        obligations &= ~t->parts[t->obligations[__builtin_ctzll(rest)]].implied;
    return sd_intern(&t->states, &obligations, sizeof obligations, state);
}

sd_status sd_tableau_new(sd_arena *arena, const sd_formula *formula, sd_tableau **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    sd_tableau *t = *out;
    *t = (sd_tableau){.arena = arena, .formula = formula, .states = {.arena = arena}, .edge_keys = {.arena = arena}};
    SD_TRY(SD_NEW(arena, t->parts, formula->node_count));
    number_parts(t);
    find_implications(t);
    uint32_t start, done;
    SD_TRY(state_of(t, t->parts[formula->negation].obligation, &start));
    SD_TRY(state_of(t, 0, &done));
    assert(start == SD_TABLEAU_START && done == SD_TABLEAU_DONE);
    return SD_PUSH(arena, t->first_edge, 0);
}

/* ---- Unfolding ---- */

static bool subsumes(term a, term b) {
    return !(a.next & ~b.next) && !(a.postponed & ~b.postponed);
}

static sd_status add_term(sd_tableau *t, cover *to, term new_term) {
    for (size_t i = 0; i < to->count; i++)
        if (subsumes(to->at[i], new_term))
            return SD_OK;
    size_t kept = 0;
    for (size_t i = 0; i < to->count; i++)
        if (!subsumes(new_term, to->at[i]))
            to->at[kept++] = to->at[i];
    to->count = kept;
    return kept == MAX_TERMS ? SD_BAD_INPUT : SD_PUSH(t->arena, *to, new_term);
}

/* Adds the conjunction of each term of `from` with `also`. */
static sd_status add_terms(sd_tableau *t, cover *to, const cover *from, term also) {
    for (size_t i = 0; i < from->count; i++)
        SD_TRY(add_term(t, to, (term){from->at[i].next | also.next, from->at[i].postponed | also.postponed}));
    return SD_OK;
}

static sd_status add_conjunction(sd_tableau *t, cover *to, const cover *a, const cover *b) {
    for (size_t i = 0; i < a->count; i++)
        SD_TRY(add_terms(t, to, b, a->at[i]));
    return SD_OK;
}

static sd_status unfold(sd_tableau *t, uint32_t n, uint64_t valuation) {
    sd_ltl_node node = t->formula->nodes[n];
    cover *to = &t->parts[n].cover;
    term at_once = {0}, later = {t->parts[n].obligation, t->parts[n].eventuality};
    to->count = 0;
    if (node.op < SD_LTL_AND) {
        bool holds = node.op == SD_LTL_TRUE || node.op == (valuation >> node.left & 1 ? SD_LTL_ATOM : SD_LTL_NOT_ATOM);
        return holds ? add_term(t, to, at_once) : SD_OK;
    }
    const cover *left = &t->parts[node.left].cover, *right = &t->parts[node.right].cover;
    switch (node.op) {
    case SD_LTL_AND:
        return add_conjunction(t, to, left, right);
    case SD_LTL_OR:
        SD_TRY(add_terms(t, to, left, at_once));
        return add_terms(t, to, right, at_once);
    case SD_LTL_UNTIL:
        SD_TRY(add_terms(t, to, right, at_once));
        return add_terms(t, to, left, later);
    case SD_LTL_RELEASE:
        SD_TRY(add_conjunction(t, to, left, right));
        return add_terms(t, to, right, later);
    default:
        return add_term(t, to, (term){t->parts[node.right].obligation, 0});
    }
}

/* Unfolds the obligations and all that they need at this position, operands first. */
static sd_status unfold_all(sd_tableau *t, uint64_t obligations, uint64_t valuation) {
    const sd_formula *f = t->formula;
    for (uint32_t n = 0; n <= f->negation; n++)
        t->parts[n].needed = t->parts[n].obligation & obligations;
    for (uint32_t n = f->negation + 1; n-- > 0;)
        if (t->parts[n].needed && f->nodes[n].op >= SD_LTL_AND && f->nodes[n].op != SD_LTL_NEXT)
            t->parts[f->nodes[n].left].needed = t->parts[f->nodes[n].right].needed = true;
    for (uint32_t n = 0; n <= f->negation; n++)
        if (t->parts[n].needed)
            SD_TRY(unfold(t, n, valuation));
    return SD_OK;
}

static sd_status make_edges(sd_tableau *t, uint32_t state, uint64_t valuation) {
    uint64_t obligations = *(const uint64_t *)sd_interned(&t->states, state);
    SD_TRY(unfold_all(t, obligations, valuation));
    cover *all = &t->spare[0], *more = &t->spare[1];
    all->count = 0;
    SD_TRY(add_term(t, all, (term){0}));
    for (uint64_t rest = obligations; rest; rest &= rest - 1) {
        more->count = 0;
        SD_TRY(add_conjunction(t, more, all, &t->parts[t->obligations[__builtin_ctzll(rest)]].cover));
        cover *fewer = all;
        all = more;
        more = fewer;
    }
    for (size_t i = 0; i < all->count; i++) {
        sd_tableau_edge edge = {.postponed = all->at[i].postponed, .recurs = !(all->at[i].postponed & t->one_off)};
        SD_TRY(state_of(t, all->at[i].next, &edge.target));
        SD_TRY(SD_PUSH(t->arena, t->edges, edge));
    }
    return SD_PUSH(t->arena, t->first_edge, (uint32_t)t->edges.count);
}

sd_status sd_tableau_edges(sd_tableau *tableau, uint32_t state, uint64_t valuation, const sd_tableau_edge **edges,
                           uint32_t *count, sd_error *err) {
    uint64_t key[] = {state, valuation};
    uint32_t id;
    SD_TRY(sd_intern(&tableau->edge_keys, key, sizeof key, &id));
    sd_status status = id + 1 < tableau->first_edge.count ? SD_OK : make_edges(tableau, state, valuation);
    if (status == SD_BAD_INPUT)
        return sd_fail(err, status, NULL, "the formula is too involved: it can fail in more than %d ways at one step",
                       MAX_TERMS);
    SD_TRY(status);
    *count = tableau->first_edge.at[id + 1] - tableau->first_edge.at[id];
    *edges = *count ? &tableau->edges.at[tableau->first_edge.at[id]] : NULL;
    return SD_OK;
}

uint64_t sd_tableau_bytes(const sd_tableau *tableau) {
    uint64_t keys = (uint64_t)sd_interner_count(&tableau->states) + sd_interner_count(&tableau->edge_keys);
    return keys * 64 + tableau->edges.capacity * sizeof *tableau->edges.at;
}
