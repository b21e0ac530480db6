/* What a composition inside a term becomes when some of its operands step.
 *
 * This is where counter abstraction happens: a count above the cutoff is ω, and ω less one is ω or the cutoff. */
#include "lang/csp/run/interpreter.h"

#include <assert.h>

typedef struct {
    sd_arena *arena;
    csp_term_list children;
    sd_ids counts;
    uint64_t cutoff;
} multiset;

static sd_status add(multiset *m, csp_term *term, uint32_t count) {
    SD_TRY(SD_PUSH(m->arena, m->children, term));
    return SD_PUSH(m->arena, m->counts, count);
}

static sd_status add_operands(multiset *m, const csp_shape *is) {
    m->cutoff = SD_MAX(m->cutoff, is->detail);
    for (uint32_t i = 0; i < is->child_count; i++)
        SD_TRY(add(m, is->children[i], is->counts ? is->counts[i] : 1));
    return SD_OK;
}

/* The counted composition after a step. If part i of the step takes a process from a count of ω, bit i of `falls` says
 * whether that count falls to the cutoff. Processes that the step spawns are counted with the others. */
static sd_status recount(csp_terms *terms, const csp_term *term, const csp_composer *composer, const csp_step *step,
                         unsigned falls, csp_term **out) {
    SD_SCRATCH(scratch);
    multiset m = {.arena = &scratch};
    SD_TRY(add_operands(&m, &term->is));
    for (uint32_t i = 0; i <= step->other_count; i++) {
        uint32_t *count = &m.counts.at[csp_part(composer, step, i)->leaf];
        *count = *count != CSP_OMEGA ? *count - 1 : falls >> i & 1 ? (uint32_t)term->is.detail : CSP_OMEGA;
    }
    for (uint32_t i = 0; i <= step->other_count; i++) {
        csp_term *target = csp_part(composer, step, i)->target;
        bool spawns = target->is.kind == CSP_INTERLEAVE || target->is.kind == CSP_COUNTED;
        SD_TRY(spawns ? add_operands(&m, &target->is) : add(&m, target, 1));
    }
    csp_shape shape = {CSP_COUNTED, .detail = m.cutoff, .child_count = (uint32_t)m.children.count,
                       .children = m.children.at, .counts = m.counts.at};
    return sd_csp_make(terms, shape, out);
}

static sd_status advance_counted(csp_terms *terms, const csp_term *term, const csp_composer *composer,
                                 const csp_step *step, csp_term *out[CSP_MAX_OUTCOMES], uint32_t *count) {
    unsigned omegas = 0;
    assert(1U << (step->other_count + 1) <= CSP_MAX_OUTCOMES);
    for (uint32_t i = 0; i <= step->other_count; i++)
        omegas |= (unsigned)(term->is.counts[csp_part(composer, step, i)->leaf] == CSP_OMEGA) << i;
    *count = 0;
    for (unsigned falls = 0; falls <= omegas; falls++) {
        if (falls & ~omegas)
            continue;
        SD_TRY(recount(terms, term, composer, step, falls, &out[*count]));
        uint32_t first = 0;
        while (out[first] != out[*count])
            first++;
        *count += first == *count;
    }
    return SD_OK;
}

sd_status sd_csp_advance(csp_terms *terms, const csp_term *term, const csp_composer *composer, const csp_step *step,
                         csp_term *out[CSP_MAX_OUTCOMES], uint32_t *count) {
    if (term->is.kind == CSP_COUNTED)
        return advance_counted(terms, term, composer, step, out, count);
    SD_SCRATCH(scratch);
    csp_shape shape = term->is;
    csp_term *few[32], **children = few;
    if (shape.child_count > SD_LENGTH(few))
        SD_TRY(SD_NEW(&scratch, children, shape.child_count));
    memcpy(children, shape.children, shape.child_count * sizeof *children);
    for (uint32_t i = 0; i <= step->other_count; i++)
        children[csp_part(composer, step, i)->leaf] = csp_part(composer, step, i)->target;
    shape.children = children;
    *count = 1;
    SD_TRY(sd_csp_make(terms, shape, out));
    /* PAT counts only processes that are equal at the start. With a cutoff, spawned ones are counted too, or the state
     * space would stay infinite. */
    bool spawned = (*out)->is.kind == CSP_INTERLEAVE && (*out)->is.child_count > shape.child_count;
    return spawned && shape.kind == CSP_INTERLEAVE && terms->options->cutoff ? sd_csp_interleave(terms, (*out)->is, out)
                                                                             : SD_OK;
}
