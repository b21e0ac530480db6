/* Facts that every run of a net meets, and that flow equations miss because they know nothing of order. */
#ifndef SD_CHECK_INEQUALITIES_CUTS_H
#define SD_CHECK_INEQUALITIES_CUTS_H

#include "check/inequalities/equations.h"

/* Where the system's solution has tokens on two places that cannot coexist, this adds a row against that. */
sd_status sd_add_exclusions(sd_system *system, const sd_net *net, uint64_t *count);

/* A *trap* is a set of places that cannot lose its last token, since each transition that may take one gives it one.
 * If the system's solution leaves a trap empty that has a token at first, this adds a row against that. */
sd_status sd_add_trap(sd_system *system, const sd_net *net, bool *found);

/* A solution may count a cycle that it never enters. Then there is a set of places without a token at first, some
 * transition that it counts needs one of them, and none that it counts brings the first token. This adds a variable for
 * the count of each kind: in a run, `needing` is 0 or `entering` is not. They are SD_NONE if there is no such set. */
sd_status sd_add_connection(sd_system *system, const sd_net *net, uint32_t *needing, uint32_t *entering);

#endif
