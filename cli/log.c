/* specdiff log: a line for each commit, with what it did to the behaviour. */
#include "base/locate.h"
#include "cli/screen/screen.h"
#include "compare/history/history.h"
#include "lang/open.h"
#include "store/history.h"
#include "store/summary.h"

enum { SUBJECT_BYTES = 36 };

/* By entry. */
typedef struct {
    sd_cli *cli;
    SD_VEC(int64_t) diffs;
    json_t *summaries;
} progress;

static sd_status open_version(sd_arena *arena, const char *name, const sd_gen_options *options, sd_input *out,
                              sd_error *err) {
    bool is_absent = strcmp(name, SD_ABSENT_SIDE) == 0;
    if (!is_absent)
        SD_TRY(sd_source_is_absent(name, &is_absent, err));
    return is_absent ? sd_input_absent(arena, name, out) : sd_input_open(arena, name, options, out, err);
}

static sd_status cover_entries(progress *p, size_t count) {
    while (p->diffs.count < count) {
        SD_TRY(SD_PUSH(p->cli->arena, p->diffs, 0));
        SD_TRY(json_array_append(p->summaries, json_null()) == 0 ? SD_OK : SD_NO_MEMORY);
    }
    return SD_OK;
}

static sd_status take_comparison(void *context, size_t entry, const sd_comparison *comparison, sd_error *err) {
    SD_SCRATCH(scratch);
    progress *p = context;
    json_t *summary;
    SD_TRY(cover_entries(p, entry + 1));
    SD_TRY(sd_cli_store(p->cli, comparison, NULL, err));
    p->diffs.at[entry] = p->cli->last_diff;
    if (!p->cli->request.json)
        return SD_OK;
    SD_TRY(sd_summary_json(&scratch, comparison, &summary));
    return json_array_set(p->summaries, entry, summary) == 0 ? SD_OK : SD_NO_MEMORY;
}

static void show_properties(sd_page *page, sd_style style, const char *title, const sd_names *properties) {
    if (properties->count)
        sd_print(page->out, style, "%s: %s. ", title, sd_page_list(page, properties));
}

static const char *size_of(sd_page *page, const sd_history_entry *entry) {
    if (!entry->headline)
        return "";
    return sd_page_format(page, "%s%s state%s", sd_count_text(entry->states).text, entry->complete ? "" : "+",
                          entry->states.value == 1 ? " " : "s");
}

static void show_findings(sd_page *page, const sd_history_entry *entry) {
    sd_terminal *out = page->out;
    if (!entry->headline) {
        sd_print(out, SD_YELLOW, "Passed over: %s", entry->error);
        return;
    }
    show_properties(page, SD_RED, "BROKE", &entry->broke);
    show_properties(page, SD_YELLOW, "Not settled", &entry->unsettled);
    show_properties(page, SD_RED, "Invalid", &entry->failing);
    show_properties(page, SD_GREEN, "Mended", &entry->mended);
    sd_print(out, entry->different == SD_NO ? SD_DIM : SD_PLAIN, "%s", entry->headline);
    if (entry->blame)
        sd_print(out, SD_CYAN, " Blame: %s", entry->blame);
    if (entry->error)
        sd_print(out, SD_YELLOW, " (not checked: %s)", entry->error);
}

static void show(sd_cli *cli, const sd_history *history) {
    sd_page page = sd_cli_page(cli);
    const sd_history_entry *begin = history->entries.at, *end = begin + history->entries.count;
    size_t subject_width = 0, size_width = 0;
    sd_page_title(&page, cli->request.arguments.at[0], history->headline);
    for (const sd_history_entry *entry = begin; entry < end; entry++) {
        subject_width = SD_MAX(subject_width, sd_printed_width(sd_clip(entry->commit.subject, SUBJECT_BYTES).text));
        size_width = SD_MAX(size_width, sd_printed_width(size_of(&page, entry)));
    }
    sd_terminal *out = sd_page_table(&page);
    for (const sd_history_entry *entry = begin; entry < end; entry++) {
        const char *size = size_of(&page, entry);
        sd_print(out, SD_YELLOW, "%s ", entry->commit.short_id);
        sd_print(out, SD_DIM, "%s  ", entry->commit.date);
        size_t size_end = out->column + subject_width + 2 + size_width;
        sd_print(out, entry->broke.count ? SD_BOLD : SD_PLAIN, "%s",
                 sd_clip(entry->commit.subject, SUBJECT_BYTES).text);
        sd_print_pad(out, size_end - sd_printed_width(size));
        sd_print(out, SD_DIM, "%s  ", size);
        show_findings(&page, entry);
        sd_print(out, SD_PLAIN, "\n");
    }
    if (history->is_shallow)
        sd_page_prose(&page, SD_YELLOW,
                      "This clone is shallow, so the history may go further back: git fetch --unshallow");
    sd_show_more(&page, &cli->request);
    sd_page_end(&page);
}

static void close_file(void *file) {
    fclose(file);
}

/* Without a database among the outputs, the others are made from a temporary one. It holds every diff of the history,
 * so it lies on disk if it can. */
static sd_status open_temporary_database(sd_cli *cli, sd_error *err) {
    FILE *file = cli->outputs.count && !cli->database_output ? tmpfile() : NULL;
    if (!file)
        return SD_OK;
    SD_TRY(sd_defer(cli->arena, close_file, file));
    return sd_database_create(cli->arena, file, &cli->database, err);
}

sd_status sd_run_log(sd_cli *cli, sd_error *err) {
    const sd_names *arguments = &cli->request.arguments;
    progress p = {.cli = cli};
    sd_history history;
    json_t *json;
    SD_TRY(sd_json_keep(cli->arena, json_array(), &p.summaries));
    sd_history_task task = {arguments->at[0],      arguments->count > 1 ? arguments->at[1] : "HEAD",
                            &cli->request.compare, open_version,
                            take_comparison,       &p};
    SD_TRY(open_temporary_database(cli, err));
    SD_TRY(sd_history_run(cli->arena, &task, &history, err));
    SD_TRY(cover_entries(&p, history.entries.count));
    if (cli->database)
        SD_TRY(sd_store_history(cli->database, &history, p.diffs.at, &cli->last_diff, err));
    SD_TRY(sd_cli_finish_outputs(cli, err));
    cli->exit_code = sd_exit_code(history.passes);
    if (!cli->request.json) {
        show(cli, &history);
        return SD_OK;
    }
    SD_TRY(sd_json_keep(cli->arena, sd_json_history(&history, p.summaries), &json));
    return sd_cli_print_json(cli, json);
}
