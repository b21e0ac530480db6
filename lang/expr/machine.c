/* Running code. The loop is threaded: each instruction ends in a jump of its own, which the processor predicts from
 * the one before. */
#include "lang/expr/machine.h"

#include "lang/expr/fault.h"

#include <string.h>

sd_status sd_machine_new(sd_arena *arena, sd_pool *pool, uint32_t slot_count, sd_machine *out) {
    int32_t *frame;
    SD_TRY(SD_NEW(arena, frame, (size_t)SD_FRAME_WORDS + slot_count));
    *out = (sd_machine){.slots = frame + SD_FRAME_WORDS, .pool = pool, .slot_count = slot_count, .wraps = pool != NULL};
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
    machine->traces = false;
    for (uint32_t i = 0; i < slots.count; i++)
        if (!machine->was_read[slots.at[i]])
            SD_TRY(SD_PUSH(out->arena, out->unread, slots.at[i]));
    return SD_OK;
}

/* Notes the slots that an instruction is about to read. There is no default, so that no opcode can be forgotten. */
static void note_reads(sd_machine *machine, const sd_instruction *i, int32_t acc) {
    switch ((sd_opcode)i->opcode) {
    case SD_DO_CELL_AT:
        sd_machine_note_read(machine, i->at);
        acc = machine->slots[i->at];
        __attribute__((fallthrough));
    case SD_DO_CELL:
        if ((uint32_t)acc < i->limit)
            sd_machine_note_read(machine, i->value + acc);
        break;
    case SD_DO_PACK:
    case SD_DO_CALL:
        for (uint32_t item = 0; item < i->limit; item++)
            sd_machine_note_read(machine, (int64_t)i->at + item);
        break;
    case SD_DO_REPLACE:
        sd_machine_note_read(machine, i->value);
        __attribute__((fallthrough));
    case SD_DO_LOAD:
    case SD_DO_ADD_AT:
    case SD_DO_OPERATE:
    case SD_DO_STORE_THROUGH:
    case SD_DO_JUMP_AT_IN:
    case SD_DO_JUMP_COMPARE:
    case SD_DO_ITEM:
        sd_machine_note_read(machine, i->at);
        break;
    case SD_DO_RETURN:
    case SD_DO_RETURN_CONSTANT:
    case SD_DO_CONSTANT:
    case SD_DO_SAVE:
    case SD_DO_ADDRESS:
    case SD_DO_OPERATE_CONSTANT:
    case SD_DO_STORE:
    case SD_DO_STORE_CONSTANT:
    case SD_DO_JUMP:
    case SD_DO_JUMP_IN:
    case SD_DO_LOOP:
    case SD_DO_PARAMETER:
    case SD_DO_BOX_INT:
    case SD_DO_BOX_BOOL:
    case SD_DO_UNBOX_INT:
    case SD_DO_UNBOX_BOOL:
    case SD_DO_CHECK_LENGTH:
        break;
    }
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

/* The instructions that use the pool. SD_RUN_ERROR leaves *acc as it was, and the message to sd_report_fault. */
static sd_status step_pooled(const sd_machine *m, const sd_code *code, const sd_instruction *i, int32_t *acc,
                             sd_error *err) {
    const int32_t *frame = m->slots;
    const sd_tuple *array;
    switch (i->opcode) {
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
#define WRITE(slot)                                                   \
    do {                                                              \
        if (machine->moves)                                           \
            SD_TRY(sd_machine_write(machine, (uint32_t)(slot), acc)); \
        else                                                          \
            frame[slot] = acc;                                        \
        NEXT();                                                       \
    } while (0)

sd_status sd_machine_run(sd_machine *machine, const sd_code *code, int32_t *out, sd_error *err) {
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
        [SD_DO_BOX_INT] = &&box_int,
        [SD_DO_BOX_BOOL] = &&box_bool,
        [SD_DO_UNBOX_INT] = &&unbox_int,
        [SD_DO_UNBOX_BOOL] = &&unbox_bool,
        [SD_DO_PACK] = &&pooled,
        [SD_DO_CHECK_LENGTH] = &&pooled,
        [SD_DO_ITEM] = &&pooled,
        [SD_DO_REPLACE] = &&pooled,
        [SD_DO_CALL] = &&pooled,
    };
    static const void *const tracers[SD_LENGTH(handlers)] = {[0 ... SD_LENGTH(handlers) - 1] = &&trace};
    const void *const *table = machine->traces ? tracers : handlers;
    const sd_instruction *i = code->instructions;
    int32_t *frame = machine->slots, acc = 0, result;
    uint32_t rounds = 0;
    DISPATCH();

trace:
    note_reads(machine, i, acc);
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
box_bool:
    acc = sd_any_bool(acc);
    NEXT();
unbox_bool:
    REQUIRE(sd_any_is_bool(acc));
    acc = acc == SD_TRUE;
    NEXT();
box_int:
    if (acc < INT32_MIN / 2 || acc > INT32_MAX / 2)
        goto pooled;
    acc *= 2;
    NEXT();
unbox_int:
    if (acc & 1)
        goto pooled;
    acc >>= 1;
    NEXT();
pooled:
    result = acc; /* so that acc's address is not taken, and it stays in a register */
    sd_status status = step_pooled(machine, code, i, &result, err);
    REQUIRE(status != SD_RUN_ERROR);
    SD_TRY(status);
    acc = result;
    NEXT();
fault:
    if (!err)
        return SD_RUN_ERROR;
    return sd_report_fault(&(sd_fault){code, i, acc, frame, machine->parameters, machine->pool}, err);
done_constant:
    acc = i->value;
done:
    if (out)
        *out = acc;
    return SD_OK;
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
