/* The tableau of a formula's negation: a generalised Büchi automaton with acceptance on its edges.
 *
 * A state is a set of obligations, subformulas that must hold from here on. Edges are made on demand, for the
 * valuations of the atoms that a search really meets, so they need no guards and the unused part costs nothing.
 * A run is accepted if no eventuality is postponed on all its edges from some point on. */
#ifndef SD_CHECK_LTL_TABLEAU_H
#define SD_CHECK_LTL_TABLEAU_H

#include "check/ltl/formula.h"

typedef struct sd_tableau sd_tableau;

enum {
    SD_TABLEAU_START,
    SD_TABLEAU_DONE, /* no obligation is left: the formula fails whatever follows */
};

typedef struct {
    uint32_t target;
    uint32_t postponed; /* a bit for each eventuality that is put off */
    bool recurs;        /* if not, no accepted run takes it infinitely often */
} sd_tableau_edge;

/* It grows as it is used, so each thread needs its own. */
sd_status sd_tableau_new(sd_arena *arena, const sd_formula *formula, sd_tableau **out);

/* The edges that leave a state at a position where bit i of `valuation` says whether atom i holds. They are valid
 * until the next call. Fails if there are thousands. */
sd_status sd_tableau_edges(sd_tableau *tableau, uint32_t state, uint64_t valuation, const sd_tableau_edge **edges,
                           uint32_t *count, sd_error *err);

/* About how much memory it holds. */
uint64_t sd_tableau_bytes(const sd_tableau *tableau);

#endif
