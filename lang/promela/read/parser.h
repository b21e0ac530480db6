/* What the files of the parser share. Each parse function is headed by the rule that it reads. */
#ifndef SD_LANG_PROMELA_READ_PARSER_H
#define SD_LANG_PROMELA_READ_PARSER_H

#include "lang/promela/read/program.h"

typedef struct {
    const sd_token *name;
    SD_VEC(const sd_token *) parameters;
    pml_range body; /* without its braces */
    uint32_t number;
    bool is_running;
} pml_inline;

/* What a name stands for. At most one is set. */
typedef struct {
    pml_variable *variable;
    const pml_record *record;
    pml_process *process;
    pml_inline *procedure;
    int32_t mtype;

    const sd_token *declared;
    const struct pml_scope *scope; /* NULL for a global name */
} pml_meaning;

typedef struct pml_names {
    sd_interner ids;
    SD_VEC(pml_meaning) meanings; /* by id; those in force */
} pml_names;

typedef struct {
    uint32_t id;
    pml_meaning outer;
} pml_hidden_name;

/* The inside of a pair of braces. */
typedef struct pml_scope {
    struct pml_scope *outer;
    SD_VEC(pml_hidden_name) declared; /* with what each meant before */
} pml_scope;

typedef struct {
    pml_node *node;
    const sd_token *label;
    const pml_scope *scope;
} pml_goto;

typedef struct {
    sd_arena *arena;
    pml_program *program;
    pml_names *names;
    sd_tokens tokens;
    const pml_tokens *in; /* that `tokens` lie in */

    pml_process *process; /* NULL outside a body */
    pml_scope *scope;
    SD_VEC(pml_goto) gotos;
    bool is_late;   /* a declaration here is a step */
    pml_node *loop; /* the innermost */
    uint32_t inline_depth;
    pml_exprs result; /* the cells that a `return` assigns */

    pml_exprs references; /* each PML_AT and PML_START, to be checked once all processes are read */
    size_t statement_count, inlined_count;
} pml_parser;

static inline const sd_token *pml_next(const pml_parser *p) {
    return p->tokens.next;
}

static inline bool pml_sees(const pml_parser *p, const char *text) {
    return sd_token_is(p->tokens.next, text);
}

/* From `first` to the last token that was read. */
static inline pml_range pml_read_since(const pml_parser *p, const sd_token *first) {
    return (pml_range){p->in, first, p->tokens.next};
}

#define pml_refuse(p, token, ...) sd_fail_at((p)->tokens.err, SD_BAD_INPUT, (token)->span, __VA_ARGS__)

/* tokens.c */
#define PML_NO_PRIORITIES "priorities of processes are not supported"
bool sd_pml_is_keyword(const sd_token *token);
sd_status sd_pml_refuse_left_out(const pml_tokens *tokens, sd_error *err);
/* The token after the bracket that closes `open`. */
sd_status sd_pml_skip_brackets(const sd_token *open, const sd_token **out, sd_error *err);
sd_status sd_pml_add_token(sd_arena *arena, pml_tokens *to, sd_token token, pml_provenance provenance);
/* Ends a copy of some tokens, at the place of `at`. */
sd_status sd_pml_end_tokens(sd_arena *arena, pml_tokens *tokens, const sd_token *at);
/* A copy of a body, with a `;` at each line end that separates two statements. */
sd_status sd_pml_separate_lines(sd_arena *arena, pml_range body, pml_range *out);

/* names.c */
pml_meaning sd_pml_meaning(const pml_parser *p, const sd_token *name);
sd_status sd_pml_declare(pml_parser *p, const sd_token *name, bool is_global, pml_meaning meaning);
sd_status sd_pml_open_scope(pml_parser *p);
void sd_pml_close_scope(pml_parser *p);
sd_status sd_pml_unknown_name(const pml_parser *p, const sd_token *name, const char *what);
sd_status sd_pml_add_label(pml_parser *p, const sd_token *name, pml_node *node);
sd_status sd_pml_resolve_gotos(pml_parser *p);
sd_status sd_pml_check_references(pml_parser *p);

/* expression.c */
/* A variable or a part of one, which may be a record or a whole array. */
typedef struct {
    const pml_declaration *declaration;
    pml_leaf *first_leaf;
    pml_exprs indices;
    bool is_whole_array;
    pml_range text;
} pml_reference;

sd_status sd_pml_expr_new(pml_parser *p, pml_expr shape, const pml_expr *left, const pml_expr *right,
                          const pml_expr **out);
sd_status sd_pml_constant(pml_parser *p, int32_t value, pml_range text, const pml_expr **out);
sd_status sd_pml_parse_expression(pml_parser *p, const pml_expr **out);
/* It may also be a `run`. */
sd_status sd_pml_parse_expression_or_run(pml_parser *p, const pml_expr **out);
sd_status sd_pml_parse_number(pml_parser *p, const char *what, int32_t low, int32_t high, uint32_t *out);
sd_status sd_pml_parse_reference(pml_parser *p, pml_reference *out);
sd_status sd_pml_cell_of(pml_parser *p, const pml_reference *reference, const pml_expr **out);
sd_status sd_pml_add_cells(pml_parser *p, const pml_reference *reference, pml_exprs *out);
sd_status sd_pml_channel_of(pml_parser *p, const pml_reference *reference, const pml_expr **out);
/* Appends an expression, or the cells of a record. */
sd_status sd_pml_parse_value(pml_parser *p, pml_exprs *out);
sd_status sd_pml_parse_values(pml_parser *p, pml_exprs *out);
/* Of a receive or a poll. */
sd_status sd_pml_parse_fields(pml_parser *p, pml_exprs *out);

/* declaration.c */
bool sd_pml_sees_declaration(const pml_parser *p);
typedef SD_VEC(pml_variable *) pml_variables;
sd_status sd_pml_parse_declaration(pml_parser *p, pml_variables *out);
/* What stands between the square brackets of an array, or of `active`. */
sd_status sd_pml_parse_count(pml_parser *p, const char *what, int32_t low, int32_t high, uint32_t *out);
sd_status sd_pml_parse_typedef(pml_parser *p);
sd_status sd_pml_add_variable(pml_parser *p, pml_declaration declaration, pml_variable **out);

/* nodes.c */
sd_status sd_pml_node_new(pml_parser *p, pml_node_kind kind, pml_range text, pml_node **out);
/* Makes a node, and appends it. */
sd_status sd_pml_add_node(pml_parser *p, pml_nodes *sequence, pml_node_kind kind, pml_range text, pml_node **out);
/* Appends a statement that gives `values` to `targets`. */
sd_status sd_pml_add_assignment(pml_parser *p, pml_nodes *sequence, pml_range text, pml_exprs targets,
                                pml_exprs values);
/* The same for one value. Only a `run` may have a NULL target. */
sd_status sd_pml_add_store(pml_parser *p, pml_nodes *sequence, pml_range text, const pml_expr *target,
                           const pml_expr *value);
/* Appends `target = target op 1`. */
sd_status sd_pml_add_count(pml_parser *p, pml_nodes *sequence, pml_range text, const pml_expr *target, sd_op op);
/* A NULL condition makes a `skip`. */
sd_status sd_pml_add_condition(pml_parser *p, pml_nodes *sequence, pml_range text, const pml_expr *condition);
void sd_pml_mark_assigned(const pml_exprs *targets);

/* simple.c: the statements that have no parts */
sd_status sd_pml_parse_simple(pml_parser *p, pml_nodes *sequence);
sd_status sd_pml_parse_local_declaration(pml_parser *p, pml_nodes *sequence);

/* loops.c. Each reads a header, and appends statements of which the last is the loop or the choice. */
/* The body of a `for` is appended to the first option of `loop`, before sd_pml_finish_for. */
typedef struct {
    pml_node *loop;
    const pml_expr *counter;
} pml_loop;

sd_status sd_pml_parse_for(pml_parser *p, pml_nodes *sequence, pml_loop *out);
sd_status sd_pml_finish_for(pml_parser *p, pml_loop loop);
sd_status sd_pml_parse_select(pml_parser *p, pml_nodes *sequence);

/* inline.c */
sd_status sd_pml_parse_inline(pml_parser *p);
/* Reads a call, and gives the body with the arguments put in. */
sd_status sd_pml_parse_call(pml_parser *p, const pml_inline *procedure, pml_range *body);

/* statement.c */
/* The statements of a range, in a scope that is open. */
sd_status sd_pml_parse_body(pml_parser *p, pml_range body, pml_nodes *out);

#endif
