/* The monitor of each kind of property. */
#ifndef SD_CHECK_PROPERTY_MONITORS_H
#define SD_CHECK_PROPERTY_MONITORS_H

#include "check/property/product.h"

extern const sd_monitor sd_deadlock_monitor, sd_goal_monitor, sd_determinism_monitor, sd_divergence_monitor,
    sd_formula_monitor, sd_claim_monitor, sd_asserts_monitor, sd_acceptance_monitor, sd_progress_monitor,
    sd_refinement_monitor;

#define SD_DEADLOCK_ENDING "it is then deadlocked"

const sd_monitor *sd_monitor_for(sd_property_kind kind);

#endif
