/* A labelled transition system. It is immutable once built, so threads may share one.
 * An edge takes 12 bytes; a state 5, and 1 to 4 for each attribute. */
#ifndef SD_LTS_LTS_H
#define SD_LTS_LTS_H

#include "lts/attribute.h"
#include "lts/syntax.h"

#define SD_TAU "tau"
#define SD_MAX_STATES ((uint32_t)INT32_MAX)
#define SD_MAX_EDGES ((uint32_t)INT32_MAX)

typedef struct {
    uint32_t label, target;
    uint32_t origin; /* SD_NONE in an LTS from a file */
} sd_edge;

enum {
    SD_STATE_OPEN = 1,       /* a bound kept it from being expanded */
    SD_STATE_TERMINATED = 2, /* stuck, but a valid end, or entered only by successful termination */
    SD_STATE_ABSTRACT = 4,   /* holds a count of ω */
    SD_STATE_STUTTERS = 8,   /* in a TLC dump: its only edges are the stuttering steps that every state may take */
};

typedef enum { SD_OF_STATES, SD_OF_EDGES, SD_OF_GRAPH, SD_ANNOTATED_KINDS } sd_annotated;

/* What a DOT file says that has no meaning for us, such as colours: columns with a cell for each state, for each edge,
 * or a single one. */
typedef struct {
    const sd_attribute *columns[SD_ANNOTATED_KINDS];
    uint32_t count[SD_ANNOTATED_KINDS];
} sd_annotations;

typedef struct sd_lts {
    const char *name;
    const char *process; /* as in sd_model; NULL in an LTS from a file */
    uint32_t state_count, edge_count, initial;
    bool complete;              /* no state is open */
    const uint32_t *first_edge; /* the edges of s are first_edge[s] up to first_edge[s + 1] */
    const sd_edge *edges;       /* sorted by source, then label; otherwise as they came */
    const uint8_t *flags;

    const char *const *labels; /* each on some edge, in order of first use */
    uint32_t label_count;
    uint32_t tau;             /* the label SD_TAU, or SD_NONE */
    bool mealy;               /* labels are "input / output" */
    bool several_initials;    /* the file has several initial states, so `initial` was added: see start.h */
    bool observed_by_default; /* its labels say nothing, so its variables are its behaviour: a TLC dump */
    bool shows_observables;   /* a drawn automaton: where it shows no output or acceptance, there is none */

    uint32_t first_number;
    const char *const *state_names; /* NULL: state s is called s + first_number */
    const sd_attribute *attributes;
    uint32_t attribute_count;
    const sd_annotations *annotations; /* of a DOT file; they hold only for the LTS as it was read */

    const sd_syntax *syntax; /* NULL in an LTS from a file */
    const sd_origin *origins;
    uint32_t origin_count;
} sd_lts;

/* `for (SD_EACH_EDGE(e, lts, state))` counts e through the indices of a state's edges. */
#define SD_EACH_EDGE(e, lts, state)                                                  \
    uint32_t e = (lts)->first_edge[state], e##_end = (lts)->first_edge[(state) + 1]; \
    e < e##_end;                                                                     \
    e++

static inline uint32_t sd_lts_degree(const sd_lts *lts, uint32_t state) {
    return lts->first_edge[state + 1] - lts->first_edge[state];
}

/* Whether or not the state can be reached. */
static inline bool sd_lts_is_deadlock(const sd_lts *lts, uint32_t state) {
    return (!sd_lts_degree(lts, state) || lts->flags[state] & SD_STATE_STUTTERS) &&
           !(lts->flags[state] & (SD_STATE_OPEN | SD_STATE_TERMINATED));
}

/* O(log states). */
uint32_t sd_lts_source(const sd_lts *lts, uint32_t edge);
/* The span that stands for an edge; its source is NULL if the edge has no origin. */
sd_span sd_lts_span(const sd_lts *lts, uint32_t edge);

/* The attribute with this name, or NULL. */
const sd_attribute *sd_lts_attribute(const sd_lts *lts, const char *name);

/* A copy whose fields may be changed. It shares all that they point to. */
sd_status sd_lts_copy(sd_arena *arena, const sd_lts *lts, sd_lts **out);
/* Gives such a copy attributes of its own to change, with room for `more`. */
sd_status sd_lts_copy_attributes(sd_arena *arena, sd_lts *lts, uint32_t more, sd_attribute **out);

/* What users call a state. The text may lie in `buffer`. */
enum { SD_STATE_NAME_SIZE = 12 };
const char *sd_lts_state_name(const sd_lts *lts, uint32_t state, char buffer[SD_STATE_NAME_SIZE]);

/* A breadth-first tree from the initial state. Both are SD_NONE for a state that cannot be reached. */
typedef struct {
    uint32_t *depth;
    uint32_t *arrival; /* the last edge of a shortest path; SD_NONE for the initial state too */
} sd_tree;

sd_status sd_lts_tree(sd_arena *arena, const sd_lts *lts, sd_tree *out);

typedef struct {
    uint64_t states, transitions, labels;
    uint64_t deadlocks; /* that can be reached */
    bool complete;
} sd_size;

sd_status sd_lts_size(const sd_lts *lts, sd_size *out);

#endif
