/* What the reader and the writer of Graphviz's DOT share. Both go through cgraph. */
#ifndef SD_LTS_FORMATS_DOT_FILE_H
#define SD_LTS_FORMATS_DOT_FILE_H

#include "base/text.h"
#include "lts/cgraph.h"
#include "lts/formats/dot_text.h"

/* What we write has this graph attribute, and node attributes such as "data:x" and "observable:accepting". */
#define SD_DOT_MARK "specdiff"

/* DOT cannot say which state is initial or what a state holds, so each tool has its own convention. */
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
static inline sd_status sd_dot_label(sd_text *buffer, void *object, const char **out) {
    const char *label = sd_dot_get(object, "label");
    (*label && aghtmlstr((char *)label) ? sd_dot_strip_html : sd_dot_unescape)(buffer, label);
    return sd_text_finish(buffer, out);
}

#endif
