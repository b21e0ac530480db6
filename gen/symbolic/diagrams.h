/* Operations on decision diagrams (nodes.h). They recurse once for each level, and never along a list of edges.
 *
 * Each slot has two levels: an even one for the value that it holds, and the next for a value that is written to it.
 *   - A set of *states* gives every even level a value, and no odd one. A *projection* gives only some.
 *   - A state *matches* a pattern if they agree on the pattern's even levels.
 *   - A *relation* is any set of patterns. Each leads from a state that matches it to that state with the writes. */
#ifndef SD_GEN_SYMBOLIC_DIAGRAMS_H
#define SD_GEN_SYMBOLIC_DIAGRAMS_H

#include "gen/symbolic/nodes.h"

/* A part of a pattern. */
typedef struct {
    uint32_t level;
    int32_t value;
} sd_dd_cell;

typedef SD_VEC(sd_dd_cell) sd_dd_cells;

/* The set with one more pattern, whose levels must ascend. */
sd_dd sd_dd_insert(sd_dd_store *d, sd_dd set, const sd_dd_cell *cells, size_t count);
/* The child for a value, or SD_DD_EMPTY. */
sd_dd sd_dd_child(const sd_dd_store *d, sd_dd node, int32_t value);

sd_dd sd_dd_union(sd_dd_store *d, sd_dd a, sd_dd b);
sd_dd sd_dd_minus(sd_dd_store *d, sd_dd a, sd_dd b);
sd_dd sd_dd_intersect(sd_dd_store *d, sd_dd a, sd_dd b);

/* The states that match none of the patterns, and those that match some. `states` may be a projection that has the
 * patterns' even levels. */
sd_dd sd_dd_exclude(sd_dd_store *d, sd_dd states, sd_dd patterns);
sd_dd sd_dd_select(sd_dd_store *d, sd_dd states, sd_dd patterns);
/* The projection on the levels of `support`, which is one pattern. */
sd_dd sd_dd_project(sd_dd_store *d, sd_dd states, sd_dd support);

/* What saturation does to each node of an image as soon as it is made. It may collect garbage. */
typedef struct sd_dd_closure {
    uint32_t operation;
    sd_dd (*close)(struct sd_dd_closure *closure, sd_dd states);
} sd_dd_closure;

/* The successors. A closure, unless it is NULL, is applied to all their nodes but the top one. */
sd_dd sd_dd_image(sd_dd_store *d, sd_dd states, sd_dd relation, sd_dd_closure *closure);
/* Those of the states from which the relation leads to `target`, which is one state. */
sd_dd sd_dd_sources(sd_dd_store *d, sd_dd states, sd_dd relation, sd_dd target);
/* The relation on these states, with one pattern for each source and target: all the source, and what changes. */
sd_dd sd_dd_transitions(sd_dd_store *d, sd_dd states, sd_dd relation);

#endif
