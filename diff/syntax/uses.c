#include "diff/syntax/uses.h"

typedef struct {
    sd_arena *arena;
    bool *used;
    sd_ids pending;
} marker;

uint32_t sd_called_process(const sd_outline *outline, const char *call) {
    sd_scanner scanner = {.outline = outline, .rest = call, .owner = SD_NONE};
    sd_lexeme name;
    if (!sd_scan(&scanner, &name))
        return SD_NONE;
    for (uint32_t i = 0; i < outline->count; i++)
        if (outline->nodes[i].is->role == SD_ROLE_PROCESS && sd_lexeme_is(name, outline->nodes[i].is->name))
            return i;
    return SD_NONE;
}

static sd_status mark(marker *m, uint32_t construct) {
    if (construct == SD_NONE || m->used[construct])
        return SD_OK;
    m->used[construct] = true;
    return SD_PUSH(m->arena, m->pending, construct);
}

static sd_status mark_named(marker *m, sd_lexemes tokens) {
    for (uint32_t t = 0; t < tokens.count; t++)
        SD_TRY(mark(m, tokens.at[t].declaration));
    return SD_OK;
}

sd_status sd_mark_used(const sd_outline *outline, const char *text, bool *used) {
    SD_SCRATCH(scratch);
    marker m = {.arena = &scratch, .used = used};
    const sd_lts *graph = outline->syntax->graph;
    sd_scanner scanner = {.outline = outline, .rest = text, .owner = SD_NONE};
    SD_TRY(mark(&m, sd_called_process(outline, text))); /* a variable may have the same name */
    for (sd_lexeme token; sd_scan(&scanner, &token);)
        SD_TRY(mark(&m, token.declaration));
    while (m.pending.count) {
        uint32_t construct = m.pending.at[--m.pending.count];
        SD_TRY(mark_named(&m, outline->nodes[construct].text));
        SD_TRY(mark_named(&m, outline->nodes[construct].written));
        for (SD_EACH_EDGE(e, graph, construct))
            SD_TRY(mark(&m, graph->edges[e].target));
    }
    return SD_OK;
}

bool sd_is_edited(const sd_versions *versions, uint32_t side, uint32_t construct) {
    const sd_outline_node *node = &versions->side[side].nodes[construct];
    if (versions->change[side][construct] != SD_SAME)
        return true;
    return (node->is->role == SD_ROLE_EVENT || node->is->role == SD_ROLE_CHANNEL) &&
           strcmp(node->name, versions->side[!side].nodes[versions->pairs.partner[side][construct]].name) != 0;
}

sd_status sd_edit_reaches(const sd_versions *versions, uint32_t side, const char *text, bool *out) {
    SD_SCRATCH(scratch);
    bool *used;
    SD_TRY(SD_NEW(&scratch, used, versions->side[side].count));
    SD_TRY(sd_mark_used(&versions->side[side], text, used));
    *out = false;
    for (uint32_t i = 0; i < versions->side[side].count && !*out; i++)
        *out = used[i] && sd_is_edited(versions, side, i);
    return SD_OK;
}
