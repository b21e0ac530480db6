/* DiVinE's notation for LTL. An atom is the name of a macro, and needs no blank beside an operator: `GFa`, `aUb`. All
 * binary operators have one precedence and group to the left, so the translation may need more brackets. */
#include "lang/dve/system.h"
#include "model/property_pattern.h"

#include <string.h>

/* The usual precedence, which check/ltl/ has, loosest first. */
typedef enum { UNARY, EQUIVALENCE, IMPLICATION, DISJUNCTION, CONJUNCTION, TEMPORAL } level;

typedef struct {
    const char *written, *translated;
    level level;
} operator_info;

// clang-format off
static const operator_info operators[] = {
    {"!", "!", UNARY}, {"X", "X ", UNARY}, {"O", "X ", UNARY},
    {"G", "G ", UNARY}, {"[]", "G ", UNARY}, {"F", "F ", UNARY}, {"<>", "F ", UNARY},
    {"U", " U ", TEMPORAL}, {"W", " W ", TEMPORAL}, {"R", " R ", TEMPORAL}, {"V", " R ", TEMPORAL},
    {"&&", " && ", CONJUNCTION}, {"*", " && ", CONJUNCTION}, {"||", " || ", DISJUNCTION}, {"+", " || ", DISJUNCTION},
    {"->", " -> ", IMPLICATION}, {"<->", " <-> ", EQUIVALENCE}, {"^", " <-> !", EQUIVALENCE},
};
// clang-format on

typedef struct {
    sd_dve_scope scope; /* its tokens only count the nesting */
    const char *at;
    sd_token next; /* only its span, which is that of `at` */
    sd_text out;
    bool is_unusual; /* the usual precedences would read it otherwise */
} parser;

static void pass(parser *p, size_t size) {
    size += strspn(p->at + size, " \t");
    sd_span_pass(&p->next.span, p->at, size);
    p->at += size;
}

static sd_status expected(const parser *p, const char *what) {
    sd_error *err = p->scope.parser.factory.err;
    if (!*p->at)
        return sd_fail_at(err, SD_BAD_INPUT, p->next.span, "expected %s, but the formula ends", what);
    sd_error_at(err, p->next.span, "expected %s, found '%s'", what, sd_clip(p->at, 20).text);
    sd_error_note(err, "an atom is the name of an expression, as in: expression busy() { P.s && x > 0 }");
    return SD_BAD_INPUT;
}

/* Two words side by side may be a mistyped pattern. */
static sd_status expected_operator(const parser *p, const char *what) {
    sd_status status = expected(p, what);
    if (sd_word_size(p->at))
        sd_note_pattern_forms(p->scope.parser.factory.err);
    return status;
}

static const operator_info *accept_operator(parser *p, bool unary) {
    for (const operator_info *op = operators; op < operators + SD_LENGTH(operators); op++) {
        if ((op->level == UNARY) == unary && sd_starts_with(p->at, op->written)) {
            pass(p, strlen(op->written));
            return op;
        }
    }
    return NULL;
}

static bool is_atom(const parser *p, const char *name) {
    return !strcmp(name, "true") || !strcmp(name, "false") || sd_dve_find(p->scope.system, NULL, SD_DVE_MACRO, name);
}

/* The whole word that comes next if that is an atom, and else what stands before its first capital. */
static sd_status next_name(const parser *p, const char **out) {
    char *name = sd_copy_text(p->scope.parser.factory.arena, p->at, SD_MIN(sd_word_size(p->at), SD_MAX_NAME_LENGTH));
    if (!name)
        return SD_NO_MEMORY;
    if (!is_atom(p, name))
        name[strcspn(name, "FGORUVWX")] = '\0';
    *out = name;
    return SD_OK;
}

static sd_status parse_atom(parser *p, const char *name) {
    sd_dve_call call = {.name = &(sd_token){SD_TOKEN_NAME, name, .span = p->next.span}};
    bool is_truth = !strcmp(name, "true") || !strcmp(name, "false");
    sd_dve_symbol *macro;
    sd_status status = is_truth ? SD_OK : sd_dve_callee(&p->scope, &call, SD_DVE_MACRO, &macro);
    if (status == SD_BAD_INPUT)
        sd_error_note(p->scope.parser.factory.err, "an atom is the name of an expression without parameters");
    sd_text_printf(&p->out, is_truth ? "%s" : "\"%s()\"", name);
    pass(p, strlen(name));
    return status;
}

static sd_status parse_formula(parser *p);

/* unary = atom | operator unary | "(" formula ")" */
static sd_status parse_unary(parser *p) {
    const operator_info *op;
    const char *name;
    SD_TRY(next_name(p, &name));
    if (*name)
        return parse_atom(p, name);
    SD_TRY(sd_nest(&p->scope.parser.tokens));
    if ((op = accept_operator(p, true))) {
        sd_text_add(&p->out, op->translated);
        SD_TRY(parse_unary(p));
    } else if (*p->at == '(') {
        pass(p, 1);
        sd_text_add(&p->out, "(");
        SD_TRY(parse_formula(p));
        if (*p->at != ')')
            return expected_operator(p, "an operator or ')'");
        pass(p, 1);
        sd_text_add(&p->out, ")");
    } else {
        return expected(p, "an atom or '('");
    }
    p->scope.parser.tokens.nesting--;
    return SD_OK;
}

/* Puts brackets round the text from `start` on. */
static void enclose(sd_text *text, size_t start) {
    sd_text_add(text, "()");
    if (text->failed)
        return;
    memmove(text->at + start + 1, text->at + start, text->length - start - 2);
    text->at[start] = '(';
}

/* binary = unary {operator unary} */
static sd_status parse_binary(parser *p) {
    size_t start = p->out.length;
    uint32_t nesting = p->scope.parser.tokens.nesting;
    SD_TRY(parse_unary(p));
    for (const operator_info *last = NULL, *op; (op = accept_operator(p, false)); last = op) {
        bool usually_to_right = op->level == IMPLICATION || op->level == TEMPORAL;
        if (last && (op->level > last->level || (op->level == last->level && usually_to_right))) {
            p->is_unusual = true;
            SD_TRY(sd_nest(&p->scope.parser.tokens));
            enclose(&p->out, start);
        }
        sd_text_add(&p->out, op->translated);
        SD_TRY(parse_unary(p));
    }
    p->scope.parser.tokens.nesting = nesting;
    return SD_OK;
}

/* ---- Property patterns, which DiVinE lacks ---- */

static bool pattern_sees(const void *context, const char *word) {
    const parser *p = context;
    if (*word == ')')
        return *p->at == ')' || !*p->at;
    return *word == '&' ? sd_starts_with(p->at, word) : sd_is_word(p->at, word) && !is_atom(p, word);
}

static sd_status pattern_advance(void *context) {
    parser *p = context;
    pass(p, *p->at == '&' ? 2 : sd_word_size(p->at));
    return SD_OK;
}

static sd_status pattern_operand(void *context, const char **out) {
    parser *p = context;
    p->out = (sd_text){.arena = p->scope.parser.factory.arena};
    SD_TRY(parse_unary(p));
    return sd_text_finish(&p->out, out);
}

static sd_status pattern_expected(void *p, const char *what) {
    return expected(p, what);
}

static const sd_pattern_notation notation = {pattern_sees, pattern_advance, pattern_operand, pattern_expected};

/* Looks ahead, outside inner brackets, for a pattern's word that is not the name of a macro. */
static bool at_patterns(parser ahead) {
    for (int depth = 0; *ahead.at && depth >= 0; ahead.at += SD_MAX(sd_word_size(ahead.at), 1)) {
        if (!depth && (sd_sees_pattern_start(&notation, &ahead) || sd_sees_pattern_middle(&notation, &ahead)))
            return true;
        depth += (*ahead.at == '(') - (*ahead.at == ')');
    }
    return false;
}

/* ---- The whole ---- */

/* formula = patterns | binary */
static sd_status parse_formula(parser *p) {
    if (!at_patterns(*p))
        return parse_binary(p);
    sd_text out = p->out;
    SD_TRY(sd_read_patterns(&notation, p, SD_PATTERNS_IN_WORDS, &out, p->scope.parser.factory.err));
    p->out = out;
    return SD_OK;
}

sd_status sd_dve_translate_formula(sd_arena *arena, const sd_dve_system *system, const sd_token *formula,
                                   const sd_observer *observer, const char **out, sd_error *err) {
    SD_SCRATCH(scratch);
    parser p = {
        sd_dve_scope_of(&scratch, system, err), formula->text, {.span = formula->span}, .out = {.arena = arena}};
    p.scope.parser.tokens = (sd_tokens){.next = &p.next, .err = err};
    p.next.span.column++;
    pass(&p, 0);
    SD_TRY(parse_formula(&p));
    if (*p.at)
        return expected_operator(&p, "an operator");
    SD_TRY(sd_text_finish(&p.out, out));
    if (p.is_unusual) {
        sd_error warning;
        sd_error_at(&warning, formula->span, "as in DiVinE, binary operators group to the left, so this means %s",
                    *out);
        sd_warn(observer, SD_WARN_MODEL_TEXT, &warning);
    }
    return SD_OK;
}
