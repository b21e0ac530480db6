#include "store/parse.h"

#include "store/json.h"

#include <string.h>

enum { ID, PARENT, KEY, TYPE, ATOM };

/* An array or an object that may get more members. */
typedef struct {
    int64_t id;
    json_t *json;
    bool is_steps;
} container;

static json_t *value_of(sqlite3_stmt *node) {
    const char *type = (const char *)sqlite3_column_text(node, TYPE);
    if (!type)
        return NULL;
    if (strcmp(type, "text") == 0)
        return json_string((const char *)sqlite3_column_text(node, ATOM));
    if (strcmp(type, "integer") == 0)
        return json_integer(sqlite3_column_int64(node, ATOM));
    if (strcmp(type, "real") == 0)
        return json_real(sqlite3_column_double(node, ATOM));
    if (strcmp(type, "array") == 0)
        return json_array();
    if (strcmp(type, "object") == 0)
        return json_object();
    return strcmp(type, "null") == 0 ? json_null() : json_boolean(strcmp(type, "true") == 0);
}

/* Takes the value over, even if it fails. */
static sd_status add_member(container parent, sqlite3_stmt *node, json_t *value) {
    size_t count = json_array_size(parent.json);
    if (parent.is_steps && count >= 2 * (size_t)SD_MOST_PARSED_STEPS)
        json_array_set_new(parent.json, count - SD_MOST_PARSED_STEPS, json_null());
    int failed = json_is_array(parent.json)
                     ? json_array_append_new(parent.json, value)
                     : json_object_set_new(parent.json, (const char *)sqlite3_column_text(node, KEY), value);
    return failed ? SD_NO_MEMORY : SD_OK;
}

static bool is_steps(sqlite3_stmt *node) {
    const char *key = (const char *)sqlite3_column_text(node, KEY);
    return key && strcmp(key, "steps") == 0;
}

sd_status sd_json_parse(sd_arena *arena, sqlite3 *db, const char *text, json_t **out, sd_error *err) {
    SD_SCRATCH(scratch);
    SD_VEC(container) open = {0};
    sqlite3_stmt *node;
    SD_TRY(sd_sql_prepare(&scratch, db, "SELECT id, parent, key, type, atom FROM json_tree(?)", &node, err));
    SD_TRY(sd_sql_status(db, sqlite3_bind_text(node, 1, text, -1, SQLITE_STATIC), err));
    *out = json_null();
    for (bool found;;) {
        SD_TRY(sd_sql_step(node, &found, err));
        if (!found)
            return SD_OK;
        while (open.count && open.at[open.count - 1].id != sqlite3_column_int64(node, PARENT))
            open.count--;
        json_t *value = value_of(node);
        SD_TRY(open.count ? add_member(open.at[open.count - 1], node, value) : sd_json_keep(arena, value, out));
        if (json_is_array(value) || json_is_object(value))
            SD_TRY(SD_PUSH(&scratch, open, (container){sqlite3_column_int64(node, ID), value, is_steps(node)}));
    }
}
