/* What the reader and the writer of Graphviz's DOT share. Both go through cgraph. */
#ifndef SD_LTS_FORMATS_DOT_FILE_H
#define SD_LTS_FORMATS_DOT_FILE_H

#include "base/text.h"
#include "lts/cgraph.h"
#include "lts/formats/dot_text.h"

/* What we write has this graph attribute, and node attributes such as "data:x" and "observable:accepting". */
#define SD_DOT_MARK "specdiff"

/* DOT cannot say which state is initial or what a state holds, so each tool has its own convention. */
typedef enum { SD_DOT_AUTOMATON, SD_DOT_MCRL2, SD_DOT_TLC, SD_DOT_TCHECKER, SD_DOT_OURS } sd_dot_dialect;

typedef enum {
    SD_LABELS_NAME,   /* they have no meaning */
    SD_LABELS_SPLIT,  /* a name, and after `|` or `/` an output: a Moore machine */
    SD_LABELS_OUTPUT, /* the whole is an output: a Kripke structure, a Markov chain or an MDP */
    SD_LABELS_FIELDS, /* a name, and in some states an output after `|`: a state machine's entry actions */
    SD_LABELS_VALUATION
} sd_dot_node_labels;

typedef struct {
    const sd_source *source;
    Agraph_t *graph;
    sd_dot_dialect dialect;
    sd_dot_node_labels node_labels;
    bool has_start_marker; /* a node that only points at an initial state */
    SD_VEC(Agnode_t *) states;
    uint32_t *state_of; /* by a node's sequence number; SD_NONE if it is no state */
    Agedge_t **edges;   /* by edge of the LTS; NULL for one that we added */
} sd_dot_file;

/* An attribute's string; empty if it has none. */
static inline const char *sd_dot_get(void *object, const char *name) {
    const char *value = agget(object, (char *)name);
    return value ? value : "";
}

static inline bool sd_dot_is(void *object, const char *name, const char *value) {
    return strcmp(sd_dot_get(object, name), value) == 0;
}

/* The text of an attribute, plain or HTML, which lies in `buffer`. */
static inline sd_status sd_dot_text(sd_text *buffer, void *object, const char *name, const char **out) {
    const char *value = sd_dot_get(object, name);
    (*value && aghtmlstr((char *)value) ? sd_dot_strip_html : sd_dot_unescape)(buffer, value);
    return sd_text_finish(buffer, out);
}

/* Without a label of its own, a node shows its name. */
static inline bool sd_dot_has_label(Agnode_t *node) {
    return !sd_dot_is(node, "label", "") && !sd_dot_is(node, "label", "\\N");
}

static inline sd_status sd_dot_node_label(sd_text *buffer, Agnode_t *node, const char **out) {
    if (sd_dot_has_label(node))
        return sd_dot_text(buffer, node, "label", out);
    sd_dot_unescape(buffer, agnameof(node));
    return sd_text_finish(buffer, out);
}

/* The attribute that holds an edge's label. `vedge` is TChecker's. */
static inline const char *sd_dot_label_attribute(Agedge_t *edge) {
    return *sd_dot_get(edge, "label")    ? "label"
           : *sd_dot_get(edge, "vedge")  ? "vedge"
           : *sd_dot_get(edge, "xlabel") ? "xlabel"
                                         : "label";
}

static inline const char *sd_dot_edge_label(Agedge_t *edge) {
    return sd_dot_get(edge, sd_dot_label_attribute(edge));
}

#endif
