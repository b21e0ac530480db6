/* Formulas in Spin's notation, rewritten in that of check/ltl/. */
#ifndef SD_LANG_PROMELA_CLAIMS_LTL_H
#define SD_LANG_PROMELA_CLAIMS_LTL_H

#include "lang/promela/read/program.h"
#include "model/model.h"

/* Fails if the formula is malformed, if `model` cannot compile one of its expressions, or if Spin would misread it. */
sd_status sd_pml_translate_ltl(sd_arena *arena, const sd_model *model, const pml_text *text, pml_range formula,
                               const char **out, sd_error *err);
/* The same for a formula from the command line, which may use the model's macros. One with a quote, or with G, F or R
 * for an operator, is in the other notation already. */
sd_status sd_pml_translate_given_ltl(sd_arena *arena, const sd_model *model, const pml_text *text,
                                     const sd_source *formula, const char **out, sd_error *err);

#endif
