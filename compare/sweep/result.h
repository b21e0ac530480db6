/* What a sweep finds. */
#ifndef SD_COMPARE_SWEEP_RESULT_H
#define SD_COMPARE_SWEEP_RESULT_H

#include "compare/result.h"
#include "compare/sweep/law.h"

/* What is remembered of a step. */
typedef struct {
    sd_size size[SD_SIDES];
    uint64_t states[SD_CHANGE_COUNT], transitions[SD_CHANGE_COUNT];
} sd_sweep_step;

/* A pattern, followed through the steps of a sweep. */
typedef struct {
    uint64_t hash;
    const char *description;      /* in the latest step that has it */
    uint32_t steps;               /* that have it */
    uint64_t weight;              /* its states and fragments in all steps */
    uint64_t *fragments, *states; /* by step */
} sd_recurrence;

/* How a property's verdict goes through the values. It takes the first course that fits. */
typedef enum {
    SD_BREAKS,        /* it is valid, and later invalid */
    SD_NEVER_VALID,   /* and invalid at some value; but see SD_NEVER_REACHED */
    SD_TURNS_VALID,   /* it is invalid, and later valid */
    SD_NOT_SETTLED,   /* it is unknown at some value */
    SD_NEVER_REACHED, /* a `reaches` that the model asserts, perhaps of a bad state, is invalid at each value */
    SD_ALWAYS_VALID,
} sd_course;

/* A property, followed through the values of a sweep. */
typedef struct {
    const char *title;
    bool is_asserted_goal; /* a `reaches` of the model's own */
    sd_verdict *verdicts;  /* by value, from the first */
    uint32_t vacuous;      /* at how many values it is valid only because a premise never holds */
    sd_course course;
    int64_t value;            /* the first at which the course shows: where it breaks, turns valid, ... */
    const sd_result *example; /* where it breaks, or else the first result with a trace; may be NULL */
    int64_t example_value;
} sd_swept_property;

/* What the value after the last would cost. */
typedef struct {
    uint64_t states, transitions; /* no states: there is no forecast */
    uint64_t bytes;               /* that a sweep would take for the step to that value */
    bool fits;                    /* within the bound on memory */
    sd_engine_kind engine;        /* if not, the one to try in other commands; `explicit` if no other takes the model */
} sd_forecast;

typedef struct sd_sweep {
    const char *parameter;
    const char *process; /* that was explored; NULL if there is no choice */
    sd_names observed;   /* at the last value */
    int64_t from, to;
    SD_VEC(sd_sweep_step) steps; /* step i is from `from + i` to the next value */
    bool complete;               /* no bound cut any LTS short */

    /* These are ready once the last step is among `steps`. */
    const char *growth; /* "each step adds 40 states and 90 transitions" */
    sd_law state_law, transition_law;
    sd_forecast forecast;
    SD_VEC(sd_recurrence) patterns; /* those in more than one step; the most constant first */
    SD_VEC(sd_swept_property) properties;
    const char *findings; /* sentences on the properties: "never x > 2 breaks at N = 3."; NULL if there are none */
    sd_answer passes;
} sd_sweep;

static inline uint32_t sd_sweep_values(const sd_sweep *sweep) {
    return (uint32_t)(sweep->to - sweep->from + 1);
}

/* The size of the LTS at a value, by its index from the first. */
static inline const sd_size *sd_sweep_size(const sd_sweep *sweep, size_t index) {
    return index ? &sweep->steps.at[index - 1].size[SD_NEW] : &sweep->steps.at[0].size[SD_OLD];
}

#endif
