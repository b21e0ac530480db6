/* Writing mCRL2's FSM. */
#ifndef SD_LTS_FORMATS_FSM_WRITE_H
#define SD_LTS_FORMATS_FSM_WRITE_H

#include "lts/lts.h"

#include <stdio.h>

/* The sort that we write is this and the attribute's kind. mCRL2 allows only identifiers as names, and no quote in a
 * value. If an attribute has others, its sort goes on with `_` and its exact name; and there, as in its values,
 * SD_FSM_ESCAPE and two hexadecimal digits stand for a byte. */
#define SD_FSM_SORT "specdiff_"
#define SD_FSM_ESCAPE '\''

sd_status sd_fsm_write(const sd_lts *lts, FILE *file, sd_error *err);

#endif
