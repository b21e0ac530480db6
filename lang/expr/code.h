/* What constant folding, the compiler and the machine share: the meaning of the operators, and the instructions.
 *
 * The machine has an accumulator, and a frame: the state's slots from 0 up, then locals and temporaries from -1 down.
 * So one instruction serves for all three. */
#ifndef SD_LANG_EXPR_CODE_H
#define SD_LANG_EXPR_CODE_H

#include "lang/expr/expr.h"

#include <assert.h>

/* The rounds that all the loops of one run may take. */
enum { SD_MAX_LOOP_ROUNDS = 10 * 1000 * 1000 };

enum { SD_FRAME_WORDS = SD_MAX_ITEMS + SD_MAX_LOCALS + 8 * SD_MAX_EXPR_DEPTH };

typedef enum {
    SD_DO_RETURN,
    SD_DO_RETURN_CONSTANT,  /* acc = value, and return */
    SD_DO_CONSTANT,         /* acc = value */
    SD_DO_LOAD,             /* acc = frame[at] */
    SD_DO_SAVE,             /* frame[at] = acc, unrecorded */
    SD_DO_CELL,             /* acc = frame[value + acc], of `limit` cells */
    SD_DO_CELL_AT,          /* acc = frame[value + frame[at]], of `limit` cells */
    SD_DO_ADDRESS,          /* frame[at] = value + acc, of `limit` cells */
    SD_DO_ADD_AT,           /* acc = frame[at] + value */
    SD_DO_OPERATE,          /* acc = frame[at] op acc */
    SD_DO_OPERATE_CONSTANT, /* acc = acc op value */
    SD_DO_STORE,            /* slot `at` = acc, which must be in range */
    SD_DO_STORE_THROUGH,    /* slot frame[at] = acc, which must be in range */
    SD_DO_STORE_CONSTANT,   /* slot `at` = acc = value */
    SD_DO_JUMP,
    SD_DO_JUMP_IN,      /* if acc is in range */
    SD_DO_JUMP_AT_IN,   /* if frame[at] is in range */
    SD_DO_JUMP_COMPARE, /* if frame[at] stands to acc in one of the ways in `value` */
    SD_DO_LOOP,         /* a jump that counts against SD_MAX_LOOP_ROUNDS */
    SD_DO_PARAMETER,    /* acc = parameters[at] */

    /* Only in a program (link.h). */
    SD_DO_SET_PARAMETER, /* parameters[at] = acc */
    SD_DO_SWITCH,        /* `limit` jumps follow; takes number frame[at] */
    SD_DO_MOVE,          /* the writes since the last move are one, of component `at`, origin `value`, label `limit` */
    SD_DO_DELEGATE,      /* the language makes the moves of its step `value` */
    SD_DO_FAIL,

    SD_DO_CALL, /* acc = the site's native, of `limit` arguments from frame[at] */

    /* Only with a pool. */
    SD_DO_BOX_INT,
    SD_DO_BOX_BOOL,
    SD_DO_UNBOX_INT,
    SD_DO_UNBOX_BOOL,
    SD_DO_PACK,         /* acc = an array of `limit` items from frame[at] */
    SD_DO_CHECK_LENGTH, /* acc must be an array of `limit` items */
    SD_DO_ITEM,         /* acc = frame[at][acc] */
    SD_DO_REPLACE,      /* acc = acc, with frame[at] as item frame[value] */
} sd_opcode;

/* "In range" is from `value` to `value + limit`, modulo 2^32: so it can be any comparison with a constant. */
typedef struct {
    uint8_t opcode, op;
    bool is_unseen; /* a store that is only recorded, since nothing reads it; a move that has no other stores */
    int32_t at, value;
    uint32_t limit, target;
} sd_instruction;

/* See native.h. */
struct sd_registers;
typedef uint32_t sd_native_code(struct sd_registers *registers);

typedef struct sd_code {
    const sd_expr *const *sites; /* what each instruction came from, for errors */
    uint32_t count;
    bool is_program;

    /* These are jit.h's. */
    struct sd_jit *jit;
    sd_native_code *_Atomic native;
    uint32_t samples;

    sd_instruction instructions[];
} sd_code;

static inline bool sd_is_jump(const sd_instruction *i) {
    return i->opcode >= SD_DO_JUMP && i->opcode <= SD_DO_LOOP;
}

static inline bool sd_is_store(const sd_instruction *i) {
    return i->opcode >= SD_DO_STORE && i->opcode <= SD_DO_STORE_CONSTANT;
}

static inline bool sd_in_range(int32_t word, const sd_instruction *i) {
    return (uint32_t)word - (uint32_t)i->value <= i->limit;
}

typedef struct {
    int32_t first;
    uint32_t count;
} sd_frame_range;

/* The words of the frame that an instruction may read: its operands, and then the cells of which it reads one. There is
 * no default, so that no opcode can be forgotten. */
static inline void sd_instruction_reads(const sd_instruction *i, sd_frame_range out[2]) {
    out[0] = out[1] = (sd_frame_range){0};
    switch ((sd_opcode)i->opcode) {
    case SD_DO_CELL_AT:
        out[0] = (sd_frame_range){i->at, 1};
        __attribute__((fallthrough));
    case SD_DO_CELL:
        out[1] = (sd_frame_range){i->value, i->limit};
        break;
    case SD_DO_PACK:
    case SD_DO_CALL:
        out[0] = (sd_frame_range){i->at, i->limit};
        break;
    case SD_DO_REPLACE:
        out[1] = (sd_frame_range){i->value, 1};
        __attribute__((fallthrough));
    case SD_DO_LOAD:
    case SD_DO_ADD_AT:
    case SD_DO_OPERATE:
    case SD_DO_STORE_THROUGH:
    case SD_DO_JUMP_AT_IN:
    case SD_DO_JUMP_COMPARE:
    case SD_DO_SWITCH:
    case SD_DO_ITEM:
        out[0] = (sd_frame_range){i->at, 1};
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
    case SD_DO_SET_PARAMETER:
    case SD_DO_MOVE:
    case SD_DO_DELEGATE:
    case SD_DO_FAIL:
    case SD_DO_BOX_INT:
    case SD_DO_BOX_BOOL:
    case SD_DO_UNBOX_INT:
    case SD_DO_UNBOX_BOOL:
    case SD_DO_CHECK_LENGTH:
        break;
    }
}

enum { SD_BELOW = 1, SD_EQUAL = 2, SD_ABOVE = 4, SD_ANY_ORDER = 7 };

static inline int32_t sd_ordering(int32_t left, int32_t right) {
    return 1 << ((left >= right) + (left > right));
}

/* The orders in which a comparison holds. */
static inline int32_t sd_orders_of(sd_op op) {
    assert(sd_op_compares(op));
    static const int32_t orders[] = {SD_BELOW, SD_BELOW | SD_EQUAL, SD_ABOVE, SD_ABOVE | SD_EQUAL,
                                     SD_EQUAL, SD_BELOW | SD_ABOVE};
    return orders[op - SD_OP_LESS];
}

/* An operator from ints to an int; a unary one ignores `right`. False if it has no result. */
static inline bool sd_operate(sd_op op, int64_t left, int64_t right, bool wraps, int32_t *out) {
    if (op >= SD_OP_DIVIDE && op <= SD_OP_MODULO && !right)
        return false;
    if ((op == SD_OP_SHIFT_LEFT || op == SD_OP_SHIFT_RIGHT) && (right < 0 || right > 31))
        return false;
    int64_t exact;
    switch (op) {
    case SD_OP_NEGATE:
        exact = -left;
        break;
    case SD_OP_COMPLEMENT:
        exact = ~left;
        break;
    case SD_OP_MULTIPLY:
        exact = left * right;
        break;
    case SD_OP_DIVIDE:
        exact = right == -1 ? -left : (int32_t)left / (int32_t)right;
        break;
    case SD_OP_REMAINDER:
    case SD_OP_MODULO:
        exact = right == -1 ? 0 : (int32_t)left % (int32_t)right;
        exact += op == SD_OP_MODULO && exact < 0 ? right : 0;
        break;
    case SD_OP_ADD:
        exact = left + right;
        break;
    case SD_OP_SUBTRACT:
        exact = left - right;
        break;
    case SD_OP_SHIFT_LEFT:
        exact = left * ((int64_t)1 << right);
        break;
    case SD_OP_SHIFT_RIGHT:
        exact = left >> right;
        break;
    case SD_OP_BIT_AND:
        exact = left & right;
        break;
    case SD_OP_BIT_OR:
        exact = left | right;
        break;
    default:
        exact = left ^ right;
        break;
    }
    if (!wraps && exact != (int32_t)exact)
        return false;
    *out = (int32_t)exact;
    return true;
}

/* Sets *known, and *word if it is: whether the tree is a constant that can stand for a word of this type. */
sd_status sd_constant_word(sd_pool *pool, const sd_expr *expr, sd_type type, bool *known, int32_t *word);
/* The type at which a comparison's sides are compared. */
sd_type sd_compared_type(const sd_pool *pool, const sd_expr *comparison);
const char *sd_op_symbol(sd_op op);

#endif
