/* What each commit did to a model. */
#ifndef SD_COMPARE_HISTORY_RESULT_H
#define SD_COMPARE_HISTORY_RESULT_H

#include "base/answer.h"
#include "base/count.h"
#include "base/git.h"

typedef struct {
    sd_commit commit;
    const char *path;  /* of the model then, from the top of the repository */
    const char *error; /* why it was not compared; or, if it has a headline, why no property was checked; or NULL */

    /* Against the nearest earlier version that works. */
    const char *headline; /* it says nothing of properties; NULL if there is no comparison */
    sd_answer different;
    const char *blame; /* "lock.dve:7" or a label, if it is different; may be NULL */
    sd_count states;
    bool complete;
    /* The titles of properties. One that is `failing` is invalid as it is first asserted or checked. */
    sd_names broke, unsettled, failing, mended;
    sd_names valid, invalid;     /* now, whether or not that is news; or valid before, if it is no longer asserted */
    bool lacks_earlier_verdicts; /* the version before could not be checked */
} sd_history_entry;

typedef struct {
    SD_VEC(sd_history_entry) entries; /* newest first */
    bool checks;                      /* properties were asked for */
    bool is_shallow;                  /* the repository lacks older commits */
    const char *headline;
    sd_answer passes; /* no property broke, and the newest version was checked */
} sd_history;

#endif
