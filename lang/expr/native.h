/* What the machine shares with the program that compiles its code to native code, specdiff-native.
 *
 * Native code runs from the first instruction up to one that returns, that would fail, or that may need more room for
 * writes, and gives the number of that one. The interpreter takes over there, so only the interpreter reports errors.
 */
#ifndef SD_LANG_EXPR_NATIVE_H
#define SD_LANG_EXPR_NATIVE_H

#include "lang/expr/code.h"
#include "model/model.h"

/* There is room for a write and a move for each instruction, at the start and after each `step`. */
typedef struct sd_registers {
    int32_t *frame;
    const int32_t *state;
    int32_t *parameters;
    sd_write *writes;
    sd_move *next_move;
    size_t write_count, write_capacity, first_write;
    int32_t acc;
    uint32_t rounds;
    /* Has the machine run an instruction that needs the pool or the language. It may change all of the above. False
     * if that instruction failed. */
    bool (*step)(struct sd_registers *registers, uint32_t instruction);
} sd_registers;

/* The compiler's input is this, and then for each code its number of instructions and those. Its output is a shared
 * object, with a function for each code. */
typedef struct {
    char version[64];
    uint32_t code_count, wraps;
} sd_native_request;

/* Both programs must come from the same sources. Raise the number when the instructions or the registers change. */
#define SD_NATIVE_VERSION "specdiff " SPECDIFF_VERSION ", machine 1"
#define SD_NATIVE_FUNCTION "code_%u"

#endif
