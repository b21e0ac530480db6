#include "lts/formats/table.h"

#include "lts/parts.h"

#include <assert.h>
#include <string.h>

sd_status sd_table_column_named(sd_table *table, const char *name, size_t length, sd_attribute_kind kind,
                                uint32_t *column) {
    SD_TRY(sd_intern(&table->names, name, length, column));
    if (*column < table->columns.count)
        return SD_OK;
    return SD_PUSH(table->arena, table->columns, (sd_table_column){kind, {.arena = table->arena}, {0}});
}

static sd_status fill_up_to(sd_table *table, sd_table_column *column, size_t count) {
    uint32_t none;
    if (column->cells.count < count)
        SD_TRY(sd_intern_text(&column->texts, "", &none));
    while (column->cells.count < count)
        SD_TRY(SD_PUSH(table->arena, column->cells, none));
    return SD_OK;
}

sd_status sd_table_set(sd_table *table, uint32_t column, uint32_t state, uint32_t value) {
    assert(column < table->columns.count);
    sd_table_column *to = &table->columns.at[column];
    assert(value < sd_interner_count(&to->texts));
    SD_TRY(fill_up_to(table, to, state));
    if (state == to->cells.count)
        return SD_PUSH(table->arena, to->cells, value);
    to->cells.at[state] = value;
    return SD_OK;
}

sd_status sd_table_set_text(sd_table *table, uint32_t column, uint32_t state, const char *text) {
    uint32_t value;
    SD_TRY(sd_intern_text(&table->columns.at[column].texts, text, &value));
    return sd_table_set(table, column, state, value);
}

static sd_status finish_column(sd_table *table, sd_table_column *column, uint32_t state_count, sd_attribute *out) {
    SD_TRY(fill_up_to(table, column, state_count));
    sd_value *values;
    out->value_count = sd_interner_count(&column->texts);
    SD_TRY(SD_NEW(table->arena, values, out->value_count));
    for (uint32_t v = 0; v < out->value_count; v++)
        if (*column->texts.keys.at[v])
            values[v] = sd_value_of_text(column->texts.keys.at[v]);
    out->values = values;
    SD_TRY(sd_attribute_new_cells(table->arena, out, state_count));
    for (uint32_t s = 0; s < state_count; s++)
        sd_set_cell(out, s, column->cells.at[s]);
    sd_release(table->arena, column->cells.at);
    return SD_OK;
}

static bool has_any_value(const sd_table_column *column) {
    for (size_t s = 0; s < column->cells.count; s++)
        if (*column->texts.keys.at[column->cells.at[s]])
            return true;
    return false;
}

sd_status sd_table_columns(sd_table *table, uint32_t rows, const sd_attribute **out, uint32_t *count) {
    sd_attribute *attributes;
    SD_TRY(SD_NEW(table->arena, attributes, table->columns.count));
    *out = attributes;
    *count = 0;
    for (size_t c = 0; c < table->columns.count; c++) {
        if (!has_any_value(&table->columns.at[c]))
            continue;
        sd_attribute *attribute = &attributes[(*count)++];
        *attribute = (sd_attribute){.name = table->names.keys.at[c], .kind = table->columns.at[c].kind};
        SD_TRY(finish_column(table, &table->columns.at[c], rows, attribute));
    }
    return SD_OK;
}

sd_status sd_table_finish(sd_table *table, sd_lts *lts) {
    SD_TRY(sd_table_columns(table, lts->state_count, &lts->attributes, &lts->attribute_count));
    return sd_link_parts(lts);
}

const char *sd_after_kind_name(const char *text, sd_attribute_kind *kind) {
    for (sd_attribute_kind k = SD_DATA; k <= SD_OBSERVABLE; k++) {
        size_t length = strlen(sd_attribute_kind_name(k));
        if (strncmp(text, sd_attribute_kind_name(k), length) == 0) {
            *kind = k;
            return text + length;
        }
    }
    return NULL;
}
