/* Parses a formula. Each subformula is built both as written and negated, so a negation only swaps the two.
 *
 * A text with property patterns is parsed twice. The first pass finds its mistakes and the places of its atoms, and
 * writes a formula for each pattern. The second parses what was written, which is also what the user is shown. */
#include "base/intern.h"
#include "base/text.h"
#include "check/ltl/formula.h"
#include "check/ltl/lexer.h"
#include "model/property_pattern.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { MAX_NESTING = 200, MAX_NODES = 10000 };

typedef struct {
    uint32_t holds, fails;
} part;

/* The first two nodes. */
static const part truth = {0, 1}, falsity = {1, 0};

typedef struct {
    sd_arena *arena;
    sd_error *err;
    sd_ltl_lexer lexer;
    sd_interner node_ids, atom_ids;
    SD_VEC(sd_ltl_node) nodes;
    SD_VEC(sd_ltl_atom) atoms;
    SD_VEC(sd_ltl_premise) premises; /* those of the part parsed last are at the end */
    const char *parsed_end;          /* of the token before the current one */
    sd_text expansion;               /* of the tokens that were passed */
    uint32_t nesting, temporal_count;
    bool has_next, too_many_premises, has_patterns;
} parser;

/* ---- Building ---- */

static part negated(part p) {
    return (part){p.fails, p.holds};
}

static sd_status add_node(parser *p, sd_ltl_node node, uint32_t *id) {
    SD_TRY(sd_intern(&p->node_ids, &node, sizeof node, id));
    if (*id < p->nodes.count)
        return SD_OK;
    if (*id == MAX_NODES)
        return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "the formula has more than %d operators", MAX_NODES / 2);
    return SD_PUSH(p->arena, p->nodes, node);
}

/* `op` is AND, NEXT or UNTIL; the others are their duals. */
static sd_status combine(parser *p, sd_ltl_operator op, part left, part right, part *out) {
    assert(op == SD_LTL_AND || op == SD_LTL_NEXT || op == SD_LTL_UNTIL);
    sd_ltl_operator dual = op == SD_LTL_AND ? SD_LTL_OR : op == SD_LTL_UNTIL ? SD_LTL_RELEASE : SD_LTL_NEXT;
    size_t known = p->nodes.count;
    SD_TRY(add_node(p, (sd_ltl_node){op, left.holds, right.holds}, &out->holds));
    SD_TRY(add_node(p, (sd_ltl_node){dual, left.fails, right.fails}, &out->fails));
    if (op != SD_LTL_AND && p->nodes.count > known && ++p->temporal_count >= SD_LTL_MAX_TEMPORAL)
        return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "the formula has more than %d temporal operators",
                          SD_LTL_MAX_TEMPORAL - 1);
    return SD_OK;
}

static sd_status combine_dual(parser *p, sd_ltl_operator op, part left, part right, part *out) {
    SD_TRY(combine(p, op, negated(left), negated(right), out));
    *out = negated(*out);
    return SD_OK;
}

static sd_status add_atom(parser *p, const char *text, part *out) {
    uint32_t id;
    SD_TRY(sd_intern_text(&p->atom_ids, text, &id));
    if (id == SD_LTL_MAX_ATOMS)
        return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "the formula has more than %d atoms", SD_LTL_MAX_ATOMS);
    if (id == p->atoms.count)
        SD_TRY(SD_PUSH(p->arena, p->atoms, (sd_ltl_atom){sd_interned(&p->atom_ids, id), p->lexer.span}));
    SD_TRY(add_node(p, (sd_ltl_node){SD_LTL_ATOM, id, 0}, &out->holds));
    return add_node(p, (sd_ltl_node){SD_LTL_NOT_ATOM, id, 0}, &out->fails);
}

/* ---- Premises ---- */

/* The premise runs from `start` to the last token parsed. Its text is put on one line. */
static sd_status add_premise(parser *p, const char *start, part premise) {
    p->too_many_premises |= p->premises.count == SD_LTL_MAX_PREMISES;
    if (p->too_many_premises)
        return SD_OK;
    sd_text text = {.arena = p->arena};
    for (const char *at = start; at < p->parsed_end; at++)
        if (!isspace((unsigned char)*at) || !isspace((unsigned char)at[1]))
            sd_text_append(&text, isspace((unsigned char)*at) ? " " : at, 1);
    sd_ltl_premise added = {.node = premise.holds};
    SD_TRY(sd_text_finish(&text, &added.text));
    return SD_PUSH(p->arena, p->premises, added);
}

/* Adds to the context of the premises from `first` on. */
static sd_status enclose_premises(parser *p, size_t first, sd_ltl_operator op, part left) {
    for (size_t i = first; i < p->premises.count; i++)
        SD_TRY(SD_PUSH(p->arena, p->premises.at[i].context, (sd_ltl_node){op, left.holds, 0}));
    return SD_OK;
}

/* ---- Parsing ---- */

static sd_status advance(parser *p) {
    sd_text_append(&p->expansion, p->lexer.text, p->lexer.length);
    p->parsed_end = p->lexer.rest;
    SD_TRY(sd_ltl_advance(&p->lexer, p->err));
    if (p->lexer.text > p->parsed_end && p->expansion.length && p->lexer.token != SD_LTL_TOKEN_END)
        sd_text_add(&p->expansion, " ");
    return SD_OK;
}

static bool at_word(const parser *p, const char *word) {
    return sd_ltl_at_word(&p->lexer, word);
}

static sd_status expected(parser *p, const char *what) {
    if (p->lexer.token == SD_LTL_TOKEN_END)
        return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "expected %s, but the formula ends", what);
    return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "expected %s, but found '%.*s'", what,
                      (int)SD_MIN(p->lexer.length, 80), p->lexer.text);
}

/* Two operands side by side may be a mistyped pattern. */
static sd_status expected_operator(parser *p, const char *what) {
    sd_status status = expected(p, what);
    if (sd_ltl_skip_operand(&p->lexer))
        sd_note_pattern_forms(p->err);
    return status;
}

typedef sd_status rule(parser *p, part *out);
static rule parse_formula, parse_implication, parse_until, parse_unary;

/* Skips an operator, and parses what follows. All recursion goes through here. */
static sd_status operand(parser *p, rule *parse, part *out) {
    if (++p->nesting > MAX_NESTING)
        return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "the formula nests more than %d deep", MAX_NESTING);
    SD_TRY(advance(p));
    SD_TRY(parse(p, out));
    p->nesting--;
    return SD_OK;
}

/* atom = "true" | "false" | name | quoted */
static sd_status parse_atom(parser *p, part *out) {
    if (at_word(p, "true") || at_word(p, "false")) {
        *out = at_word(p, "true") ? truth : falsity;
        return advance(p);
    }
    size_t quote = p->lexer.token == SD_LTL_TOKEN_QUOTED;
    if (p->lexer.length == 2 * quote)
        return sd_fail_at(p->err, SD_BAD_INPUT, p->lexer.span, "there is nothing between the quotes");
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    for (size_t i = quote; i < p->lexer.length - quote; i++)
        if (!quote || p->lexer.text[i] != '\\' || p->lexer.text[i + 1] != '"')
            sd_text_append(&text, &p->lexer.text[i], 1);
    const char *unquoted;
    SD_TRY(sd_text_finish(&text, &unquoted));
    SD_TRY(add_atom(p, unquoted, out));
    return advance(p);
}

/* unary = ("!" | "G" | "F" | "X") unary | "(" formula ")" | atom */
static sd_status parse_unary(parser *p, part *out) {
    size_t first = p->premises.count;
    switch (p->lexer.token) {
    case SD_LTL_TOKEN_NOT:
        SD_TRY(operand(p, parse_unary, out));
        p->premises.count = first; /* a negated implication asks for its premise */
        *out = negated(*out);
        return SD_OK;
    case SD_LTL_TOKEN_ALWAYS:
        SD_TRY(operand(p, parse_unary, out));
        SD_TRY(enclose_premises(p, first, SD_LTL_UNTIL, truth));
        return combine_dual(p, SD_LTL_UNTIL, falsity, *out, out);
    case SD_LTL_TOKEN_EVENTUALLY:
        SD_TRY(operand(p, parse_unary, out));
        SD_TRY(enclose_premises(p, first, SD_LTL_UNTIL, truth));
        return combine(p, SD_LTL_UNTIL, truth, *out, out);
    case SD_LTL_TOKEN_NEXT:
        p->has_next = true;
        SD_TRY(operand(p, parse_unary, out));
        SD_TRY(enclose_premises(p, first, SD_LTL_NEXT, truth));
        return combine(p, SD_LTL_NEXT, (part){0, 0}, *out, out);
    case SD_LTL_TOKEN_OPEN:
        SD_TRY(operand(p, parse_formula, out));
        return p->lexer.token == SD_LTL_TOKEN_CLOSE ? advance(p) : expected_operator(p, "an operator or ')'");
    case SD_LTL_TOKEN_NAME:
    case SD_LTL_TOKEN_QUOTED:
        return parse_atom(p, out);
    default:
        return expected(p, "an atom or '('");
    }
}

/* until = unary [("U" | "R" | "W") until] */
static sd_status parse_until(parser *p, part *out) {
    size_t first = p->premises.count;
    SD_TRY(parse_unary(p, out));
    bool until = at_word(p, "U"), weak = at_word(p, "W");
    if (!until && !weak && !at_word(p, "R"))
        return SD_OK;
    part right;
    SD_TRY(operand(p, parse_until, &right));
    SD_TRY(enclose_premises(p, first, SD_LTL_UNTIL, truth));
    if (until)
        return combine(p, SD_LTL_UNTIL, *out, right, out);
    if (!weak)
        return combine_dual(p, SD_LTL_UNTIL, *out, right, out);
    SD_TRY(combine_dual(p, SD_LTL_AND, *out, right, out)); /* a W b is b R (a || b) */
    return combine_dual(p, SD_LTL_UNTIL, right, *out, out);
}

/* conjunction = until {"&&" until} */
static sd_status parse_conjunction(parser *p, part *out) {
    SD_TRY(parse_until(p, out));
    for (part right; p->lexer.token == SD_LTL_TOKEN_AND;) {
        SD_TRY(operand(p, parse_until, &right));
        SD_TRY(combine(p, SD_LTL_AND, *out, right, out));
    }
    return SD_OK;
}

/* disjunction = conjunction {"||" conjunction} */
static sd_status parse_disjunction(parser *p, part *out) {
    SD_TRY(parse_conjunction(p, out));
    for (part right; p->lexer.token == SD_LTL_TOKEN_OR;) {
        SD_TRY(operand(p, parse_conjunction, &right));
        SD_TRY(combine_dual(p, SD_LTL_AND, *out, right, out));
    }
    return SD_OK;
}

/* implication = disjunction ["->" implication] */
static sd_status parse_implication(parser *p, part *out) {
    size_t first = p->premises.count;
    const char *start = p->lexer.text;
    SD_TRY(parse_disjunction(p, out));
    if (p->lexer.token != SD_LTL_TOKEN_IMPLIES)
        return SD_OK;
    p->premises.count = first; /* the left side is negated */
    SD_TRY(add_premise(p, start, *out));
    part right;
    SD_TRY(operand(p, parse_implication, &right));
    SD_TRY(enclose_premises(p, first + 1, SD_LTL_AND, *out));
    return combine_dual(p, SD_LTL_AND, negated(*out), right, out);
}

/* equivalence = implication {"<->" implication} */
static sd_status parse_equivalence(parser *p, part *out) {
    size_t first = p->premises.count;
    SD_TRY(parse_implication(p, out));
    for (part right, both, neither; p->lexer.token == SD_LTL_TOKEN_IFF;) {
        SD_TRY(operand(p, parse_implication, &right));
        p->premises.count = first; /* both sides are negated too */
        SD_TRY(combine(p, SD_LTL_AND, *out, right, &both));
        SD_TRY(combine(p, SD_LTL_AND, negated(*out), negated(right), &neither));
        SD_TRY(combine_dual(p, SD_LTL_AND, both, neither, out));
    }
    return SD_OK;
}

/* ---- Property patterns ---- */

static bool pattern_sees(const void *context, const char *word) {
    const parser *p = context;
    if (*word == ')')
        return p->lexer.token == SD_LTL_TOKEN_CLOSE || p->lexer.token == SD_LTL_TOKEN_END;
    return *word == '&' ? p->lexer.token == SD_LTL_TOKEN_AND : at_word(p, word);
}

static sd_status pattern_advance(void *p) {
    return advance(p);
}

static sd_status pattern_operand(void *context, const char **out) {
    parser *p = context;
    part unused;
    p->expansion = (sd_text){.arena = p->expansion.arena};
    SD_TRY(parse_unary(p, &unused));
    SD_TRY(sd_text_finish(&p->expansion, out));
    sd_text_cut(&p->expansion, p->expansion.length - sd_ends_with(*out, " "));
    p->expansion = (sd_text){.arena = p->expansion.arena};
    return SD_OK;
}

static sd_status pattern_expected(void *p, const char *what) {
    return expected(p, what);
}

static const sd_pattern_notation notation = {pattern_sees, pattern_advance, pattern_operand, pattern_expected};

/* Looks ahead for a pattern's word beside an operand, which no formula has. So no word is reserved. */
static bool at_patterns(parser ahead) {
    for (sd_error ignored;;) {
        bool is_start = sd_sees_pattern_start(&notation, &ahead);
        if (!sd_ltl_skip_operand(&ahead.lexer))
            return false;
        if (ahead.lexer.token < SD_LTL_TOKEN_AND && !at_word(&ahead, "U") && !at_word(&ahead, "W") &&
            !at_word(&ahead, "R"))
            return sd_sees_pattern_middle(&notation, &ahead) || (is_start && !pattern_sees(&ahead, ")"));
        if (sd_ltl_advance(&ahead.lexer, &ignored) != SD_OK)
            return false;
    }
}

/* ---- The whole ---- */

/* formula = patterns | equivalence */
static sd_status parse_formula(parser *p, part *out) {
    if (!at_patterns(*p))
        return parse_equivalence(p, out);
    sd_text expansion = p->expansion;
    p->expansion = (sd_text){.arena = expansion.arena};
    SD_TRY(sd_read_patterns(&notation, p, SD_PATTERNS_AS_FORMULA, &expansion, p->err));
    p->expansion = expansion;
    p->has_patterns = true;
    *out = truth; /* until the second pass */
    return SD_OK;
}

/* Keeps the atoms of an earlier pass. */
static sd_status parse_text(parser *p, sd_arena *scratch, const char *text, sd_span start, part *out) {
    *p = (parser){.arena = p->arena,
                  .err = p->err,
                  .lexer = {.rest = text, .rest_span = start, .text = text},
                  .node_ids = {.arena = scratch},
                  .atom_ids = p->atom_ids,
                  .atoms = p->atoms,
                  .expansion = {.arena = scratch}};
    SD_TRY(add_node(p, (sd_ltl_node){.op = SD_LTL_TRUE}, &out->holds));
    SD_TRY(add_node(p, (sd_ltl_node){.op = SD_LTL_FALSE}, &out->fails));
    SD_TRY(advance(p));
    SD_TRY(parse_formula(p, out));
    return p->lexer.token == SD_LTL_TOKEN_END ? SD_OK : expected_operator(p, "an operator");
}

sd_status sd_ltl_parse(sd_arena *arena, const char *text, sd_span start, sd_formula *out, sd_error *err) {
    SD_SCRATCH(scratch);
    parser p = {.arena = arena, .err = err, .atom_ids = {.arena = arena}};
    part whole;
    const char *expansion = NULL;
    SD_TRY(parse_text(&p, &scratch, text, start, &whole));
    if (p.has_patterns) {
        sd_error limit;
        SD_TRY(sd_text_finish(&p.expansion, &expansion));
        SD_TRY(sd_format(arena, &expansion, "%s", expansion));
        p.err = &limit;
        sd_status status = parse_text(&p, &scratch, expansion, (sd_span){0}, &whole);
        if (status == SD_BAD_INPUT)
            sd_error_at(err, start, "with its patterns written out, %s", limit.message);
        SD_TRY(status);
        assert(!p.has_patterns);
    }
    *out = (sd_formula){.nodes = p.nodes.at,
                        .node_count = (uint32_t)p.nodes.count,
                        .negation = whole.fails,
                        .atoms = p.atoms.at,
                        .atom_count = (uint32_t)p.atoms.count,
                        .has_next = p.has_next,
                        .premises = p.premises.at,
                        .premise_count = p.too_many_premises ? 0 : (uint32_t)p.premises.count,
                        .expansion = expansion};
    return SD_OK;
}
