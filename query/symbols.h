/* The names that a condition may use on one side of a stored diff. */
#ifndef SD_QUERY_SYMBOLS_H
#define SD_QUERY_SYMBOLS_H

#include "base/intern.h"
#include "store/database.h"

typedef struct {
    enum {
        SD_SYMBOL_ATTRIBUTE,  /* `x`, `a[0]`, `P.j`, `#Reader()` */
        SD_SYMBOL_LOCATION,   /* `P.busy`: the attribute has the value `text` */
        SD_SYMBOL_DEFINITION, /* a constant or a macro, which stands for the expression `text` */
        SD_SYMBOL_ARRAY,      /* only its cells have values */
        SD_SYMBOL_VALUE,      /* `text`, which some attribute has or may have */
    } kind;
    const char *name, *text;
    int64_t attribute; /* its id in the database */
    bool has_cells;    /* other symbols are called name[...] */
    bool has_texts;    /* some value of the attribute is no number or boolean */
} sd_symbol;

/* It has the names of both sides, so that one which only the other side has is no error. */
typedef struct {
    sd_arena *arena;
    const char *language; /* NULL for an LTS file */
    sd_interner keys;
    SD_VEC(sd_symbol) all; /* by key */
} sd_symbols;

sd_status sd_symbols_read(sd_arena *arena, sqlite3 *db, int64_t diff, uint32_t side, sd_symbols *out, sd_error *err);
/* The symbol with this name, whatever its blanks, and with `P->j` for `P.j`; or NULL. For a file, a value or a field
 * may be spelt in any way that TLA+ allows. */
sd_status sd_symbols_find(const sd_symbols *symbols, const char *name, const sd_symbol **out);
/* Adds the nearest name to the error. */
void sd_symbols_suggest(const sd_symbols *symbols, const char *name, sd_error *err);

/* What a stored or written value means to a condition: true and false are 1 and 0, and a text has no quotes. It is
 * absent if it is no number and has no text. */
typedef struct {
    bool is_number;
    int64_t number;
    const char *text; /* not terminated */
    size_t length;
} sd_operand;

sd_operand sd_operand_of_text(const char *text);

#endif
