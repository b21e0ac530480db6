#include "lts/formats/dot_contents.h"

#include "lts/formats/table.h"
#include "lts/label.h"

#include <ctype.h>
#include <string.h>

/* Every state has a cell for every attribute. If each state named attributes of its own, the memory would be quadratic
 * in the size of the text, so the number of cells is limited. */
enum { SPARE_CELLS = 1 << 20, CELLS_PER_BYTE = 16 };

typedef struct {
    const sd_dot_file *file;
    sd_table table;
    sd_text label, value;
    sd_error *err;
} reader;

static sd_status column_named(reader *r, const char *name, size_t length, sd_attribute_kind kind, uint32_t *column) {
    const sd_source *source = r->file->source;
    if (r->table.columns.count * r->file->states.count > SPARE_CELLS + CELLS_PER_BYTE * source->length)
        return sd_fail(r->err, SD_BAD_INPUT, source->name, "the states have too few of their variables in common");
    return sd_table_column_named(&r->table, name, length, kind, column);
}

static sd_status store_value(reader *r, uint32_t column, uint32_t state) {
    const char *text;
    SD_TRY(sd_text_finish(&r->value, &text));
    return sd_table_set_text(&r->table, column, state, text);
}

/* Sets the value to a stretch of text, trimmed, with one blank for each line break and the indentation around it. */
static void set_value(reader *r, const char *start, const char *end) {
    sd_text_cut(&r->value, 0);
    while (start < end) {
        const char *newline = memchr(start, '\n', (size_t)(end - start)), *stop = newline ? newline : end;
        while (start < stop && isspace((unsigned char)*start))
            start++;
        while (stop > start && isspace((unsigned char)stop[-1]))
            stop--;
        sd_text_add(&r->value, r->value.length && start < stop ? " " : "");
        sd_text_append(&r->value, start, (size_t)(stop - start));
        start = newline ? newline + 1 : end;
    }
}

/* "/\ name = value" at the start of a line for each variable, or "name = value" if there is only one. */
static sd_status read_valuation(reader *r, uint32_t state) {
    const char *at;
    sd_dot_unescape_tlc(&r->label, sd_dot_get(r->file->states.at[state], "label"));
    SD_TRY(sd_text_finish(&r->label, &at));
    for (const char *end; *at; at = end) {
        at += strspn(at, "\n/\\ ");
        end = strstr(at, "\n/\\");
        end = end ? end : at + strlen(at);
        size_t length = strcspn(at, " =\n");
        const char *sign = at + length + strspn(at + length, " ");
        if (!length || *sign != '=')
            continue;
        uint32_t column;
        SD_TRY(column_named(r, at, length, SD_DATA, &column));
        set_value(r, sign + 1, end);
        SD_TRY(store_value(r, column, state));
    }
    return SD_OK;
}

/* Finds the output in "s0|1", "{ A | init }" or "0 / a". */
static sd_status find_output(reader *r, uint32_t state, bool *found) {
    const char *label;
    SD_TRY(sd_dot_label(&r->label, r->file->states.at[state], &label));
    const char *mark = strpbrk(label, "|/"), *end = label + r->label.length;
    *found = mark;
    if (mark && *label == '{' && end[-1] == '}')
        end--;
    if (mark)
        set_value(r, mark + 1, end);
    return SD_OK;
}

/* A plain label is a name, and may hold a slash by chance; so they are outputs only if every state has one. */
static sd_status read_outputs(reader *r) {
    bool found = true;
    for (uint32_t s = 0; found && s < r->file->states.count; s++)
        SD_TRY(find_output(r, s, &found));
    for (uint32_t s = 0, column; found && s < r->file->states.count; s++) {
        SD_TRY(column_named(r, "output", strlen("output"), SD_OBSERVABLE, &column));
        SD_TRY(find_output(r, s, &found));
        SD_TRY(store_value(r, column, s));
    }
    return SD_OK;
}

static bool accepts(Agnode_t *node) {
    return sd_starts_with(sd_dot_get(node, "shape"), "double") || strcmp(sd_dot_get(node, "peripheries"), "2") == 0;
}

/* An acceptor that accepts nothing still has the attribute, or it would not differ from one that accepts something. */
static sd_status read_acceptance(reader *r, bool is_acceptor) {
    for (uint32_t s = 0; !is_acceptor && s < r->file->states.count; s++)
        is_acceptor = accepts(r->file->states.at[s]);
    for (uint32_t s = 0, column; is_acceptor && s < r->file->states.count; s++) {
        SD_TRY(column_named(r, SD_ACCEPTING, strlen(SD_ACCEPTING), SD_OBSERVABLE, &column));
        SD_TRY(sd_table_set_text(&r->table, column, s, accepts(r->file->states.at[s]) ? "true" : "false"));
    }
    return SD_OK;
}

static sd_status read_own_attribute(reader *r, Agsym_t *symbol) {
    sd_attribute_kind kind;
    const char *colon = sd_after_kind_name(symbol->name, &kind), *name;
    if (!colon || *colon != ':')
        return SD_OK;
    uint32_t column;
    sd_dot_unescape(&r->label, colon + 1);
    SD_TRY(sd_text_finish(&r->label, &name));
    SD_TRY(column_named(r, name, strlen(name), kind, &column));
    for (uint32_t s = 0; s < r->file->states.count; s++) {
        sd_dot_unescape(&r->value, agxget(r->file->states.at[s], symbol));
        SD_TRY(store_value(r, column, s));
    }
    return SD_OK;
}

sd_status sd_dot_read_contents(sd_arena *arena, const sd_dot_file *file, sd_lts *lts, sd_error *err) {
    SD_SCRATCH(scratch);
    reader r = {file, sd_table_start(arena), {.arena = &scratch}, {.arena = &scratch}, err};
    for (uint32_t s = 0; file->dialect == SD_DOT_TLC && s < file->states.count; s++)
        SD_TRY(read_valuation(&r, s));
    if (file->dialect == SD_DOT_AUTOMATON) {
        SD_TRY(read_outputs(&r));
        SD_TRY(read_acceptance(&r, !r.table.columns.count && !sd_labels_are_mealy(lts->labels, lts->label_count)));
    }
    for (Agsym_t *symbol = NULL; (symbol = agnxtattr(file->graph, AGNODE, symbol));)
        SD_TRY(read_own_attribute(&r, symbol));
    return sd_table_finish(&r.table, lts);
}
