/* What the two halves of the operational semantics share: heads.c has the terms that act, and offers.c the operators
 * above them. Both push offers on the stepper's stack. */
#ifndef SD_LANG_CSP_RUN_INTERPRETER_H
#define SD_LANG_CSP_RUN_INTERPRETER_H

#include "lang/csp/run/survey.h"

/* The guards and references passed on the way to a term. */
typedef struct csp_path {
    const csp_term *term;
    const struct csp_path *outer;
} csp_path;

typedef struct {
    csp_stepper *stepper;
    csp_terms *terms;
    uint32_t component, depth, visits;
    const csp_query *query;
    sd_slab slab; /* for what lasts only while the term is interpreted */
} csp_interpreter;

/* What is asked of a term. */
typedef struct {
    const csp_path *passed;
    const csp_offer *send;
    uint64_t *listens;
} csp_request;

/* Returns a run-time error at the place of a term. */
#define CSP_FAIL(in, term, ...)                                                       \
    do {                                                                              \
        sd_span span;                                                                 \
        SD_TRY(sd_csp_find_span((in)->stepper->model, (in)->component, term, &span)); \
        return sd_fail_at((in)->terms->factory.err, SD_RUN_ERROR, span, __VA_ARGS__); \
    } while (0)

/* The values of a term's formulas from `first` on. */
sd_status sd_csp_evaluate_from(csp_interpreter *in, const csp_term *term, uint32_t first, sd_any out[CSP_MAX_FIELDS]);
/* The branch of the first condition that holds, else the last; NULL if there is none. */
sd_status sd_csp_choose_branch(csp_interpreter *in, const csp_term *term, csp_term **out);
/* The offers of a prefix, or of another term that takes a step of its own. */
sd_status sd_csp_push_head(csp_interpreter *in, csp_term *term, csp_request r);

/* ---- advance.c ---- */

enum { CSP_MAX_OUTCOMES = 4 };

/* What a composition becomes by a step: several terms if it takes from a count of ω. */
sd_status sd_csp_advance(csp_terms *terms, const csp_term *term, const csp_composer *composer, const csp_step *step,
                         csp_term *out[CSP_MAX_OUTCOMES], uint32_t *count);

#endif
