#include "model/property_pattern.h"

#include <assert.h>

/* A formula repeats its operands, so patterns within patterns grow exponentially. */
enum { LONGEST_FORMULA = 100000 };

typedef enum { ABSENCE, UNIVERSALITY, EXISTENCE, PRECEDENCE, RESPONSE, KINDS } kind;
typedef enum { GLOBALLY, BEFORE, AFTER, BETWEEN, AFTER_UNTIL, SCOPES } scope;

/* In all these texts, the letters p, q, r and s on their own are operands. */
static const char *const kind_words[KINDS] = {"never p", "always p", "eventually p", "s precedes p", "s responds to p"};
static const char *const scope_words[SCOPES] = {"", " before r", " after q", " between q and r", " after q until r"};

/* Where r is known to come, W stands for the published U, so that the form shows a safety property. What a scope needs
 * in order to exist is a premise, so that a scope that never does is reported as vacuous. */
// clang-format off
static const char *const formulas[KINDS][SCOPES] = {
    [ABSENCE] = {
        "G !p",
        "F r -> !p W r",
        "G (q -> G !p)",
        "G (q && !r && F r -> !p W r)",
        "G (q && !r -> !p W r)"},
    [UNIVERSALITY] = {
        "G p",
        "F r -> p W r",
        "G (q -> G p)",
        "G (q && !r && F r -> p W r)",
        "G (q && !r -> p W r)"},
    [EXISTENCE] = {
        "F p",
        "F r -> !r W (p && !r)",
        "F q -> F (q && F p)",
        "G (q && !r && F r -> !r W (p && !r))",
        "G (q && !r -> !r U (p && !r))"},
    [PRECEDENCE] = {
        "!p W s",
        "F r -> !p W (s || r)",
        "F q -> !q W (q && (!p W s))",
        "G (q && !r && F r -> !p W (s || r))",
        "G (q && !r -> !p W (s || r))"},
    [RESPONSE] = {
        "G (p -> F s)",
        "F r -> (p -> !r W (s && !r)) W r",
        "G (q -> G (p -> F s))",
        "G (q && !r && F r -> (p -> !r W (s && !r)) W r)",
        "G (q && !r -> (p -> !r U (s && !r)) W r)"},
};
// clang-format on

typedef struct {
    kind kind;
    scope scope;
    const char *p, *q, *r, *s;
} pattern;

typedef struct {
    const sd_pattern_notation *notation;
    void *parser;
    sd_error *err;
} reader;

/* ---- Reading ---- */

void sd_note_pattern_forms(sd_error *err) {
    sd_error_note(err, "a property pattern is: never P, always P, eventually P, S precedes P, or S responds to P");
    sd_error_note(err, "a scope may follow: before R, after Q, between Q and R, or after Q until R");
    sd_error_note(err, "&& joins patterns; all else needs brackets: never (a || b), or c -> (never a)");
}

bool sd_sees_pattern_start(const sd_pattern_notation *notation, const void *parser) {
    return notation->sees(parser, "never") || notation->sees(parser, "always") || notation->sees(parser, "eventually");
}

bool sd_sees_pattern_middle(const sd_pattern_notation *notation, const void *parser) {
    static const char *const words[] = {"precedes", "responds", "before", "after", "between"};
    for (size_t i = 0; i < SD_LENGTH(words); i++)
        if (notation->sees(parser, words[i]))
            return true;
    return false;
}

static bool sees(const reader *r, const char *word) {
    return r->notation->sees(r->parser, word);
}

static sd_status expected(const reader *r, const char *what) {
    sd_status status = r->notation->expected(r->parser, what);
    sd_note_pattern_forms(r->err);
    return status;
}

static sd_status read_operand(const reader *r, const char **out) {
    return sees(r, ")") || sees(r, "&&") ? expected(r, "an event or a condition")
                                         : r->notation->operand(r->parser, out);
}

static sd_status read_word_and_operand(const reader *r, const char **out) {
    SD_TRY(r->notation->advance(r->parser));
    return read_operand(r, out);
}

static sd_status read_kind(const reader *r, pattern *out) {
    if (sd_sees_pattern_start(r->notation, r->parser)) {
        out->kind = sees(r, "never") ? ABSENCE : sees(r, "always") ? UNIVERSALITY : EXISTENCE;
        return read_word_and_operand(r, &out->p);
    }
    SD_TRY(read_operand(r, &out->s));
    out->kind = sees(r, "precedes") ? PRECEDENCE : RESPONSE;
    if (out->kind == RESPONSE) {
        SD_TRY(sees(r, "responds") ? r->notation->advance(r->parser) : expected(r, "'precedes' or 'responds to'"));
        SD_TRY(sees(r, "to") ? SD_OK : expected(r, "'to'"));
    }
    return read_word_and_operand(r, &out->p);
}

static sd_status read_scope(const reader *r, pattern *out) {
    out->scope = sees(r, "before") ? BEFORE : sees(r, "after") ? AFTER : sees(r, "between") ? BETWEEN : GLOBALLY;
    if (out->scope == AFTER || out->scope == BETWEEN)
        SD_TRY(read_word_and_operand(r, &out->q));
    if (out->scope == BETWEEN && !sees(r, "and"))
        return expected(r, "'and'");
    if (out->scope == AFTER && sees(r, "until"))
        out->scope = AFTER_UNTIL;
    return out->scope == GLOBALLY || out->scope == AFTER ? SD_OK : read_word_and_operand(r, &out->r);
}

/* ---- Writing ---- */

static void add_filled_in(sd_text *out, const char *text, const pattern *from) {
    const char *const operands[] = {from->p, from->q, from->r, from->s};
    for (const char *at = text; *at; at++) {
        bool is_alone = (at == text || !sd_is_word_byte(at[-1])) && !sd_is_word_byte(at[1]);
        if (is_alone && *at >= 'p' && *at <= 's') {
            assert(operands[*at - 'p']);
            sd_text_add(out, operands[*at - 'p']);
        } else {
            sd_text_append(out, at, 1);
        }
    }
}

static void add_pattern(sd_text *out, const pattern *added, sd_pattern_form form, bool is_conjunct) {
    if (form == SD_PATTERNS_IN_WORDS) {
        add_filled_in(out, kind_words[added->kind], added);
        add_filled_in(out, scope_words[added->scope], added);
        return;
    }
    const char *formula = formulas[added->kind][added->scope];
    bool needs_brackets = is_conjunct && *formula != 'G';
    sd_text_add(out, needs_brackets ? "(" : "");
    add_filled_in(out, formula, added);
    sd_text_add(out, needs_brackets ? ")" : "");
}

sd_status sd_read_patterns(const sd_pattern_notation *notation, void *parser, sd_pattern_form form, sd_text *out,
                           sd_error *err) {
    const reader r = {notation, parser, err};
    for (bool is_first = true;; is_first = false) {
        pattern next = {0};
        SD_TRY(read_kind(&r, &next));
        SD_TRY(read_scope(&r, &next));
        add_pattern(out, &next, form, !is_first || sees(&r, "&&"));
        if (out->length > LONGEST_FORMULA)
            return notation->expected(parser, "patterns that stand for a formula of at most 100,000 bytes");
        if (sees(&r, ")"))
            return SD_OK;
        if (!sees(&r, "&&"))
            return expected(&r, next.scope == GLOBALLY ? "a scope, '&&' or the pattern's end"
                                : next.scope == AFTER  ? "'until', '&&' or the pattern's end"
                                                       : "'&&' or the pattern's end");
        sd_text_add(out, " && ");
        SD_TRY(notation->advance(parser));
    }
}
