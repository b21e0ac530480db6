/* The machine that guards and effects compile to. Code is immutable, so threads share it; each has its own machine.
 *
 * To make a state's moves, enter it. Then for each: test the guard; note moves->writes.count; run the effects, which
 * append their writes and see those before them; push the move; and undo from the noted count. */
#ifndef SD_LANG_EXPR_MACHINE_H
#define SD_LANG_EXPR_MACHINE_H

#include "base/ids.h"
#include "lang/expr/expr.h"
#include "model/model.h"

#include <assert.h>

typedef struct sd_code sd_code;

/* Folds and compiles. A run gives a word of type `result`: SD_TYPE_BOOL for a guard, SD_TYPE_NONE for an effect. */
sd_status sd_compile(const sd_expr_factory *factory, const sd_expr *expr, sd_type result, const sd_code **out);

/* Most guards begin by comparing a slot with a constant, and many end there. That much is tested without a run. */
typedef struct {
    int32_t at;
    uint32_t low, limit;
    const sd_code *code; /* NULL if that is all */
} sd_guard;

#define SD_TRUE_GUARD ((sd_guard){.at = -1, .limit = UINT32_MAX})

/* A NULL condition always holds. */
sd_status sd_compile_guard(const sd_expr_factory *factory, const sd_expr *condition, sd_guard *out);

typedef struct {
    int32_t *slots;       /* the entered state, with the writes not yet undone; working space lies before it */
    const int32_t *state; /* the entered state itself */
    sd_moves *moves;      /* where writes are recorded */
    sd_any *parameters;   /* set it before running code that has any */
    sd_pool *pool;
    uint32_t slot_count;
    bool wraps; /* overflow is no error; it starts true if there is a pool */
    bool traces;
    bool passes_unknown;      /* the current run may return an unknown value */
    struct sd_oracle *oracle; /* NULL if all values are known */
    bool *was_read;           /* by slot, since the trace began */
    uint32_t unsampled;       /* runs and rounds since it last reported to jit.h */

    /* For a program. */
    size_t first_write; /* of the move that it is making */
    /* Appends the moves of a step that the program leaves to the language, and leaves the machine as it was. */
    sd_status (*delegate)(void *owner, uint32_t step, sd_error *err);
    void *owner;
} sd_machine;

sd_status sd_machine_new(sd_arena *arena, sd_pool *pool, uint32_t slot_count, sd_machine *out);
/* `moves` is left as it is. If it is NULL, writes reach `slots` alone and last until the next state is entered. */
void sd_machine_enter(sd_machine *machine, const int32_t *state, sd_moves *moves);
/* SD_RUN_ERROR names the place and the values involved; enter a state again after it. `out` may be NULL, and so may
 * `err` for a machine without a pool, which makes failing cheap. */
sd_status sd_machine_run(sd_machine *machine, const sd_code *code, int32_t *out, sd_error *err);

/* Code that makes all the moves of a state, in pieces that run one after the other: see link.h. */
typedef SD_VEC(const sd_code *) sd_program;

/* Enters a state, and replaces `out` by its moves. SD_RUN_ERROR has no message, and need not be an error of the model.
 */
sd_status sd_program_run(sd_machine *machine, const sd_program *program, const int32_t *state, sd_moves *out,
                         sd_error *err);

/* Begins to note which of these slots are read, for the fourth law of groups (model/groups.h). */
void sd_machine_begin_trace(sd_machine *machine, sd_list slots);
/* Appends those that were not to `out->unread`. */
sd_status sd_machine_end_trace(sd_machine *machine, sd_list slots, sd_moves *out);

/* For a word of the frame that is read other than by running code. */
static inline void sd_machine_note_read(sd_machine *machine, int64_t at) {
    if (__builtin_expect(machine->traces, 0) && at >= 0)
        machine->was_read[at] = true;
}

static inline int32_t sd_machine_read(sd_machine *machine, uint32_t slot) {
    sd_machine_note_read(machine, slot);
    return machine->slots[slot];
}

/* For a model's `consult`. Run-time errors then have no message. */
static inline void sd_machine_consult(sd_machine *machine, struct sd_oracle *oracle) {
    machine->oracle = oracle;
    machine->traces = true;
}

/* As sd_machine_run, for a value that the language only hands on, and that may therefore be unknown. */
static inline sd_status sd_machine_run_to_pass(sd_machine *machine, const sd_code *code, int32_t *out, sd_error *err) {
    machine->passes_unknown = true;
    sd_status status = sd_machine_run(machine, code, out, err);
    machine->passes_unknown = false;
    return status;
}

sd_status sd_machine_test_traced(sd_machine *machine, const sd_guard *guard, int32_t *holds, sd_error *err);

static inline sd_status sd_machine_test(sd_machine *machine, const sd_guard *guard, int32_t *holds, sd_error *err) {
    if (__builtin_expect(machine->traces, 0))
        return sd_machine_test_traced(machine, guard, holds, err);
    *holds = (uint32_t)machine->slots[guard->at] - guard->low <= guard->limit;
    return guard->code && *holds ? sd_machine_run(machine, guard->code, holds, err) : SD_OK;
}

/* Writes a slot as an effect would. Needs `moves`. */
static inline sd_status sd_machine_write(sd_machine *machine, uint32_t slot, int32_t value) {
    assert(machine->moves && slot < machine->slot_count);
    machine->slots[slot] = value;
    return SD_PUSH(machine->moves->arena, machine->moves->writes, (sd_write){slot, value});
}

/* Puts back the entered value of every slot written from `first_write` on. The records stay. */
static inline void sd_machine_undo(sd_machine *machine, size_t first_write) {
    const sd_moves *moves = machine->moves;
    for (size_t w = first_write; w < moves->writes.count; w++)
        machine->slots[moves->writes.at[w].slot] = machine->state[moves->writes.at[w].slot];
}

/* The value of a tree without variables, as a word of type `result`. `parameters` may be NULL if it has none.
 * SD_BAD_INPUT if it mentions a variable or fails. Quick when folding settles it. */
sd_status sd_expr_value(const sd_expr_factory *factory, const sd_expr *expr, const sd_any *parameters, sd_type result,
                        int32_t *out);

#endif
