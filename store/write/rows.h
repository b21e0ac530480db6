/* Bulk insertion: many rows to a statement, which spares SQLite opening the table for each. */
#ifndef SD_STORE_WRITE_ROWS_H
#define SD_STORE_WRITE_ROWS_H

#include "store/database.h"
#include "store/json.h"

#include <string.h>

/* {0} is NULL. */
typedef struct {
    int type;       /* SQLITE_INTEGER, SQLITE_TEXT or SQLITE_BLOB */
    int64_t number; /* or the size */
    const void *bytes;
} sd_datum;

static inline sd_datum sd_integer(int64_t number) {
    return (sd_datum){SQLITE_INTEGER, number, NULL};
}

/* NULL for SD_NONE, else first + index. */
static inline sd_datum sd_reference(int64_t first, uint32_t index) {
    return index == SD_NONE ? (sd_datum){0} : sd_integer(first + index);
}

static inline sd_datum sd_substring(const char *text, size_t length) {
    return (sd_datum){SQLITE_TEXT, (int64_t)length, text};
}

static inline sd_datum sd_string(const char *text) {
    return text ? sd_substring(text, strlen(text)) : (sd_datum){0};
}

static inline sd_datum sd_blob(const void *bytes, size_t size) {
    return size ? (sd_datum){SQLITE_BLOB, (int64_t)size, bytes} : (sd_datum){0};
}

/* The text of a JSON value, whose reference it takes over. */
sd_status sd_json_datum(sd_arena *arena, json_t *json, sd_datum *out);

/* Start from {arena, db, table}. */
typedef struct {
    sd_arena *arena;
    sqlite3 *db;
    const char *table;
    size_t columns;
    SD_VEC(sd_datum) waiting;
    SD_VEC(char) bytes; /* the texts and blobs of what is waiting, one after the other */
    sqlite3_stmt *full_batch;
    sd_datum *bound; /* the values last bound to full_batch; those that stay the same need not be bound again */
} sd_rows;

/* Adds a row with a datum for every column, and copies them. */
#define SD_ROW(rows, err, ...) \
    sd_rows_add(rows, (const sd_datum[]){__VA_ARGS__}, SD_LENGTH(((const sd_datum[]){__VA_ARGS__})), err)
sd_status sd_rows_add(sd_rows *rows, const sd_datum *row, size_t columns, sd_error *err);
/* Inserts what is still waiting. */
sd_status sd_rows_flush(sd_rows *rows, sd_error *err);

#endif
