#include "check/meaning.h"

#include "base/hash.h"
#include "check/ltl/formula.h"
#include "check/ltl/lexer.h"
#include "check/select.h"

#include <stdlib.h>

typedef struct {
    sd_arena *arena;
    const sd_model *model;
    const sd_renamer *renamer;
    sd_error ignored;
} expander;

/* ---- Atoms ---- */

static sd_status rename_text(const expander *e, const char *text, const char **out) {
    *out = text;
    return e->renamer ? e->renamer->rename(e->renamer->context, e->arena, text, out) : SD_OK;
}

static sd_status expand_atom(expander *e, const char *text, bool events, const char **out) {
    sd_atom atom;
    sd_status status =
        e->model ? sd_compile_at(e->arena, e->model, text, (sd_span){0}, events, &atom, &e->ignored) : SD_BAD_INPUT;
    if (status == SD_NO_MEMORY)
        return status;
    if (status == SD_OK && (atom.event || atom.text))
        text = atom.event ? atom.event : atom.text;
    return rename_text(e, text, out);
}

/* ---- Formulas ---- */

/* A conjunction or a disjunction has the sum of its operands' keys, so that their order and brackets do not count. */
static sd_status formula_key(const sd_formula *formula, const char *const *atoms, uint64_t *out) {
    SD_SCRATCH(scratch);
    uint64_t *keys;
    SD_TRY(SD_NEW(&scratch, keys, formula->node_count));
    for (uint32_t i = 0; i < formula->node_count; i++) {
        sd_ltl_node node = formula->nodes[i];
        if (node.op == SD_LTL_ATOM || node.op == SD_LTL_NOT_ATOM) {
            keys[i] = sd_hash_next(node.op, sd_wording_key(atoms[node.left]));
        } else if (node.op == SD_LTL_AND || node.op == SD_LTL_OR) {
            const uint32_t operands[] = {node.left, node.right};
            for (size_t k = 0; k < SD_LENGTH(operands); k++)
                keys[i] += formula->nodes[operands[k]].op == node.op ? keys[operands[k]]
                                                                     : sd_hash_next(node.op, keys[operands[k]]);
        } else {
            keys[i] = sd_hash_next(sd_hash_next(node.op, keys[node.left]), keys[node.right]);
        }
    }
    *out = keys[formula->negation];
    return SD_OK;
}

/* The formula on one line and without patterns, with each of its atoms replaced. */
static sd_status substitute(expander *e, const sd_property *property, const sd_formula *formula,
                            const char *const *atoms, const char **out) {
    sd_text text = {.arena = e->arena};
    sd_ltl_lexer lexer = {.rest = formula->expansion ? formula->expansion : property->argument};
    bool after_operand = false; /* where a name is an operator */
    for (const char *end = lexer.rest;; end = lexer.rest) {
        SD_TRY(sd_ltl_advance(&lexer, &e->ignored));
        if (lexer.token == SD_LTL_TOKEN_END)
            return sd_text_finish(&text, out);
        size_t quote = lexer.token == SD_LTL_TOKEN_QUOTED, length = lexer.length - 2 * quote;
        const char *replacement = NULL;
        for (uint32_t a = 0; a < formula->atom_count && !after_operand; a++) {
            const char *written = formula->atoms[a].text;
            if (strlen(written) == length && !memcmp(written, lexer.text + quote, length) &&
                strcmp(written, atoms[a]) != 0)
                replacement = atoms[a];
        }
        after_operand =
            lexer.token == SD_LTL_TOKEN_CLOSE || quote || (lexer.token == SD_LTL_TOKEN_NAME && !after_operand);
        sd_text_add(&text, text.length && lexer.text > end ? " " : "");
        if (replacement)
            sd_text_printf(&text, "\"%s\"", replacement);
        else
            sd_text_append(&text, lexer.text, lexer.length);
    }
}

static sd_status expand_formula(expander *e, sd_meaning *m) {
    sd_formula formula;
    const char **atoms;
    sd_status status = sd_ltl_parse(e->arena, m->property.argument, m->property.span, &formula, &e->ignored);
    m->key = sd_wording_key(m->property.argument);
    if (status != SD_OK)
        return status == SD_BAD_INPUT ? SD_OK : status;
    SD_TRY(SD_NEW(e->arena, atoms, formula.atom_count));
    for (uint32_t a = 0; a < formula.atom_count; a++)
        SD_TRY(expand_atom(e, formula.atoms[a].text, true, &atoms[a]));
    SD_TRY(formula_key(&formula, atoms, &m->key));
    return substitute(e, &m->property, &formula, atoms, &m->property.argument);
}

/* ---- Claims ---- */

static const char *guard_text(const sd_claim_edge *edge) {
    return edge->guard ? edge->guard->text : "";
}

static int by_source_and_guard(const void *first, const void *second) {
    const sd_claim_edge *a = first, *b = second;
    int order = a->source != b->source ? sd_order_of(a->source, b->source) : strcmp(guard_text(a), guard_text(b));
    return order ? order : sd_order_of(a->target, b->target);
}

/* A copy whose edges are sorted, and whose guards are only texts. */
static sd_status copy_claim(const expander *e, const sd_claim *claim, const sd_claim **out) {
    sd_claim *copy;
    sd_claim_edge *edges;
    sd_atom *guards;
    SD_TRY(SD_NEW(e->arena, copy, 1));
    SD_TRY(SD_NEW(e->arena, edges, claim->edge_count));
    SD_TRY(SD_NEW(e->arena, guards, claim->edge_count));
    for (uint32_t i = 0; i < claim->edge_count; i++) {
        edges[i] = claim->edges[i];
        if (edges[i].guard)
            SD_TRY(rename_text(e, edges[i].guard->text, &guards[i].text));
        edges[i].guard = edges[i].guard ? &guards[i] : NULL;
    }
    qsort(edges, claim->edge_count, sizeof *edges, by_source_and_guard);
    *copy = *claim;
    copy->edges = edges;
    *out = copy;
    return SD_OK;
}

/* "0 -> 0; 0 -> 1* if x == 1; 1* -> 1*". States are numbered breadth first, and a star marks the accepting ones. */
static sd_status describe_claim(sd_arena *arena, const sd_claim *claim, const char **out) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = arena};
    sd_ids order = {0};
    uint32_t *number, *first;
    SD_TRY(sd_new_nones(&scratch, claim->state_count, &number));
    SD_TRY(sd_new_nones(&scratch, claim->state_count, &first));
    for (uint32_t i = claim->edge_count; i-- > 0;)
        first[claim->edges[i].source] = i;
    number[claim->initial] = 0;
    SD_TRY(SD_PUSH(&scratch, order, claim->initial));
    for (uint32_t n = 0; n < order.count; n++) {
        for (uint32_t i = first[order.at[n]]; i < claim->edge_count && claim->edges[i].source == order.at[n]; i++) {
            const sd_claim_edge *edge = &claim->edges[i];
            const char *separator = text.length ? "; " : "", *star = claim->accepting[edge->source] ? "*" : "";
            if (edge->matches) {
                sd_text_printf(&text, "%s%u%s -> matched%s%s", separator, n, star, edge->guard ? " if " : "",
                               guard_text(edge));
                continue;
            }
            if (number[edge->target] == SD_NONE) {
                number[edge->target] = (uint32_t)order.count;
                SD_TRY(SD_PUSH(&scratch, order, edge->target));
            }
            sd_text_printf(&text, "%s%u%s -> %u%s%s%s", separator, n, star, number[edge->target],
                           claim->accepting[edge->target] ? "*" : "", edge->guard ? " if " : "", guard_text(edge));
        }
    }
    return sd_text_finish(&text, out);
}

/* ---- Properties ---- */

static sd_status expand(expander *e, sd_meaning *m) {
    sd_property *p = &m->property;
    if (p->kind == SD_LTL && !p->refusal)
        return expand_formula(e, m);
    if (p->claim) {
        SD_TRY(copy_claim(e, p->claim, &p->claim));
        SD_TRY(describe_claim(e->arena, p->claim, &p->argument));
    } else if (p->argument) {
        SD_TRY(sd_is_refinement(p->kind) ? rename_text(e, p->argument, &p->argument)
                                         : expand_atom(e, p->argument, false, &p->argument));
    }
    if (p->objective)
        SD_TRY(expand_atom(e, p->objective, false, &p->objective));
    m->key = sd_hash_next(sd_wording_key(p->argument), sd_wording_key(p->objective) + p->maximise);
    return SD_OK;
}

sd_status sd_meaning_of(sd_arena *arena, const sd_model *model, const sd_property *property, const sd_renamer *renamer,
                        sd_meaning *out) {
    expander e = {.arena = arena, .model = model, .renamer = renamer};
    *out = (sd_meaning){.property = *property};
    SD_TRY(expand(&e, out));
    out->key = sd_hash_next(out->key, property->kind);
    return SD_OK;
}
