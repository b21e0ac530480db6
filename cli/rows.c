#include "cli/rows.h"

#include "store/json.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A table's columns are as wide as its first rows need, but a long cell does not push all the others apart. */
enum { MEASURED_ROWS = 1000, WIDEST_COLUMN = 60, GAP = 2 };

typedef struct {
    const char *text; /* NULL for NULL; a blob in hexadecimal */
    bool is_number;
} cell;

typedef struct {
    sd_terminal *out;
    sqlite3_stmt *statement;
    size_t columns;
    cell *header;
    bool *has_rows;
} result;

static sd_status read_cell(sd_arena *arena, sqlite3_stmt *statement, int column, cell *out) {
    int type = sqlite3_column_type(statement, column);
    out->is_number =
        type == SQLITE_INTEGER || (type == SQLITE_FLOAT && isfinite(sqlite3_column_double(statement, column)));
    if (type == SQLITE_NULL)
        return SD_OK;
    const unsigned char *bytes = sqlite3_column_text(statement, column);
    if (!bytes)
        return SD_NO_MEMORY;
    size_t size = (size_t)sqlite3_column_bytes(statement, column);
    sd_text text = {.arena = arena};
    for (size_t i = 0; type == SQLITE_BLOB && i < size; i++)
        sd_text_printf(&text, "%02x", bytes[i]);
    if (type != SQLITE_BLOB)
        sd_text_append(&text, (const char *)bytes, size);
    return sd_text_finish(&text, &out->text);
}

/* *out is NULL after the last row. */
static sd_status next_row(sd_arena *arena, const result *r, cell **out, sd_error *err) {
    bool found;
    *out = NULL;
    SD_TRY(sd_sql_step(r->statement, &found, err));
    *r->has_rows |= found;
    if (!found || ferror(r->out->file))
        return SD_OK;
    SD_TRY(SD_NEW(arena, *out, r->columns));
    for (size_t i = 0; i < r->columns; i++)
        SD_TRY(read_cell(arena, r->statement, (int)i, &(*out)[i]));
    return SD_OK;
}

static void print_table_row(const result *r, const cell *row, const size_t *widths, sd_style style) {
    for (size_t i = 0, start = 0; i < r->columns; start += widths[i++] + GAP) {
        if (!row[i].text || !row[i].text[0])
            continue;
        size_t indent = r->header[i].is_number ? widths[i] - SD_MIN(widths[i], sd_printed_width(row[i].text)) : 0;
        sd_print_pad(r->out, start + indent);
        sd_print(r->out, style, "%s", row[i].text);
    }
    sd_print(r->out, SD_PLAIN, "\n");
}

static sd_status print_table(const result *r, sd_error *err) {
    SD_SCRATCH(scratch);
    SD_SCRATCH(row_arena);
    cell *rows[1 + MEASURED_ROWS] = {r->header}, *row;
    size_t count = 1, *widths;
    do {
        SD_TRY(next_row(&scratch, r, &row, err));
        if (row)
            rows[count++] = row;
    } while (row && count < SD_LENGTH(rows));
    SD_TRY(SD_NEW(&scratch, widths, r->columns));
    for (size_t i = 0; i < r->columns; i++) {
        r->header[i].is_number = count > 1;
        for (size_t n = 0; n < count; n++) {
            size_t width = rows[n][i].text ? sd_printed_width(rows[n][i].text) : 0;
            widths[i] = SD_MAX(widths[i], SD_MIN(width, WIDEST_COLUMN));
            r->header[i].is_number &= !width || rows[n][i].is_number;
        }
    }
    for (size_t n = 0; n < count; n++)
        print_table_row(r, rows[n], widths, n ? SD_PLAIN : SD_BOLD);
    if (count == 1)
        sd_print(r->out, SD_DIM, "(no rows)\n");
    while (row) {
        sd_arena_free(&row_arena);
        SD_TRY(next_row(&row_arena, r, &row, err));
        if (row)
            print_table_row(r, row, widths, SD_PLAIN);
    }
    return SD_OK;
}

/* A spreadsheet takes a text that starts like a formula for one, unless an apostrophe comes first. */
static void add_csv_cell(sd_text *line, cell c) {
    if (!c.text)
        return;
    const char *start = c.text + strspn(c.text, " ");
    bool formula = !c.is_number && *start && strchr("=+-@\t\r\n", *start);
    bool quoted = !c.text[0] || strpbrk(c.text, ",;\"\t\r\n");
    sd_text_printf(line, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (const char *at = c.text; *at; at++)
        sd_text_append(line, *at == '"' ? "\"\"" : at, *at == '"' ? 2 : 1);
    sd_text_add(line, quoted ? "\"" : "");
}

static sd_status print_csv(const result *r, sd_error *err) {
    SD_SCRATCH(row_arena);
    bool on_screen = isatty(fileno(r->out->file));
    for (cell *row = r->header; row;) {
        sd_text text = {.arena = &row_arena};
        for (size_t i = 0; i < r->columns; i++) {
            sd_text_add(&text, i ? "," : "");
            add_csv_cell(&text, row[i]);
        }
        const char *line;
        SD_TRY(sd_text_finish(&text, &line));
        if (on_screen)
            sd_print(r->out, SD_PLAIN, "%s\n", line);
        else
            fprintf(r->out->file, "%s\n", line);
        sd_arena_free(&row_arena);
        SD_TRY(next_row(&row_arena, r, &row, err));
    }
    return SD_OK;
}

static json_t *cell_json(cell c) {
    if (!c.is_number)
        return sd_json_text(c.text);
    return strchr(c.text, '.') ? json_real(strtod(c.text, NULL)) : json_integer(strtoll(c.text, NULL, 10));
}

static sd_status print_json(const result *r, sd_error *err) {
    for (bool first = true;; first = false) {
        SD_SCRATCH(row_arena);
        cell *row;
        SD_TRY(next_row(&row_arena, r, &row, err));
        if (!row) {
            fputs(first ? "[]\n" : "\n]\n", r->out->file);
            return SD_OK;
        }
        json_t *object = json_object();
        for (size_t i = 0; i < r->columns; i++)
            object = sd_json_set(object, r->header[i].text, cell_json(row[i]));
        SD_TRY(sd_json_keep(&row_arena, object, &object));
        fputs(first ? "[\n" : ",\n", r->out->file);
        SD_TRY(sd_print_json(r->out, object));
    }
}

/* Two columns of one name, as a join gives, would be one field in JSON; the later get a number. */
static sd_status read_header(sd_arena *arena, result *r) {
    SD_TRY(SD_NEW(arena, r->header, r->columns));
    for (size_t i = 0; i < r->columns; i++) {
        const char *name = sqlite3_column_name(r->statement, (int)i);
        if (!name)
            return SD_NO_MEMORY;
        bool taken = false;
        for (size_t j = 0; j < i; j++)
            taken |= strcmp(r->header[j].text, name) == 0;
        SD_TRY(taken ? sd_format(arena, &r->header[i].text, "%s:%zu", name, i + 1)
                     : sd_format(arena, &r->header[i].text, "%s", name));
    }
    return SD_OK;
}

sd_status sd_print_rows(sd_terminal *out, sqlite3_stmt *statement, sd_rows_format format, bool *has_rows,
                        sd_error *err) {
    SD_SCRATCH(scratch);
    *has_rows = false;
    result r = {
        .out = out, .statement = statement, .columns = (size_t)sqlite3_column_count(statement), .has_rows = has_rows};
    SD_TRY(read_header(&scratch, &r));
    return format == SD_AS_CSV     ? print_csv(&r, err)
           : format == SD_AS_TABLE ? print_table(&r, err)
                                   : print_json(&r, err);
}
