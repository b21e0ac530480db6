/* What the parts of the reader share. outline.c first finds every declaration, so that a name may be used before it is
 * declared; each is then read when it is first needed. */
#ifndef SD_LANG_CSP_READ_PARSER_H
#define SD_LANG_CSP_READ_PARSER_H

#include "lang/csp/read/spec.h"

/* A parameter, a local, or an argument of a macro. */
typedef struct {
    const char *name;
    const sd_expr *meaning;
} csp_binding;

typedef struct {
    csp_spec *spec;
    sd_expr_factory factory;
    sd_tokens tokens;
    const sd_token *end;    /* of the declaration: a `;` here sequences nothing */
    csp_declaration *owner; /* the process being read */
    SD_VEC(csp_binding) scope;
    uint32_t parameter_count, local_count;
} csp_parser;

/* The directives that declare no name. */
typedef struct {
    SD_VEC(csp_token_range) alphabets, assertions;
} csp_directives;

/* ---- outline.c ---- */

/* For a text that is no file. In a file, stray characters are skipped too. */
sd_status sd_csp_lex(sd_arena *arena, const sd_source *source, sd_tokens *out, sd_error *err);
/* Declares the names of a source and of all that it includes. */
sd_status sd_csp_outline(csp_spec *spec, const sd_source *source, csp_directives *out, sd_error *err);
/* The token after the bracket that closes `open`, or the last one. */
const sd_token *sd_csp_skip_brackets(const sd_token *open);

/* ---- names.c ---- */

/* A parser that starts at `first` with nothing in scope. */
csp_parser sd_csp_parser(csp_spec *spec, const sd_token *first, const sd_token *end, sd_error *err);
sd_status sd_csp_bind(csp_parser *parser, const char *name, const sd_expr *meaning);
sd_status sd_csp_bind_parameter(csp_parser *parser, const char *name, const sd_expr **out);
sd_status sd_csp_bind_local(csp_parser *parser, const char *name, const sd_expr **out);
/* These give NULL for an unknown name. A value is a constant, a macro, a variable or a channel. */
const sd_expr *sd_csp_find_bound(const csp_parser *parser, const char *name);
csp_declaration *sd_csp_find_value(const csp_spec *spec, const char *name);
csp_declaration *sd_csp_find_process(const csp_spec *spec, const char *name);
/* Says that there is no value, channel or process of that name, and which was perhaps meant. */
#define sd_csp_unknown(parser, name, sort) (sd_csp_error_unknown(parser, name, sort), SD_BAD_INPUT)
void sd_csp_error_unknown(const csp_parser *parser, const sd_token *name, csp_sort sort);

/* ---- declaration.c ---- */

/* Reads a constant, a variable or a channel unless that has been done. `use` is blamed if it needs itself. */
sd_status sd_csp_read_on_demand(const csp_parser *parser, csp_declaration *declaration, const sd_token *use);
/* A macro's tree for these arguments. */
sd_status sd_csp_expand(csp_parser *parser, csp_declaration *macro, const sd_exprs *arguments, const sd_token *use,
                        const sd_expr **out);
/* Counts tokens that are parsed again, as a macro's are at each use, against a limit. */
sd_status sd_csp_count_reread(const csp_parser *parser, const sd_token *first, const sd_token *end);
/* The names in brackets after a process's or a macro's name, if it has any. */
sd_status sd_csp_parse_parameters(csp_parser *parser, sd_names *out);
/* Applies a -D, "NAME=VALUE". */
sd_status sd_csp_override_constant(csp_spec *spec, const char *define, sd_error *err);
/* `[N][M]`; `cells` is their product, or 0 if there are none. */
sd_status sd_csp_parse_dimensions(csp_parser *parser, sd_ids *out, uint32_t *cells);
/* An array of zeros. */
sd_status sd_csp_zeros(const csp_parser *parser, uint32_t count, sd_span span, const sd_expr **out);

/* ---- expression.c and statement.c ---- */

sd_status sd_csp_parse_expression(csp_parser *parser, const sd_expr **out);
/* An additive expression, as between the dots of an event. */
sd_status sd_csp_parse_field(csp_parser *parser, const sd_expr **out);
/* An int that depends on neither variables nor parameters. */
sd_status sd_csp_parse_number(csp_parser *parser, int32_t *out);
/* Expressions with commas between them, up to and including `close`. */
sd_status sd_csp_parse_list(csp_parser *parser, const char *close, sd_exprs *out);
sd_status sd_csp_new_expr(const csp_parser *parser, sd_op op, const sd_exprs *operands, sd_span span,
                          const sd_expr **out);
sd_status sd_csp_parse_block(csp_parser *parser, const sd_expr **out);
/* A block, `if`, `while`, or an expression without a `;` after it. */
sd_status sd_csp_parse_command(csp_parser *parser, const sd_expr **out);

/* ---- call.c ---- */

/* What follows `call`, `new`, or the dot after `object`. */
sd_status sd_csp_parse_call(csp_parser *parser, const sd_expr **out);
sd_status sd_csp_parse_new(csp_parser *parser, const sd_expr **out);
sd_status sd_csp_parse_method(csp_parser *parser, const sd_expr *object, const sd_expr **out);
/* An empty collection of the type that a name says. */
sd_status sd_csp_empty(const csp_parser *parser, const sd_token *type, const sd_expr **out);

/* ---- process.c and prefix.c ---- */

sd_status sd_csp_parse_process(csp_parser *parser, csp_node **out);
/* `Name` or `Name(arguments)`, which is not counted among the nodes. */
sd_status sd_csp_parse_reference(csp_parser *parser, csp_node **out);
/* A node that starts at the next token. */
sd_status sd_csp_new_node(csp_parser *parser, csp_kind kind, csp_node **out);
/* `i:{..}; j:{..} @`, whose names it brings into scope. */
sd_status sd_csp_parse_indices(csp_parser *parser, csp_node *node);
/* An expression that a node keeps, which must have no effect. */
sd_status sd_csp_parse_operand(csp_parser *parser, csp_node *node);

bool sd_csp_starts_prefix(const csp_parser *parser);
/* Up to the arrow. What an input binds stays in scope. */
sd_status sd_csp_parse_prefix(csp_parser *parser, csp_node **out);
/* `a.1`, `c[0].1`, `c!1` or `c?1`, which binds nothing. */
sd_status sd_csp_parse_event(csp_parser *parser, csp_node **out);
/* `{a, b.i, x:{0..N} @ e.x}` */
sd_status sd_csp_parse_events(csp_parser *parser, csp_nodes *out);

/* ---- assertion.c ---- */

sd_status sd_csp_parse_assertion(csp_parser *parser);

static inline const sd_token *csp_next(const csp_parser *parser) {
    return parser->tokens.next;
}

static inline bool csp_sees(const csp_parser *parser, const char *text) {
    return sd_token_is(parser->tokens.next, text);
}

/* Whether a name comes next, and `text` after it. */
static inline bool csp_sees_name_and(const csp_parser *parser, const char *text) {
    return csp_next(parser)->kind == SD_TOKEN_NAME && sd_token_is(csp_next(parser) + 1, text);
}

#define CSP_A_DECLARATION "a declaration, such as 'var x = 0;' or 'P() = a -> P();'"

/* The outline ends a declaration only where another starts. So after an earlier `;` stands something that is none. */
static inline sd_status csp_expect_end(csp_parser *parser) {
    if (csp_next(parser) == parser->end)
        return SD_OK;
    return sd_unexpected(&parser->tokens, sd_accept(&parser->tokens, ";") ? CSP_A_DECLARATION : "';'");
}

#define csp_refuse(parser, token, ...) sd_fail_at((parser)->factory.err, SD_BAD_INPUT, (token)->span, __VA_ARGS__)

/* A place in the scope, to return to when what was bound since goes out of it. */
typedef struct {
    size_t bindings;
    uint32_t parameter_count;
} csp_mark;

static inline csp_mark csp_scope_mark(const csp_parser *parser) {
    return (csp_mark){parser->scope.count, parser->parameter_count};
}

static inline void csp_scope_return(csp_parser *parser, csp_mark mark) {
    parser->scope.count = mark.bindings;
    parser->parameter_count = mark.parameter_count;
}

#endif
