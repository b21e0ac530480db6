#include "lts/formats/dot_contents.h"

#include "lts/formats/dot_dialect.h"
#include "lts/formats/table.h"
#include "lts/formats/tlc_variables.h"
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

/* "/\ name = value" at the start of a line for each variable, or "name = value" if there is only one. After
 * TLC's -difftrace the label has only the variables that changed, and the tooltip has all. */
static sd_status read_valuation(reader *r, uint32_t state, const char *attribute) {
    const char *at;
    sd_dot_unescape_tlc(&r->label, sd_dot_get(r->file->states.at[state], attribute));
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

/* The whole label, or the end of "s0|1", "{ A | init }" or "0 / a". */
static sd_status read_output(reader *r, uint32_t state) {
    Agnode_t *node = r->file->states.at[state];
    const char *label;
    uint32_t column;
    SD_TRY(sd_dot_node_label(&r->label, node, &label));
    const char *mark = sd_dot_output_mark(r->file->node_labels, label), *end = label + r->label.length;
    if (r->file->node_labels != SD_LABELS_OUTPUT && (!mark || !sd_dot_has_label(node)))
        return SD_OK;
    SD_TRY(column_named(r, SD_OUTPUT, strlen(SD_OUTPUT), SD_OBSERVABLE, &column));
    set_value(r, mark ? mark + 1 : label, end - (mark && *label == '{' && end[-1] == '}'));
    return store_value(r, column, state);
}

/* Each of TChecker's attributes is a variable, but for the last, which lists several: "i=0,j=1". */
static const char *const zone_attributes[] = {"vloc", "zone", "labels", "intval"};

static sd_status read_zone_state(reader *r, uint32_t state) {
    const char *const *name = zone_attributes;
    Agnode_t *node = r->file->states.at[state];
    uint32_t column;
    for (; name < zone_attributes + SD_LENGTH(zone_attributes) - 1; name++) {
        SD_TRY(column_named(r, *name, strlen(*name), SD_DATA, &column));
        sd_dot_unescape(&r->value, sd_dot_get(node, *name));
        SD_TRY(store_value(r, column, state));
    }
    const char *at;
    SD_TRY(sd_dot_text(&r->label, node, *name, &at));
    for (const char *end; *(at += strspn(at, ", ")); at = end) {
        const char *sign = at + strcspn(at, "=,");
        end = strchrnul(sign, ',');
        if (sign == at || sign == end)
            continue;
        SD_TRY(column_named(r, at, (size_t)(sign - at), SD_DATA, &column));
        set_value(r, sign + 1, end);
        SD_TRY(store_value(r, column, state));
    }
    return SD_OK;
}

static bool accepts(Agnode_t *node) {
    return sd_starts_with(sd_dot_get(node, "shape"), "double") || sd_dot_is(node, "peripheries", "2");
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

/* What follows "data:" or the like, or NULL. */
static const char *own_name(const char *attribute, sd_attribute_kind *kind) {
    const char *colon = sd_after_kind_name(attribute, kind);
    return colon && *colon == ':' ? colon + 1 : NULL;
}

static sd_status read_own_attribute(reader *r, Agsym_t *symbol) {
    sd_attribute_kind kind;
    const char *name = own_name(symbol->name, &kind);
    if (!name)
        return SD_OK;
    uint32_t column;
    sd_dot_unescape(&r->label, name);
    SD_TRY(sd_text_finish(&r->label, &name));
    SD_TRY(column_named(r, name, strlen(name), kind, &column));
    for (uint32_t s = 0; s < r->file->states.count; s++) {
        sd_dot_unescape(&r->value, agxget(r->file->states.at[s], symbol));
        SD_TRY(store_value(r, column, s));
    }
    return SD_OK;
}

bool sd_dot_holds_contents(const sd_dot_file *file, const char *attribute) {
    if (file->dialect == SD_DOT_TLC && strcmp(attribute, "tooltip") == 0)
        return true;
    for (size_t i = 0; file->dialect == SD_DOT_TCHECKER && i < SD_LENGTH(zone_attributes); i++)
        if (strcmp(attribute, zone_attributes[i]) == 0)
            return true;
    return own_name(attribute, &(sd_attribute_kind){0});
}

sd_status sd_dot_read_contents(sd_arena *arena, const sd_dot_file *file, sd_lts *lts, sd_error *err) {
    SD_SCRATCH(scratch);
    bool is_dump = file->dialect == SD_DOT_TLC;
    reader r = {file, sd_table_start(is_dump ? &scratch : arena), {.arena = &scratch}, {.arena = &scratch}, err};
    for (uint32_t s = 0; s < file->states.count; s++) {
        if (is_dump) {
            if (!sd_dot_is(file->states.at[s], "tooltip", sd_dot_get(file->states.at[s], "label")))
                SD_TRY(read_valuation(&r, s, "tooltip"));
            SD_TRY(read_valuation(&r, s, "label"));
        } else if (file->dialect == SD_DOT_TCHECKER) {
            SD_TRY(read_zone_state(&r, s));
        } else if (file->node_labels != SD_LABELS_NAME) {
            SD_TRY(read_output(&r, s));
        }
    }
    if (file->dialect == SD_DOT_AUTOMATON)
        SD_TRY(read_acceptance(&r, !r.table.columns.count && !sd_labels_are_mealy(lts->labels, lts->label_count)));
    for (Agsym_t *symbol = NULL; (symbol = agnxtattr(file->graph, AGNODE, symbol));)
        SD_TRY(read_own_attribute(&r, symbol));
    SD_TRY(sd_table_finish(&r.table, lts));
    return is_dump ? sd_parse_tlc_variables(arena, lts) : SD_OK;
}
