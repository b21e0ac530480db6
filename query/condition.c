#include "query/condition.h"

#include "base/text.h"
#include "lang/expr/parse.h"
#include "lang/open.h"
#include "lts/tla_value.h"

enum { LONGEST_NAME = 32 }; /* in tokens */

typedef struct {
    sd_parser parser;
    const sd_symbols *symbols;
    const char *bound[SD_MAX_QUANTIFIERS]; /* the indices of the quantifiers around the next token */
    uint32_t bound_count;
    bool in_definition;
    sd_span start;
    const char *unknown_value; /* of the last comparison that has one */
} reader;

/* ---- Operators ---- */

/* The operators of the model's language, some with a second spelling. An LTS file has DVE's. */
static sd_status operators_of(sd_arena *arena, const char *language, const sd_infix **out) {
    static const char *const spellings[] = {[SD_OP_EQUAL] = "=", [SD_OP_AND] = "and", [SD_OP_OR] = "or"};
    const sd_infix *own = sd_expr_operators;
    for (const sd_language *const *known = sd_languages; *known; known++)
        if (sd_same_text((*known)->name, language) && (*known)->operators)
            own = (*known)->operators;
    SD_VEC(sd_infix) all = {0};
    for (; own->symbol; own++) {
        SD_TRY(SD_PUSH(arena, all, *own));
        if (own->op < SD_LENGTH(spellings) && spellings[own->op])
            SD_TRY(SD_PUSH(arena, all, (sd_infix){spellings[own->op], own->op, own->level}));
    }
    SD_TRY(SD_PUSH(arena, all, (sd_infix){0}));
    *out = all.at;
    return SD_OK;
}

/* ---- Operands ---- */

static sd_status text_operand(reader *r, const char *text, sd_span span, const sd_expr **out) {
    return sd_expr_new(&r->parser.factory, (sd_expr){SD_OP_CONSTANT, SD_TYPE_INT, .name = text, .span = span}, out);
}

static sd_status variable_operand(reader *r, const sd_symbol *symbol, sd_span span, const sd_expr **out) {
    sd_variable *variable;
    SD_TRY(SD_NEW(r->parser.factory.arena, variable, 1));
    *variable = (sd_variable){symbol->name, .slot = (uint32_t)(symbol - r->symbols->all.at), .type = SD_TYPE_INT};
    return sd_expr_variable(&r->parser.factory, variable, span, out);
}

/* A stored definition has the others expanded, so none is looked for within it. */
static sd_status definition_operand(const reader *r, const sd_symbol *symbol, sd_span span, const sd_expr **out) {
    reader inner = {r->parser, r->symbols, .in_definition = true};
    const sd_source *source;
    inner.parser.context = &inner;
    SD_TRY(sd_source_of_text(r->parser.factory.arena, symbol->name, symbol->text, &source));
    sd_status status = r->in_definition ? SD_BAD_INPUT : sd_parse_source(&inner.parser, source, out);
    if (status != SD_BAD_INPUT)
        return status;
    return sd_fail_at(r->parser.factory.err, status, span, "a query cannot evaluate '%s', which is %s", symbol->name,
                      sd_clip(symbol->text, 80).text);
}

static sd_status symbol_operand(reader *r, const sd_symbol *symbol, sd_span span, const sd_expr **out) {
    if (symbol->kind == SD_SYMBOL_DEFINITION)
        return definition_operand(r, symbol, span, out);
    if (symbol->kind == SD_SYMBOL_VALUE)
        return text_operand(r, symbol->text, span, out);
    SD_TRY(variable_operand(r, symbol, span, out));
    if (symbol->kind != SD_SYMBOL_LOCATION)
        return SD_OK;
    const sd_expr *location;
    SD_TRY(text_operand(r, symbol->text, span, &location));
    return sd_expr_apply(&r->parser.factory, SD_OP_EQUAL, *out, location, span, out);
}

static sd_status refuse_name(const reader *r, const char *name, sd_span span) {
    sd_error *err = r->parser.factory.err;
    sd_error_at(err, span, "there is no variable, location or constant '%s'", name);
    sd_symbols_suggest(r->symbols, name, err);
    sd_error_note(err, "`specdiff query DB --schema` lists the variables");
    return SD_BAD_INPUT;
}

/* What follows the part of a name that `token` is in: `P.x`, `P->x`, `a[1].f`. An index that is no number ends it. */
static const sd_token *end_of_name(const sd_token *token) {
    for (;;) {
        if ((sd_token_is(token, ".") || sd_token_is(token, "->")) && token[1].kind == SD_TOKEN_NAME)
            token += 2;
        else if (sd_token_is(token, "[") && token[1].kind == SD_TOKEN_NUMBER && sd_token_is(token + 2, "]"))
            token += 3;
        else
            return token;
    }
}

static sd_status spell(sd_arena *arena, const sd_token *first, const sd_token *end, const char **out) {
    sd_text text = {.arena = arena};
    for (const sd_token *token = first; token < end; token++)
        sd_text_printf(&text, token->kind == SD_TOKEN_STRING ? "\"%s\"" : "%s", token->text);
    return sd_text_finish(&text, out);
}

/* Passes the longest run of tokens that spells a symbol: a whole name, or an array with an index to come. */
static sd_status read_symbol(reader *r, const sd_symbol **out) {
    SD_SCRATCH(scratch);
    sd_tokens *tokens = &r->parser.tokens;
    const sd_token *first = tokens->next;
    const char *name;
    *out = NULL;
    for (const sd_token *last = first; last->kind != SD_TOKEN_END && last < first + LONGEST_NAME; last++) {
        const sd_symbol *symbol;
        SD_TRY(spell(&scratch, first, last + 1, &name));
        SD_TRY(sd_symbols_find(r->symbols, name, &symbol));
        *out = symbol ? symbol : *out;
        tokens->next = symbol ? last + 1 : tokens->next;
    }
    bool is_marked = (sd_token_is(first, "#") || sd_token_is(first, "@")) && first[1].kind != SD_TOKEN_END;
    if (!*out && first->kind != SD_TOKEN_NAME && !is_marked)
        return sd_unexpected(tokens, "a value or a name");
    const sd_token *end = end_of_name(*out ? tokens->next : first + 1 + is_marked);
    bool is_array = *out && (*out)->kind == SD_SYMBOL_ARRAY;
    if (*out && (sd_token_is(end, "[") ? is_array || end == tokens->next : !is_array && end == tokens->next))
        return SD_OK;
    if (is_array && end == tokens->next)
        return sd_fail_at(tokens->err, SD_BAD_INPUT, first->span, "'%s' is an array, so it needs an index",
                          (*out)->name);
    SD_TRY(spell(&scratch, first, end, &name));
    return refuse_name(r, name, first->span);
}

/* indexed: symbol {"[" expression "]"} */
static sd_status parse_indexed(reader *r, const sd_expr **out) {
    sd_parser *p = &r->parser;
    sd_span span = p->tokens.next->span;
    const sd_symbol *symbol;
    SD_TRY(read_symbol(r, &symbol));
    if (!sd_token_is(p->tokens.next, "["))
        return symbol_operand(r, symbol, span, out);
    if (!symbol->has_cells)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, span, "'%s' is not an array", symbol->name);
    SD_TRY(variable_operand(r, symbol, span, out));
    for (const sd_expr *index; sd_accept(&p->tokens, "[");) {
        SD_TRY(sd_parse_expression(p, &index));
        SD_TRY(sd_expect(&p->tokens, "]"));
        SD_TRY(sd_expr_apply(&p->factory, SD_OP_INDEX, *out, index, span, out));
    }
    return SD_OK;
}

static sd_status local_operand(reader *r, uint32_t number, sd_span span, const sd_expr **out) {
    return sd_expr_new(&r->parser.factory, (sd_expr){SD_OP_LOCAL, .value = (int32_t)number, .span = span}, out);
}

static sd_status expect_all(sd_tokens *tokens, const char *first, const char *second) {
    SD_TRY(sd_expect(tokens, first));
    return sd_expect(tokens, second);
}

/* quantified: ("&&" | "||") NAME ":" "{" expression ".." expression "}" "@" "(" expression ")" */
static sd_status parse_quantified(reader *r, const sd_expr **out) {
    sd_parser *p = &r->parser;
    const sd_token *first = p->tokens.next++, *name;
    const sd_expr *operands[4];
    SD_TRY(sd_expect_name(&p->tokens, "an index's name", &name));
    if (r->bound_count == SD_MAX_QUANTIFIERS)
        return sd_fail_at(p->factory.err, SD_BAD_INPUT, name->span, "more than %d indices are in scope",
                          SD_MAX_QUANTIFIERS);
    SD_TRY(local_operand(r, r->bound_count, name->span, &operands[0]));
    SD_TRY(expect_all(&p->tokens, ":", "{"));
    SD_TRY(sd_parse_expression(p, &operands[1]));
    SD_TRY(sd_expect(&p->tokens, ".."));
    SD_TRY(sd_parse_expression(p, &operands[2]));
    SD_TRY(expect_all(&p->tokens, "}", "@"));
    SD_TRY(sd_expect(&p->tokens, "("));
    r->bound[r->bound_count++] = name->text;
    SD_TRY(sd_parse_expression(p, &operands[3]));
    r->bound_count--;
    SD_TRY(sd_expect(&p->tokens, ")"));
    sd_op op = sd_token_is(first, "&&") ? SD_OP_ALL : SD_OP_SOME;
    return sd_expr_new(&p->factory, (sd_expr){op, .operands = operands, .count = 4, .span = first->span}, out);
}

static sd_status resolve(sd_parser *parser, const sd_expr **out) {
    reader *r = parser->context;
    const sd_token *first = parser->tokens.next;
    if ((sd_token_is(first, "&&") || sd_token_is(first, "||")) && first[1].kind == SD_TOKEN_NAME)
        return parse_quantified(r, out);
    for (uint32_t i = r->bound_count; i-- > 0;)
        if (sd_accept(&parser->tokens, r->bound[i]))
            return local_operand(r, i, first->span, out);
    if (first->kind != SD_TOKEN_STRING)
        return parse_indexed(r, out);
    const char *text = parser->tokens.next++->text;
    const sd_symbol *value = NULL;
    if (!r->symbols->language && sd_tla_may_have_spellings(text))
        SD_TRY(sd_symbols_find(r->symbols, text, &value));
    return text_operand(r, value && value->kind == SD_SYMBOL_VALUE ? value->text : text, first->span, out);
}

/* A text can only be compared. Anywhere else it would make the condition false of every state. */
static sd_status refuse_texts(const reader *r, const sd_expr *expr, bool is_compared) {
    bool is_text = expr->op == SD_OP_CONSTANT   ? expr->name && !sd_operand_of_text(expr->name).is_number
                   : expr->op == SD_OP_VARIABLE ? r->symbols->all.at[expr->variable->slot].has_texts
                                                : false;
    if (is_text && !is_compared)
        return sd_fail_at(r->parser.factory.err, SD_BAD_INPUT, expr->span,
                          "'%s' is no number or condition, so it can only be compared, as with ==",
                          expr->name ? expr->name : expr->variable->name);
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(refuse_texts(r, expr->operands[i], sd_op_compares(expr->op) || expr->op == SD_OP_INDEX));
    return SD_OK;
}

/* ---- Comparisons joined by `and` ----
 *
 * Here a name or a value is taken as it is stored, whatever characters it has: `@0 = get -> P() \ {a}`. */

static const char *trimmed(sd_arena *arena, const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    return sd_copy_text(arena, start, (size_t)(end - start));
}

/* Whether it has the form of a buffer, a set or a term, and not of a misspelt name or a condition: `[1, 2]`, `P(7)`. */
static bool looks_like_value(const char *text) {
    return strpbrk(text, "[{(<") && !strchr(text, '=') && !strstr(text, "&&") && !strstr(text, " or ");
}

/* Leaves *out NULL if the text is no attribute, the operator at `at`, and a symbol or a value. */
static sd_status try_comparison(reader *r, const char *text, const char *at, const sd_infix *op, const sd_expr **out) {
    sd_arena *arena = r->parser.factory.arena;
    const char *left = trimmed(arena, text, at), *right = trimmed(arena, at + strlen(op->symbol), at + strlen(at));
    const sd_symbol *attribute, *other;
    const sd_expr *operand;
    if (!left || !right)
        return SD_NO_MEMORY;
    SD_TRY(sd_symbols_find(r->symbols, left, &attribute));
    SD_TRY(sd_symbols_find(r->symbols, right, &other));
    if (!attribute || attribute->kind != SD_SYMBOL_ATTRIBUTE)
        return SD_OK;
    if (other && other->kind != SD_SYMBOL_ATTRIBUTE && other->kind != SD_SYMBOL_VALUE)
        return SD_OK;
    bool is_unknown = !other && !sd_operand_of_text(right).is_number;
    if (is_unknown && !(attribute->has_texts && looks_like_value(right)))
        return SD_OK;
    r->unknown_value = is_unknown ? right : r->unknown_value;
    SD_TRY(other ? symbol_operand(r, other, r->start, &operand) : text_operand(r, right, r->start, &operand));
    SD_TRY(variable_operand(r, attribute, r->start, out));
    return sd_expr_apply(&r->parser.factory, op->op, *out, operand, r->start, out);
}

static sd_status parse_comparison(reader *r, const char *text, const sd_expr **out) {
    *out = NULL;
    for (const sd_infix *op = r->parser.operators; op->symbol && !*out; op++)
        for (const char *at = text; sd_op_compares(op->op) && !*out && (at = strstr(at, op->symbol)); at++)
            SD_TRY(try_comparison(r, text, at, op, out));
    return SD_OK;
}

/* *out is NULL if the text has another form. */
static sd_status parse_comparisons(reader *r, const char *text, const sd_expr **out) {
    sd_arena *arena = r->parser.factory.arena;
    sd_exprs parts = {0};
    for (const char *end = text; *end; text = end + strspn(end, " ") + strcspn(end + strspn(end, " "), " ")) {
        for (end = text; *end && !sd_starts_with(end, " and ") && !sd_starts_with(end, " && ");)
            end++;
        const char *part = trimmed(arena, text, end);
        SD_TRY(part ? parse_comparison(r, part, out) : SD_NO_MEMORY);
        if (!*out)
            return SD_OK;
        SD_TRY(SD_PUSH(arena, parts, *out));
    }
    sd_expr all = {SD_OP_AND, .operands = parts.at, .count = (uint32_t)parts.count, .span = r->start};
    return parts.count ? sd_expr_new(&r->parser.factory, all, out) : SD_OK;
}

/* ---- Either form ---- */

static void warn_of_value(const reader *r, const sd_observer *observer) {
    sd_error warning;
    sd_error_set(&warning, "where", "no state has the value %s", r->unknown_value);
    sd_symbols_suggest(r->symbols, r->unknown_value, &warning);
    sd_warn(observer, SD_WARN_UNKNOWN_VALUE, &warning);
}

sd_status sd_condition_parse(sd_arena *arena, const sd_symbols *symbols, const char *text, const sd_observer *observer,
                             const sd_expr **out, sd_error *err) {
    const sd_source *source;
    SD_TRY(sd_source_of_text(arena, "where", text, &source));
    reader r = {
        {.factory = {arena, NULL, err}, .resolve = resolve, .context = &r}, symbols, .start = {source, 1, 1, 1}};
    *out = NULL;
    SD_TRY(operators_of(arena, symbols->language, &r.parser.operators));
    SD_TRY(parse_comparisons(&r, text, out));
    if (*out && !r.unknown_value)
        return SD_OK;
    const sd_expr *expr;
    sd_status status = sd_parse_source(&r.parser, source, &expr);
    if (status == SD_BAD_INPUT && *out) {
        warn_of_value(&r, observer);
        return SD_OK;
    }
    SD_TRY(status);
    *out = expr;
    return refuse_texts(&r, expr, false);
}
