/* How the verdict of a property changed from one version to the next. */
#ifndef SD_COMPARE_VERDICTS_RESULT_H
#define SD_COMPARE_VERDICTS_RESULT_H

#include "base/sides.h"
#include "check/check.h"

/* What became of a property's text. */
typedef enum {
    SD_SAME_MEANING,
    SD_OLD_NAMES, /* it is written as before, but the model seems to have renamed something that it names */
    SD_OTHER_MEANING,
    SD_OTHER_DEFINITION, /* of something that it names, such as the specification of a refinement; or of a marker */
    SD_ONLY_OLD,
    SD_ONLY_NEW,
    SD_RELATIONS,
} sd_relation;

/* In the order in which they are shown. The first that applies counts. */
typedef enum {
    SD_BROKEN, /* valid, and then invalid */
    SD_MAYBE_BROKEN,
    SD_RESTATED,
    SD_NO_LONGER_ASSERTED,
    SD_NEWLY_ASSERTED,
    SD_REACHED, /* a goal that could not be reached before; it may be wanted, or a bad state */
    SD_MENDED,
    SD_NOT_KNOWN, /* it did not break, but one verdict is unknown */
    SD_UNCHANGED,
    SD_VERDICT_CHANGES,
} sd_verdict_change;

/* One property on both sides. */
typedef struct {
    sd_relation relation;
    const sd_result *result[SD_SIDES]; /* NULL on a side where it was not checked */
    const char *meaning[SD_SIDES];     /* its argument with macros expanded, in NEW's names; may be NULL */
    /* An assert or a labelled statement of OLD whose edit restated it, and what NEW has instead; each may be NULL. */
    const sd_construct *marker[SD_SIDES];
    const sd_result *carried; /* of OLD's meaning on NEW, if NEW restated or dropped it; may be NULL */

    sd_verdict_change change;
    uint32_t side;          /* whose trace to show: the new side's if it has one */
    const sd_result *shown; /* the result of that side that has the trace: its own, or else the carried one */
    const sd_trace *path;   /* that trace in that side's LTS; NULL if it has none, or it is of another process */
    uint32_t leaves;        /* the first step of that trace that the other side cannot take, or SD_NONE */
    uint32_t departs;       /* the first that differs in the matching, if only in the values it leads to; or SD_NONE */
} sd_verdict_pair;

typedef SD_VEC(sd_verdict_pair) sd_verdict_pairs;

/* Whether it held in OLD, and what it said there fails in NEW. */
static inline bool sd_fails_as_it_was(const sd_verdict_pair *pair) {
    return pair->carried && pair->carried->verdict == SD_INVALID && pair->result[SD_OLD]->verdict == SD_VALID;
}

/* Whether it holds in NEW only because a premise never does, and that is news. */
static inline bool sd_became_vacuous(const sd_verdict_pair *pair) {
    const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
    return after && after->vacuous == SD_YES && (!before || before->vacuous != SD_YES);
}

#endif
