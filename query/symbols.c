/* Reads the tables behind the views, since the views would find an attribute's values only by reading every state. */
#include "query/symbols.h"

#include "base/text.h"
#include "lts/attribute.h"
#include "lts/tla_value.h"

#include <strings.h>

sd_operand sd_operand_of_text(const char *text) {
    sd_value value = sd_value_of_text(text);
    size_t length = strlen(text), quote = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    if (value.is_number)
        return (sd_operand){.is_number = true, .number = value.number};
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return (sd_operand){.is_number = true, .number = strcasecmp(text, "true") == 0};
    return (sd_operand){.text = text + quote, .length = length - 2 * quote};
}

/* ---- Symbols ---- */

static sd_status key_of(sd_arena *arena, const char *name, const char **out) {
    sd_text key = {.arena = arena};
    for (const char *at = name; *at; at++) {
        bool is_arrow = sd_starts_with(at, "->");
        sd_text_append(&key, is_arrow ? "." : at, *at != ' ');
        at += is_arrow;
    }
    return sd_text_finish(&key, out);
}

static sd_status find_as_spelt(sd_arena *scratch, const sd_symbols *symbols, const char *name, const sd_symbol **out) {
    const char *key;
    SD_TRY(key_of(scratch, name, &key));
    uint32_t id = sd_interner_find_text(&symbols->keys, key);
    *out = id == SD_NONE ? NULL : &symbols->all.at[id];
    return SD_OK;
}

sd_status sd_symbols_find(const sd_symbols *symbols, const char *name, const sd_symbol **out) {
    SD_SCRATCH(scratch);
    SD_TRY(find_as_spelt(&scratch, symbols, name, out));
    if (*out || symbols->language)
        return SD_OK;
    sd_tla_parser *values;
    SD_TRY(sd_tla_parser_new(&scratch, &values));
    SD_TRY(sd_tla_normalise(values, name, &name));
    SD_TRY(sd_tla_respell_fields(&scratch, name, &name));
    return find_as_spelt(&scratch, symbols, name, out);
}

void sd_symbols_suggest(const sd_symbols *symbols, const char *name, sd_error *err) {
    sd_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < symbols->all.count; i++) {
        const char *known = symbols->all.at[i].name, *dot = strchr(known, '.');
        if (dot && strcmp(dot + 1, name) == 0) { /* it lacks only its process */
            suggestion.best = known;
            break;
        }
        sd_suggest(&suggestion, known);
    }
    sd_error_suggest(err, &suggestion);
}

/* The first symbol of a name stays. */
static sd_status add(sd_symbols *symbols, sd_symbol symbol) {
    SD_SCRATCH(scratch);
    const char *key;
    uint32_t id;
    SD_TRY(key_of(&scratch, symbol.name, &key));
    SD_TRY(sd_intern_text(&symbols->keys, key, &id));
    if (id == symbols->all.count)
        SD_TRY(SD_PUSH(symbols->arena, symbols->all, symbol));
    symbols->all.at[id].has_cells |= symbol.kind == SD_SYMBOL_ARRAY;
    return SD_OK;
}

/* ---- Rows ---- */

/* Each query gives a name, a text or NULL, and an attribute's id or NULL. ?1 is the diff, and ?2 the side. */
typedef struct {
    const char *name, *text;
    int64_t attribute;
} row;

#define OWN(column, other) "coalesce(iif(?2, new_" column ", old_" column "), " other ")"
#define NAME OWN("name", "new_name, old_name")

/* The text is some value that is no number. A renamed attribute has both its names, this side's first. */
static const char attributes[] = "SELECT iif(column1 = ?2, " NAME ", iif(?2, old_name, new_name)) AS name, "
                                 "(SELECT value FROM value WHERE attribute = a.id AND typeof(value) = 'text' "
                                 " AND lower(value) NOT IN ('true', 'false')), id "
                                 "FROM attribute a, (VALUES (0), (1)) WHERE diff = ?1 AND name IS NOT NULL "
                                 "ORDER BY column1 != ?2 OR iif(?2, new_name, old_name) IS NULL";

static const char definitions[] =
    "SELECT coalesce((SELECT " NAME " FROM construct WHERE id = c.owner) || '.', '') || " NAME
    ", " OWN("text", "new_text, old_text") ", NULL "
                                           "FROM construct c WHERE diff = ?1 AND role = 'constant' "
                                           "ORDER BY iif(?2, new_name, old_name) IS NULL";

/* The texts that attributes have, and the locations that no state reaches. */
static const char values[] = "SELECT " NAME ", value, id FROM attribute a CROSS JOIN value ON attribute = a.id "
                             "WHERE diff = ?1 AND typeof(value) = 'text' UNION ALL "
                             "SELECT coalesce(iif(?2, a.new_name, a.old_name), a.new_name, a.old_name), "
                             "coalesce(iif(?2, c.new_name, c.old_name), c.new_name, c.old_name), a.id "
                             "FROM construct c JOIN construct p ON p.id = c.owner "
                             "JOIN attribute a ON a.diff = ?1 AND (a.old_name = p.old_name OR a.new_name = p.new_name) "
                             "WHERE c.diff = ?1 AND c.role = 'location'";

static const char language[] = "SELECT " OWN("kind", "NULL") " AS name, NULL, NULL FROM construct "
                                                             "WHERE diff = ?1 AND role = 'model' AND name IS NOT NULL";

static sd_status add_array(sd_symbols *symbols, row r) {
    const char *bracket = strchr(r.name, '[');
    if (!bracket)
        return SD_OK;
    const char *name = sd_copy_text(symbols->arena, r.name, (size_t)(bracket - r.name));
    return name ? add(symbols, (sd_symbol){.kind = SD_SYMBOL_ARRAY, .name = name}) : SD_NO_MEMORY;
}

static sd_status add_attribute(sd_symbols *symbols, row r) {
    return add(symbols, (sd_symbol){SD_SYMBOL_ATTRIBUTE, r.name, NULL, r.attribute, .has_texts = r.text != NULL});
}

/* A constant's text is its value, or a declaration that ends in one: "byte = 2", "byte [ 2 ] = { 4 , 5 }". */
static sd_status add_definition(sd_symbols *symbols, row r) {
    const char *equals = strstr(r.text, " = "), *value = equals ? equals + strlen(" = ") : r.text;
    if (!equals || *value != '{')
        return add(symbols, (sd_symbol){.kind = SD_SYMBOL_DEFINITION, .name = r.name, .text = value});
    for (uint32_t i = 0; *value && *value != '}'; i++) {
        sd_symbol cell = {.kind = SD_SYMBOL_DEFINITION};
        value += 1 + strspn(value + 1, " ");
        int length = (int)strcspn(value, " ,}");
        SD_TRY(sd_format(symbols->arena, &cell.name, "%s[%u]", r.name, i));
        SD_TRY(sd_format(symbols->arena, &cell.text, "%.*s", length, value));
        SD_TRY(add(symbols, cell));
        value += strcspn(value, ",}");
    }
    return add(symbols, (sd_symbol){.kind = SD_SYMBOL_ARRAY, .name = r.name});
}

static sd_status add_value(sd_symbols *symbols, row r) {
    sd_operand value = sd_operand_of_text(r.text);
    sd_symbol bare = {.kind = SD_SYMBOL_VALUE, .text = r.text};
    sd_symbol location = {.kind = SD_SYMBOL_LOCATION, .text = r.text, .attribute = r.attribute};
    SD_TRY(value.text ? sd_format(symbols->arena, &bare.name, "%.*s", (int)value.length, value.text)
                      : sd_format(symbols->arena, &bare.name, "%s", r.text));
    SD_TRY(sd_format(symbols->arena, &location.name, "%s.%s", r.name, bare.name));
    SD_TRY(add(symbols, bare));
    return add(symbols, location);
}

static sd_status set_language(sd_symbols *symbols, row r) {
    symbols->language = r.name;
    return SD_OK;
}

static sd_status copy_column(sd_arena *arena, sqlite3_stmt *statement, int column, const char **out) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    *out = NULL;
    if (!text)
        return sqlite3_column_type(statement, column) == SQLITE_NULL ? SD_OK : SD_NO_MEMORY;
    return sd_format(arena, out, "%s", text);
}

static sd_status each_row(sd_symbols *symbols, sqlite3_stmt *statement, sd_status (*use)(sd_symbols *, row),
                          sd_error *err) {
    for (bool found;;) {
        SD_TRY(sd_sql_step(statement, &found, err));
        if (!found)
            return SD_OK;
        row r = {.attribute = sqlite3_column_int64(statement, 2)};
        SD_TRY(copy_column(symbols->arena, statement, 0, &r.name));
        SD_TRY(copy_column(symbols->arena, statement, 1, &r.text));
        if (r.name && (r.text || (use != add_definition && use != add_value)))
            SD_TRY(use(symbols, r));
    }
}

sd_status sd_symbols_read(sd_arena *arena, sqlite3 *db, int64_t diff, uint32_t side, sd_symbols *out, sd_error *err) {
    /* In the order in which they take a name that several have. */
    static const struct {
        const char *sql;
        sd_status (*use)(sd_symbols *, row);
    } sources[] = {{attributes, add_attribute},
                   {definitions, add_definition},
                   {attributes, add_array},
                   {values, add_value},
                   {language, set_language}};
    SD_SCRATCH(scratch);
    *out = (sd_symbols){.arena = arena, .keys = {.arena = arena}};
    for (size_t i = 0; i < SD_LENGTH(sources); i++) {
        sqlite3_stmt *statement;
        SD_TRY(sd_sql_prepare(&scratch, db, sources[i].sql, &statement, err));
        sqlite3_bind_int64(statement, 1, diff);
        sqlite3_bind_int(statement, 2, (int)side);
        SD_TRY(each_row(out, statement, sources[i].use, err));
    }
    return SD_OK;
}
