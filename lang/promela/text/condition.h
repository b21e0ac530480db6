/* The expression of an #if: C's arithmetic on 64 bits, signed or unsigned. */
#ifndef SD_LANG_PROMELA_TEXT_CONDITION_H
#define SD_LANG_PROMELA_TEXT_CONDITION_H

#include "lang/promela/text/scan.h"

/* The macros in `tokens` have been replaced, and any name that is left counts as 0. */
sd_status sd_pp_evaluate(pp_range tokens, const pp_token *directive, bool *holds, sd_error *err);

#endif
