/* What the passes over a DVE model share. A rule may name a process that is defined later, so declarations.c reads all
 * that is declared, with data.c and processes.c, and only then body.c the rest of each process. */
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
    const sd_token *property_name; /* after `system async property`, or NULL */
} reader;

#define refuse(r, span, ...) sd_fail_at((r)->err, SD_BAD_INPUT, span, __VA_ARGS__)

/* item {"," item} end */
static inline sd_status read_list(reader *r, sd_status (*item)(reader *, void *), void *context, const char *end) {
    do
        SD_TRY(item(r, context));
    while (sd_accept(r->tokens, ","));
    if (sd_accept(r->tokens, end))
        return SD_OK;
    return sd_unexpected(r->tokens, *end == ';' ? "',' or ';'" : *end == ')' ? "',' or ')'" : "',' or '}'");
}

static inline void enter(reader *r, sd_dve_symbol *process) {
    r->scope.process = r->process = process;
}

/* Declares a name in the process being read, if any. */
static inline sd_status declare_as(reader *r, sd_dve_kind kind, const sd_token *name, sd_dve_symbol **out) {
    return sd_dve_declare(r->arena, r->system, (sd_dve_symbol){.kind = kind, .name = name, .process = r->process}, out,
                          r->err);
}

/* The same for the name that comes next. */
static inline sd_status declare(reader *r, sd_dve_kind kind, sd_dve_symbol **out) {
    const sd_token *name;
    SD_TRY(sd_expect_name(r->tokens, "a name", &name));
    return declare_as(r, kind, name, out);
}

/* ---- data.c ---- */

sd_status sd_dve_give_slots(reader *r, sd_dve_symbol *symbol);
/* `what` completes "... must be from `low` to `high`". */
sd_status sd_dve_read_constant(reader *r, const char *what, int32_t low, int32_t high, int32_t *out);
/* Reads a declaration of constants, variables or channels, if that is what comes. */
sd_status sd_dve_read_data(reader *r, bool *found);
/* Makes an argument a constant of the instance being read. */
sd_status sd_dve_declare_argument(reader *r, const sd_token *name, const sd_expr *value, sd_dve_token_range text);
/* Fails unless a -D was for some constant. */
sd_status sd_dve_check_define(reader *r, const char *define);

/* ---- processes.c ---- */

/* Declares every macro and template, so that they may be used before they are defined. The tokens stay where they are.
 */
sd_status sd_dve_read_definitions(reader *r);
/* What follows `process`: a process, an instance, or a template, which is passed. */
sd_status sd_dve_read_process(reader *r);
sd_status sd_dve_read_property_process(reader *r);
/* What follows `for`. */
sd_status sd_dve_read_loop(reader *r);

/* ---- body.c ---- */

sd_status sd_dve_read_body(reader *r);

#endif
