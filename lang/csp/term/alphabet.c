/* Alphabets: the plain events in a term's text and in that of all it calls, less those hidden on the way. */
#include "base/hash.h"
#include "lang/csp/term/term.h"

enum { EXACT_CHANGES = 1000 };

typedef struct {
    const csp_term *term;
    uint32_t hidden;
} pending;

typedef struct {
    csp_terms *terms;
    sd_arena *scratch;
    csp_calls calls; /* their context is the set that is hidden around them */
    SD_VEC(pending) stack;
    sd_interner seen;
    sd_ids labels;
} collector;

static sd_status add_unless_hidden(collector *c, uint32_t label, uint32_t hidden) {
    return sd_csp_contains(sd_pool_at(c->terms->sets, hidden), label) ? SD_OK : SD_PUSH(c->scratch, c->labels, label);
}

/* Which node made a term depends on the threads, so the node that an error points at is looked up again. */
static sd_status find_node(void *context, const csp_node *node, const sd_any *values, csp_term *term) {
    (void)values;
    csp_term *wanted = context;
    if (term->id == wanted->id && !wanted->node)
        wanted->node = node;
    return SD_OK;
}

static sd_status refuse_event(collector *c, const csp_term *event, const csp_node *node, const sd_any *values) {
    csp_term wanted = {.id = event->id}, *whole;
    if (node)
        SD_TRY(sd_csp_instantiate(c->terms, node, values, &(csp_term_visitor){find_node, &wanted}, &whole));
    node = wanted.node ? wanted.node : event->node;
    sd_error *err = c->terms->factory.err;
    sd_error_at(err, sd_csp_span(node), "an alphabet for '||' cannot be computed from this event");
    sd_error_note(err, "it depends on a variable, an input, or a parameter that recursion keeps changing");
    sd_error_note(
        err,
        "declare the alphabet with '#alphabet %s {...};', or give the event a program, so that it does not synchronise",
        node->owner->name->text);
    return SD_RUN_ERROR;
}

/* Adds the events of one text, which `node` and `values` gave, and reaches its calls. */
static sd_status collect(collector *c, pending next, uint32_t caller, const csp_node *node, const sd_any *values) {
    SD_TRY(SD_PUSH(c->scratch, c->stack, next));
    while (c->stack.count) {
        next = c->stack.at[--c->stack.count];
        const csp_shape *is = &next.term->is;
        uint32_t id, count = sd_interner_count(&c->seen), key[] = {next.term->id, next.hidden};
        SD_TRY(sd_intern(&c->seen, key, sizeof key, &id));
        if (id < count)
            continue;
        if (is->kind == CSP_CALL) {
            SD_TRY(sd_csp_reach(&c->calls, next.term, caller, next.hidden, &id));
        } else if (is->kind == CSP_HIDE) {
            SD_TRY(sd_csp_unite(c->terms, next.hidden, is->name, &next.hidden));
        } else if (is->kind == CSP_DEFERRED && next.term->node->kind == CSP_HIDE) {
            return sd_csp_report_deferred(c->terms, next.term);
        } else if (csp_is_plain_event(is)) {
            SD_TRY(sd_csp_event_label(c->terms, next.term, &id));
            SD_TRY(id == SD_NONE ? refuse_event(c, next.term, node, values) : add_unless_hidden(c, id, next.hidden));
        }
        /* A node that is deferred although all its values are known fails when it runs, so it has no events. */
        for (uint32_t i = is->child_count; i-- && (is->kind != CSP_DEFERRED || csp_has_unknowns(is));)
            SD_TRY(SD_PUSH(c->scratch, c->stack, (pending){is->children[i], next.hidden}));
    }
    return SD_OK;
}

static sd_status collect_declared(collector *c, const csp_declaration *process, const csp_call *call) {
    SD_SCRATCH(scratch);
    sd_any *values;
    sd_ids labels = {0};
    SD_TRY(SD_NEW(&scratch, values, process->scope));
    memcpy(values, call->arguments, process->parameters.count * sizeof *values);
    sd_status status = sd_csp_add_labels(c->terms, &process->alphabet, values, &scratch, &labels);
    SD_TRY(status == SD_BAD_INPUT ? SD_RUN_ERROR : status);
    for (size_t i = 0; i < labels.count; i++)
        SD_TRY(add_unless_hidden(c, labels.at[i], call->context));
    return SD_OK;
}

static sd_status compute_alphabet(csp_terms *terms, const csp_term *term, uint32_t *out) {
    SD_SCRATCH(scratch);
    collector c = {.terms = terms,
                   .scratch = &scratch,
                   .calls = {.keys = {.arena = &scratch}, .exact_changes = EXACT_CHANGES},
                   .seen = {.arena = &scratch}};
    SD_TRY(collect(&c, (pending){term, CSP_NO_LABELS}, SD_NONE, term->node, term->values));
    for (uint32_t i = 0; i < c.calls.callers.count; i++) {
        const csp_call *call = sd_interned(&c.calls.keys, i);
        const csp_declaration *process = terms->spec->declarations.at[call->process];
        csp_term *body;
        if (process->alphabet_first) {
            SD_TRY(collect_declared(&c, process, call));
        } else {
            SD_TRY(sd_csp_instantiate(terms, process->body, call->arguments, NULL, &body));
            SD_TRY(collect(&c, (pending){body, call->context}, i, process->body, call->arguments));
        }
    }
    return sd_csp_set(terms, &c.labels, out);
}

/* Each label's entry first counts its operands, and then lists them. */
static sd_status fill_sync(csp_terms *terms, const uint32_t *alphabets, uint32_t count, csp_sync *sync) {
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += sd_pool_at(terms->sets, alphabets[i])->count;
    while (sync->mask < 2 * total)
        sync->mask = 2 * sync->mask + 1;
    SD_TRY(SD_TAKE(&terms->slab, sync->parties, (size_t)sync->mask + 1));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const sd_tuple *alphabet = sd_pool_at(terms->sets, alphabets[i]);
            for (uint32_t j = 0; j < alphabet->count; j++) {
                csp_party *party = csp_party_of(sync, (uint32_t)alphabet->items[j]);
                party->label = (uint32_t)alphabet->items[j];
                if (pass && !party->operands) {
                    SD_TRY(SD_TAKE(&terms->slab, party->operands, party->count));
                    party->count = 0;
                }
                if (pass) {
                    const char *text = sd_csp_label_text(terms, party->label);
                    party->operands[party->count] = i;
                    sync->hash += sd_hash_next(sd_hash_text(text), i);
                }
                party->count++;
            }
        }
    }
    return SD_OK;
}

sd_status sd_csp_sync(csp_terms *terms, csp_term *const *operands, uint32_t count, uint32_t *out) {
    SD_SCRATCH(scratch);
    uint32_t *alphabets;
    SD_TRY(SD_NEW(&scratch, alphabets, count));
    for (uint32_t i = 0; i < count; i++) {
        if (!operands[i]->alphabet) {
            SD_TRY(compute_alphabet(terms, operands[i], &alphabets[i]));
            operands[i]->alphabet = alphabets[i] + 1;
        }
        alphabets[i] = operands[i]->alphabet - 1;
    }
    *out = sd_interner_find(&terms->sync_keys, alphabets, count * sizeof *alphabets);
    if (*out != SD_NONE)
        return SD_OK;
    csp_sync *sync;
    SD_TRY(SD_TAKE(&terms->slab, sync, 1));
    SD_TRY(fill_sync(terms, alphabets, count, sync));
    SD_TRY(SD_RESERVE(terms->factory.arena, terms->syncs, 1));
    SD_TRY(sd_intern(&terms->sync_keys, alphabets, count * sizeof *alphabets, out));
    terms->syncs.at[terms->syncs.count++] = sync;
    return SD_OK;
}

sd_status sd_csp_begin(csp_terms *terms, csp_term *term, csp_term **out) {
    *out = term->begun ? term->begun : term;
    if (!term->must_begin || term->begun)
        return SD_OK;
    SD_SCRATCH(scratch);
    csp_shape shape = term->is;
    if (shape.kind == CSP_PARALLEL && !shape.name) {
        sd_status status = sd_csp_sync(terms, shape.children, shape.child_count, &shape.name);
        if (status != SD_OK)
            return status == SD_RUN_ERROR ? SD_OK : status;
        shape.name++;
    }
    csp_term **children;
    SD_TRY(SD_NEW(&scratch, children, shape.child_count));
    memcpy(children, shape.children, shape.child_count * sizeof *children);
    for (uint32_t i = 0; i < csp_running_children(&shape); i++)
        SD_TRY(sd_csp_begin(terms, children[i], &children[i]));
    shape.children = children;
    SD_TRY(sd_csp_make(terms, shape, &term->begun));
    *out = term->begun;
    return SD_OK;
}
