/* Small systems as bit sets, and the behavioural relations on them, straight from their definitions. */
#ifndef SD_TESTS_COMPARE_PLAIN_H
#define SD_TESTS_COMPARE_PLAIN_H

#include "base/hash.h"
#include "compare/comparison.h"
#include "tests/support/test.h"

enum { PLAIN_STATES = 32, PLAIN_LABELS = 4, PLAIN_TAU = 0 };

extern const char *const plain_labels[PLAIN_LABELS];

/* State 0 is the initial one. */
typedef struct {
    uint32_t count;
    uint32_t next[PLAIN_STATES][PLAIN_LABELS]; /* a bit for each target */
} plain;

/* Every state can be reached. */
plain plain_random(sd_random *random, uint32_t most_states, uint32_t labels);
/* A rewriting that keeps some equivalences and breaks others. It adds at most one state. */
plain plain_mutant(const plain *system, sd_random *random);
/* Its states are renumbered at random, unless `random` is NULL. */
sd_lts *plain_lts(const plain *system, sd_random *random);
const sd_automaton *plain_automaton(const plain *system);

static inline uint32_t plain_action(uint32_t label) {
    return label == PLAIN_TAU ? SD_ACTION_TAU : SD_FIRST_OBSERVATION + label;
}

uint32_t plain_closure(const plain *system, uint32_t states);
uint32_t plain_step(const plain *system, uint32_t states, uint32_t label);
uint32_t plain_label(const char *text);
/* The fewest visible steps in a trace that only `has` has, and that ends in `last` unless that is SD_NONE; or 0. */
uint32_t plain_shortest_own(const plain *has, const plain *lacks, uint32_t last);
bool plain_equivalent(const plain *a, const plain *b, sd_equivalence equivalence);

/* Fails unless the trace is a path of the LTS from its initial state; returns where it ends. */
uint32_t assert_path(const sd_lts *lts, const sd_trace *trace);

#endif
