/* Spin has one grammar for formulas and expressions. This parses only as much of it as tells the two apart: each
 * largest part without a temporal operator becomes one atom, which the model compiles.
 *
 * In that grammar a prefix operator binds tighter than a comparison, so `<> x == 1` compares `<> x` with 1. Spin then
 * puts a number in the place of `<> x`, and says nothing. Here such an operand is parsed as it was meant, so that the
 * refusal can show the brackets. */
#include "lang/promela/claims/ltl.h"

#include "model/property_pattern.h"

#include <assert.h>
#include <inttypes.h>

/* Loosest first. All group to the left. */
typedef enum { ARROWS = 1, DISJUNCTION, CONJUNCTION, UNTILS, ARITHMETIC, PREFIX } level;

/* What a part holds, at most. An implication between expressions can still be written as an expression. */
typedef enum { EXPRESSION, IMPLICATION, TEMPORAL } content;

typedef struct {
    const char *tokens[2];
    level level;
    content content;
    const char *translated; /* NULL if it takes only expressions */
} operator_info;

/* The order among arithmetic operators is for the model's own parser to know. */
// clang-format off
static const operator_info operators[] = {
    {{"->"}, ARROWS, IMPLICATION, "->"},    {{"implies"}, ARROWS, IMPLICATION, "->"},
    {{"<->"}, ARROWS, TEMPORAL, "<->"},     {{"equivalent"}, ARROWS, TEMPORAL, "<->"},
    {{"||"}, DISJUNCTION, EXPRESSION, "||"}, {{"\\/"}, DISJUNCTION, EXPRESSION, "||"},
    {{"&&"}, CONJUNCTION, EXPRESSION, "&&"}, {{"/\\"}, CONJUNCTION, EXPRESSION, "&&"},
    {{"U"}, UNTILS, TEMPORAL, "U"},         {{"until"}, UNTILS, TEMPORAL, "U"}, {{"stronguntil"}, UNTILS, TEMPORAL, "U"},
    {{"W"}, UNTILS, TEMPORAL, "W"},         {{"weakuntil"}, UNTILS, TEMPORAL, "W"},
    {{"V"}, UNTILS, TEMPORAL, "R"},         {{"release"}, UNTILS, TEMPORAL, "R"},
    {{"[", "]"}, PREFIX, TEMPORAL, "[] "},  {{"always"}, PREFIX, TEMPORAL, "[] "},
    {{"<", ">"}, PREFIX, TEMPORAL, "<> "},  {{"eventually"}, PREFIX, TEMPORAL, "<> "},
    {{"X"}, PREFIX, TEMPORAL, "X "},        {{"next"}, PREFIX, TEMPORAL, "X "},
    {{"!"}, PREFIX, EXPRESSION, "!"},       {{"!!"}, PREFIX, EXPRESSION, "!!"},
    {{"-"}, .level = PREFIX}, {{"~"}, .level = PREFIX},
    {{"|"}, .level = ARITHMETIC}, {{"^"}, .level = ARITHMETIC}, {{"&"}, .level = ARITHMETIC},
    {{"=="}, .level = ARITHMETIC}, {{"!="}, .level = ARITHMETIC}, {{"<"}, .level = ARITHMETIC},
    {{"<="}, .level = ARITHMETIC}, {{">"}, .level = ARITHMETIC}, {{">="}, .level = ARITHMETIC},
    {{"<<"}, .level = ARITHMETIC}, {{">>"}, .level = ARITHMETIC}, {{"+"}, .level = ARITHMETIC},
    {{"-"}, .level = ARITHMETIC}, {{"*"}, .level = ARITHMETIC}, {{"/"}, .level = ARITHMETIC},
    {{"%"}, .level = ARITHMETIC},
};
// clang-format on

typedef struct part {
    const sd_token *first, *end;
    content content;
    uint32_t height;         /* counting only the parts that are more than expressions */
    const operator_info *op; /* NULL for an operand, or for brackets round `right` */
    const sd_token *op_token;
    const struct part *left, *right; /* a prefix operator has only `right` */
    const char *patterns;            /* translated, if that is what the part is; it then has no operands */
} part;

typedef struct {
    sd_arena *arena; /* for temporaries */
    const sd_model *model;
    const pml_text *text;
    pml_range formula;
    sd_tokens tokens;
    const part *misread;      /* the first operand that lacks its brackets */
    uint32_t *opens, *closes; /* by token of the formula: the brackets that are missing before it, and after it */
} parser;

/* ---- Parsing ---- */

static const operator_info *operator_at(const parser *p, const sd_token *token, bool prefix) {
    for (const operator_info *op = operators; op < operators + SD_LENGTH(operators) && token < p->formula.end; op++)
        if ((op->level == PREFIX) == prefix && sd_token_is(token, op->tokens[0]) &&
            (!op->tokens[1] || sd_token_is(token + 1, op->tokens[1])))
            return op;
    return NULL;
}

/* Whether a temporal prefix operator comes next, after any negations. */
static bool at_temporal_prefix(const parser *p) {
    const operator_info *op;
    for (const sd_token *token = p->tokens.next; (op = operator_at(p, token, true)); token++)
        if (op->content == TEMPORAL)
            return true;
    return false;
}

/* Completes a part whose last token was just passed. */
static sd_status finish(parser *p, part made, const part **out) {
    const part *operands[] = {made.left, made.right};
    made.end = p->tokens.next;
    made.content = made.op ? made.op->content : made.patterns ? TEMPORAL : EXPRESSION;
    for (size_t i = 0; i < SD_LENGTH(operands); i++) {
        if (operands[i] && operands[i]->content != EXPRESSION) {
            made.content = SD_MAX(made.content, operands[i]->content);
            made.height = SD_MAX(made.height, operands[i]->height + 1);
        }
    }
    if (made.height > SD_MAX_NESTING)
        return sd_fail_at(p->tokens.err, SD_BAD_INPUT, made.first->span, "the formula nests more than %d deep",
                          SD_MAX_NESTING);
    if (made.content == TEMPORAL && made.op && !made.op->translated) {
        sd_error_at(p->tokens.err, made.op_token->span, "'%s' needs a value, and is given a temporal formula",
                    made.op_token->text);
        sd_error_note(p->tokens.err, "Spin puts a number in the formula's place, and checks the result without a word");
        return SD_BAD_INPUT;
    }
    part *copy;
    SD_TRY(SD_NEW(p->arena, copy, 1));
    *copy = made;
    *out = copy;
    return SD_OK;
}

/* Passes a bracket and all up to the one that closes it. */
static sd_status skip_brackets(parser *p) {
    uint32_t depth = 0;
    do {
        const sd_token *token = p->tokens.next;
        if (token == p->formula.end)
            return sd_unexpected(&p->tokens, "a closing bracket");
        depth += sd_token_is(token, "(") || sd_token_is(token, "[");
        depth -= sd_token_is(token, ")") || sd_token_is(token, "]");
        p->tokens.next++;
    } while (depth);
    return SD_OK;
}

/* operand = number | name {"[" ... "]" | "(" ... ")" | ("." | "@" | ":") name | "?" | "??"} */
static sd_status skip_operand(parser *p) {
    sd_tokens *t = &p->tokens;
    sd_token_kind kind = t->next->kind;
    if (kind != SD_TOKEN_NAME && kind != SD_TOKEN_NUMBER)
        return sd_unexpected(t, "an expression or a formula");
    for (t->next++; kind == SD_TOKEN_NAME;) {
        const sd_token *name;
        if (sd_token_is(t->next, "(") || (sd_token_is(t->next, "[") && !sd_token_is(t->next + 1, "]")))
            SD_TRY(skip_brackets(p));
        else if (sd_accept(t, ".") || sd_accept(t, "@") || sd_accept(t, ":"))
            SD_TRY(sd_expect_name(t, "a name", &name));
        else if (!sd_accept(t, "?") && !sd_accept(t, "??"))
            break;
    }
    return SD_OK;
}

static sd_status parse_binary(parser *p, level loosest, const part **out);
static sd_status parse_formula(parser *p, const part **out);

/* unary = prefix unary | "(" formula ")" | operand */
static sd_status parse_unary(parser *p, const part **out) {
    sd_tokens *t = &p->tokens;
    part made = {.first = t->next, .op = operator_at(p, t->next, true), .op_token = t->next};
    SD_TRY(sd_nest(t));
    if (made.op) {
        t->next += made.op->tokens[1] ? 2 : 1;
        SD_TRY(made.op->content == TEMPORAL && !at_temporal_prefix(p) ? parse_binary(p, ARITHMETIC, &made.right)
                                                                      : parse_unary(p, &made.right));
        if (made.right->left) {
            p->misread = p->misread ? p->misread : made.right;
            p->opens[made.right->first - p->formula.first]++;
            p->closes[made.right->end - 1 - p->formula.first]++;
        }
    } else if (sd_accept(t, "(")) {
        SD_TRY(parse_formula(p, &made.right));
        SD_TRY(sd_expect(t, ")"));
    } else {
        SD_TRY(skip_operand(p));
    }
    t->nesting--;
    return finish(p, made, out);
}

/* binary = unary {operator unary} */
static sd_status parse_binary(parser *p, level loosest, const part **out) {
    SD_TRY(parse_unary(p, out));
    for (const operator_info *op; (op = operator_at(p, p->tokens.next, false)) && op->level >= loosest;) {
        part made = {.first = (*out)->first, .op = op, .op_token = p->tokens.next++, .left = *out};
        SD_TRY(parse_binary(p, op->level + 1, &made.right));
        SD_TRY(finish(p, made, out));
    }
    return SD_OK;
}

/* ---- Writing ---- */

static void add_token(const parser *p, const sd_token *token, bool starts, sd_text *text) {
    size_t index = (size_t)(token - p->formula.first);
    const pml_provenance *provenance = pml_provenance_of(p->formula.in, token);
    sd_text_add(text, !starts && (provenance->after_blank || provenance->after_newline || p->opens[index]) ? " " : "");
    for (uint32_t i = 0; i < p->opens[index]; i++)
        sd_text_add(text, "(");
    if (token->kind == SD_TOKEN_NUMBER)
        sd_text_printf(text, token->number < 0 ? "(%" PRId64 ")" : "%" PRId64, token->number);
    else
        sd_text_add(text, sd_token_is(token, "/\\") ? "&&" : sd_token_is(token, "\\/") ? "||" : token->text);
    for (uint32_t i = 0; i < p->closes[index]; i++)
        sd_text_add(text, ")");
}

static void add_tokens(const parser *p, const sd_token *first, const sd_token *end, sd_text *text) {
    for (const sd_token *token = first; token < end; token++)
        add_token(p, token, token == first, text);
}

static void add_expression(const parser *p, const part *e, sd_text *text) {
    assert(e->content != TEMPORAL);
    if (e->content == EXPRESSION) {
        add_tokens(p, e->first, e->end, text);
        return;
    }
    bool implies = e->op && e->op->content == IMPLICATION;
    sd_text_add(text, implies ? "!(" : e->op ? "" : "(");
    if (e->left)
        add_expression(p, e->left, text);
    if (e->op)
        sd_text_printf(text, implies ? ") %s " : " %s ",
                       implies             ? "||"
                       : e->op->translated ? e->op->translated
                                           : e->op_token->text);
    add_expression(p, e->right, text);
    sd_text_add(text, e->op ? "" : ")");
}

/* It is compiled here only so that an error in it gets its true place. */
static sd_status add_atom(const parser *p, const part *atom, sd_text *text) {
    sd_text expression = {.arena = p->arena};
    const char *written;
    add_expression(p, atom, &expression);
    SD_TRY(sd_text_finish(&expression, &written));
    sd_text_printf(text, "\"%s\"", written);
    return sd_compile_at(p->arena, p->model, written, atom->first->span, false, &(sd_atom){0}, p->tokens.err);
}

static const part *unbracketed(const part *f) {
    while (!f->op && f->right)
        f = f->right;
    return f;
}

/* `outer` is the operator that it is an operand of, or NULL. */
static sd_status add_formula(const parser *p, const part *f, const operator_info *outer, sd_text *text) {
    f = unbracketed(f);
    if (f->patterns) {
        sd_text_printf(text, outer ? "(%s)" : "%s", f->patterns);
        return SD_OK;
    }
    if (f->content == EXPRESSION || !f->op->translated)
        return add_atom(p, f, text);
    bool associates = outer && outer->level == f->op->level && outer->content == EXPRESSION;
    bool bracketed = outer && f->left && !associates;
    sd_text_add(text, bracketed ? "(" : "");
    if (f->left)
        SD_TRY(add_formula(p, f->left, f->op, text));
    sd_text_printf(text, f->left ? " %s " : "%s", f->op->translated);
    SD_TRY(add_formula(p, f->right, f->op, text));
    sd_text_add(text, bracketed ? ")" : "");
    return SD_OK;
}

static sd_status refuse_misread(const parser *p, const part *whole) {
    const part *operand = p->misread, *innermost = operand;
    sd_text meant = {.arena = p->arena};
    const char *bracketed;
    while (innermost->left->left)
        innermost = innermost->left;
    add_tokens(p, whole->first, whole->end, &meant);
    SD_TRY(sd_text_finish(&meant, &bracketed));
    sd_error *err = p->tokens.err;
    sd_error_at(err, innermost->op_token->span,
                "Spin would silently misread this formula: a temporal operator binds tighter than '%s'",
                innermost->op_token->text);
    sd_error_note(err, "it needs brackets: %s", bracketed);
    uint32_t macro = pml_provenance_of(p->formula.in, innermost->op_token)->macro;
    if (macro != SD_NONE)
        sd_error_note(err, "they can go in the macro %s", p->text->macros.at[macro].name);
    return SD_BAD_INPUT;
}

/* ---- Property patterns, which Spin lacks ---- */

static bool pattern_sees(const void *context, const char *word) {
    const parser *p = context;
    const sd_token *next = p->tokens.next;
    if (next == p->formula.end || sd_token_is(next, ";"))
        return *word == ')';
    return sd_token_is(next, word) || (*word == '&' && sd_token_is(next, "/\\"));
}

static sd_status pattern_advance(void *p) {
    ((parser *)p)->tokens.next++;
    return SD_OK;
}

static sd_status pattern_operand(void *context, const char **out) {
    parser *p = context;
    sd_text text = {.arena = p->arena};
    const part *operand;
    SD_TRY(parse_binary(p, ARITHMETIC, &operand));
    SD_TRY(add_formula(p, operand, &(operator_info){.level = PREFIX}, &text));
    return sd_text_finish(&text, out);
}

static sd_status pattern_expected(void *p, const char *what) {
    return sd_unexpected(&((parser *)p)->tokens, what);
}

static const sd_pattern_notation notation = {pattern_sees, pattern_advance, pattern_operand, pattern_expected};

/* Looks ahead for what Spin refuses: the keyword `never`, or a pattern's word after an operand. */
static bool at_patterns(parser ahead) {
    sd_error ignored;
    sd_tokens *t = &ahead.tokens;
    for (t->err = &ignored;; t->next++) {
        for (const operator_info *op; (op = operator_at(&ahead, t->next, true));)
            t->next += op->tokens[1] ? 2 : 1;
        if (pattern_sees(&ahead, "never"))
            return true;
        if ((sd_token_is(t->next, "(") ? skip_brackets(&ahead) : skip_operand(&ahead)) != SD_OK)
            return false;
        if (!operator_at(&ahead, t->next, false))
            return sd_sees_pattern_middle(&notation, &ahead);
    }
}

/* formula = patterns | binary */
static sd_status parse_formula(parser *p, const part **out) {
    if (at_patterns(*p)) {
        sd_text text = {.arena = p->arena};
        part made = {.first = p->tokens.next};
        SD_TRY(sd_read_patterns(&notation, p, SD_PATTERNS_IN_WORDS, &text, p->tokens.err));
        SD_TRY(sd_text_finish(&text, &made.patterns));
        return finish(p, made, out);
    }
    SD_TRY(parse_binary(p, ARROWS, out));
    if (p->tokens.next == p->formula.end || p->tokens.next->kind != SD_TOKEN_NAME)
        return SD_OK;
    sd_error_unexpected(&p->tokens, "an operator");
    sd_note_pattern_forms(p->tokens.err);
    return SD_BAD_INPUT;
}

/* ---- The whole ---- */

sd_status sd_pml_translate_ltl(sd_arena *arena, const sd_model *model, const pml_text *text, pml_range formula,
                               const char **out, sd_error *err) {
    SD_SCRATCH(scratch);
    parser p = {&scratch, model, text, formula, .tokens = {.next = formula.first, .err = err}};
    const part *whole;
    SD_TRY(SD_NEW(&scratch, p.opens, (size_t)(formula.end - formula.first)));
    SD_TRY(SD_NEW(&scratch, p.closes, (size_t)(formula.end - formula.first)));
    SD_TRY(parse_formula(&p, &whole));
    while (sd_accept(&p.tokens, ";"))
        ;
    if (p.tokens.next != formula.end)
        return sd_unexpected(&p.tokens, "an operator");
    if (p.misread)
        return refuse_misread(&p, whole);
    sd_text translated = {.arena = arena};
    SD_TRY(add_formula(&p, whole, NULL, &translated));
    return sd_text_finish(&translated, out);
}

/* ---- The command line ---- */

static bool is_in_other_notation(const char *text) {
    for (const char *at = text; *at;) {
        size_t size = sd_word_size(at);
        bool is_field = at > text && strchr(".@:", at[-1]);
        bool is_operator = (size == 1 && *at == 'R') || (size && strspn(at, "GFX") == size && strspn(at, "X") < size);
        if (*at == '"' || (is_operator && !is_field && !(at[size] && strchr(".@:", at[size]))))
            return true;
        at += SD_MAX(size, 1);
    }
    return false;
}

sd_status sd_pml_translate_given_ltl(sd_arena *arena, const sd_model *model, const pml_text *text,
                                     const sd_source *formula, const char **out, sd_error *err) {
    pml_tokens tokens;
    *out = formula->text;
    if (is_in_other_notation(formula->text))
        return SD_OK;
    SD_TRY(sd_pml_expand(arena, text, formula, &tokens, err));
    pml_range all = {&tokens, tokens.tokens.at, tokens.tokens.at + tokens.tokens.count - 1};
    return sd_pml_translate_ltl(arena, model, text, all, out, err);
}
