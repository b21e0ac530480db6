/* A never claim's own variables: its locals, and the globals that it assigns and no process uses. Their values are a
 * part of the claim's state, and not of the model's. */
#ifndef SD_LANG_PROMELA_CLAIMS_OWN_H
#define SD_LANG_PROMELA_CLAIMS_OWN_H

#include "lang/promela/run/model.h"

typedef struct {
    const pml_model *model;
    const pml_process *claim;
    uint32_t *first_local, *first_global; /* by leaf: where its cells start among the values, or SD_NONE */
    SD_VEC(int32_t) initial;              /* the values */
    sd_error *err;
} pml_own;

/* Fails if the claim would change what the processes do. */
sd_status sd_pml_find_own(sd_arena *arena, const pml_model *model, const pml_process *claim, pml_own *out,
                          sd_error *err);
/* Where an own cell is among the values. Fails unless those decide its indices, and these are in range. */
sd_status sd_pml_locate_own(const pml_own *own, const int32_t *values, const pml_expr *cell, uint32_t *out);
/* The expression with the values put in, and a constant for each part that they decide. */
sd_status sd_pml_substitute_own(sd_arena *arena, const pml_own *own, const int32_t *values, const pml_expr *expr,
                                const pml_expr **out);

#endif
