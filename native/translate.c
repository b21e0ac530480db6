/* Each instruction becomes a block. The registers are local variables, which go back to memory only when the function
 * ends or calls the machine. lang/expr/machine.c is the definition of each instruction. */
#include "native/translate.h"

#include <string.h>

typedef gcc_jit_rvalue rvalue;
typedef gcc_jit_lvalue lvalue;

/* The fields of sd_registers, sd_write and sd_move, in their order. */
enum {
    FRAME,
    STATE,
    PARAMETERS,
    WRITES,
    NEXT_MOVE,
    WRITE_COUNT,
    WRITE_CAPACITY,
    FIRST_WRITE,
    ACC,
    ROUNDS,
    STEP,
    FIELDS
};
enum { SLOT, VALUE, WRITE_FIELDS };
enum { LABEL, ORIGIN, RULE, FIRST, COUNT, COMPONENT, TERMINATES, FAILS, MOVE_FIELDS };
_Static_assert(sizeof(sd_registers) == 6 * sizeof(void *) + 3 * sizeof(size_t) + 8 && sizeof(sd_move) == 24,
               "declare_types must declare these as their headers do");

typedef struct {
    gcc_jit_context *context;
    bool wraps;
    gcc_jit_type *i32, *u32, *i64, *size, *boolean, *field_types[FIELDS], *registers_type;
    gcc_jit_field *fields[FIELDS], *write_fields[WRITE_FIELDS], *move_fields[MOVE_FIELDS];
    gcc_jit_function *undo;

    /* Of the function that is being made. */
    gcc_jit_function *function;
    rvalue *registers;
    lvalue *locals[FIELDS], *stopped_at, *exact;
    uint32_t count, at;     /* its instructions, and the one in hand */
    gcc_jit_block **blocks; /* by instruction, once it can be reached */
    gcc_jit_block *block, *leave;
} translator;

/* ---- Values ---- */

static rvalue *get(lvalue *place) {
    return gcc_jit_lvalue_as_rvalue(place);
}

static rvalue *number(const translator *t, gcc_jit_type *type, int64_t value) {
    return gcc_jit_context_new_rvalue_from_long(t->context, type, value);
}

static rvalue *cast(const translator *t, gcc_jit_type *type, rvalue *value) {
    return gcc_jit_context_new_cast(t->context, NULL, value, type);
}

static rvalue *apply(const translator *t, enum gcc_jit_binary_op op, rvalue *left, rvalue *right) {
    return gcc_jit_context_new_binary_op(t->context, NULL, op, gcc_jit_rvalue_get_type(left), left, right);
}

static rvalue *apply_to(const translator *t, enum gcc_jit_binary_op op, rvalue *left, int64_t right) {
    return apply(t, op, left, number(t, gcc_jit_rvalue_get_type(left), right));
}

static rvalue *compare(const translator *t, enum gcc_jit_comparison op, rvalue *left, rvalue *right) {
    return gcc_jit_context_new_comparison(t->context, NULL, op, left, right);
}

static rvalue *compare_to(const translator *t, enum gcc_jit_comparison op, rvalue *left, int64_t right) {
    return compare(t, op, left, number(t, gcc_jit_rvalue_get_type(left), right));
}

/* As sd_in_range. */
static rvalue *in_range(const translator *t, rvalue *word, int32_t low, uint32_t limit) {
    rvalue *offset = apply_to(t, GCC_JIT_BINARY_OP_MINUS, cast(t, t->u32, word), (uint32_t)low);
    return compare_to(t, GCC_JIT_COMPARISON_LE, offset, limit);
}

static lvalue *element(const translator *t, rvalue *array, rvalue *index) {
    return gcc_jit_context_new_array_access(t->context, NULL, array, index);
}

static rvalue *local(const translator *t, int field) {
    return get(t->locals[field]);
}

static lvalue *word(const translator *t, int32_t at) {
    return element(t, local(t, FRAME), number(t, t->i32, at));
}

/* ---- Statements ---- */

static void set(const translator *t, lvalue *place, rvalue *value) {
    gcc_jit_block_add_assignment(t->block, NULL, place, value);
}

static void set_acc(const translator *t, rvalue *value) {
    set(t, t->locals[ACC], cast(t, t->i32, value));
}

static void add_one(const translator *t, lvalue *counter) {
    set(t, counter, apply_to(t, GCC_JIT_BINARY_OP_PLUS, get(counter), 1));
}

static gcc_jit_block *new_block(const translator *t) {
    return gcc_jit_function_new_block(t->function, NULL);
}

static gcc_jit_block *block_of(const translator *t, uint32_t instruction) {
    if (!t->blocks[instruction])
        t->blocks[instruction] = new_block(t);
    return t->blocks[instruction];
}

/* Ends the block; what follows cannot be reached from it. */
static void jump(translator *t, gcc_jit_block *to) {
    gcc_jit_block_end_with_jump(t->block, NULL, to);
    t->block = NULL;
}

static void jump_if(translator *t, rvalue *condition, gcc_jit_block *to) {
    gcc_jit_block *otherwise = new_block(t);
    gcc_jit_block_end_with_conditional(t->block, NULL, condition, to, otherwise);
    t->block = otherwise;
}

/* Leaves this instruction to the interpreter. */
static void stop(translator *t) {
    set(t, t->stopped_at, number(t, t->u32, t->at));
    jump(t, t->leave);
}

static void require(translator *t, rvalue *condition) {
    gcc_jit_block *holds = new_block(t);
    jump_if(t, condition, holds);
    stop(t);
    t->block = holds;
}

static lvalue *in_memory(const translator *t, int field) {
    return gcc_jit_rvalue_dereference_field(t->registers, NULL, t->fields[field]);
}

static const int changing[] = {NEXT_MOVE, WRITE_COUNT, FIRST_WRITE, ACC, ROUNDS};

static void store_registers(const translator *t) {
    for (size_t i = 0; i < SD_LENGTH(changing); i++)
        set(t, in_memory(t, changing[i]), local(t, changing[i]));
}

static void load_registers(const translator *t) {
    for (int field = 0; field < FIELDS; field++)
        set(t, t->locals[field], get(in_memory(t, field)));
}

/* ---- Instructions ---- */

static void call_machine(translator *t) {
    rvalue *arguments[] = {cast(t, gcc_jit_context_get_type(t->context, GCC_JIT_TYPE_VOID_PTR), t->registers),
                           number(t, t->u32, t->at)};
    gcc_jit_block *succeeded = new_block(t);
    store_registers(t);
    jump_if(t, gcc_jit_context_new_call_through_ptr(t->context, NULL, local(t, STEP), 2, arguments), succeeded);
    gcc_jit_block_end_with_return(t->block, NULL, number(t, t->u32, t->at));
    t->block = succeeded;
    load_registers(t);
}

/* As sd_operate. */
static void operate(translator *t, sd_op op, rvalue *left, rvalue *right) {
    static const enum gcc_jit_binary_op ops[] = {
        [SD_OP_NEGATE] = GCC_JIT_BINARY_OP_MULT,
        [SD_OP_COMPLEMENT] = GCC_JIT_BINARY_OP_BITWISE_XOR,
        [SD_OP_MULTIPLY] = GCC_JIT_BINARY_OP_MULT,
        [SD_OP_DIVIDE] = GCC_JIT_BINARY_OP_DIVIDE,
        [SD_OP_REMAINDER] = GCC_JIT_BINARY_OP_MODULO,
        [SD_OP_MODULO] = GCC_JIT_BINARY_OP_MODULO,
        [SD_OP_ADD] = GCC_JIT_BINARY_OP_PLUS,
        [SD_OP_SUBTRACT] = GCC_JIT_BINARY_OP_MINUS,
        [SD_OP_SHIFT_LEFT] = GCC_JIT_BINARY_OP_LSHIFT,
        [SD_OP_SHIFT_RIGHT] = GCC_JIT_BINARY_OP_RSHIFT,
        [SD_OP_BIT_AND] = GCC_JIT_BINARY_OP_BITWISE_AND,
        [SD_OP_BIT_OR] = GCC_JIT_BINARY_OP_BITWISE_OR,
        [SD_OP_BIT_XOR] = GCC_JIT_BINARY_OP_BITWISE_XOR,
    };
    right = op == SD_OP_NEGATE || op == SD_OP_COMPLEMENT ? number(t, t->i64, -1) : cast(t, t->i64, right);
    if (op >= SD_OP_DIVIDE && op <= SD_OP_MODULO)
        require(t, compare_to(t, GCC_JIT_COMPARISON_NE, right, 0));
    if (op == SD_OP_SHIFT_LEFT || op == SD_OP_SHIFT_RIGHT)
        require(t, in_range(t, right, 0, 31));
    rvalue *exact = get(t->exact);
    set(t, t->exact, apply(t, ops[op], cast(t, t->i64, left), right));
    if (op == SD_OP_MODULO) {
        rvalue *sign = apply_to(t, GCC_JIT_BINARY_OP_RSHIFT, exact, 63);
        set(t, t->exact, apply(t, GCC_JIT_BINARY_OP_PLUS, exact, apply(t, GCC_JIT_BINARY_OP_BITWISE_AND, sign, right)));
    }
    if (!t->wraps && op < SD_OP_SHIFT_RIGHT)
        require(t, compare(t, GCC_JIT_COMPARISON_EQ, exact, cast(t, t->i64, cast(t, t->i32, exact))));
    set_acc(t, exact);
}

/* The place in the frame of a cell, whose index must be within the instruction's limit. */
static rvalue *cell_address(translator *t, const sd_instruction *i, rvalue *index) {
    require(t, compare_to(t, GCC_JIT_COMPARISON_LT, cast(t, t->u32, index), i->limit));
    return apply_to(t, GCC_JIT_BINARY_OP_PLUS, index, i->value);
}

static void store(translator *t, const sd_instruction *i, rvalue *slot) {
    if (i->opcode == SD_DO_STORE_CONSTANT)
        set_acc(t, number(t, t->i32, i->value));
    else if (i->limit < UINT32_MAX)
        require(t, in_range(t, local(t, ACC), i->value, i->limit));
    lvalue *write = element(t, local(t, WRITES), local(t, WRITE_COUNT));
    set(t, gcc_jit_lvalue_access_field(write, NULL, t->write_fields[SLOT]), cast(t, t->u32, slot));
    set(t, gcc_jit_lvalue_access_field(write, NULL, t->write_fields[VALUE]), local(t, ACC));
    add_one(t, t->locals[WRITE_COUNT]);
    if (!i->is_unseen)
        set(t, element(t, local(t, FRAME), slot), local(t, ACC));
}

static void end_move(const translator *t, const sd_instruction *i) {
    rvalue *first = local(t, FIRST_WRITE), *end = local(t, WRITE_COUNT);
    rvalue *undone[] = {local(t, FRAME), local(t, STATE), local(t, WRITES), first, end};
    if (!i->is_unseen)
        gcc_jit_block_add_eval(t->block, NULL,
                               gcc_jit_context_new_call(t->context, NULL, t->undo, SD_LENGTH(undone), undone));
    rvalue *values[MOVE_FIELDS] = {number(t, t->u32, i->limit),
                                   number(t, t->u32, i->value),
                                   number(t, t->u32, i->value),
                                   first,
                                   apply(t, GCC_JIT_BINARY_OP_MINUS, end, first),
                                   number(t, t->u32, i->at),
                                   number(t, t->boolean, false),
                                   number(t, t->boolean, false)};
    for (int f = 0; f < MOVE_FIELDS; f++) {
        lvalue *field = gcc_jit_rvalue_dereference_field(local(t, NEXT_MOVE), NULL, t->move_fields[f]);
        set(t, field, cast(t, gcc_jit_rvalue_get_type(get(field)), values[f]));
    }
    set(t, t->locals[NEXT_MOVE],
        gcc_jit_lvalue_get_address(element(t, local(t, NEXT_MOVE), number(t, t->i32, 1)), NULL));
    set(t, t->locals[FIRST_WRITE], end);
}

static void jump_on_order(translator *t, const sd_instruction *i) {
    static const enum gcc_jit_comparison by_orders[] = {
        [SD_BELOW] = GCC_JIT_COMPARISON_LT, [SD_BELOW | SD_EQUAL] = GCC_JIT_COMPARISON_LE,
        [SD_ABOVE] = GCC_JIT_COMPARISON_GT, [SD_ABOVE | SD_EQUAL] = GCC_JIT_COMPARISON_GE,
        [SD_EQUAL] = GCC_JIT_COMPARISON_EQ, [SD_BELOW | SD_ABOVE] = GCC_JIT_COMPARISON_NE,
    };
    assert(i->value > 0 && i->value < SD_ANY_ORDER);
    jump_if(t, compare(t, by_orders[i->value], get(word(t, i->at)), local(t, ACC)), block_of(t, i->target));
}

static void loop(translator *t, const sd_instruction *i) {
    rvalue *room = apply(t, GCC_JIT_BINARY_OP_MINUS, local(t, WRITE_CAPACITY), local(t, WRITE_COUNT));
    require(t, compare_to(t, GCC_JIT_COMPARISON_GE, room, t->count));
    require(t, compare_to(t, GCC_JIT_COMPARISON_LT, local(t, ROUNDS), SD_MAX_LOOP_ROUNDS));
    add_one(t, t->locals[ROUNDS]);
    jump(t, block_of(t, i->target));
}

/* The last case is the default, which saves a test. */
static sd_status branch(translator *t, const sd_instruction *i) {
    SD_SCRATCH(scratch);
    gcc_jit_case **cases;
    SD_TRY(SD_NEW(&scratch, cases, i->limit));
    for (uint32_t c = 0; c + 1 < i->limit; c++) {
        rvalue *value = number(t, t->i32, c);
        cases[c] = gcc_jit_context_new_case(t->context, value, value, block_of(t, i[1 + c].target));
    }
    gcc_jit_block_end_with_switch(t->block, NULL, get(word(t, i->at)), block_of(t, i[i->limit].target),
                                  (int)i->limit - 1, cases);
    t->block = NULL;
    return SD_OK;
}

/* An sd_any that is a small int needs no pool. */
static void convert_int(translator *t, bool boxes) {
    rvalue *acc = local(t, ACC);
    gcc_jit_block *small = new_block(t);
    jump_if(t,
            boxes ? in_range(t, acc, INT32_MIN / 2, INT32_MAX)
                  : compare_to(t, GCC_JIT_COMPARISON_EQ, apply_to(t, GCC_JIT_BINARY_OP_BITWISE_AND, acc, 1), 0),
            small);
    call_machine(t);
    jump(t, block_of(t, t->at + 1));
    t->block = small;
    set_acc(t, apply_to(t, boxes ? GCC_JIT_BINARY_OP_MULT : GCC_JIT_BINARY_OP_RSHIFT, acc, boxes ? 2 : 1));
}

static void convert_bool(translator *t, bool boxes) {
    rvalue *acc = local(t, ACC), *is_true = compare_to(t, GCC_JIT_COMPARISON_EQ, acc, SD_TRUE);
    if (boxes) {
        rvalue *truth = cast(t, t->i32, compare_to(t, GCC_JIT_COMPARISON_NE, acc, 0));
        set_acc(t, apply_to(t, GCC_JIT_BINARY_OP_PLUS, apply_to(t, GCC_JIT_BINARY_OP_MULT, truth, SD_TRUE - SD_FALSE),
                            SD_FALSE));
        return;
    }
    require(t, apply(t, GCC_JIT_BINARY_OP_LOGICAL_OR, is_true, compare_to(t, GCC_JIT_COMPARISON_EQ, acc, SD_FALSE)));
    set_acc(t, is_true);
}

static sd_status translate_instruction(translator *t, const sd_instruction *i) {
    rvalue *acc = local(t, ACC), *constant = number(t, t->i32, i->value), *operand = get(word(t, i->at));
    switch ((sd_opcode)i->opcode) {
    case SD_DO_RETURN:
    case SD_DO_RETURN_CONSTANT:
    case SD_DO_FAIL:
        stop(t);
        break;
    case SD_DO_CONSTANT:
    case SD_DO_LOAD:
        set_acc(t, i->opcode == SD_DO_LOAD ? operand : constant);
        break;
    case SD_DO_SAVE:
    case SD_DO_ADDRESS:
        set(t, word(t, i->at), i->opcode == SD_DO_SAVE ? acc : cell_address(t, i, acc));
        break;
    case SD_DO_CELL:
    case SD_DO_CELL_AT:
        set_acc(t, get(element(t, local(t, FRAME), cell_address(t, i, i->opcode == SD_DO_CELL ? acc : operand))));
        break;
    case SD_DO_ADD_AT:
        operate(t, SD_OP_ADD, operand, constant);
        break;
    case SD_DO_OPERATE:
        operate(t, i->op, operand, acc);
        break;
    case SD_DO_OPERATE_CONSTANT:
        operate(t, i->op, acc, constant);
        break;
    case SD_DO_STORE:
    case SD_DO_STORE_CONSTANT:
    case SD_DO_STORE_THROUGH:
        store(t, i, i->opcode == SD_DO_STORE_THROUGH ? operand : number(t, t->i32, i->at));
        break;
    case SD_DO_JUMP:
        jump(t, block_of(t, i->target));
        break;
    case SD_DO_JUMP_IN:
    case SD_DO_JUMP_AT_IN:
        jump_if(t, in_range(t, i->opcode == SD_DO_JUMP_IN ? acc : operand, i->value, i->limit), block_of(t, i->target));
        break;
    case SD_DO_JUMP_COMPARE:
        jump_on_order(t, i);
        break;
    case SD_DO_LOOP:
        loop(t, i);
        break;
    case SD_DO_PARAMETER:
        set_acc(t, get(element(t, local(t, PARAMETERS), number(t, t->i32, i->at))));
        break;
    case SD_DO_SET_PARAMETER:
        set(t, element(t, local(t, PARAMETERS), number(t, t->i32, i->at)), acc);
        break;
    case SD_DO_SWITCH:
        return branch(t, i);
    case SD_DO_MOVE:
        end_move(t, i);
        break;
    case SD_DO_BOX_INT:
    case SD_DO_UNBOX_INT:
        convert_int(t, i->opcode == SD_DO_BOX_INT);
        break;
    case SD_DO_BOX_BOOL:
    case SD_DO_UNBOX_BOOL:
        convert_bool(t, i->opcode == SD_DO_BOX_BOOL);
        break;
    case SD_DO_DELEGATE:
    case SD_DO_CALL:
    case SD_DO_PACK:
    case SD_DO_CHECK_LENGTH:
    case SD_DO_ITEM:
    case SD_DO_REPLACE:
        call_machine(t);
        break;
    }
    return SD_OK;
}

/* ---- Functions ---- */

static gcc_jit_type *declare_struct(const translator *t, gcc_jit_type *const *types, int count,
                                    gcc_jit_field **fields) {
    for (int f = 0; f < count; f++)
        fields[f] = gcc_jit_context_new_field(t->context, NULL, types[f], (char[]){(char)('a' + f), '\0'});
    gcc_jit_struct *declared = gcc_jit_context_new_struct_type(t->context, NULL, "record", count, fields);
    return gcc_jit_type_get_pointer(gcc_jit_struct_as_type(declared));
}

static void declare_types(translator *t) {
    gcc_jit_context *c = t->context;
    gcc_jit_type *u32 = t->u32 = gcc_jit_context_get_int_type(c, 4, false);
    t->i32 = gcc_jit_context_get_int_type(c, 4, true);
    t->i64 = gcc_jit_context_get_int_type(c, 8, true);
    t->size = gcc_jit_context_get_type(c, GCC_JIT_TYPE_SIZE_T);
    t->boolean = gcc_jit_context_get_type(c, GCC_JIT_TYPE_BOOL);
    gcc_jit_type *words = gcc_jit_type_get_pointer(t->i32), *u16 = gcc_jit_context_get_int_type(c, 2, false);
    gcc_jit_type *write[] = {u32, t->i32}, *move[] = {u32, u32, u32, u32, u32, u16, t->boolean, t->boolean};
    gcc_jit_type *step[] = {gcc_jit_context_get_type(c, GCC_JIT_TYPE_VOID_PTR), u32};
    gcc_jit_type *registers[FIELDS] = {
        [FRAME] = words,
        [STATE] = words,
        [PARAMETERS] = words,
        [WRITES] = declare_struct(t, write, WRITE_FIELDS, t->write_fields),
        [NEXT_MOVE] = declare_struct(t, move, MOVE_FIELDS, t->move_fields),
        [WRITE_COUNT] = t->size,
        [WRITE_CAPACITY] = t->size,
        [FIRST_WRITE] = t->size,
        [ACC] = t->i32,
        [ROUNDS] = u32,
        [STEP] = gcc_jit_context_new_function_ptr_type(c, NULL, t->boolean, 2, step, false),
    };
    memcpy(t->field_types, registers, sizeof registers);
    t->registers_type = declare_struct(t, registers, FIELDS, t->fields);
}

/* As sd_machine_undo. Its parameters are some of the registers. */
static void define_undo(translator *t) {
    static const int taken[] = {FRAME, STATE, WRITES, FIRST_WRITE, WRITE_COUNT};
    gcc_jit_param *parameters[SD_LENGTH(taken)];
    for (size_t p = 0; p < SD_LENGTH(taken); p++) {
        parameters[p] = gcc_jit_context_new_param(t->context, NULL, t->field_types[taken[p]], "register");
        t->locals[taken[p]] = gcc_jit_param_as_lvalue(parameters[p]);
    }
    t->function = t->undo = gcc_jit_context_new_function(t->context, NULL, GCC_JIT_FUNCTION_INTERNAL,
                                                         gcc_jit_context_get_type(t->context, GCC_JIT_TYPE_VOID),
                                                         "undo", SD_LENGTH(taken), parameters, false);
    gcc_jit_block *test = t->block = new_block(t), *done = new_block(t);
    jump_if(t, compare(t, GCC_JIT_COMPARISON_EQ, local(t, FIRST_WRITE), local(t, WRITE_COUNT)), done);
    lvalue *write = element(t, local(t, WRITES), local(t, FIRST_WRITE));
    rvalue *slot = get(gcc_jit_lvalue_access_field(write, NULL, t->write_fields[SLOT]));
    set(t, element(t, local(t, FRAME), slot), get(element(t, local(t, STATE), slot)));
    add_one(t, t->locals[FIRST_WRITE]);
    jump(t, test);
    gcc_jit_block_end_with_void_return(done, NULL);
}

static void begin_function(translator *t, uint32_t number) {
    char name[32];
    snprintf(name, sizeof name, SD_NATIVE_FUNCTION, number);
    gcc_jit_param *registers = gcc_jit_context_new_param(t->context, NULL, t->registers_type, "registers");
    t->function =
        gcc_jit_context_new_function(t->context, NULL, GCC_JIT_FUNCTION_EXPORTED, t->u32, name, 1, &registers, false);
    t->registers = gcc_jit_param_as_rvalue(registers);
    for (int field = 0; field < FIELDS; field++)
        t->locals[field] = gcc_jit_function_new_local(t->function, NULL, t->field_types[field], "register");
    t->stopped_at = gcc_jit_function_new_local(t->function, NULL, t->u32, "stopped_at");
    t->exact = gcc_jit_function_new_local(t->function, NULL, t->i64, "exact");
    t->block = new_block(t);
    load_registers(t);
    jump(t, block_of(t, 0));
    t->block = t->leave = new_block(t);
    store_registers(t);
    gcc_jit_block_end_with_return(t->leave, NULL, get(t->stopped_at));
}

/* Only a loop jumps back, to where it has been. So an instruction that has no block by its turn cannot be reached. */
static sd_status translate_code(translator *t, uint32_t number, FILE *input) {
    SD_SCRATCH(scratch);
    sd_instruction *code;
    if (fread(&t->count, sizeof t->count, 1, input) != 1 || !t->count)
        return SD_BAD_INPUT;
    SD_TRY(SD_NEW(&scratch, code, t->count));
    SD_TRY(SD_NEW(&scratch, t->blocks, t->count));
    if (fread(code, sizeof *code, t->count, input) != t->count)
        return SD_BAD_INPUT;
    begin_function(t, number);
    for (t->at = 0; t->at < t->count; t->at++) {
        t->block = t->blocks[t->at];
        if (t->block)
            SD_TRY(translate_instruction(t, &code[t->at]));
        if (t->block)
            jump(t, block_of(t, t->at + 1));
    }
    return SD_OK;
}

sd_status sd_translate_request(gcc_jit_context *context, FILE *input) {
    sd_native_request request;
    if (fread(&request, sizeof request, 1, input) != 1 ||
        strncmp(request.version, SD_NATIVE_VERSION, sizeof request.version) != 0)
        return SD_BAD_INPUT;
    translator t = {.context = context, .wraps = request.wraps};
    declare_types(&t);
    define_undo(&t);
    for (uint32_t number = 0; number < request.code_count; number++)
        SD_TRY(translate_code(&t, number, input));
    return SD_OK;
}
