/* Graphviz's DOT, read and written through cgraph. */
#ifndef SD_LTS_FORMATS_DOT_H
#define SD_LTS_FORMATS_DOT_H

#include "base/text.h"
#include "lts/cgraph.h"
#include "lts/format.h"
#include "lts/formats/table.h"

/* What we write has this graph attribute, and node attributes such as "data:x" and "observable:accepting". */
#define SD_DOT_MARK "specdiff"
#define SD_ACCEPTING "accepting"

/* DOT has no word for the initial state or for what states hold, so each writer has its own way. */
typedef enum { SD_DOT_AUTOMATON, SD_DOT_MCRL2, SD_DOT_TLC, SD_DOT_OURS } sd_dot_dialect;

typedef struct {
    const sd_source *source;
    Agraph_t *graph;
    sd_dot_dialect dialect;
    SD_VEC(Agnode_t *) states;
} sd_dot_file;

/* An attribute's string; empty if it has none. */
static inline const char *sd_dot_get(void *object, const char *name) {
    const char *value = agget(object, (char *)name);
    return value ? value : "";
}

/* The text of an object's label, plain or HTML, which lies in `buffer`. */
sd_status sd_dot_label(sd_text *buffer, void *object, const char **out);
/* Gives the LTS the attributes of the file's states, which are its first (dot_contents.c). */
sd_status sd_dot_read_contents(sd_arena *arena, const sd_dot_file *file, sd_lts *lts, sd_error *err);
/* dot_write.c */
sd_status sd_dot_write(const sd_lts *lts, FILE *file, sd_error *err);

#endif
