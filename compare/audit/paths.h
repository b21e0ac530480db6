/* Shortest paths in an LTS, over the edges that the caller allows. */
#ifndef SD_COMPARE_AUDIT_PATHS_H
#define SD_COMPARE_AUDIT_PATHS_H

#include "base/ids.h"
#include "lts/lts.h"

typedef enum {
    SD_EDGE_BARRED,
    SD_EDGE_PASSABLE,
    SD_EDGE_FINAL, /* a path ends with it */
} sd_edge_role;

typedef sd_edge_role sd_role_of_edge(const void *context, uint32_t source, uint32_t edge);

/* Sets `path` to the edges of a shortest path from one of the `sources`, over passable edges, and then a final one. Of
 * several it takes one from the earliest source. It is empty if there is none. O(states + edges). */
sd_status sd_shortest_path(sd_arena *arena, const sd_lts *lts, sd_list sources, sd_role_of_edge *role,
                           const void *context, sd_ids *path);

#endif
