/* A proof that two state spaces differ although their sizes and traces may not. */
#ifndef SD_COMPARE_CONTENTS_FORCED_H
#define SD_COMPARE_CONTENTS_FORCED_H

#include "diff/result.h"

/* Whether some trace that leaves neither side a choice leads to states that differ in a variable. No matching can avoid
 * pairing those. The LTSs may have open states. */
sd_status sd_differs_when_forced(const sd_diff *diff, bool *out);

#endif
