/* The message of a run-time error: what failed, where, and the values of the names involved. */
#ifndef SD_LANG_EXPR_FAULT_H
#define SD_LANG_EXPR_FAULT_H

#include "lang/expr/code.h"

/* The machine just before the instruction that failed. */
typedef struct {
    const sd_code *code;
    const sd_instruction *instruction;
    int32_t acc;
    const int32_t *frame;
    const sd_any *parameters;
    const sd_pool *pool;
} sd_fault;

/* Returns SD_RUN_ERROR, unless memory runs out. */
sd_status sd_report_fault(const sd_fault *fault, sd_error *err);

#endif
