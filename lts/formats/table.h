/* Gathers the attributes of a file's states from their texts. */
#ifndef SD_LTS_FORMATS_TABLE_H
#define SD_LTS_FORMATS_TABLE_H

#include "base/intern.h"
#include "lts/lts.h"

typedef struct {
    sd_attribute_kind kind;
    sd_interner texts; /* the empty text stands for no value */
    sd_ids cells;      /* by state */
} sd_table_column;

typedef struct {
    sd_arena *arena; /* of the result */
    sd_interner names;
    SD_VEC(sd_table_column) columns;
} sd_table;

static inline sd_table sd_table_start(sd_arena *arena) {
    return (sd_table){.arena = arena, .names = {.arena = arena}};
}

/* Finds or adds a column. */
sd_status sd_table_column_named(sd_table *table, const char *name, size_t length, sd_attribute_kind kind,
                                uint32_t *column);
/* `value` is an id in the column's texts. States that are skipped have no value. */
sd_status sd_table_set(sd_table *table, uint32_t column, uint32_t state, uint32_t value);
sd_status sd_table_set_text(sd_table *table, uint32_t column, uint32_t state, const char *text);
/* Ends the table, and gives each column in which some row has a value. */
sd_status sd_table_columns(sd_table *table, uint32_t rows, const sd_attribute **out, uint32_t *count);

/* The same, as the attributes of an LTS. */
sd_status sd_table_finish(sd_table *table, sd_lts *lts);

/* If `text` starts with an sd_attribute_kind_name, gives that kind and returns the rest. Otherwise NULL. */
const char *sd_after_kind_name(const char *text, sd_attribute_kind *kind);

#endif
