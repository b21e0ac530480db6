/* Calling igraph safely. Left to itself it aborts on an error and prints warnings, and its state is process-wide. */
#ifndef SD_DIFF_MATCH_IGRAPH_H
#define SD_DIFF_MATCH_IGRAPH_H

#include "base/arena.h"

#include <igraph.h>

/* Until `arena` is freed, igraph belongs to this thread, keeps quiet and returns its errors. Calls may nest.
 * Defer the destruction of igraph's objects to the same arena, after this call. */
sd_status sd_igraph_enter(sd_arena *arena);

/* Given valid arguments, igraph fails only for want of memory: SD_TRY(sd_igraph_status(igraph_...(...))). */
static inline sd_status sd_igraph_status(igraph_error_t code) {
    return code == IGRAPH_SUCCESS ? SD_OK : SD_NO_MEMORY;
}

/* An array as an igraph_KIND_t. */
#if IGRAPH_VERSION_MAJOR >= 1
#define SD_IGRAPH_VIEW(kind, array, count) igraph_##kind##_view(array, count)
#else
#define SD_IGRAPH_VIEW(kind, array, count) (*igraph_##kind##_view(&(igraph_##kind##_t){0}, array, count))
#endif

/* These initialise an object that lives in `arena`. The vector is zeroed; `ends` has two vertices for each edge. */
sd_status sd_igraph_vector(sd_arena *arena, size_t count, igraph_vector_int_t **out);
sd_status sd_igraph_graph(sd_arena *arena, const igraph_vector_int_t *ends, size_t vertices, bool directed,
                          igraph_t **out);

#endif
