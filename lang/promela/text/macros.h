/* Macros: their definitions, and the replacement of their calls as in C99, section 6.10.3. */
#ifndef SD_LANG_PROMELA_TEXT_MACROS_H
#define SD_LANG_PROMELA_TEXT_MACROS_H

#include "lang/promela/text/scan.h"
#include "lang/promela/text/text.h"

/* One token of a macro's body, with the operators `#` and `##` folded into it. */
typedef struct {
    pp_token token;
    uint32_t parameter; /* that it names, or SD_NONE */
    bool is_stringized, is_pasted_to_next;
} pp_item;

typedef struct {
    pml_macro macro;
    uint32_t number; /* in pml_text.macros */
    bool is_variadic;
    SD_VEC(pp_item) items;
} pp_definition;

struct pml_definitions {
    sd_interner names;
    SD_VEC(const pp_definition *) by_name; /* NULL after #undef */
};

/* What all the expansions of one text share. */
typedef struct {
    sd_arena *scratch;
    sd_interner texts; /* of tokens */
    const struct pml_definitions *definitions;
    sd_ids calls;        /* by macro: how often it was replaced */
    SD_VEC(bool) active; /* by macro: whether its expansion is being read */
    uint64_t spent;      /* of PML_MAX_TOKENS */
    uint32_t nesting;    /* of calls in arguments */
    uint32_t counter;    /* __COUNTER__ */
    int64_t line_shift;  /* what #line adds to __LINE__ */
    sd_error *err;
} pp_state;

/* Reads what follows `#define`, which is not empty. Leaves the span and the number to the caller. */
sd_status sd_pp_read_definition(sd_arena *arena, pp_range line, pp_definition **out, sd_error *err);
/* The definition in force, or NULL. */
const pp_definition *sd_pp_find(const struct pml_definitions *definitions, const char *name);

/* Counts tokens that were read or made against PML_MAX_TOKENS. */
sd_status sd_pp_spend(pp_state *state, pp_range tokens, sd_span where);

typedef struct {
    pp_range tokens;
    bool is_condition; /* of an #if, where `defined` is an operator */
    /* If not NULL, called at each `#` that starts a line. It passes the directive and whatever that skips. */
    sd_status (*directive)(void *context, pp_range *rest, bool is_in_call);
    void *context;
} pp_input;

/* Adds the input's tokens, with all macros replaced, to `out`, which is in the state's scratch arena. */
sd_status sd_pp_expand(pp_state *state, pp_input input, pp_tokens *out);

#endif
