/* Interning terms, and the normal forms that decide which are the same state. */
#include "lang/csp/term/term.h"

#include "base/hash.h"
#include "lts/label.h"

#include <assert.h>
#include <stdlib.h>

static uint64_t hash_name(const csp_terms *terms, const csp_shape *shape) {
    if (shape->kind == CSP_EVENT)
        return sd_hash_text(terms->spec->events.at[shape->name].name);
    if (csp_is_prefix(shape->kind) || shape->kind == CSP_CALL)
        return sd_hash_text(terms->spec->declarations.at[shape->name]->name->text);
    uint64_t sum = 0;
    const sd_tuple *hidden = sd_pool_at(terms->sets, shape->kind == CSP_HIDE ? shape->name : CSP_NO_LABELS);
    for (uint32_t i = 0; i < hidden->count; i++)
        sum += sd_hash_text(sd_csp_label_text(terms, (uint32_t)hidden->items[i]));
    if (shape->kind == CSP_PARALLEL && shape->name)
        return terms->syncs.at[shape->name - 1]->hash;
    return shape->kind == CSP_DEFERRED ? shape->name : sum;
}

static uint8_t count_processes(const csp_term *term) {
    const csp_shape *is = &term->is;
    bool side_by_side = is->kind == CSP_PARALLEL || is->kind == CSP_INTERLEAVE || is->kind == CSP_COUNTED;
    uint64_t count = !csp_is_finished(term) && !side_by_side;
    for (uint32_t i = 0; i < csp_running_children(is); i++) {
        uint64_t inside = (uint64_t)is->children[i]->processes * (is->counts ? is->counts[i] : 1);
        count = side_by_side ? count + inside : SD_MAX(count, inside);
    }
    return (uint8_t)SD_MIN(count, 2);
}

static void set_structure(csp_term *term) {
    const csp_shape *is = &term->is;
    term->is_composite = is->kind == CSP_PARALLEL || is->kind == CSP_INTERLEAVE;
    term->has_holes = is->kind == CSP_HOLE;
    for (uint32_t i = 0; i < csp_running_children(is); i++) {
        term->is_composite |= is->children[i]->is_composite;
        term->has_holes |= is->children[i]->has_holes;
        term->height = (uint8_t)SD_MAX(term->height, SD_MIN(is->children[i]->height + 1, UINT8_MAX));
    }
    term->is_composite &= is->kind != CSP_COUNTED && !term->must_begin;
}

static void set_derived_fields(const csp_terms *terms, csp_term *term) {
    const csp_shape *is = &term->is;
    term->hash = sd_hash_next(sd_hash_next(is->kind, is->detail), hash_name(terms, is));
    term->is_open = is->kind == CSP_DEFERRED || csp_has_unknowns(is);
    term->prefixes = csp_is_prefix(is->kind) ? is->children[0]->prefixes + 1 : 0;
    term->processes = count_processes(term);
    term->must_begin = is->kind == CSP_PARALLEL && !is->name;
    set_structure(term);
    for (uint32_t i = 0; i < is->formula_count; i++)
        term->hash = sd_hash_next(term->hash, is->formulas[i] ? is->formulas[i]->hash : 0);
    for (uint32_t i = 0; i < is->child_count; i++) {
        term->hash = sd_hash_next(term->hash, is->children[i]->hash + (is->counts ? is->counts[i] : 0));
        term->is_open |= is->children[i]->is_open;
        term->must_begin |= i < csp_running_children(is) && is->children[i]->must_begin;
    }
}

/* The key is three words and then the shape's arrays, so the term can point into the interner's copy. */
static sd_status intern(csp_terms *terms, const csp_shape *shape, csp_term **out) {
    enum { HEAD = 3 };
    size_t formulas = shape->formula_count * sizeof *shape->formulas;
    size_t children = shape->child_count * sizeof *shape->children;
    size_t counts = shape->counts ? shape->child_count * sizeof *shape->counts : 0;
    size_t size = HEAD * sizeof *terms->key.at + formulas + children + counts;
    terms->key.count = 0;
    SD_TRY(SD_RESERVE(terms->factory.arena, terms->key, size / sizeof *terms->key.at + 1));
    terms->key.at[0] = (uint64_t)shape->kind << 32 | shape->name;
    terms->key.at[1] = (uint64_t)shape->formula_count << 32 | shape->child_count;
    terms->key.at[2] = shape->detail;
    char *arrays = (char *)(terms->key.at + HEAD);
    if (formulas)
        memcpy(arrays, shape->formulas, formulas);
    if (children)
        memcpy(arrays + formulas, shape->children, children);
    if (counts)
        memcpy(arrays + formulas + children, shape->counts, counts);

    uint32_t id;
    SD_TRY(SD_RESERVE(terms->factory.arena, terms->terms, 1));
    if (!terms->spare)
        SD_TRY(SD_TAKE(&terms->slab, terms->spare, 1));
    SD_TRY(sd_intern(&terms->term_keys, terms->key.at, size, &id));
    if (id == terms->terms.count) {
        const char *kept = (const char *)sd_interned(&terms->term_keys, id) + HEAD * sizeof *terms->key.at;
        csp_term *term = terms->terms.at[terms->terms.count++] = terms->spare;
        terms->spare = NULL;
        *term = (csp_term){.is = *shape, .id = id};
        term->is.formulas = (const void *)kept;
        term->is.children = (const void *)(kept + formulas);
        term->is.counts = counts ? (const void *)(kept + formulas + children) : NULL;
        set_derived_fields(terms, term);
    }
    *out = terms->terms.at[id];
    return SD_OK;
}

sd_status sd_csp_terms_start(csp_terms *terms, const csp_spec *spec, const sd_gen_options *options, sd_error *err) {
    sd_arena *arena = spec->arena;
    *terms =
        (csp_terms){.spec = spec, .options = options, .factory = {arena, spec->pool, err}, .slab = {.arena = arena}};
    terms->formula_keys.arena = terms->term_keys.arena = terms->sync_keys.arena = arena;
    terms->label_keys.arena = terms->names.arena = arena;
    uint32_t id;
    SD_TRY(sd_pool_new(arena, &terms->labels));
    SD_TRY(sd_csp_text_label(terms, SD_TAU, &id));
    assert(id == SD_LABEL_TAU);
    SD_TRY(sd_csp_text_label(terms, SD_TERMINATE, &id));
    assert(id == CSP_LABEL_TERMINATE);
    SD_TRY(sd_pool_new(arena, &terms->sets));
    SD_TRY(sd_csp_set(terms, &(sd_ids){0}, &id));
    assert(id == CSP_NO_LABELS);
    SD_TRY(intern(terms, &(csp_shape){.kind = CSP_STOP}, &terms->stop));
    SD_TRY(intern(terms, &(csp_shape){.kind = CSP_SKIP}, &terms->skip));
    return intern(terms, &(csp_shape){.kind = CSP_TERMINATED}, &terms->terminated);
}

/* ---- Sequences ---- */

sd_status sd_csp_then(csp_terms *terms, csp_term *next, csp_term *rest, csp_term **out) {
    csp_term *children[] = {next, rest};
    return intern(terms, &(csp_shape){.kind = CSP_THEN, .children = children, .child_count = rest ? 2 : 1}, out);
}

/* `(P; Q); R` is P with a list of what follows, so that a step costs the same however many calls are pending. */
sd_status sd_csp_sequence(csp_terms *terms, csp_term *first, csp_term *rest, csp_term **out) {
    for (; rest && first == terms->skip; rest = csp_rest(rest))
        first = rest->is.children[0];
    *out = first;
    if (!rest || first == terms->stop)
        return SD_OK;
    if (first->is.kind == CSP_SEQUENCE) {
        SD_SCRATCH(scratch);
        csp_term_list sooner = {0};
        for (const csp_term *then = first->is.children[1]; then; then = csp_rest(then))
            SD_TRY(SD_PUSH(&scratch, sooner, then->is.children[0]));
        while (sooner.count)
            SD_TRY(sd_csp_then(terms, sooner.at[--sooner.count], rest, &rest));
        first = first->is.children[0];
    }
    csp_term *children[] = {first, rest};
    return intern(terms, &(csp_shape){.kind = CSP_SEQUENCE, .children = children, .child_count = 2}, out);
}

/* ---- Interleavings ---- */

static sd_status check_width(const csp_terms *terms, size_t count) {
    if (count <= CSP_MAX_OPERANDS)
        return SD_OK;
    return sd_fail(terms->factory.err, SD_RUN_ERROR, terms->spec->sources.at[0]->name,
                   "a state is too large to store: more than %s different processes run side by side",
                   sd_grouped(CSP_MAX_OPERANDS).text);
}

static bool is_flat_and_live(const csp_shape *shape) {
    for (uint32_t i = 0; i < shape->child_count; i++)
        if (csp_is_finished(shape->children[i]) || shape->children[i]->is.kind == CSP_INTERLEAVE)
            return false;
    return true;
}

/* Nested interleavings are flattened. The running operands come first, then the Stops, then the Skips. */
static sd_status make_interleaving(csp_terms *terms, csp_shape shape, csp_term **out) {
    if (is_flat_and_live(&shape))
        return intern(terms, &shape, out);
    SD_SCRATCH(scratch);
    csp_term_list operands = {0};
    size_t stops = 0, skips = 0;
    for (uint32_t i = 0; i < shape.child_count; i++) {
        const csp_shape *inner = &shape.children[i]->is;
        bool is_nested = inner->kind == CSP_INTERLEAVE;
        for (uint32_t j = 0; j < (is_nested ? inner->child_count : 1); j++) {
            csp_term *operand = is_nested ? inner->children[j] : shape.children[i];
            stops += operand == terms->stop;
            skips += operand == terms->skip;
            if (!csp_is_finished(operand))
                SD_TRY(SD_PUSH(&scratch, operands, operand));
        }
        SD_TRY(check_width(terms, operands.count + stops + skips));
    }
    *out = stops ? terms->stop : terms->skip;
    if (!operands.count && !(stops && skips))
        return SD_OK;
    for (size_t i = 0; i < stops + skips; i++)
        SD_TRY(SD_PUSH(&scratch, operands, i < stops ? terms->stop : terms->skip));
    shape.children = operands.at;
    shape.child_count = (uint32_t)operands.count;
    return intern(terms, &shape, out);
}

typedef struct {
    csp_term *term;
    uint32_t count;
} counted_term;

/* References first, in the order of their definitions; then events, in the order of the text; the finished last. */
static uint64_t rank_of(const csp_term *term) {
    csp_kind kind = term->is.kind;
    uint64_t group = kind == CSP_CALL ? 0 : csp_is_finished(term) ? CSP_TERMINATED + 1U + kind : kind;
    return group << 32 | (kind == CSP_CALL || csp_is_prefix(kind) ? term->is.name : 0);
}

static int by_term(const void *first, const void *second) {
    const csp_term *a = ((const counted_term *)first)->term, *b = ((const counted_term *)second)->term;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) < rank_of(b) ? -1 : 1;
    return a->hash != b->hash ? sd_order_of(a->hash, b->hash) : sd_order_of(a->id, b->id);
}

/* A multiset: each term once, in a fixed order, and a count above the cutoff is ω. */
static sd_status make_counted(csp_terms *terms, csp_shape shape, csp_term **out) {
    SD_SCRATCH(scratch);
    counted_term *sorted;
    csp_term **children;
    uint32_t *counts, kept = 0;
    SD_TRY(SD_NEW(&scratch, sorted, shape.child_count));
    SD_TRY(SD_NEW(&scratch, children, shape.child_count));
    SD_TRY(SD_NEW(&scratch, counts, shape.child_count));
    for (uint32_t i = 0; i < shape.child_count; i++)
        sorted[i] = (counted_term){shape.children[i], shape.counts ? shape.counts[i] : 1};
    qsort(sorted, shape.child_count, sizeof *sorted, by_term);
    for (uint32_t i = 0; i < shape.child_count; i++) {
        if (!sorted[i].count)
            continue;
        if (!kept || children[kept - 1] != sorted[i].term)
            children[kept++] = sorted[i].term;
        uint64_t sum = (uint64_t)counts[kept - 1] + sorted[i].count;
        if (sum > INT32_MAX && !shape.detail)
            return sd_fail(terms->factory.err, SD_RUN_ERROR, terms->spec->sources.at[0]->name,
                           "a state is too large to store: a count of like processes does not fit in 32 bits");
        counts[kept - 1] = shape.detail && sum > shape.detail ? CSP_OMEGA : (uint32_t)sum;
    }
    *out = kept ? children[0] : terms->skip;
    if (kept <= 1 && csp_is_finished(*out))
        return SD_OK;
    SD_TRY(check_width(terms, kept));
    return intern(terms, &(csp_shape){CSP_COUNTED, 0, shape.detail, 0, kept, NULL, children, counts}, out);
}

sd_status sd_csp_make(csp_terms *terms, csp_shape shape, csp_term **out) {
    if (shape.kind == CSP_INTERLEAVE)
        return make_interleaving(terms, shape, out);
    if (shape.kind == CSP_COUNTED)
        return make_counted(terms, shape, out);
    if (shape.kind == CSP_SEQUENCE)
        return sd_csp_sequence(terms, shape.children[0], shape.children[1], out);
    /* Directly nested hidings merge, and so do atomic blocks: recursion through one stays finite. */
    if ((shape.kind == CSP_HIDE || shape.kind == CSP_ATOMIC) && shape.children[0]->is.kind == shape.kind) {
        const csp_shape *inner = &shape.children[0]->is;
        if (shape.name != inner->name)
            SD_TRY(sd_csp_unite(terms, shape.name, inner->name, &shape.name));
        shape.children = inner->children;
    }
    return intern(terms, &shape, out);
}
