/* What a traced run does before each instruction: it notes the slots that are read (model/groups.h), and stands in for
 * the machine where an operand is unknown (model/unknown.h). */
#ifndef SD_LANG_EXPR_TRACED_H
#define SD_LANG_EXPR_TRACED_H

#include "lang/expr/code.h"
#include "lang/expr/machine.h"

typedef struct {
    const sd_instruction *instruction;
    int32_t acc;
} sd_machine_position;

/* Goes on from `at` to the first instruction that the machine can do itself. `wants_value` says whether the run's
 * result is used. */
sd_status sd_trace_instruction(sd_machine *machine, const sd_code *code, bool wants_value, sd_machine_position *at);

#endif
