/* From a node and its parameters' values to a term. Indexed operators are expanded; references stay folded. */
#include "lang/csp/term/term.h"

enum { DEFAULT_CUTOFF = 2, MAX_INSTANCES = 1 << 22 };

typedef struct {
    csp_terms *terms;
    const csp_term_visitor *visitor;
    sd_any *values;
    sd_arena *scratch;
    csp_term_list children; /* a stack, as are the formulas */
    SD_VEC(csp_formula *) formulas;
    const csp_node *receiver; /* an input whose values are already bound */
    uint32_t instances;
} instantiator;

static sd_status push_term(instantiator *m, const csp_node *node);

typedef struct {
    instantiator *m;
    const csp_node *body;
} expansion;

static sd_status push_body(void *context) {
    const expansion *e = context;
    return push_term(e->m, e->body);
}

static sd_status push_formula(instantiator *m, const sd_expr *expr, sd_type type) {
    csp_formula *formula;
    SD_TRY(sd_csp_formula(m->terms, expr, m->values, type, &formula));
    return SD_PUSH(m->scratch, m->formulas, formula);
}

static sd_status push_parts(instantiator *m, const csp_node *node) {
    for (size_t i = CSP_FIELDS; node != m->receiver && i < node->exprs.count; i++)
        if (node->binds >> (i - CSP_FIELDS) & 1)
            m->values[node->exprs.at[i]->value] = CSP_UNKNOWN;
    for (uint32_t i = 0; node->kind != CSP_COUNTED && i < node->exprs.count; i++)
        SD_TRY(push_formula(m, node->exprs.at[i], sd_csp_type_at(node->kind, i)));
    if (node->indices.count)
        return sd_csp_each_index(m->terms, node, m->values, push_body, &(expansion){m, node->children.at[0]});
    for (size_t i = 0; i < node->children.count; i++)
        SD_TRY(push_term(m, node->children.at[i]));
    return SD_OK;
}

static sd_status make_sequence(instantiator *m, const csp_shape *shape, csp_term **out) {
    csp_term *rest = NULL;
    for (uint32_t i = shape->child_count; --i;)
        SD_TRY(sd_csp_then(m->terms, shape->children[i], rest, &rest));
    return sd_csp_sequence(m->terms, shape->children[0], rest, out);
}

static sd_status make_hiding(instantiator *m, const csp_node *node, csp_shape shape, csp_term **out) {
    SD_SCRATCH(scratch);
    sd_ids labels = {0};
    SD_TRY(sd_csp_add_labels(m->terms, &node->events, m->values, &scratch, &labels));
    SD_TRY(sd_csp_set(m->terms, &labels, &shape.name));
    return sd_csp_make(m->terms, shape, out);
}

static uint64_t cutoff_of(const csp_terms *terms) {
    return SD_MIN(terms->options->cutoff, INT32_MAX);
}

sd_status sd_csp_interleave(csp_terms *terms, csp_shape shape, csp_term **out) {
    SD_SCRATCH(scratch);
    sd_interner seen = {.arena = &scratch};
    for (uint32_t i = 0, id; !terms->options->no_counters && i < shape.child_count; i++) {
        SD_TRY(sd_intern(&seen, &shape.children[i]->id, sizeof shape.children[i]->id, &id));
        if (id < i) {
            shape.kind = CSP_COUNTED;
            shape.detail = cutoff_of(terms);
            break;
        }
    }
    return sd_csp_make(terms, shape, out);
}

static sd_status count_copies(csp_terms *terms, const csp_node *node, const sd_any *values, uint32_t *out) {
    const sd_gen_options *options = terms->options;
    sd_error *err = terms->factory.err;
    int32_t count = (int32_t)SD_MIN(options->unbounded, INT32_MAX);
    if (node->exprs.at[0])
        SD_TRY(sd_csp_constant(terms, node->exprs.at[0], values, SD_TYPE_INT, &count));
    if (count < 0)
        return sd_fail_at(err, SD_BAD_INPUT, sd_csp_span(node), "there cannot be %d processes", count);
    *out = count || node->exprs.at[0] ? (uint32_t)count : CSP_OMEGA;
    if (!options->no_counters || *out <= CSP_MAX_OPERANDS)
        return SD_OK;
    return sd_fail_at(err, SD_BAD_INPUT, sd_csp_span(node), "--no-counters keeps at most %s processes apart, not %s",
                      sd_grouped(CSP_MAX_OPERANDS).text, *out == CSP_OMEGA ? "any number" : sd_grouped(*out).text);
}

static sd_status make_copies(instantiator *m, const csp_node *node, csp_shape shape, csp_term **out) {
    uint32_t count;
    SD_TRY(count_copies(m->terms, node, m->values, &count));
    if (!m->terms->options->no_counters || !count) {
        shape.counts = &count;
        shape.detail = count == CSP_OMEGA && !cutoff_of(m->terms) ? DEFAULT_CUTOFF : cutoff_of(m->terms);
        return sd_csp_make(m->terms, shape, out);
    }
    SD_SCRATCH(scratch);
    csp_term **copies;
    SD_TRY(SD_NEW(&scratch, copies, count));
    for (uint32_t i = 0; i < count; i++)
        copies[i] = shape.children[0];
    return sd_csp_make(m->terms, (csp_shape){.kind = CSP_INTERLEAVE, .children = copies, .child_count = count}, out);
}

/* The shape whose parts are on the stacks from these heights on. */
static csp_shape stacked_shape(const instantiator *m, csp_kind kind, uint32_t name, size_t formulas, size_t children) {
    return (csp_shape){.kind = kind,
                       .name = name,
                       .formula_count = (uint32_t)(m->formulas.count - formulas),
                       .child_count = (uint32_t)(m->children.count - children),
                       .formulas = m->formulas.at + formulas,
                       .children = m->children.at + children};
}

/* This and `defer` are not inlined, to keep the stack frames of the recursion small: a chain of prefixes has many. */
__attribute__((noinline)) static sd_status assemble(instantiator *m, const csp_node *node, size_t formulas,
                                                    size_t children, csp_term **out) {
    csp_shape shape = stacked_shape(m, node->kind, node->name, formulas, children);
    shape.detail = node->binds;
    switch (node->kind) {
    case CSP_SEQUENCE:
        return make_sequence(m, &shape, out);
    case CSP_HIDE:
        return make_hiding(m, node, shape, out);
    case CSP_INTERLEAVE:
        return sd_csp_interleave(m->terms, shape, out);
    case CSP_COUNTED:
        return make_copies(m, node, shape, out);
    default:
        return sd_csp_make(m->terms, shape, out);
    }
}

/* A deferred term is its node and the values that the node uses. Its child is the node's, with any indices unknown. */
__attribute__((noinline)) static sd_status defer(instantiator *m, const csp_node *node, size_t formulas,
                                                 size_t children, csp_term **out) {
    if (node->indices.count) {
        m->children.count = children;
        for (size_t i = 0; i < node->indices.count; i++)
            m->values[node->indices.at[i].parameter] = CSP_UNKNOWN;
        SD_TRY(push_term(m, node->children.at[0]));
    }
    for (uint32_t i = 0; i < node->scope; i++) {
        sd_expr parameter = {.op = SD_OP_PARAMETER, .value = (int32_t)i, .name = "_", .has_parameters = true};
        const sd_expr *kept;
        if (!(node->mentions & csp_parameter_bit(i)))
            continue;
        SD_TRY(sd_expr_new(&m->terms->factory, parameter, &kept));
        SD_TRY(push_formula(m, kept, SD_TYPE_ANY));
    }
    return sd_csp_make(m->terms, stacked_shape(m, CSP_DEFERRED, node->number, formulas, children), out);
}

/* A node that cannot be expanded is an error only if a run gets there. */
static sd_status push_term(instantiator *m, const csp_node *node) {
    size_t formulas = m->formulas.count, children = m->children.count;
    csp_term *term;
    if (++m->instances > MAX_INSTANCES)
        return sd_fail_at(m->terms->factory.err, SD_RUN_ERROR, node->owner->name->span,
                          "'%s' expands to more than %s operators", node->owner->name->text,
                          sd_grouped(MAX_INSTANCES).text);
    sd_status status = push_parts(m, node);
    if (status == SD_OK)
        status = assemble(m, node, formulas, children, &term);
    SD_TRY(status == SD_BAD_INPUT ? defer(m, node, formulas, children, &term) : status);
    if (!term->node) {
        SD_TRY(SD_KEEP(&m->terms->slab, term->values, m->values, node->scope));
        term->node = node;
    }
    if (m->visitor)
        SD_TRY(m->visitor->visit(m->visitor->context, node, m->values, term));
    m->formulas.count = formulas;
    m->children.count = children;
    return SD_PUSH(m->scratch, m->children, term);
}

static sd_status start(instantiator *m, const csp_node *node, const sd_any *values) {
    SD_TRY(SD_NEW(m->scratch, m->values, node->owner ? node->owner->scope : 0));
    SD_TRY(SD_RESERVE(m->scratch, m->formulas, 1));
    SD_TRY(SD_RESERVE(m->scratch, m->children, 1));
    for (uint32_t i = 0; i < node->scope; i++)
        m->values[i] = values[i];
    return SD_OK;
}

static sd_status finish(instantiator *m, const csp_node *node, csp_term **out) {
    SD_TRY(push_term(m, node));
    *out = m->children.at[0];
    return SD_OK;
}

sd_status sd_csp_instantiate(csp_terms *terms, const csp_node *node, const sd_any *values,
                             const csp_term_visitor *visitor, csp_term **out) {
    SD_SCRATCH(scratch);
    instantiator m = {.terms = terms, .visitor = visitor, .scratch = &scratch};
    SD_TRY(start(&m, node, values));
    return finish(&m, node, out);
}

sd_status sd_csp_receive(csp_terms *terms, const csp_term *input, const sd_tuple *message, csp_term **out) {
    SD_SCRATCH(scratch);
    const csp_node *node = input->node;
    instantiator m = {.terms = terms, .scratch = &scratch, .receiver = node};
    SD_TRY(start(&m, node, input->values));
    for (uint32_t i = 0; i < message->count; i++)
        if (node->binds >> i & 1)
            m.values[node->exprs.at[CSP_FIELDS + i]->value] = message->items[i];
    return finish(&m, node, out);
}

sd_status sd_csp_report_deferred(csp_terms *terms, const csp_term *deferred) {
    SD_SCRATCH(scratch);
    instantiator m = {.terms = terms, .scratch = &scratch};
    csp_term *term;
    SD_TRY(start(&m, deferred->node, deferred->values));
    sd_status status = push_parts(&m, deferred->node);
    if (status == SD_OK)
        status = assemble(&m, deferred->node, 0, 0, &term);
    return status == SD_NO_MEMORY ? status : SD_RUN_ERROR;
}

void sd_csp_arguments(const csp_term *call, sd_any out[CSP_MAX_FIELDS]) {
    for (uint32_t i = 0; i < call->is.formula_count; i++)
        out[i] = call->is.formulas[i]->value;
}

sd_status sd_csp_unfold(csp_terms *terms, csp_term *call, csp_term **out) {
    if (!call->body) {
        sd_any arguments[CSP_MAX_FIELDS];
        sd_csp_arguments(call, arguments);
        SD_TRY(
            sd_csp_instantiate(terms, terms->spec->declarations.at[call->is.name]->body, arguments, NULL, &call->body));
    }
    *out = call->body;
    return SD_OK;
}
