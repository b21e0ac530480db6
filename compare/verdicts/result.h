/* How the verdict of a property changed from one version to the next. */
#ifndef SD_COMPARE_VERDICTS_RESULT_H
#define SD_COMPARE_VERDICTS_RESULT_H

#include "base/sides.h"
#include "check/check.h"

typedef enum {
    SD_BROKEN, /* valid, and then invalid */
    SD_MAYBE_BROKEN,
    SD_MENDED,
    SD_NO_LONGER_ASSERTED,
    SD_NEWLY_ASSERTED,
    SD_NOT_BROKEN,
} sd_verdict_change;

/* One property on both sides. */
typedef struct {
    sd_verdict_change change;
    const sd_result *result[SD_SIDES]; /* NULL on a side that does not assert it */
    uint32_t side;                     /* whose trace to show: the new side's if it has one */
    const sd_trace *path; /* that trace in that side's LTS; NULL if it has none, or it is of another process */
    uint32_t leaves;      /* the first step of that trace that the other side cannot take, or SD_NONE */
    uint32_t departs;     /* the first that differs in the matching, if only in the values it leads to; or SD_NONE */
} sd_verdict_pair;

#endif
