#include "store/store.h"

#include "base/text.h"
#include "store/summary.h"
#include "store/write/writer.h"

sd_status sd_summary_text(sd_arena *arena, const sd_comparison *comparison, const char **out) {
    SD_SCRATCH(scratch);
    json_t *summary;
    SD_TRY(sd_summary_json(&scratch, comparison, &summary));
    return sd_json_write(arena, summary, SD_JSON_TO_STORE, out);
}

static sd_status write_diff(const sd_writer *writer, const sd_comparison *comparison, const sd_provenance *provenance,
                            sd_error *err) {
    const sd_lts *const *lts = writer->diff->lts;
    const char *summary;
    SD_TRY(sd_summary_text(writer->arena, comparison, &summary));
    sd_datum sweep = {0}, value[SD_SIDES] = {0};
    if (provenance->parameter) {
        sweep = sd_integer(provenance->sweep ? provenance->sweep : writer->id);
        value[SD_OLD] = sd_integer(provenance->value[SD_OLD]);
        value[SD_NEW] = sd_integer(provenance->value[SD_NEW]);
    }
    sd_rows rows = {.arena = writer->arena, .db = writer->db, .table = "diff"};
    SD_TRY(SD_ROW(&rows, err, sd_integer(writer->id), sd_string(lts[SD_OLD]->name), sd_string(lts[SD_NEW]->name),
                  sd_string(provenance->options), sweep, sd_string(provenance->parameter), value[SD_OLD], value[SD_NEW],
                  sd_union_id(&writer->states, SD_OLD, lts[SD_OLD]->initial), sd_integer(writer->states.first),
                  sd_integer(writer->states.first + writer->states.count - 1), sd_integer(writer->last_transition),
                  sd_integer(lts[SD_OLD]->mealy && lts[SD_NEW]->mealy), sd_string(summary)));
    return sd_rows_flush(&rows, err);
}

sd_status sd_store(sqlite3 *db, const sd_comparison *comparison, const sd_provenance *provenance, int64_t *id,
                   sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_diff *diff = comparison->diff;
    sd_writer writer = {.arena = &scratch, .db = db, .diff = diff, .fragments = comparison->fragments};
    SD_TRY(sd_database_begin(&scratch, db, err));
    SD_TRY(sd_next_id(&writer, "diff", &writer.id, err));
    SD_TRY(sd_sql_number(db, "SELECT last_transition FROM diff ORDER BY id DESC", &writer.last_transition, err));
    SD_TRY(sd_union_new(&writer, "state", diff->states, diff->lts[SD_OLD]->state_count, diff->lts[SD_NEW]->state_count,
                        &writer.states, err));
    SD_TRY(sd_write_names(&writer, err));
    SD_TRY(sd_write_attributes(&writer, err));
    SD_TRY(sd_write_graph(&writer, err));
    SD_TRY(sd_write_syntax(&writer, err));
    SD_TRY(write_diff(&writer, comparison, provenance, err));
    *id = writer.id;
    return sd_database_commit(db, err);
}
