/* Graphviz's cgraph keeps its parser, its errors and its buffers in globals, so one thread at a time may use it. */
#ifndef SD_LTS_CGRAPH_H
#define SD_LTS_CGRAPH_H

#include "base/observer.h"
#include "base/source.h"

#include <cgraph.h>

/* Each of these gives a graph and holds the lock on cgraph until the arena is freed. The same thread must free it. */

/* An empty directed graph. */
sd_status sd_cgraph_new(sd_arena *arena, const char *name, Agraph_t **out);
/* The one directed graph of a DOT text. It is read as if it were not `strict`, which would merge parallel edges. */
sd_status sd_cgraph_parse(sd_arena *arena, const sd_source *source, const sd_observer *observer, Agraph_t **out,
                          sd_error *err);

/* Where the word `digraph` or `graph` stands that opens a DOT text; NULL if the text is something else. */
const char *sd_dot_keyword(const sd_source *source);

#endif
