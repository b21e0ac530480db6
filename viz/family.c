#include "viz/family.h"

#include <inttypes.h>

enum { DRAWN_STATES = 12, TRANSITIONS_A_STATE = 3, MOST_LISTED = 5000 };

typedef struct {
    sd_excerpt *excerpt;
    sd_figure *figure;
    sd_interner states, transitions; /* the ids of those drawn; a state's number there is its node's */
} drawing;

static sd_status first_row(sd_excerpt *excerpt, const char *sql, int64_t number, json_t **out) {
    SD_TRY(sd_excerpt_rows(excerpt, sql, number, out));
    *out = json_array_get(*out, 0);
    return SD_OK;
}

static sd_status read_state(sd_excerpt *excerpt, int64_t id, json_t **out) {
    SD_TRY(first_row(excerpt,
                     "SELECT s.*, s.id IN (SELECT initial FROM members) AS initial, t.source AS parent "
                     "FROM merged_states s LEFT JOIN merged_transitions t ON t.id = s.arrival WHERE s.id = ?2",
                     id, out));
    return *out ? SD_OK : sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "the merged LTS has no state %" PRId64, id);
}

static sd_change change_of(const json_t *row) {
    return sd_field_is(row, "who", "all") ? SD_SAME : SD_CHANGED;
}

static sd_status add_state(drawing *d, int64_t id, uint32_t *node) {
    json_t *row;
    SD_TRY(sd_intern(&d->states, &id, sizeof id, node));
    if (*node < d->figure->nodes.count)
        return SD_OK;
    SD_TRY(read_state(d->excerpt, id, &row));
    const char *shows = sd_field_text(row, "shows"),
               *who = change_of(row) == SD_SAME ? NULL : sd_field_text(row, "who");
    sd_figure_node added = {.change = change_of(row),
                            .marks = sd_field_number(row, "initial") ? SD_MARK_INITIAL : 0,
                            .level = (uint64_t)sd_field_number(row, "depth")};
    SD_TRY(sd_format(d->figure->arena, &added.name, "%" PRId64, id));
    SD_TRY(sd_format(d->figure->arena, &added.detail, "%s%s%s", who ? who : "", who && shows ? "\n" : "",
                     shows ? shows : ""));
    return SD_PUSH(d->figure->arena, d->figure->nodes, added);
}

static sd_status add_transition(drawing *d, const json_t *row) {
    int64_t id = sd_field_number(row, "id");
    uint32_t known = sd_interner_count(&d->transitions), index;
    sd_arrow_key key = {.change = sd_field_number(row, "disputed") ? SD_CHANGED : SD_SAME};
    SD_TRY(sd_intern(&d->transitions, &id, sizeof id, &index));
    if (index < known)
        return SD_OK;
    SD_TRY(add_state(d, sd_field_number(row, "source"), &key.from));
    SD_TRY(add_state(d, sd_field_number(row, "target"), &key.to));
    const char *label = sd_field_text(row, "label");
    return sd_figure_connect(
        d->figure, key,
        (sd_caption){label ? label : "", .effect = key.change == SD_SAME ? NULL : sd_field_text(row, "who")});
}

/* Adds the last steps of a shortest path to a state that is drawn, for as long as there is room. */
static sd_status add_way(drawing *d, int64_t state, uint64_t most_states) {
    for (json_t *row; d->figure->nodes.count < most_states; state = sd_field_number(row, "source")) {
        SD_TRY(first_row(
            d->excerpt, "SELECT t.* FROM merged_states s JOIN merged_transitions t ON t.id = s.arrival WHERE s.id = ?2",
            state, &row));
        if (!row)
            break;
        SD_TRY(add_transition(d, row));
    }
    return SD_OK;
}

static sd_status add_notes(sd_excerpt *excerpt, const drawing *d) {
    json_t *family, *classes;
    const char *members;
    sd_text key = {.arena = excerpt->arena};
    SD_TRY(first_row(excerpt,
                     "SELECT summary ->> 'headline' AS headline, summary ->> '$.merged.states' AS states, "
                     "summary ->> '$.merged.transitions' AS transitions FROM families",
                     0, &family));
    SD_TRY(sd_excerpt_rows(
        excerpt,
        "SELECT class || ': ' || group_concat(title, ', ') AS line FROM members GROUP BY class ORDER BY min(position)",
        0, &classes));
    for (size_t i = 0; i < json_array_size(classes); i++)
        sd_text_printf(&key, "%s%s", i ? ";  " : "", sd_field_text(json_array_get(classes, i), "line"));
    SD_TRY(sd_text_finish(&key, &members));
    SD_TRY(sd_figure_note(d->figure, "%s", sd_field_text(family, "headline")));
    SD_TRY(sd_figure_note(d->figure, "%s", members));
    d->figure->title = "The merged LTS";
    SD_TRY(sd_figure_note(
        d->figure, "What is dotted says who has it. Steps on which all agree are drawn only on the way to others."));
    return sd_figure_note(d->figure, "Drawn: %s of %s states, %s of %s transitions.",
                          sd_grouped(d->figure->nodes.count).text,
                          sd_grouped((uint64_t)sd_field_number(family, "states")).text,
                          sd_grouped(sd_interner_count(&d->transitions)).text,
                          sd_grouped((uint64_t)sd_field_number(family, "transitions")).text);
}

/* Transitions that start alike come next to each other. */
#define NEAREST_FIRST "SELECT t.*, depth FROM merged_transitions t JOIN merged_states s ON s.id = source "
#define BY_DEPTH " ORDER BY depth IS NULL, depth, source, label, t.id LIMIT ?2"

sd_status sd_view_family(sd_excerpt *excerpt, const sd_viz_options *options, sd_figure *figure) {
    if (options->view > SD_VIEW_NORMAL || options->hits || options->fragment || options->witness || options->radius)
        return sd_fail(excerpt->err, SD_BAD_INPUT, NULL, "the picture of a family takes only --around and --max-nodes");
    *figure = sd_figure_new(excerpt->arena);
    drawing d = {excerpt, figure, {.arena = excerpt->arena}, {.arena = excerpt->arena}};
    uint64_t most = options->max_nodes ? SD_MIN(options->max_nodes, MOST_LISTED) : DRAWN_STATES;
    json_t *rows, *first;
    SD_TRY(first_row(excerpt, "SELECT id FROM merged_states WHERE depth = 0", 0, &first));
    SD_TRY(add_state(&d, options->around ? (int64_t)options->around : sd_field_number(first, "id"), &(uint32_t){0}));
    if (options->around)
        SD_TRY(sd_excerpt_rows(excerpt,
                               "SELECT * FROM merged_transitions WHERE source = ?2 ORDER BY disputed DESC, label",
                               (int64_t)options->around, &rows));
    else
        SD_TRY(sd_excerpt_rows(
            excerpt, NEAREST_FIRST "WHERE disputed >= (SELECT max(disputed) FROM merged_transitions)" BY_DEPTH,
            (int64_t)most * TRANSITIONS_A_STATE, &rows));
    for (size_t i = 0; i < json_array_size(rows) && figure->nodes.count < most; i++) {
        const json_t *row = json_array_get(rows, i);
        SD_TRY(add_transition(&d, row));
        SD_TRY(add_way(&d, sd_field_number(row, "source"), 2 * most));
    }
    return add_notes(excerpt, &d);
}

/* ---- The report ---- */

static json_t *figure_json(const sd_figure *figure) {
    json_t *nodes = json_array(), *arrows = json_array();
    for (const sd_figure_node *n = figure->nodes.at; n != figure->nodes.at + figure->nodes.count; n++)
        nodes = sd_json_push(nodes, SD_OBJECT({"name", sd_json_text(n->name)}, {"detail", sd_json_text(n->detail)},
                                              {"status", json_string(sd_change_name(n->change))},
                                              {"initial", json_boolean(n->marks & SD_MARK_INITIAL)}));
    for (const sd_figure_arrow *a = figure->arrows.at; a != figure->arrows.at + figure->arrows.count; a++) {
        json_t *captions = json_array();
        for (const sd_caption *c = a->captions.at; c != a->captions.at + a->captions.count; c++)
            captions =
                sd_json_push(captions, SD_OBJECT({"label", sd_json_text(c->text)}, {"who", sd_json_text(c->effect)}));
        arrows = sd_json_push(arrows, SD_OBJECT({"from", sd_json_count(a->key.from)}, {"to", sd_json_count(a->key.to)},
                                                {"status", json_string(sd_change_name(a->key.change))},
                                                {"captions", captions}));
    }
    return SD_OBJECT({"nodes", nodes}, {"arrows", arrows},
                     {"note", sd_json_text(figure->notes.at[figure->notes.count - 1])});
}

sd_status sd_family_report_data(sd_excerpt *excerpt, const sd_viz_options *options, json_t **out) {
    sd_figure figure;
    json_t *family, *disputed;
    SD_TRY(sd_view_family(excerpt, &(sd_viz_options){.max_nodes = options->max_nodes}, &figure));
    SD_TRY(first_row(excerpt, "SELECT options, summary, summary ->> 'headline' AS headline FROM families", 0, &family));
    SD_TRY(sd_excerpt_rows(excerpt, NEAREST_FIRST "WHERE disputed" BY_DEPTH, MOST_LISTED, &disputed));
    return sd_json_keep(excerpt->arena,
                        sd_json_merge(SD_OBJECT({"figure", figure_json(&figure)}, {"disputed", json_incref(disputed)}),
                                      json_incref(family)),
                        out);
}
