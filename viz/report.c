#include "viz/report.h"

#include "base/asset.h"
#include "viz/family.h"
#include "viz/markup.h"
#include "viz/report_data.h"

#include <errno.h>

extern const sd_asset sd_viz_assets[];

/* The plot of a sweep or a log has up to MOST_PLOTTED steps, and MOST_DIFFS of them can be explored. */
enum { DATA_BYTES = 7000000, HELD_STATES = 4000, MOST_STATES = 20000, MOST_PLOTTED = 2000, MOST_DIFFS = 40 };

/* Inside a script element, only a `<` could end the data early. */
static int add_escaped(const char *json, size_t size, void *text) {
    for (const char *end = json + size, *next; json < end; json = next + 1) {
        next = memchr(json, '<', (size_t)(end - json));
        sd_text_append(text, json, (size_t)((next ? next : end) - json));
        if (!next)
            break;
        sd_text_add(text, "\\u003c");
    }
    return 0;
}

static sd_status add_json(sd_text *text, const json_t *json) {
    return json_dump_callback(json, add_escaped, text, JSON_COMPACT) || text->failed ? SD_NO_MEMORY : SD_OK;
}

/* Adds the data of one diff, halving the number of states until it takes no more than `bytes`. */
static sd_status add_diff(sd_text *text, sqlite3 *db, int64_t diff, uint64_t states, size_t bytes, sd_error *err) {
    for (size_t start = text->length;; states /= 2) {
        SD_SCRATCH(scratch);
        sd_excerpt excerpt;
        json_t *data;
        SD_TRY(sd_excerpt_open(&scratch, db, diff, &excerpt, err));
        SD_TRY(sd_report_data(&excerpt, states, &data));
        sd_text_cut(text, start);
        SD_TRY(add_json(text, data));
        if (text->length - start <= bytes || states <= 1)
            return SD_OK;
    }
}

static sd_status find_sweep(sd_excerpt *latest, json_t **out) {
    return sd_excerpt_rows(
        latest,
        "SELECT * FROM (SELECT diff_id AS id, parameter, old_value, new_value, "
        "summary ->> '$.old.states' AS old_states, summary ->> '$.new.states' AS new_states, "
        "summary ->> '$.old.transitions' AS old_transitions, "
        "summary ->> '$.new.transitions' AS new_transitions, "
        "summary ->> '$.old.deadlocks' AS old_deadlocks, summary ->> '$.new.deadlocks' AS new_deadlocks, "
        "summary ->> '$.old.complete' AS old_complete, summary ->> '$.new.complete' AS new_complete, "
        "(SELECT json_group_array(json_object('property', ifnull(value ->> '$.new.process' || ' ', '') || (value ->> 'property'), "
        "'old', value ->> '$.old.verdict', 'new', value ->> '$.new.verdict')) FROM json_each(summary, '$.checks')) AS checks "
        "FROM diffs WHERE sweep = (SELECT sweep FROM diffs WHERE diff_id = ?1) AND diff_id <= ?1 "
        "AND parameter IS NOT NULL ORDER BY id DESC LIMIT ?2) ORDER BY id",
        MOST_PLOTTED, out);
}

#define OF_ITS_LOG "(SELECT log FROM commits WHERE diff_id = ?1)"

/* Adds the log that the diff belongs to, if any, and gives the diffs of it that are most worth holding. */
static sd_status add_log(sd_text *text, sd_excerpt *shown, json_t **held) {
    bool has_logs;
    json_t *logs, *commits;
    SD_TRY(sd_database_has_view(shown->db, "logs", &has_logs, shown->err));
    if (has_logs)
        SD_TRY(sd_excerpt_rows(shown, "SELECT file, headline, ?1 AS shown FROM logs WHERE id = " OF_ITS_LOG, 0, &logs));
    if (!has_logs || !json_array_size(logs))
        return SD_OK;
    SD_TRY(sd_excerpt_rows(shown, "SELECT * FROM commits WHERE log = " OF_ITS_LOG " ORDER BY id LIMIT ?2", MOST_PLOTTED,
                           &commits));
    SD_TRY(json_object_set(json_array_get(logs, 0), "commits", commits) == 0 ? SD_OK : SD_NO_MEMORY);
    sd_text_add(text, ",\"log\":");
    SD_TRY(add_json(text, json_array_get(logs, 0)));
    return sd_excerpt_rows(shown,
                           "SELECT diff_id AS id FROM commits WHERE diff_id AND log = " OF_ITS_LOG
                           " ORDER BY diff_id != ?1, broke = '[]', mended = '[]', different IS 0, commits.id LIMIT ?2",
                           MOST_DIFFS, held);
}

/* The `Report` of page/data.js. */
static sd_status add_data(sd_text *text, sd_excerpt *latest, const sd_viz_options *options) {
    json_t *steps;
    SD_TRY(find_sweep(latest, &steps));
    sd_text_add(text, "{\"sweep\":");
    SD_TRY(add_json(text, steps));
    SD_TRY(add_log(text, latest, &steps));

    size_t count = SD_MAX(json_array_size(steps), 1), diffs = SD_MIN(count, MOST_DIFFS);
    uint64_t states = options->max_nodes ? options->max_nodes : HELD_STATES / SD_MIN(diffs, 8);
    sd_text_add(text, ",\"diffs\":[");
    for (size_t i = 0; i < diffs; i++) {
        const json_t *step = json_array_get(steps, i < diffs / 2 ? i : count - diffs + i);
        sd_text_add(text, i ? "," : "");
        SD_TRY(add_diff(text, latest->db, step ? sd_field_number(step, "id") : latest->diff,
                        SD_MIN(states, MOST_STATES), DATA_BYTES / diffs, latest->err));
    }
    sd_text_add(text, "]}");
    return SD_OK;
}

/* The modules become one, so that none has to be fetched: their imports, each on one line, are dropped. */
static void add_module(sd_text *text, const char *line) {
    for (size_t length; *line; line += length) {
        length = strcspn(line, "\n");
        length += line[length] == '\n';
        if (!sd_starts_with(line, "import "))
            sd_text_append(text, line, length);
    }
}

static void add_script(sd_text *text) {
    for (const sd_asset *asset = sd_viz_assets; asset->name; asset++)
        if (sd_has_extension(asset->name, ".js") && strcmp(asset->name, "main.js") != 0)
            add_module(text, asset->text);
    add_module(text, sd_asset_text(sd_viz_assets, "main.js"));
}

/* What fills the page. */
typedef struct {
    const char *title, *headline;
    sd_text data;
} contents;

/* The summary may be large, so it is not kept. */
static sd_status read_heading(sd_arena *arena, sqlite3 *db, int64_t diff, contents *out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_excerpt excerpt;
    const char *title;
    SD_TRY(sd_excerpt_open(&scratch, db, diff, &excerpt, err));
    SD_TRY(sd_excerpt_title(&excerpt, &title));
    SD_TRY(sd_format(arena, &out->title, "%s", title));
    const char *headline = sd_field_text(excerpt.summary, "headline");
    return headline ? sd_format(arena, &out->headline, "%s", headline) : SD_OK;
}

static sd_status read_diff(sd_arena *arena, sqlite3 *db, const sd_viz_options *options, contents *out, sd_error *err) {
    sd_excerpt latest = sd_excerpt_start(arena, db, err);
    SD_TRY(sd_database_diff(db, options->diff, &latest.diff, err));
    SD_TRY(read_heading(arena, db, latest.diff, out, err));
    return add_data(&out->data, &latest, options);
}

static sd_status read_family(sd_arena *arena, sqlite3 *db, const sd_viz_options *options, contents *out,
                             sd_error *err) {
    sd_excerpt excerpt = sd_excerpt_start(arena, db, err);
    json_t *family;
    SD_TRY(sd_family_report_data(&excerpt, options, &family));
    out->title = "A family";
    out->headline = sd_field_text(family, "headline");
    sd_text_add(&out->data, "{\"family\":");
    SD_TRY(add_json(&out->data, family));
    sd_text_add(&out->data, "}");
    return SD_OK;
}

static void add_field(sd_text *text, const char *field, const contents *page) {
    if (sd_starts_with(field, "{{data}}"))
        sd_text_append(text, page->data.at, page->data.length);
    else if (sd_starts_with(field, "{{script}}"))
        add_script(text);
    else if (sd_starts_with(field, "{{style}}"))
        sd_text_add(text, sd_asset_text(sd_viz_assets, "style.css"));
    else
        sd_markup_escape(text, sd_starts_with(field, "{{title}}") ? page->title : page->headline ? page->headline : "");
}

sd_status sd_viz_write_report(sqlite3 *db, const sd_viz_options *options, const char *path, FILE *file, sd_error *err) {
    SD_SCRATCH(scratch);
    bool is_family;
    contents filling = {.data = {.arena = &scratch}};
    SD_TRY(sd_database_is_family(db, &is_family, err));
    SD_TRY((is_family ? read_family : read_diff)(&scratch, db, options, &filling, err));
    SD_TRY(filling.data.failed ? SD_NO_MEMORY : SD_OK);

    sd_text text = {.arena = &scratch};
    const char *rest = sd_asset_text(sd_viz_assets, "page.html"), *page;
    for (const char *field; (field = strstr(rest, "{{")); rest = strstr(field, "}}") + 2) {
        sd_text_append(&text, rest, (size_t)(field - rest));
        add_field(&text, field, &filling);
    }
    sd_text_add(&text, rest);
    SD_TRY(sd_text_finish(&text, &page));
    if (fputs(page, file) == EOF)
        return sd_fail(err, SD_IO_ERROR, path, "cannot write: %s", strerror(errno));
    return SD_OK;
}
