/* What is found out about several systems at once. */
#ifndef SD_COMPARE_FAMILY_RESULT_H
#define SD_COMPARE_FAMILY_RESULT_H

#include "base/bits.h"
#include "compare/result.h"

enum { SD_MAX_MEMBERS = 256 };

typedef struct {
    const char *name;
    const char *title; /* the name less the start and the end that all names share */
    const sd_lts *lts; /* its labels show the observed values */
    uint32_t class;
} sd_member;

/* Equivalent members. The first stands for them all. */
typedef struct {
    char name[3]; /* "A", "B", ..., "AA" */
    sd_ids members;
} sd_class;

/* The tree of likeness has a leaf for each class, with its number, and then these, of which the last is the root. */
typedef struct {
    uint32_t child[2];
    double distance; /* the mean between the classes under one child and those under the other */
} sd_tree_join;

/* A trace that tells some classes from others. */
typedef struct {
    sd_names steps;
    const char **answers; /* by class: what it says at the end; NULL if a bound hides that */
    sd_names *runs;       /* by class, if the steps are inputs: the labels that it takes; else NULL */
} sd_test;

typedef struct {
    uint64_t bits[SD_MAX_MEMBERS / 64];
} sd_member_set;

static inline bool sd_has_member(const sd_member_set *set, uint32_t member) {
    return sd_bit(set->bits, member);
}

static inline void sd_add_member(sd_member_set *set, uint32_t member) {
    sd_set_bit(set->bits, member);
}

/* One LTS that holds every member. */
typedef struct {
    const sd_lts *lts;
    const uint32_t *states;     /* by state, then by member: the member's own state, or SD_NONE */
    const sd_member_set *edges; /* by edge: who has it */
    const bool *is_disputed;    /* by edge: some member has its source, and lacks it */
    uint32_t common, disputed;  /* how many edges every member has, and how many are disputed */
} sd_merged;

typedef struct {
    sd_equivalence equivalence;
    sd_names observed;
    /* What the classes do not cover. */
    const char *unobserved; /* a variable that a diff of two members would observe, and that not all have; or NULL */
    const char *uncompared; /* a process that a member asserts something of; or NULL */
    uint32_t unread[2]; /* two members of a class whose files differ in what was not read; equal if there are none */
    SD_VEC(sd_member) members;
    SD_VEC(sd_class) classes;
    double *distances;  /* see sd_class_distance */
    sd_answer *differs; /* likewise by two classes; unknown if a bound kept them from being told apart */
    SD_VEC(sd_tree_join) joins;

    bool tests_are_inputs; /* of Mealy machines, which answer with an output */
    SD_VEC(sd_test) tests;
    sd_ids untold; /* pairs of classes that no test tells apart */

    sd_merged merged;
    const char *headline;
    sd_answer passes; /* there is one class */
} sd_family;

/* From 0 to 1: the share of two classes' states and transitions that their diff does not find the same. */
static inline double sd_class_distance(const sd_family *family, uint32_t a, uint32_t b) {
    return family->distances[a * family->members.count + b];
}

static inline const sd_member *sd_first_of(const sd_family *family, uint32_t class) {
    return &family->members.at[family->classes.at[class].members.at[0]];
}

static inline uint32_t sd_tree_root(const sd_family *family) {
    return (uint32_t)(family->classes.count + family->joins.count - 1);
}

/* NULL for a leaf. */
static inline const sd_tree_join *sd_join_at(const sd_family *family, uint32_t node) {
    return node < family->classes.count ? NULL : &family->joins.at[node - family->classes.count];
}

#endif
