#include "check/property/monitors.h"

#include <assert.h>

static const sd_monitor *const monitors[] = {
    [SD_DEADLOCK_FREE] = &sd_deadlock_monitor,
    [SD_NONTERMINATING] = &sd_deadlock_monitor,
    [SD_DIVERGENCE_FREE] = &sd_divergence_monitor,
    [SD_DETERMINISTIC] = &sd_determinism_monitor,
    [SD_REACHES] = &sd_goal_monitor,
    [SD_NEVER] = &sd_goal_monitor,
    [SD_LTL] = &sd_formula_monitor,
    [SD_CLAIM] = &sd_claim_monitor,
    [SD_ASSERTS] = &sd_asserts_monitor,
    [SD_ACCEPTANCE] = &sd_acceptance_monitor,
    [SD_PROGRESS] = &sd_progress_monitor,
    [SD_REFINES_TRACES] = &sd_refinement_monitor,
    [SD_REFINES_FAILURES] = &sd_refinement_monitor,
    [SD_REFINES_DIVERGENCES] = &sd_refinement_monitor,
};

const sd_monitor *sd_monitor_for(sd_property_kind kind) {
    assert(kind < SD_LENGTH(monitors) && monitors[kind]);
    return monitors[kind];
}
