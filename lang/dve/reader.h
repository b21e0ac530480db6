/* What the two passes over a DVE model share. A rule may name a process that is defined later, so declarations.c reads
 * all that is declared, and only then body.c each process's assertions and rules. */
#ifndef SD_LANG_DVE_READER_H
#define SD_LANG_DVE_READER_H

#include "lang/dve/system.h"

typedef struct {
    sd_dve_scope scope;
    sd_tokens *tokens;
    sd_arena *arena;
    sd_error *err;
    sd_dve_system *system;
    sd_dve_symbol *process; /* being read, or NULL */
    const sd_names *defines;
    const sd_token *property_name;
} reader;

#define refuse(r, span, ...) sd_fail_at((r)->err, SD_BAD_INPUT, span, __VA_ARGS__)

/* item {"," item} end */
static inline sd_status read_list(reader *r, sd_status (*item)(reader *, void *), void *context, const char *end) {
    do
        SD_TRY(item(r, context));
    while (sd_accept(r->tokens, ","));
    if (sd_accept(r->tokens, end))
        return SD_OK;
    return sd_unexpected(r->tokens, *end == ';' ? "',' or ';'" : "',' or '}'");
}

sd_status sd_dve_read_body(reader *r);

#endif
