/* Reading DOT: makes an LTS of a graph's states and edges. */
#include "base/text.h"
#include "lts/builder.h"
#include "lts/formats/dot_annotations.h"
#include "lts/formats/dot_contents.h"
#include "lts/formats/dot_dialect.h"
#include "lts/formats/dot_write.h"
#include "lts/formats/formats.h"
#include "lts/label.h"
#include "lts/tla_value.h"

#include <string.h>

typedef struct {
    sd_dot_file file;
    sd_arena *arena, *scratch;
    const sd_observer *observer;
    sd_text text;
    sd_tla_parser *values;
    uint32_t first_number;
    bool numbered;
    sd_ids initials;
    sd_builder builder;
    SD_VEC(Agedge_t *) edges; /* in the order of the builder's */
} reader;

static bool recognises(const sd_source *source) {
    const char *keyword = sd_dot_keyword(source);
    return keyword && keyword[strcspn(keyword, "{(=;")] == '{';
}

/* If the states are called 0 to n - 1, or 1 to n, puts them in that order, so that they need no names. */
static sd_status order_by_number(reader *r) {
    size_t count = r->file.states.count;
    Agnode_t **by_number;
    SD_TRY(SD_NEW(r->scratch, by_number, count + 1));
    for (size_t s = 0; s < count; s++) {
        sd_value name = sd_value_of_text(agnameof(r->file.states.at[s]));
        if (!name.is_number || (uint64_t)name.number > count)
            return SD_OK;
        by_number[name.number] = r->file.states.at[s];
    }
    r->numbered = !by_number[0] || !by_number[count];
    if (r->numbered) {
        r->first_number = !by_number[0];
        memcpy(r->file.states.at, by_number + r->first_number, count * sizeof *by_number);
    }
    return SD_OK;
}

/* With several initial states, one more state leads to each. */
static sd_status find_initial(reader *r, uint32_t *initial) {
    uint32_t count = (uint32_t)r->file.states.count;
    for (uint32_t s = 0; s < count; s++)
        if (sd_dot_is_initial(&r->file, r->file.states.at[s]))
            SD_TRY(SD_PUSH(r->scratch, r->initials, s));
    if (r->initials.count == 1) {
        *initial = r->initials.at[0];
        return SD_OK;
    }
    sd_error warning;
    if (r->initials.count) {
        *initial = count;
        sd_error_set(&warning, r->file.source->name, "%s states are initial, so a new one leads to each by '%s'",
                     sd_grouped(r->initials.count).text, SD_INIT);
    } else {
        Agnode_t *first = agfstnode(r->file.graph);
        while ((*initial = r->file.state_of[AGSEQ(first)]) == SD_NONE)
            first = agnxtnode(r->file.graph, first);
        sd_error_set(&warning, r->file.source->name, "no state is marked as initial, so the first, '%s', is",
                     sd_clip(agnameof(first), 60).text);
    }
    sd_warn(r->observer, SD_WARN_FILE_CONTENT, &warning);
    for (size_t i = 0; i < r->initials.count; i++)
        SD_TRY(sd_builder_add(&r->builder, count, SD_INIT, r->initials.at[i]));
    return SD_OK;
}

static sd_status add_edges(reader *r, uint32_t state, sd_error *err) {
    Agraph_t *graph = r->file.graph;
    for (Agedge_t *edge = agfstout(graph, r->file.states.at[state]); edge; edge = agnxtout(graph, edge)) {
        uint32_t target = r->file.state_of[AGSEQ(aghead(edge))];
        const char *label;
        SD_TRY(sd_dot_text(&r->text, edge, sd_dot_label_attribute(edge), &label));
        if (r->text.length > SD_MAX_LABEL)
            return sd_fail(err, SD_BAD_INPUT, r->file.source->name,
                           "a label on an edge from '%s' is longer than the limit of %s bytes",
                           sd_clip(agnameof(agtail(edge)), 60).text, sd_grouped(SD_MAX_LABEL).text);
        if (target == SD_NONE)
            continue;
        if (r->file.dialect == SD_DOT_TLC && strpbrk(label, "{[<.:"))
            SD_TRY(sd_tla_normalise_action(r->values, label, &label));
        SD_TRY(sd_builder_add(&r->builder, state, label, target));
        r->builder.edges.at[r->edges.count].edge.origin = (uint32_t)r->edges.count; /* for find_edges */
        SD_TRY(SD_PUSH(r->scratch, r->edges, edge));
    }
    return SD_OK;
}

/* Gives the graph's edge, or NULL, for each edge of the LTS, which the builder has sorted. */
static sd_status find_edges(reader *r, sd_lts *lts) {
    SD_TRY(SD_NEW(r->scratch, r->file.edges, lts->edge_count));
    for (sd_edge *edge = (sd_edge *)lts->edges; edge != lts->edges + lts->edge_count; edge++) {
        r->file.edges[edge - lts->edges] = edge->origin == SD_NONE ? NULL : r->edges.at[edge->origin];
        edge->origin = SD_NONE;
    }
    return SD_OK;
}

/* TLC draws as a dashed loop the step that changes nothing, which TLA+ allows in every state. */
static void flag_stuttering(const reader *r, sd_lts *lts) {
    for (uint32_t s = 0; s < r->file.states.count; s++) {
        bool only_stutters = sd_lts_degree(lts, s);
        for (SD_EACH_EDGE(e, lts, s))
            only_stutters &= lts->edges[e].target == s && sd_dot_is(r->file.edges[e], "style", "dashed");
        ((uint8_t *)lts->flags)[s] = only_stutters ? SD_STATE_STUTTERS : 0;
    }
}

static sd_status name_states(reader *r, sd_lts *lts) {
    sd_interner names = {.arena = r->arena};
    for (uint32_t s = 0; s < lts->state_count; s++) {
        sd_dot_unescape(&r->text, s < r->file.states.count ? agnameof(r->file.states.at[s]) : SD_INIT);
        for (uint32_t id = SD_NONE; id != s; sd_text_add(&r->text, "'")) { /* until the name is unique */
            const char *name;
            SD_TRY(sd_text_finish(&r->text, &name));
            SD_TRY(sd_intern_text(&names, name, &id));
        }
    }
    lts->state_names = names.keys.at;
    return SD_OK;
}

static void warn_if_unlabelled(const reader *r, const sd_lts *lts) {
    for (uint32_t l = 0; l < lts->label_count; l++)
        if (*lts->labels[l] && strcmp(lts->labels[l], SD_INIT) != 0)
            return;
    sd_error warning;
    sd_error_set(&warning, r->file.source->name,
                 "the transitions have no labels, so only the states' values guide a diff");
    sd_error_note(&warning, "TLC writes labels with '-dump dot,actionlabels'");
    if (r->file.dialect == SD_DOT_TLC && lts->edge_count)
        sd_warn(r->observer, SD_WARN_FILE_CONTENT, &warning);
}

static bool has_one_label_at_most(const sd_lts *lts) {
    uint32_t count = 0;
    for (uint32_t l = 0; l < lts->label_count; l++)
        count += strcmp(lts->labels[l], SD_INIT) != 0;
    return count <= 1;
}

static sd_status read_dot(sd_arena *arena, const sd_source *source, const sd_observer *observer, sd_lts **out,
                          sd_error *err) {
    SD_SCRATCH(scratch);
    reader r = {.file = {.source = source},
                .arena = arena,
                .scratch = &scratch,
                .observer = observer,
                .text = {.arena = &scratch},
                .builder = sd_builder_start(arena)};
    SD_TRY(sd_cgraph_parse(&scratch, source, observer, &r.file.graph, err));
    SD_TRY(sd_dot_find_dialect(&scratch, &r.file));
    uint32_t count = (uint32_t)r.file.states.count, initial;
    if (!count)
        return sd_fail(err, SD_BAD_INPUT, source->name, "the graph has no states");
    SD_TRY(order_by_number(&r));
    SD_TRY(sd_tla_parser_new(&scratch, &r.values));
    SD_TRY(sd_new_nones(&scratch, (size_t)AGSEQ(aglstnode(r.file.graph)) + 1, &r.file.state_of));
    for (uint32_t s = 0; s < count; s++)
        r.file.state_of[AGSEQ(r.file.states.at[s])] = s;
    for (uint32_t s = 0; s < count; s++)
        SD_TRY(add_edges(&r, s, err));
    SD_TRY(find_initial(&r, &initial));
    SD_TRY(sd_builder_finish(&r.builder, count + (initial == count), initial, out));
    (*out)->several_initials = initial == count;
    (*out)->first_number = r.first_number;
    if (!r.numbered)
        SD_TRY(name_states(&r, *out));
    warn_if_unlabelled(&r, *out);
    (*out)->observed_by_default = r.file.dialect == SD_DOT_TLC && has_one_label_at_most(*out);
    (*out)->shows_observables = r.file.dialect == SD_DOT_AUTOMATON;
    SD_TRY(find_edges(&r, *out));
    if (r.file.dialect == SD_DOT_TLC)
        flag_stuttering(&r, *out);
    SD_TRY(sd_dot_read_contents(arena, &r.file, *out, err));
    return sd_dot_read_annotations(arena, &r.file, *out);
}

const sd_file_format sd_dot = {"DOT", {".dot", ".gv"}, recognises, read_dot, sd_dot_write};
