/* An exact short cut for deterministic systems when an edit only adds behaviour, or only removes it: following both
 * sides in lock step embeds the smaller in the larger. */
#ifndef SD_DIFF_MATCH_LOCKSTEP_H
#define SD_DIFF_MATCH_LOCKSTEP_H

#include "diff/match/partial.h"

/* Completes a matching that holds only the anchors, if the labels force every pair and all the transitions of `side`
 * are kept. Otherwise it leaves the matching as it was. O(arcs), and far less when it fails. */
sd_status sd_match_in_lockstep(sd_partial_matching *matching, int side, bool *embedded);

#endif
