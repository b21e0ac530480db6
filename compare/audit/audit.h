/* What a reduction left out, and whether that was safe. The full LTS is the old side and the reduced one the new. */
#ifndef SD_COMPARE_AUDIT_AUDIT_H
#define SD_COMPARE_AUDIT_AUDIT_H

#include "compare/audit/result.h"
#include "compare/comparison.h"

/* "deadlocks", "labels", "states", "traces" and "verdicts". */
extern const char *const sd_preserved_names[SD_KEEP_COUNT];

/* `preserve` is a list such as "deadlocks,labels", or NULL for the default. With options->check, the verdicts must
 * be kept too.
 *
 * Of one model, options->gen[SD_NEW] says how to reduce it: by its `por`, else by its `cutoff`, else by stubborn
 * sets. */
sd_status sd_audit_model(sd_arena *arena, const sd_input *model, const sd_compare_options *options,
                         const char *preserve, sd_comparison **out, sd_error *err);
sd_status sd_audit_pair(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                        const char *preserve, sd_comparison **out, sd_error *err);

/* Whether an audit reports on this at all: a cutoff has no answer for states and deadlocks, and verdicts are checked
 * only if they are asked for. */
bool sd_audit_covers(const sd_audit *audit, sd_preserved what);

#endif
