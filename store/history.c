#include "store/history.h"

#include "store/write/rows.h"

static json_t *entry_json(const sd_history_entry *entry, json_t *summary) {
    const sd_commit *commit = &entry->commit;
    json_t *object = SD_OBJECT({"commit", sd_json_text(commit->id)}, {"date", sd_json_text(commit->date)},
                               {"author", sd_json_text(commit->author)}, {"subject", sd_json_text(commit->subject)},
                               {"file", sd_json_text(entry->path)}, {"error", sd_json_text(entry->error)},
                               {"different", json_null()}, {"checks", json_array()},
                               {"broke", sd_json_names(&entry->broke)}, {"mended", sd_json_names(&entry->mended)});
    return json_is_object(summary) ? sd_json_merge(object, json_incref(summary)) : object;
}

json_t *sd_json_history(const sd_history *history, const json_t *summaries) {
    json_t *commits = json_array();
    for (size_t i = 0; i < history->entries.count; i++)
        commits = sd_json_push(commits, entry_json(&history->entries.at[i], json_array_get(summaries, i)));
    return SD_OBJECT({"headline", sd_json_text(history->headline)}, {"passes", sd_json_answer(history->passes)},
                     {"shallow", json_boolean(history->is_shallow)}, {"commits", commits});
}

static sd_status write_entry(sd_rows *rows, int64_t log, int64_t diff, const sd_history_entry *entry, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_commit *commit = &entry->commit;
    const sd_names *lists[] = {&entry->broke, &entry->unsettled, &entry->failing, &entry->mended};
    sd_datum json[SD_LENGTH(lists)];
    for (size_t i = 0; i < SD_LENGTH(lists); i++)
        SD_TRY(sd_json_datum(&scratch, sd_json_names(lists[i]), &json[i]));
    return SD_ROW(rows, err, (sd_datum){0}, sd_integer(log), diff ? sd_integer(diff) : (sd_datum){0},
                  sd_string(commit->id), sd_string(commit->short_id), sd_string(commit->date),
                  sd_string(commit->author), sd_string(commit->subject), sd_string(entry->path),
                  sd_string(entry->headline), sd_string(entry->blame), json[0], json[1], json[2], json[3],
                  sd_string(entry->error));
}

static int interest_of(const sd_history_entry *entry) {
    return entry->broke.count           ? 4
           : entry->different == SD_YES ? 3
           : entry->unsettled.count     ? 2
                                        : entry->headline != NULL;
}

sd_status sd_store_history(sqlite3 *db, const sd_history *history, const int64_t *diffs, int64_t *shown,
                           sd_error *err) {
    SD_SCRATCH(scratch);
    sd_rows commits = {.arena = &scratch, .db = db, .table = "history"},
            logs = {.arena = &scratch, .db = db, .table = "log"};
    const sd_history_entry *entries = history->entries.at;
    int64_t log;
    size_t best = 0;
    SD_TRY(sd_database_begin(&scratch, db, err));
    SD_TRY(sd_database_extend(db, "history.sql", err));
    SD_TRY(sd_sql_number(db, "SELECT coalesce(max(id), 0) + 1 FROM log", &log, err));
    for (size_t i = 0; i < history->entries.count; i++) {
        SD_TRY(write_entry(&commits, log, diffs[i], &entries[i], err));
        best = interest_of(&entries[i]) > interest_of(&entries[best]) ? i : best;
    }
    *shown = diffs[best];
    SD_TRY(SD_ROW(&logs, err, sd_integer(log), sd_string(entries->path), sd_string(history->headline),
                  sd_integer(*shown)));
    SD_TRY(sd_rows_flush(&commits, err));
    SD_TRY(sd_rows_flush(&logs, err));
    return sd_database_commit(db, err);
}
