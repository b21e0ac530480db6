#include "lts/formats/dot_annotations.h"

#include "lts/formats/dot_contents.h"
#include "lts/formats/dot_dialect.h"
#include "lts/formats/table.h"

#include <string.h>

typedef struct {
    const sd_dot_file *file;
    sd_table tables[SD_ANNOTATED_KINDS];
    sd_text text;
} reader;

static sd_status annotate(reader *r, sd_annotated kind, uint32_t row, const char *name, const char *value) {
    uint32_t column;
    if (!*value)
        return SD_OK;
    SD_TRY(sd_table_column_named(&r->tables[kind], name, strlen(name), SD_DATA, &column));
    return sd_table_set_text(&r->tables[kind], column, row, value);
}

static sd_status read_titles(reader *r) {
    const sd_dot_file *file = r->file;
    bool say_nothing = file->node_labels == SD_LABELS_OUTPUT || file->node_labels == SD_LABELS_VALUATION;
    if (!say_nothing)
        SD_TRY(sd_dot_titles_are_numbers(file, &say_nothing));
    for (uint32_t s = 0; !say_nothing && s < file->states.count; s++) {
        const char *title;
        SD_TRY(sd_dot_title(file, &r->text, file->states.at[s], &title));
        SD_TRY(annotate(r, SD_OF_STATES, s, sd_dot_has_label(file->states.at[s]) ? "label" : "name", title));
    }
    return SD_OK;
}

/* A cluster may be a composite state. The innermost one counts. */
static sd_status read_clusters(reader *r, Agraph_t *graph) {
    for (Agraph_t *part = agfstsubg(graph); part; part = agnxtsubg(part)) {
        const char *title = *sd_dot_get(part, "label") ? sd_dot_get(part, "label") : agnameof(part);
        Agnode_t *first = sd_starts_with(agnameof(part), "cluster") ? agfstnode(part) : NULL;
        for (Agnode_t *node = first; node; node = agnxtnode(part, node))
            if (r->file->state_of[AGSEQ(node)] != SD_NONE)
                SD_TRY(annotate(r, SD_OF_STATES, r->file->state_of[AGSEQ(node)], "cluster", title));
        SD_TRY(read_clusters(r, part));
    }
    return SD_OK;
}

static sd_status read_nodes(reader *r) {
    const sd_dot_file *file = r->file;
    SD_TRY(read_titles(r));
    for (uint32_t s = 0; s < file->states.count; s++) {
        Agedge_t *arrow = sd_dot_start_arrow(file, file->states.at[s]);
        SD_TRY(annotate(r, SD_OF_STATES, s, "initial arrow", arrow ? sd_dot_edge_label(arrow) : ""));
    }
    for (Agsym_t *symbol = NULL; (symbol = agnxtattr(file->graph, AGNODE, symbol));) {
        bool is_read = strcmp(symbol->name, "label") == 0 || sd_dot_holds_contents(file, symbol->name);
        for (uint32_t s = 0; !is_read && s < file->states.count; s++)
            SD_TRY(annotate(r, SD_OF_STATES, s, symbol->name, agxget(file->states.at[s], symbol)));
    }
    return read_clusters(r, file->graph);
}

static sd_status read_edges(reader *r, uint32_t count) {
    for (Agsym_t *symbol = NULL; (symbol = agnxtattr(r->file->graph, AGEDGE, symbol));) {
        for (uint32_t e = 0; strcmp(symbol->name, "label") != 0 && e < count; e++) {
            Agedge_t *edge = r->file->edges[e];
            const char *value = edge ? agxget(edge, symbol) : "";
            if (*value && strcmp(symbol->name, sd_dot_label_attribute(edge)) != 0)
                SD_TRY(annotate(r, SD_OF_EDGES, e, symbol->name, value));
        }
    }
    return SD_OK;
}

sd_status sd_dot_read_annotations(sd_arena *arena, const sd_dot_file *file, sd_lts *lts) {
    SD_SCRATCH(scratch);
    reader r = {file, {sd_table_start(arena), sd_table_start(arena), sd_table_start(arena)}, {.arena = &scratch}};
    SD_TRY(read_nodes(&r));
    SD_TRY(read_edges(&r, lts->edge_count));
    for (Agsym_t *symbol = NULL; (symbol = agnxtattr(file->graph, AGRAPH, symbol));)
        SD_TRY(annotate(&r, SD_OF_GRAPH, 0, symbol->name, agxget(file->graph, symbol)));
    sd_annotations *annotations;
    SD_TRY(SD_NEW(arena, annotations, 1));
    const uint32_t rows[] = {[SD_OF_STATES] = lts->state_count, [SD_OF_EDGES] = lts->edge_count, [SD_OF_GRAPH] = 1};
    for (sd_annotated kind = 0; kind < SD_ANNOTATED_KINDS; kind++)
        SD_TRY(sd_table_columns(&r.tables[kind], rows[kind], &annotations->columns[kind], &annotations->count[kind]));
    lts->annotations = annotations;
    return SD_OK;
}
