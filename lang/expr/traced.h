/* What a traced run does before each instruction: it notes the slots that are read (model/groups.h), and stands in for
 * the machine where an operand is unknown (model/unknown.h). */
#ifndef SD_LANG_EXPR_TRACED_H
#define SD_LANG_EXPR_TRACED_H

#include "lang/expr/code.h"
#include "model/unknown.h"

typedef struct {
    const sd_code *code;
    int32_t *frame;
    uint32_t slot_count;
    bool *was_read;
    sd_oracle *oracle; /* may be NULL */
    bool wants_value;  /* the run's result is used */
    bool passes_unknown;

    /* Where the run stands. */
    const sd_instruction *instruction;
    int32_t acc;
    bool stores_unknown; /* the instruction is a store that must not test its range */
} sd_traced_run;

/* Goes on to the first instruction that the machine must do itself. */
sd_status sd_trace_instruction(sd_traced_run *run);

#endif
