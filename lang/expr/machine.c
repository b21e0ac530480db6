/* Running code. The loop is threaded: each instruction ends in a jump of its own, which the processor predicts from
 * the one before. */
#include "lang/expr/machine.h"

#include "lang/expr/fault.h"
#include "lang/expr/jit.h"
#include "lang/expr/native.h"
#include "lang/expr/traced.h"

#include <stdatomic.h>
#include <string.h>

enum { SPARE_WORD = -SD_FRAME_WORDS - 1 }; /* of the frame: it takes the stores that are unseen */

sd_status sd_machine_new(sd_arena *arena, sd_pool *pool, uint32_t slot_count, sd_machine *out) {
    int32_t *frame;
    SD_TRY(SD_NEW(arena, frame, (size_t)-SPARE_WORD + slot_count));
    *out = (sd_machine){.slots = frame - SPARE_WORD,
                        .pool = pool,
                        .slot_count = slot_count,
                        .wraps = pool != NULL,
                        .unsampled = SD_JIT_SAMPLE_PERIOD};
    return SD_NEW(arena, out->was_read, slot_count);
}

void sd_machine_enter(sd_machine *machine, const int32_t *state, sd_moves *moves) {
    if (machine->slot_count)
        memcpy(machine->slots, state, machine->slot_count * sizeof *state);
    machine->state = state;
    machine->moves = moves;
}

void sd_machine_begin_trace(sd_machine *machine, sd_list slots) {
    machine->traces = true;
    for (uint32_t i = 0; i < slots.count; i++)
        machine->was_read[slots.at[i]] = false;
}

sd_status sd_machine_end_trace(sd_machine *machine, sd_list slots, sd_moves *out) {
    machine->traces = machine->oracle != NULL;
    for (uint32_t i = 0; i < slots.count; i++)
        if (!machine->was_read[slots.at[i]])
            SD_TRY(SD_PUSH(out->arena, out->unread, slots.at[i]));
    return SD_OK;
}

sd_status sd_machine_test_traced(sd_machine *machine, const sd_guard *guard, int32_t *holds, sd_error *err) {
    int32_t word = machine->slots[guard->at];
    uint32_t source = machine->oracle && guard->at >= 0 ? sd_source_of_unknown(word, machine->slot_count) : SD_NONE;
    uint32_t way = source != SD_NONE || (uint32_t)word - guard->low <= guard->limit;
    sd_machine_note_read(machine, guard->at);
    if (way && guard->code) /* it begins with the same comparison */
        return sd_machine_run(machine, guard->code, holds, err);
    if (source != SD_NONE)
        SD_TRY(sd_oracle_ask(machine->oracle, source, 2, &way));
    *holds = (int32_t)way;
    return SD_OK;
}

static const sd_tuple *as_array(const sd_pool *pool, sd_any value) {
    const sd_tuple *tuple = sd_any_as_tuple(pool, value);
    return tuple && tuple->tag == SD_TAG_ARRAY ? tuple : NULL;
}

static sd_status replace(sd_pool *pool, const sd_tuple *array, int32_t index, sd_any item, sd_any *out) {
    SD_SCRATCH(scratch);
    sd_any *items;
    SD_TRY(SD_NEW(&scratch, items, array->count));
    memcpy(items, array->items, array->count * sizeof *items);
    items[index] = item;
    return sd_any_tuple(pool, SD_TAG_ARRAY, items, array->count, out);
}

static sd_status call(const sd_machine *m, const sd_native *native, const sd_instruction *i, sd_any *out,
                      sd_error *err) {
    SD_SCRATCH(scratch);
    sd_call call = {native, m->pool, &scratch, m->slots + i->at, i->limit, 0, err};
    SD_TRY(native->run(&call));
    *out = call.result;
    return SD_OK;
}

static sd_status delegate(sd_machine *m, uint32_t step, sd_error *err) {
    assert(m->first_write == m->moves->writes.count);
    sd_status status = m->delegate(m->owner, step, err);
    m->first_write = m->moves->writes.count;
    return status;
}

/* The instructions that use the pool or the language. SD_RUN_ERROR leaves *acc as it was, and the message to
 * sd_report_fault. */
static sd_status step_slowly(sd_machine *m, const sd_code *code, const sd_instruction *i, int32_t *acc, sd_error *err) {
    const int32_t *frame = m->slots;
    const sd_tuple *array;
    switch (i->opcode) {
    case SD_DO_DELEGATE:
        return delegate(m, (uint32_t)i->value, err);
    case SD_DO_BOX_INT:
        return sd_any_int(m->pool, *acc, acc);
    case SD_DO_UNBOX_INT:
        return sd_any_as_int(m->pool, *acc, acc) ? SD_OK : SD_RUN_ERROR;
    case SD_DO_PACK:
        return sd_any_tuple(m->pool, SD_TAG_ARRAY, frame + i->at, i->limit, acc);
    case SD_DO_CHECK_LENGTH:
        array = as_array(m->pool, *acc);
        return array && array->count == i->limit ? SD_OK : SD_RUN_ERROR;
    case SD_DO_ITEM:
        array = as_array(m->pool, frame[i->at]);
        if (!array || (uint32_t)*acc >= array->count)
            return SD_RUN_ERROR;
        *acc = array->items[*acc];
        return SD_OK;
    case SD_DO_REPLACE:
        array = as_array(m->pool, *acc);
        if (!array || (uint32_t)frame[i->value] >= array->count)
            return SD_RUN_ERROR;
        return replace(m->pool, array, frame[i->value], frame[i->at], acc);
    default:
        return call(m, code->sites[i - code->instructions]->native, i, acc, err);
    }
}

static sd_status report_fault(const sd_machine *machine, const sd_code *code, const sd_instruction *i, int32_t acc,
                              sd_error *err) {
    if (!err || code->is_program || machine->oracle)
        return SD_RUN_ERROR;
    return sd_report_fault(&(sd_fault){code, i, acc, machine->slots, machine->parameters, machine->pool}, err);
}

static inline sd_status end_move(sd_machine *machine, const sd_instruction *i) {
    sd_moves *moves = machine->moves;
    size_t first = machine->first_write;
    if (!i->is_unseen)
        sd_machine_undo(machine, first);
    machine->first_write = moves->writes.count;
    return SD_PUSH(moves->arena, moves->moves,
                   (sd_move){.label = i->limit,
                             .origin = (uint32_t)i->value,
                             .rule = (uint32_t)i->value,
                             .first_write = (uint32_t)first,
                             .write_count = (uint32_t)(moves->writes.count - first),
                             .component = (uint16_t)i->at});
}

/* ---- The interpreter ---- */

#define DISPATCH() goto *table[i->opcode]
#define NEXT()      \
    do {            \
        i++;        \
        DISPATCH(); \
    } while (0)
#define JUMP_IF(condition)                  \
    do {                                    \
        if (!(condition))                   \
            NEXT();                         \
        i = code->instructions + i->target; \
        DISPATCH();                         \
    } while (0)
#define REQUIRE(condition)                     \
    do {                                       \
        if (__builtin_expect(!(condition), 0)) \
            goto fault;                        \
    } while (0)
#define WRITE(slot)                                                                                             \
    do {                                                                                                        \
        int32_t written = (slot);                                                                               \
        frame[i->is_unseen ? SPARE_WORD : written] = acc;                                                       \
        if (machine->moves)                                                                                     \
            SD_TRY(SD_PUSH(machine->moves->arena, machine->moves->writes, (sd_write){(uint32_t)written, acc})); \
        NEXT();                                                                                                 \
    } while (0)

static sd_status interpret(sd_machine *machine, const sd_code *code, const sd_instruction *i, int32_t acc,
                           uint32_t rounds, int32_t *out, sd_error *err) {
    static const void *const handlers[] = {
        [SD_DO_RETURN] = &&done,
        [SD_DO_RETURN_CONSTANT] = &&done_constant,
        [SD_DO_CONSTANT] = &&constant,
        [SD_DO_LOAD] = &&load,
        [SD_DO_SAVE] = &&save,
        [SD_DO_CELL] = &&cell,
        [SD_DO_CELL_AT] = &&cell_at,
        [SD_DO_ADDRESS] = &&address,
        [SD_DO_ADD_AT] = &&add_at,
        [SD_DO_OPERATE] = &&operate,
        [SD_DO_OPERATE_CONSTANT] = &&operate_constant,
        [SD_DO_STORE] = &&store,
        [SD_DO_STORE_THROUGH] = &&store_through,
        [SD_DO_STORE_CONSTANT] = &&store_constant,
        [SD_DO_JUMP] = &&jump,
        [SD_DO_JUMP_IN] = &&jump_in,
        [SD_DO_JUMP_AT_IN] = &&jump_at_in,
        [SD_DO_JUMP_COMPARE] = &&jump_compare,
        [SD_DO_LOOP] = &&loop,
        [SD_DO_PARAMETER] = &&parameter,
        [SD_DO_SET_PARAMETER] = &&set_parameter,
        [SD_DO_SWITCH] = &&branch,
        [SD_DO_MOVE] = &&move,
        [SD_DO_DELEGATE] = &&slow,
        [SD_DO_FAIL] = &&fault,
        [SD_DO_BOX_INT] = &&box_int,
        [SD_DO_BOX_BOOL] = &&box_bool,
        [SD_DO_UNBOX_INT] = &&unbox_int,
        [SD_DO_UNBOX_BOOL] = &&unbox_bool,
        [SD_DO_PACK] = &&slow,
        [SD_DO_CHECK_LENGTH] = &&slow,
        [SD_DO_ITEM] = &&slow,
        [SD_DO_REPLACE] = &&slow,
        [SD_DO_CALL] = &&slow,
    };
    static const void *const tracers[SD_LENGTH(handlers)] = {[0 ... SD_LENGTH(handlers) - 1] = &&trace};
    const void *const *table = machine->traces ? tracers : handlers;
    int32_t *frame = machine->slots, result;
    sd_traced_run traced;
    DISPATCH();

trace:
    traced = (sd_traced_run){
        code, frame, machine->slot_count, machine->was_read, machine->oracle, out != NULL, machine->passes_unknown, i,
        acc,  false};
    SD_TRY(sd_trace_instruction(&traced));
    i = traced.instruction;
    acc = traced.acc;
    if (traced.stores_unknown)
        WRITE(i->opcode == SD_DO_STORE ? i->at : frame[i->at]);
    goto *handlers[i->opcode];
constant:
    acc = i->value;
    NEXT();
load:
    acc = frame[i->at];
    NEXT();
save:
    frame[i->at] = acc;
    NEXT();
cell_at:
    acc = frame[i->at];
cell:
    REQUIRE((uint32_t)acc < i->limit);
    acc = frame[i->value + acc];
    NEXT();
address:
    REQUIRE((uint32_t)acc < i->limit);
    frame[i->at] = i->value + acc;
    NEXT();
add_at:
    REQUIRE(!__builtin_add_overflow(frame[i->at], i->value, &acc) || machine->wraps);
    NEXT();
operate:
    REQUIRE(sd_operate(i->op, frame[i->at], acc, machine->wraps, &acc));
    NEXT();
operate_constant:
    REQUIRE(sd_operate(i->op, acc, i->value, machine->wraps, &acc));
    NEXT();
store:
    REQUIRE(sd_in_range(acc, i));
    WRITE(i->at);
store_through:
    REQUIRE(sd_in_range(acc, i));
    WRITE(frame[i->at]);
store_constant:
    acc = i->value;
    WRITE(i->at);
loop:
    REQUIRE(++rounds <= SD_MAX_LOOP_ROUNDS);
    machine->unsampled++;
jump:
    JUMP_IF(true);
jump_in:
    JUMP_IF(sd_in_range(acc, i));
jump_at_in:
    JUMP_IF(sd_in_range(frame[i->at], i));
jump_compare:
    JUMP_IF(sd_ordering(frame[i->at], acc) & i->value);
parameter:
    acc = machine->parameters[i->at];
    NEXT();
set_parameter:
    machine->parameters[i->at] = acc;
    NEXT();
branch:
    assert((uint32_t)frame[i->at] < i->limit);
    i = code->instructions + i[1 + frame[i->at]].target;
    DISPATCH();
move:
    SD_TRY(end_move(machine, i));
    NEXT();
box_bool:
    acc = sd_any_bool(acc);
    NEXT();
unbox_bool:
    REQUIRE(sd_any_is_bool(acc));
    acc = acc == SD_TRUE;
    NEXT();
box_int:
    if (acc < INT32_MIN / 2 || acc > INT32_MAX / 2)
        goto slow;
    acc *= 2;
    NEXT();
unbox_int:
    if (acc & 1)
        goto slow;
    acc >>= 1;
    NEXT();
slow:
    result = acc; /* so that acc's address is not taken, and it stays in a register */
    sd_status status = step_slowly(machine, code, i, &result, err);
    REQUIRE(status != SD_RUN_ERROR);
    SD_TRY(status);
    acc = result;
    NEXT();
fault:
    return report_fault(machine, code, i, acc, err);
done_constant:
    acc = i->value;
done:
    if (out)
        *out = acc;
    return SD_OK;
}

/* ---- Native code ---- */

typedef struct {
    sd_registers registers;
    sd_machine *machine;
    const sd_code *code;
    sd_error *err;
    sd_status status;
} native_run;

static inline sd_status load_registers(native_run *run) {
    sd_moves *moves = run->machine->moves;
    sd_registers *r = &run->registers;
    sd_status status = SD_RESERVE(moves->arena, moves->writes, run->code->count);
    if (status == SD_OK)
        status = SD_RESERVE(moves->arena, moves->moves, run->code->count);
    r->writes = moves->writes.at;
    r->next_move = moves->moves.at + moves->moves.count;
    r->write_count = moves->writes.count;
    r->write_capacity = moves->writes.capacity;
    r->first_write = run->machine->first_write;
    return status;
}

static inline void store_registers(const native_run *run) {
    sd_moves *moves = run->machine->moves;
    moves->moves.count = (size_t)(run->registers.next_move - moves->moves.at);
    moves->writes.count = run->registers.write_count;
    run->machine->first_write = run->registers.first_write;
}

static bool step_for_native(sd_registers *registers, uint32_t instruction) {
    native_run *run = (native_run *)registers;
    store_registers(run);
    sd_status stepped =
        step_slowly(run->machine, run->code, &run->code->instructions[instruction], &registers->acc, run->err);
    sd_status loaded = load_registers(run);
    run->status = stepped != SD_OK ? stepped : loaded;
    return run->status == SD_OK;
}

static sd_status run_native(sd_machine *machine, const sd_code *code, sd_native_code *native, int32_t *out,
                            sd_error *err) {
    native_run run; /* an initialiser would clear it first, which takes as long as many a run does */
    run.registers.frame = machine->slots;
    run.registers.state = machine->state;
    run.registers.parameters = machine->parameters;
    run.registers.acc = 0;
    run.registers.rounds = 0;
    run.registers.step = step_for_native;
    run.machine = machine;
    run.code = code;
    run.err = err;
    run.status = SD_OK;
    SD_TRY(load_registers(&run));
    const sd_instruction *i = &code->instructions[native(&run.registers)];
    store_registers(&run);
    if (run.status == SD_RUN_ERROR)
        return report_fault(machine, code, i, run.registers.acc, err);
    if (run.status != SD_OK || (i->opcode == SD_DO_RETURN && !out))
        return run.status;
    return interpret(machine, code, i, run.registers.acc, run.registers.rounds, out, err);
}

/* ---- Running ---- */

sd_status sd_machine_run(sd_machine *machine, const sd_code *code, int32_t *out, sd_error *err) {
    if (code->jit && machine->moves && !machine->traces) {
        sd_native_code *native = atomic_load_explicit(&code->native, memory_order_acquire);
        if (native)
            return run_native(machine, code, native, out, err);
        sd_status status = interpret(machine, code, code->instructions, 0, 0, out, err);
        if (++machine->unsampled >= SD_JIT_SAMPLE_PERIOD) {
            sd_jit_sample(code, machine->unsampled / SD_JIT_SAMPLE_PERIOD);
            machine->unsampled = 0;
        }
        return status;
    }
    return interpret(machine, code, code->instructions, 0, 0, out, err);
}

sd_status sd_program_run(sd_machine *machine, const sd_program *program, const int32_t *state, sd_moves *out,
                         sd_error *err) {
    out->moves.count = out->writes.count = machine->first_write = 0;
    sd_machine_enter(machine, state, out);
    for (size_t piece = 0; piece < program->count; piece++)
        SD_TRY(sd_machine_run(machine, program->at[piece], NULL, err));
    return program->count ? SD_OK : SD_RUN_ERROR;
}

static const sd_expr *first_variable(const sd_expr *e) {
    for (uint32_t i = 0; i < e->count; i++)
        if (e->operands[i]->has_state)
            return first_variable(e->operands[i]);
    return e;
}

sd_status sd_expr_value(const sd_expr_factory *factory, const sd_expr *expr, const sd_any *parameters, sd_type result,
                        int32_t *out) {
    SD_SCRATCH(scratch);
    sd_expr_factory temporary = {&scratch, factory->pool, factory->err};
    bool known;
    SD_TRY(sd_expr_fold(&temporary, expr, parameters, &expr));
    SD_TRY(sd_constant_word(factory->pool, expr, result, &known, out));
    if (known)
        return SD_OK;
    if (expr->has_state) {
        expr = first_variable(expr);
        return sd_fail_at(factory->err, SD_BAD_INPUT, expr->span, "a constant is needed here, but '%s' is not one",
                          expr->variable->name);
    }
    if (expr->has_parameters)
        return sd_fail_at(factory->err, SD_BAD_INPUT, expr->span,
                          "a constant is needed here, but this has a parameter");
    const sd_code *code;
    sd_machine machine;
    SD_TRY(sd_compile(&temporary, expr, result, &code));
    SD_TRY(sd_machine_new(&scratch, factory->pool, 0, &machine));
    sd_status status = sd_machine_run(&machine, code, out, factory->err);
    return status == SD_RUN_ERROR ? SD_BAD_INPUT : status;
}
