/* Terms as text for a person, in CSP#'s own notation. */
#include "lang/csp/term/term.h"

enum { LONGEST_TERM = 160, LONGEST_FORMULA = 48, DEEPEST = 24, MOST_HIDDEN = 4 };

/* How tightly a term binds; what is printed inside a tighter one needs brackets. */
enum { LOOSEST, SEQUENCE_LEVEL = 8, UNIT_LEVEL };

typedef struct {
    const csp_terms *terms;
    sd_text *out;
    size_t end;
    uint32_t depth;
    bool elided;
} printer;

static void put(printer *p, const char *text) {
    sd_text_add(p->out, text);
}

static void elide(printer *p) {
    put(p, "...");
    p->elided = true;
}

/* Whether there is no more room. If so, it prints an ellipsis. */
static bool is_full(printer *p) {
    if (p->out->length < p->end && p->depth < DEEPEST)
        return false;
    elide(p);
    return true;
}

/* The expression printer puts a blank between all tokens; fewer read better. */
static void put_tight(printer *p, const char *text) {
    for (const char *c = text; *c; c++) {
        bool is_needless = *c == ' ' && c > text && c[1] &&
                           (strchr("([{!", c[-1]) || strchr(")]},;", c[1]) || (c[1] == '[' && !strchr("=,", c[-1])));
        if (!is_needless)
            sd_text_append(p->out, c, 1);
    }
}

static void put_formula(printer *p, const char *before, const csp_formula *formula, const char *after) {
    if (!formula)
        return;
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    sd_expr_print(p->terms->factory.pool, formula->expr, NULL, &text);
    p->out->failed |= text.failed;
    put(p, before);
    if (text.length > LONGEST_FORMULA + LONGEST_FORMULA / 2 || !text.at)
        elide(p);
    else
        put_tight(p, text.at);
    put(p, after);
}

static void put_prefix(printer *p, const csp_shape *is) {
    const csp_spec *spec = p->terms->spec;
    const char *name =
        is->kind == CSP_EVENT ? spec->events.at[is->name].name : spec->declarations.at[is->name]->name->text;
    sd_text_printf(p->out, "%.*s", LONGEST_FORMULA, name);
    p->elided |= strlen(name) > LONGEST_FORMULA;
    put_formula(p, "[", is->formulas[CSP_CELL], "]");
    put(p, is->kind == CSP_OUTPUT ? "!" : is->kind == CSP_INPUT ? "?" : "");
    put_formula(p, "[", is->formulas[CSP_CONDITION], "]");
    for (uint32_t i = CSP_FIELDS; i < is->formula_count && !is_full(p); i++) {
        const sd_expr *field = is->formulas[i]->expr;
        bool is_compound = field->count && field->op != SD_OP_INDEX;
        put(p, i > CSP_FIELDS || is->kind == CSP_EVENT ? "." : "");
        put_formula(p, is_compound ? "(" : "", is->formulas[i], is_compound ? ")" : "");
    }
    put_formula(p, "{", is->formulas[CSP_PROGRAM], "}");
    put(p, " -> ");
}

static void put_call(printer *p, const csp_shape *is) {
    const char *name = p->terms->spec->declarations.at[is->name]->name->text;
    sd_text_printf(p->out, "%.*s(", LONGEST_FORMULA, name);
    p->elided |= strlen(name) > LONGEST_FORMULA;
    for (uint32_t i = 0; i < is->formula_count && !is_full(p); i++)
        put_formula(p, i ? ", " : "", is->formulas[i], "");
    put(p, ")");
}

/* The first few in alphabetical order. */
static void put_hidden(printer *p, uint32_t set) {
    const sd_tuple *labels = sd_pool_at(p->terms->sets, set);
    const char *last = "";
    put(p, " \\ {");
    for (uint32_t n = 0; n < labels->count; n++) {
        const char *least = NULL;
        for (uint32_t i = 0; i < labels->count; i++) {
            const char *text = sd_csp_label_text(p->terms, (uint32_t)labels->items[i]);
            if (strcmp(text, last) > 0 && (!least || strcmp(text, least) < 0))
                least = text;
        }
        put(p, n ? ", " : "");
        if (n == MOST_HIDDEN || !least || strlen(least) > LONGEST_FORMULA) {
            elide(p);
            break;
        }
        put(p, last = least);
    }
    put(p, "}");
}

static int level_of(csp_kind kind) {
    static const csp_kind levels[SEQUENCE_LEVEL] = {CSP_INTERLEAVE, CSP_PARALLEL,  CSP_CHOICE, CSP_INTERNAL,
                                                    CSP_EXTERNAL,   CSP_INTERRUPT, CSP_HIDE,   CSP_SEQUENCE};
    for (int i = 0; i < SEQUENCE_LEVEL; i++)
        if (kind == levels[i])
            return i + 1;
    return kind == CSP_COUNTED ? LOOSEST : UNIT_LEVEL;
}

static void put_term(printer *p, const csp_term *term, int level);

static void put_braced(printer *p, const csp_term *term) {
    put(p, "{");
    put_term(p, term, LOOSEST);
    put(p, "}");
}

static void put_branches(printer *p, const csp_shape *is) {
    put(p, sd_csp_kind_name(is->kind));
    if (is->kind != CSP_CASE) {
        put_formula(p, " (", is->formulas[0], is->child_count ? ") " : ")");
        for (uint32_t i = 0; i < is->child_count; i++) {
            put(p, i ? " else " : "");
            put_braced(p, is->children[i]);
        }
        return;
    }
    for (uint32_t i = 0; i < is->child_count; i++) {
        put(p, i ? " " : " {");
        if (is_full(p))
            break;
        if (i < is->formula_count)
            put_formula(p, "", is->formulas[i], ": ");
        else
            put(p, "default: ");
        put_term(p, is->children[i], LOOSEST);
    }
    put(p, "}");
}

static void put_operands(printer *p, const csp_shape *is) {
    for (uint32_t i = 0; i < is->child_count; i++) {
        if (i)
            sd_text_printf(p->out, " %s ", sd_csp_kind_name(is->kind));
        if (is_full(p))
            return;
        if (is->counts && is->counts[i] == CSP_OMEGA)
            put(p, "ω * ");
        else if (is->counts)
            sd_text_printf(p->out, "%u * ", is->counts[i]);
        put_term(p, is->children[i], is->counts ? UNIT_LEVEL : level_of(is->kind) + 1);
    }
}

static void put_sequence(printer *p, const csp_shape *is) {
    put_term(p, is->children[0], UNIT_LEVEL);
    for (const csp_term *then = is->children[1]; then; then = csp_rest(then)) {
        put(p, "; ");
        if (is_full(p))
            return;
        put_term(p, then->is.children[0], UNIT_LEVEL);
    }
}

static void put_operator(printer *p, const csp_shape *is) {
    if (csp_is_prefix(is->kind)) {
        put_prefix(p, is);
        put_term(p, is->children[0], UNIT_LEVEL);
    } else if (is->kind == CSP_GUARD) {
        put_formula(p, "[", is->formulas[0], "] ");
        put_term(p, is->children[0], UNIT_LEVEL);
    } else if (is->kind >= CSP_IF && is->kind <= CSP_ASSERT) {
        put_branches(p, is);
    } else if (is->kind == CSP_CALL) {
        put_call(p, is);
    } else if (is->kind == CSP_SEQUENCE) {
        put_sequence(p, is);
    } else if (is->kind == CSP_HIDE) {
        put_term(p, is->children[0], UNIT_LEVEL);
        put_hidden(p, is->name);
    } else if (is->kind == CSP_ATOMIC) {
        put(p, "atomic");
        put_braced(p, is->children[0]);
    } else if (is->kind == CSP_DEFERRED) {
        elide(p);
    } else if (is->child_count) {
        put_operands(p, is);
    } else {
        put(p, sd_csp_kind_name(is->kind));
    }
}

static void put_term(printer *p, const csp_term *term, int level) {
    if (is_full(p))
        return;
    bool is_bracketed = level_of(term->is.kind) < level;
    p->depth++;
    put(p, is_bracketed ? "(" : "");
    put_operator(p, &term->is);
    put(p, is_bracketed ? ")" : "");
    p->depth--;
}

void sd_csp_print(const csp_terms *terms, const csp_term *term, sd_text *out) {
    printer p = {terms, out, out->length + LONGEST_TERM, 0, false};
    put_term(&p, term, LOOSEST);
    if (p.elided)
        sd_text_printf(out, " ~%08x", (uint32_t)term->hash);
}
