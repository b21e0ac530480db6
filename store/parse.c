#include "store/parse.h"

#include "base/text.h"
#include "store/json.h"

#include <string.h>

enum { ID, PARENT, KEY, TYPE, ATOM };

/* An array or an object that may get more members. */
typedef struct {
    int64_t id;
    json_t *json;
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
static sd_status add_member(json_t *parent, sqlite3_stmt *node, json_t *value) {
    int failed = json_is_array(parent)
                     ? json_array_append_new(parent, value)
                     : json_object_set_new(parent, (const char *)sqlite3_column_text(node, KEY), value);
    return failed ? SD_NO_MEMORY : SD_OK;
}

/* The comma or bracket that follows the member of an array that starts here, or the end of the text. */
static const char *end_of_member(const char *at) {
    bool in_string = false;
    for (size_t depth = 0; *at && (in_string || depth || !strchr(",]}", *at)); at++)
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '"')
            in_string = !in_string;
        else if (!in_string && (*at == '[' || *at == '{'))
            depth++;
        else if (!in_string && (*at == ']' || *at == '}'))
            depth--;
    return at;
}

/* Replaces the middle steps of long traces by null. This comes before parsing, for which SQLite takes five times the
 * memory of the text. */
static sd_status drop_middle_steps(sd_arena *arena, const char *text, const char **out) {
    static const char opening[] = "\"steps\":[";
    sd_text kept = {.arena = arena};
    for (const char *first; (first = strstr(text, opening));) {
        first += strlen(opening);
        const char *middle = first;
        size_t count = 1;
        for (const char *at = end_of_member(first); *at == ','; at = end_of_member(at + 1))
            if (count++ == SD_MOST_PARSED_STEPS)
                middle = at + 1;
        sd_text_append(&kept, text, (size_t)(middle - text));
        for (text = middle; count > 2 * (size_t)SD_MOST_PARSED_STEPS; count--, text = end_of_member(text) + 1)
            sd_text_add(&kept, "null,");
    }
    sd_text_add(&kept, text);
    return sd_text_finish(&kept, out);
}

sd_status sd_json_parse(sd_arena *arena, sqlite3 *db, const char *text, json_t **out, sd_error *err) {
    SD_SCRATCH(scratch);
    SD_VEC(container) open = {0};
    sqlite3_stmt *node;
    SD_TRY(drop_middle_steps(&scratch, text, &text));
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
        SD_TRY(open.count ? add_member(open.at[open.count - 1].json, node, value) : sd_json_keep(arena, value, out));
        if (json_is_array(value) || json_is_object(value))
            SD_TRY(SD_PUSH(&scratch, open, (container){sqlite3_column_int64(node, ID), value}));
    }
}
