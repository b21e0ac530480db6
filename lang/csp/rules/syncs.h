/* The sets of components that may take a step together. */
#ifndef SD_LANG_CSP_RULES_SYNCS_H
#define SD_LANG_CSP_RULES_SYNCS_H

#include "lang/csp/rules/analysis.h"

/* Start from {.sets = {.arena = a}}. */
typedef struct {
    sd_interner sets;           /* each is its components, ascending */
    SD_VEC(bool) runs_programs; /* by set; a shared event or termination changes no variable */
    size_t effort;
} csp_syncs;

static inline sd_list csp_sync_components(const csp_syncs *syncs, uint32_t set) {
    return (sd_list){sd_interned(&syncs->sets, set), syncs->sets.sizes.at[set] / (uint32_t)sizeof(uint32_t)};
}

/* Every step of the model is taken by exactly one of the sets. `heads` has, by component, those that may run in its
 * slot. Needs the lock, and each component's survey. SD_BAD_INPUT, without a message, if there are too many sets. */
sd_status sd_csp_find_syncs(csp_model *model, const csp_term_list *heads, csp_syncs *out);

#endif
