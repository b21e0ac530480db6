/* Analyses of the terms in a survey, for both the groups and the reductions' rules. All need the model's lock, and
 * overapproximate. */
#ifndef SD_LANG_CSP_RULES_ANALYSIS_H
#define SD_LANG_CSP_RULES_ANALYSIS_H

#include "lang/csp/run/survey.h"
#include "lang/expr/footprint.h"

enum { CSP_MAX_EFFORT = 1 << 25 };

/* Counts an analysis's work. SD_BAD_INPUT, without a message, once it is too much. */
static inline sd_status csp_spend(size_t *spent, size_t effort) {
    *spent += effort;
    return *spent > CSP_MAX_EFFORT ? SD_BAD_INPUT : SD_OK;
}

/* Whether two formulas may have one value. Either may be NULL. */
static inline bool csp_may_agree(const csp_formula *a, const csp_formula *b) {
    return !a || !b || a->value == b->value || a->value == CSP_UNKNOWN || b->value == CSP_UNKNOWN;
}

/* Adds the slots that a formula may read and write. It may be NULL. */
sd_status sd_csp_formula_footprint(csp_terms *terms, const csp_formula *formula, sd_arena *arena, sd_footprint *out);

typedef struct {
    uint32_t first, end;
} csp_slots;

/* The buffers that an input or an output may use: of an array of channels, the one that is known or else all. */
csp_slots sd_csp_buffer_slots(const csp_terms *terms, const csp_term *prefix);

/* Whether two operands of an interleaving may become equal terms. Their surveys must have been made. */
sd_status sd_csp_may_share_terms(const csp_model *model, const sd_ids *operands, size_t *spent, bool *out);

typedef SD_VEC(const csp_survey *) csp_surveys;

/* Lists surveys that together cover every term in a component's slot, its own first. They must have been made.
 *
 * If the operands of its `|||` may change slots, a later one may take this slot with a term that fits the survey here.
 * A term that fits an open site may do more than that site does, as `e.x` with a variable fits `e.v` with an unknown
 * value. Where that can happen, the later operand's survey is listed too. */
sd_status sd_csp_slot_surveys(sd_arena *arena, const csp_model *model, uint32_t component, bool changes_slots,
                              size_t *spent, csp_surveys *out);

#endif
