/* mCRL2's FSM: parameters, state vectors, transitions and perhaps the initial state, with `---` between them. */
#include "base/text.h"
#include "lts/formats/formats.h"
#include "lts/formats/fsm_write.h"
#include "lts/formats/lines.h"
#include "lts/formats/table.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    uint32_t column; /* SD_NONE if it is no part of the model's state */
    bool is_escaped;
    sd_ids values; /* ids in the column's texts; with none, the column holds numbers */
} parameter;

typedef struct {
    sd_cursor cursor;
    const sd_observer *observer;
    sd_arena *scratch;
    SD_VEC(parameter) parameters;
    sd_table table;
    sd_builder builder;
    uint32_t vector_count, highest, initial;
    const char *highest_at;
} reader;

/* The last "(digits)" before the line's first quote, since a name may hold brackets too. Or NULL. */
static const char *find_cardinality(const char *line) {
    const char *found = NULL;
    for (const char *at = line; *(at += strcspn(at, "(\"\n")) == '('; at++) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits && at[1 + digits] == ')')
            found = at;
    }
    return found;
}

static bool take_separator(sd_cursor *cursor) {
    if (!sd_cursor_next_line(cursor) || strncmp(cursor->at, "---", 3) != 0)
        return false;
    cursor->at += strspn(cursor->at, "-");
    return true;
}

static bool recognises(const sd_source *source) {
    sd_cursor cursor = {.source = source, .at = source->text};
    while (!take_separator(&cursor)) {
        if (!find_cardinality(cursor.at))
            return false;
        cursor.at = strchrnul(cursor.at, '\n');
    }
    return sd_cursor_at_line_end(&cursor);
}

/* The quote that ends a value, or NULL. A value may hold quotes, so the closing one is the first that is followed by
 * the end of the line, or by blanks and another quote. */
static const char *closing_quote(const char *value) {
    for (const char *at = value; *(at += strcspn(at, "\"\n")) == '"'; at++) {
        const char *next = at + 1 + strspn(at + 1, " \t");
        if (!*next || *next == '\n' || (*next == '"' && next > at + 1))
            return at;
    }
    return NULL;
}

static bool is_statistic(const char *name, size_t length) {
    static const char *const names[] = {"fan_in", "fan_out", "node_nr"};
    for (size_t i = 0; i < SD_LENGTH(names); i++)
        if (strlen(names[i]) == length && memcmp(names[i], name, length) == 0)
            return true;
    return false;
}

static sd_status unescape(reader *r, const char **start, const char **end) {
    char *text = sd_copy_text(r->scratch, *start, (size_t)(*end - *start)), *to = text;
    if (!text)
        return SD_NO_MEMORY;
    for (const char *at = text; *at; at++) {
        bool is_code = *at == SD_FSM_ESCAPE && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *to++ = (char)(is_code ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_code ? 2 : 0;
    }
    *to = '\0';
    size_t length = (size_t)(to - text);
    for (char *at = text; (at = strpbrk(at, "\r\n"));) /* as in DOT */
        *at = ' ';
    if (strlen(text) < length || sd_utf8_prefix(text, length) < length)
        return sd_fail_here(&r->cursor, *start, "the escapes in this do not give UTF-8 text");
    *start = text;
    *end = to;
    return SD_OK;
}

static sd_status add_column(reader *r, const char *name, const char *name_end, const char *sort, parameter *p) {
    const char *place = name;
    while (name_end > name && sd_is_blank(name_end[-1]))
        name_end--;
    sd_attribute_kind kind = SD_DATA;
    const char *ours = sd_starts_with(sort, SD_FSM_SORT) ? sd_after_kind_name(sort + strlen(SD_FSM_SORT), &kind) : NULL;
    if ((p->is_escaped = ours && *ours == '_')) {
        name = ours + 1;
        name_end = name + strcspn(name, " \t\"\n");
        SD_TRY(unescape(r, &name, &name_end));
    }
    size_t length = (size_t)(name_end - name), known = r->table.columns.count;
    uint32_t *column = &p->column;
    *column = SD_NONE;
    if (!ours && is_statistic(name, length))
        return SD_OK;
    SD_TRY(sd_table_column_named(&r->table, name, length, kind, column));
    if (*column >= known)
        return SD_OK;
    /* Composed systems repeat names, so a later one is told apart by its place. */
    const char *numbered;
    SD_TRY(sd_format(r->scratch, &numbered, "%.*s#%zu", (int)length, name, r->parameters.count + 1));
    SD_TRY(sd_table_column_named(&r->table, numbered, strlen(numbered), kind, column));
    return *column >= known ? SD_OK : sd_fail_here(&r->cursor, place, "this parameter is declared twice");
}

/* name(count) [sort] {"value"} */
static sd_status read_parameter(reader *r) {
    sd_cursor *cursor = &r->cursor;
    const char *name = cursor->at, *bracket = find_cardinality(name);
    if (!bracket)
        return sd_cursor_expected(cursor, "a parameter such as 'x(2) Bool \"false\" \"true\"', or '---'");
    uint32_t declared = 0;
    parameter p = {0};
    cursor->at = bracket + 1;
    sd_cursor_number(cursor, &declared);
    sd_cursor_take(cursor, ')');
    sd_cursor_peek(cursor);
    SD_TRY(add_column(r, name, bracket, cursor->at, &p));
    cursor->at += strcspn(cursor->at, "\"\n");
    while (sd_cursor_take(cursor, '"')) {
        const char *end = closing_quote(cursor->at);
        if (!end)
            return sd_fail_here(cursor, cursor->at - 1, "this value's quote is never closed");
        const char *start = cursor->at;
        uint32_t id = 0;
        cursor->at = end + 1;
        if (p.is_escaped)
            SD_TRY(unescape(r, &start, &end));
        if (p.column != SD_NONE)
            SD_TRY(sd_intern(&r->table.columns.at[p.column].texts, start, (size_t)(end - start), &id));
        SD_TRY(SD_PUSH(r->scratch, p.values, id));
    }
    if (p.values.count != declared)
        return sd_fail_here(cursor, bracket + 1, "the parameter declares %s value%s, but lists %zu",
                            sd_grouped(declared).text, sd_plural(declared), p.values.count);
    return SD_PUSH(r->scratch, r->parameters, p);
}

static sd_status read_value(reader *r, const parameter *p) {
    sd_cursor *cursor = &r->cursor;
    sd_cursor_peek(cursor);
    const char *start = cursor->at;
    uint32_t index, id;
    cursor->at += !p->values.count && *start == '-';
    if (!sd_cursor_number(cursor, &index))
        return sd_cursor_expected(cursor, "a number for each parameter");
    if (p->column == SD_NONE)
        return SD_OK;
    if (!p->values.count)
        SD_TRY(sd_intern(&r->table.columns.at[p->column].texts, start, (size_t)(cursor->at - start), &id));
    else if (index < p->values.count)
        id = p->values.at[index];
    else
        return sd_fail_here(cursor, start, "this value is out of range: '%s' has %zu, counted from 0",
                            sd_clip(r->table.names.keys.at[p->column], 60).text, p->values.count);
    return sd_table_set(&r->table, p->column, r->vector_count, id);
}

static sd_status read_vector(reader *r) {
    for (size_t p = 0; p < r->parameters.count; p++)
        SD_TRY(read_value(r, &r->parameters.at[p]));
    if (!sd_cursor_at_line_end(&r->cursor))
        return sd_fail_here(&r->cursor, r->cursor.at, "this state has more values than the %zu parameter%s",
                            r->parameters.count, sd_plural(r->parameters.count));
    r->vector_count++;
    return SD_OK;
}

static sd_status read_state(reader *r, uint32_t *state) {
    sd_cursor *cursor = &r->cursor;
    if (sd_cursor_peek(cursor) == '[')
        return sd_fail_here(cursor, cursor->at, "this is a distribution, and probabilistic systems are not supported");
    const char *start = cursor->at;
    if (!sd_cursor_number(cursor, state))
        return sd_cursor_expected(cursor, "a state number");
    if (!*state)
        return sd_fail_here(cursor, start, "there is no state 0: states count from 1");
    if (r->vector_count && *state > r->vector_count)
        return sd_fail_here(cursor, start, "this state is out of range: the file lists %s state%s",
                            sd_grouped(r->vector_count).text, sd_plural(r->vector_count));
    if (*state > r->highest) {
        r->highest = *state;
        r->highest_at = start;
    }
    --*state;
    return SD_OK;
}

/* from to "label" */
static sd_status read_transition(reader *r) {
    sd_cursor *cursor = &r->cursor;
    uint32_t source, target, label;
    SD_TRY(read_state(r, &source));
    SD_TRY(read_state(r, &target));
    if (sd_cursor_at_line_end(cursor))
        return sd_cursor_expected(cursor, "a label");
    if (r->builder.edges.count == SD_MAX_EDGES)
        return sd_fail_here(cursor, cursor->at, "more transitions than the limit of %s", sd_grouped(SD_MAX_EDGES).text);
    const char *start = cursor->at;
    cursor->at = strchrnul(start, '\n');
    SD_TRY(sd_cursor_label(cursor, start, cursor->at, &r->builder, &label));
    return sd_builder_add_edge(&r->builder, source, label, target);
}

/* Reads lines up to and including a separator, which only the `last` section that a file needs may lack. */
static sd_status read_section(reader *r, sd_status (*read_line)(reader *), bool last) {
    for (size_t lines = 1; !take_separator(&r->cursor); lines++) {
        if (!*r->cursor.at)
            return last ? SD_OK : sd_cursor_expected(&r->cursor, "'---'");
        SD_TRY(read_line(r));
        if (lines % SD_LINES_BETWEEN_REPORTS == 0)
            sd_progress(r->observer, "reading", SD_MAX(r->vector_count, r->highest));
    }
    return SD_OK;
}

static sd_status read_fsm(sd_arena *arena, const sd_source *source, const sd_observer *observer, sd_lts **out,
                          sd_error *err) {
    SD_SCRATCH(scratch);
    reader r = {.cursor = {source, source->text, err},
                .observer = observer,
                .scratch = &scratch,
                .table = sd_table_start(arena),
                .builder = sd_builder_start(arena),
                .highest = 1};
    SD_TRY(read_section(&r, read_parameter, false));
    SD_TRY(read_section(&r, read_vector, false));
    SD_TRY(read_section(&r, read_transition, true));
    if (sd_cursor_next_line(&r.cursor))
        SD_TRY(read_state(&r, &r.initial));
    if (sd_cursor_next_line(&r.cursor))
        return sd_cursor_expected(&r.cursor, "the end of the file after the initial state");
    if (!r.vector_count)
        SD_TRY(sd_cursor_check_states(&r.cursor, r.highest_at, r.highest, r.builder.edges.count));
    SD_TRY(sd_builder_finish(&r.builder, SD_MAX(r.vector_count, r.highest), r.initial, out));
    (*out)->first_number = 1;
    return r.vector_count ? sd_table_finish(&r.table, *out) : SD_OK;
}

const sd_file_format sd_fsm = {"FSM", {".fsm"}, recognises, read_fsm, sd_fsm_write};
