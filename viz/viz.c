#include "viz/viz.h"

#include "base/text.h"
#include "viz/draw.h"
#include "viz/family.h"
#include "viz/report.h"
#include "viz/views.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* What `dot` calls the format of a picture; NULL for any other path. */
static const char *picture_format(const char *path) {
    static const char *const extensions[] = {".svg", ".png", ".pdf", ".dot"};
    for (size_t i = 0; i < SD_LENGTH(extensions); i++)
        if (sd_has_extension(path, extensions[i]))
            return extensions[i] + 1;
    return sd_has_extension(path, ".gv") ? "dot" : NULL;
}

static sd_status draw(const sd_figure *figure, const char *path, FILE *file, sd_error *err) {
    const char *format = picture_format(path);
    if (!format)
        return sd_fail(err, SD_BAD_INPUT, path, "a picture's name must end in .svg, .png, .pdf, .dot or .gv");
    return sd_viz_draw(figure, format, path, file, err);
}

static sd_status choose_view(const sd_viz_options *options, sd_view_maker **out, sd_error *err) {
    bool fragment = options->fragment || options->view == SD_VIEW_FRAGMENTS;
    bool witness = options->witness || options->view >= SD_VIEW_WITNESS, syntax = options->view == SD_VIEW_SYNTAX;
    if (fragment + witness + syntax + !!options->around + !!options->hits > 1)
        return sd_fail(
            err, SD_BAD_INPUT, NULL,
            "a picture shows one of these: fragments, a witness, the syntax, a query, or what is --around a state");
    if (options->radius && !options->around)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--radius needs --around, the id of the state in the centre");
    *out = options->fragment                 ? sd_view_fragment
           : fragment                        ? sd_view_fragments
           : witness                         ? sd_view_witness
           : syntax                          ? sd_view_syntax
           : options->around                 ? sd_view_neighbourhood
           : options->hits                   ? sd_view_hits
           : options->view == SD_VIEW_NORMAL ? sd_view_overview
                                             : sd_view_finding;
    return SD_OK;
}

/* Ids are unique in a database, so that of a state or a fragment says which diff is meant. */
static sd_status choose_diff(sqlite3 *db, const sd_viz_options *options, int64_t *out, sd_error *err) {
    *out = (int64_t)options->diff;
    if (!options->diff && (options->around || options->fragment)) {
        char sql[80];
        snprintf(sql, sizeof sql, "SELECT diff_id FROM %s WHERE id = %" PRIu64,
                 options->around ? "states" : "fragments", options->around ? options->around : options->fragment);
        SD_TRY(sd_sql_number(db, sql, out, err));
    }
    return sd_database_diff(db, (uint64_t)*out, out, err);
}

static sd_status note_edits(const json_t *edits, sd_figure *figure) {
    const json_t *first = json_array_get(edits, 0);
    const char *what = sd_field_text(first, "what");
    if (!what)
        return SD_OK;
    int64_t line =
        sd_field_number(first, json_is_integer(json_object_get(first, "new_line")) ? "new_line" : "old_line");
    size_t others = json_array_size(edits) - 1;
    return others ? sd_figure_note(figure, "Edited: %s (line %" PRId64 "), and %zu other place%s.", what, line, others,
                                   sd_plural(others))
                  : sd_figure_note(figure, "Edited: %s (line %" PRId64 ").", what, line);
}

/* A note that lists the first few of some names, if there are any. */
static sd_status note_names(sd_figure *figure, const json_t *names, const char *before, const char *after) {
    enum { MOST_NAMES = 4 };
    sd_text text = {.arena = figure->arena};
    const char *list;
    for (size_t i = 0; i < SD_MIN(json_array_size(names), MOST_NAMES + 1); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        sd_text_printf(&text, "%s%s", i ? ", " : "", name && i < MOST_NAMES ? name : "…");
    }
    SD_TRY(sd_text_finish(&text, &list));
    return *list ? sd_figure_note(figure, "%s%s%s", before, list, after) : SD_OK;
}

static sd_status note_scope(const json_t *summary, sd_figure *figure) {
    const char *process = sd_field_text(summary, "process");
    size_t count = json_array_size(json_object_get(summary, "processes"));
    if (process && count > 1)
        SD_TRY(sd_figure_note(figure, "Process: %s, one of %zu compared.", process, count));
    else if (process)
        SD_TRY(sd_figure_note(figure, "Process: %s.", process));
    SD_TRY(note_names(figure, json_object_get(summary, "observed"), "Observed: ", "."));
    return note_names(figure, json_object_get(summary, "unobserved"), "The values of ",
                      " differ, which this answer does not cover; --observe does.");
}

/* Names the first few properties that changed. */
static sd_status note_checks(const json_t *checks, sd_figure *figure) {
    enum { MOST_CHECKS = 4 };
    for (size_t i = 0; i < SD_MIN(json_array_size(checks), MOST_CHECKS); i++) {
        const json_t *check = json_array_get(checks, i), *result = json_object_get(check, "new");
        result = json_is_object(result) ? result : json_object_get(check, "old");
        const char *change = sd_field_text(check, "change"), *process = sd_field_text(result, "process"),
                   *property = sd_field_text(result, "property");
        if (change && *change && property && strcmp(change, "unchanged") != 0)
            SD_TRY(sd_figure_note(figure, "%c%s: %s%s%s", toupper((unsigned char)*change), change + 1,
                                  process ? process : "", process ? " " : "", property));
    }
    return SD_OK;
}

static sd_status start_figure(const sd_excerpt *excerpt, sd_figure *figure) {
    *figure = sd_figure_new(excerpt->arena);
    memcpy(figure->sides, excerpt->sides, sizeof figure->sides);
    SD_TRY(sd_excerpt_title(excerpt, &figure->title));
    const char *headline = sd_field_text(excerpt->summary, "headline");
    if (headline)
        SD_TRY(sd_figure_note(figure, "%s", headline));
    SD_TRY(note_scope(excerpt->summary, figure));
    if (sd_is_sample(excerpt))
        SD_TRY(sd_figure_note(figure, "Drawn from a sample of the state spaces: some paths to where they part."));
    if (!json_object_get(excerpt->summary, "audit"))
        SD_TRY(note_checks(json_object_get(excerpt->summary, "checks"), figure));
    return note_edits(json_object_get(excerpt->summary, "edits"), figure);
}

sd_status sd_viz_write(sqlite3 *db, const sd_viz_options *options, const char *path, FILE *file, sd_error *err) {
    if (sd_has_extension(path, ".html") && options->hits)
        return sd_fail(err, SD_BAD_INPUT, path, "a query is drawn as a picture, and a report has a search of its own");
    if (sd_has_extension(path, ".html"))
        return sd_viz_write_report(db, options, path, file, err);
    SD_SCRATCH(scratch);
    sd_view_maker *view;
    bool is_family;
    int64_t diff;
    sd_excerpt excerpt;
    sd_figure figure;
    sd_progress(options->observer, "drawing", 0);
    SD_TRY(sd_database_is_family(db, &is_family, err));
    if (is_family) {
        excerpt = sd_excerpt_start(&scratch, db, err);
        SD_TRY(sd_view_family(&excerpt, options, &figure));
        return draw(&figure, path, file, err);
    }
    SD_TRY(choose_view(options, &view, err));
    SD_TRY(choose_diff(db, options, &diff, err));
    SD_TRY(sd_excerpt_open(&scratch, db, diff, &excerpt, err));
    SD_TRY(start_figure(&excerpt, &figure));
    SD_TRY(view(&excerpt, options, &figure));
    return draw(&figure, path, file, err);
}

sd_status sd_viz_write_trace(const sd_trace *trace, const char *title, const char *outcome, const char *path,
                             FILE *file, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_figure figure = sd_figure_new(&scratch);
    figure.title = title;
    SD_TRY(sd_view_trace(trace, outcome, &figure));
    return draw(&figure, path, file, err);
}
