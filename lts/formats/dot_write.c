#include "lts/formats/dot_write.h"

#include "base/memory.h"
#include "lts/formats/dot_file.h"

#include <string.h>

/* Estimates of cgraph's memory, which is checked in advance because cgraph crashes when an allocation fails. */
enum { NODE_BYTES = 400, EDGE_BYTES = 300, CELL_BYTES = 8 };

typedef struct {
    const sd_lts *lts;
    Agraph_t *graph;
    Agnode_t **nodes;
    sd_text text;
} writer;

static sd_status escaped(writer *w, const char *text, char **out) {
    sd_dot_escape(&w->text, text ? text : "");
    return sd_text_finish(&w->text, (const char **)out);
}

static sd_status add_nodes(writer *w) {
    for (uint32_t s = 0; s < w->lts->state_count; s++) {
        char buffer[SD_STATE_NAME_SIZE], *name;
        SD_TRY(escaped(w, sd_lts_state_name(w->lts, s, buffer), &name));
        w->nodes[s] = agnode(w->graph, name, true);
    }
    return SD_OK;
}

static sd_status declare_attributes(writer *w, sd_arena *scratch, Agsym_t **symbols) {
    for (uint32_t a = 0; a < w->lts->attribute_count; a++) {
        char *name;
        const char *key;
        SD_TRY(escaped(w, w->lts->attributes[a].name, &name));
        SD_TRY(sd_format(scratch, &key, "%s:%s", sd_attribute_kind_name(w->lts->attributes[a].kind), name));
        symbols[a] = agattr(w->graph, AGNODE, (char *)key, "");
    }
    return SD_OK;
}

static sd_status set_attribute(writer *w, const sd_attribute *attribute, Agsym_t *symbol) {
    bool acceptance = attribute->kind == SD_OBSERVABLE && strcmp(attribute->name, SD_ACCEPTING) == 0;
    for (uint32_t s = 0; s < w->lts->state_count; s++) {
        char *value;
        SD_TRY(escaped(w, sd_value_at(attribute, s)->text, &value));
        agxset(w->nodes[s], symbol, value);
        if (acceptance && strcmp(value, "true") == 0)
            agset(w->nodes[s], "shape", "doublecircle");
    }
    return SD_OK;
}

static sd_status add_edges(writer *w) {
    const sd_lts *lts = w->lts;
    Agsym_t *label = agattr(w->graph, AGEDGE, "label", "");
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            char *text;
            SD_TRY(escaped(w, lts->labels[lts->edges[e].label], &text));
            agxset(agedge(w->graph, w->nodes[s], w->nodes[lts->edges[e].target], NULL, true), label, text);
        }
    }
    return SD_OK;
}

static void point_at_initial(writer *w) {
    char name[32];
    for (uint32_t n = 0; snprintf(name, sizeof name, "__start%u", n), agnode(w->graph, name, false);)
        n++;
    Agnode_t *pointer = agnode(w->graph, name, true);
    agset(pointer, "shape", "none");
    agset(pointer, "label", "");
    agedge(w->graph, pointer, w->nodes[w->lts->initial], NULL, true);
}

sd_status sd_dot_write(const sd_lts *lts, FILE *file, sd_error *err) {
    uint64_t needed = lts->state_count * (NODE_BYTES + (uint64_t)lts->attribute_count * CELL_BYTES) +
                      (uint64_t)lts->edge_count * EDGE_BYTES;
    if (sd_memory_used() + needed > sd_memory_limit())
        return sd_fail(err, SD_BAD_INPUT, lts->name,
                       "as DOT this LTS needs more memory than is available: write an .aut or .fsm file");
    SD_SCRATCH(scratch);
    writer w = {.lts = lts, .text = {.arena = &scratch}};
    Agsym_t **symbols;
    SD_TRY(SD_NEW(&scratch, w.nodes, lts->state_count));
    SD_TRY(SD_NEW(&scratch, symbols, lts->attribute_count));
    SD_TRY(sd_cgraph_new(&scratch, "lts", &w.graph));
    agattr(w.graph, AGRAPH, SD_DOT_MARK, "lts");
    agattr(w.graph, AGNODE, "shape", "circle");
    agattr(w.graph, AGNODE, "label", "\\N");
    SD_TRY(declare_attributes(&w, &scratch, symbols));
    SD_TRY(add_nodes(&w));
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        SD_TRY(set_attribute(&w, &lts->attributes[a], symbols[a]));
    SD_TRY(add_edges(&w));
    point_at_initial(&w);
    agwrite(w.graph, file);
    return SD_OK;
}
