#include "store/write/rows.h"

#include "base/text.h"

#include <assert.h>

enum { BATCH = 48 };

static sd_status prepare_insert(sd_rows *rows, sqlite3_stmt **out, sd_error *err) {
    /* OR FAIL, since a failure undoes the whole transaction anyway, and a statement then needs no journal. */
    sd_text text = {.arena = rows->arena};
    sd_text_printf(&text, "INSERT OR FAIL INTO %s VALUES ", rows->table);
    for (size_t i = 0; i < rows->waiting.count; i++)
        sd_text_add(&text, i == 0 ? "(?" : i % rows->columns == 0 ? "),(?" : ",?");
    sd_text_add(&text, ")");
    const char *sql;
    SD_TRY(sd_text_finish(&text, &sql));
    return sd_sql_prepare(rows->arena, rows->db, sql, out, err);
}

static sd_status insert_waiting(sd_rows *rows, sqlite3_stmt *insert, sd_error *err) {
    const char *bytes = rows->bytes.at;
    int code = SQLITE_OK;
    for (int i = 0; i < (int)rows->waiting.count && code == SQLITE_OK; i++) {
        sd_datum datum = rows->waiting.at[i];
        if (insert == rows->full_batch) {
            if (!datum.bytes && datum.type == rows->bound[i].type && datum.number == rows->bound[i].number)
                continue;
            rows->bound[i] = datum;
        }
        if (datum.type == SQLITE_INTEGER) {
            code = sqlite3_bind_int64(insert, i + 1, datum.number);
        } else if (!datum.type) {
            code = sqlite3_bind_null(insert, i + 1);
        } else {
            sqlite3_uint64 size = (sqlite3_uint64)datum.number;
            code = datum.type == SQLITE_TEXT
                       ? sqlite3_bind_text64(insert, i + 1, bytes, size, SQLITE_STATIC, SQLITE_UTF8)
                       : sqlite3_bind_blob64(insert, i + 1, bytes, size, SQLITE_STATIC);
            bytes += size;
        }
    }
    rows->waiting.count = rows->bytes.count = 0;
    sd_status status = sd_sql_status(rows->db, code == SQLITE_OK ? sqlite3_step(insert) : code, err);
    sqlite3_reset(insert);
    return status;
}

sd_status sd_rows_add(sd_rows *rows, const sd_datum *row, size_t columns, sd_error *err) {
    assert(!rows->columns || rows->columns == columns);
    rows->columns = columns;
    SD_TRY(SD_RESERVE(rows->arena, rows->waiting, columns));
    for (const sd_datum *datum = row; datum < row + columns; datum++) {
        rows->waiting.at[rows->waiting.count++] = *datum;
        if (!datum->bytes)
            continue;
        size_t size = (size_t)datum->number;
        SD_TRY(SD_RESERVE(rows->arena, rows->bytes, size + 1)); /* an empty text still needs an address */
        memcpy(rows->bytes.at + rows->bytes.count, datum->bytes, size);
        rows->bytes.count += size;
    }
    if (rows->waiting.count < BATCH * columns)
        return SD_OK;
    if (!rows->full_batch) {
        SD_TRY(SD_NEW(rows->arena, rows->bound, rows->waiting.count));
        SD_TRY(prepare_insert(rows, &rows->full_batch, err));
    }
    return insert_waiting(rows, rows->full_batch, err);
}

sd_status sd_rows_flush(sd_rows *rows, sd_error *err) {
    if (!rows->waiting.count)
        return SD_OK;
    sqlite3_stmt *insert;
    SD_TRY(prepare_insert(rows, &insert, err));
    return insert_waiting(rows, insert, err);
}

sd_status sd_json_datum(sd_arena *arena, json_t *json, sd_datum *out) {
    const char *text;
    SD_TRY(sd_json_keep(arena, json, &json));
    SD_TRY(sd_json_write(arena, json, SD_JSON_TO_STORE, &text));
    *out = sd_string(text);
    return SD_OK;
}
