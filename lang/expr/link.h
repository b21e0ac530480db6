/* Links the guards and effects of a model into a *program*, which makes all the moves of a state. It branches on each
 * process's location, and has each guard and effect in line. That is quicker to interpret than many short runs are,
 * and gives the native compiler whole states to work on.
 *
 * A program is a short cut. It can leave any step to the language, and it reports no errors: where it fails, the
 * language makes the state's moves again, step by step. */
#ifndef SD_LANG_EXPR_LINK_H
#define SD_LANG_EXPR_LINK_H

#include "lang/expr/asm.h"
#include "lang/expr/jit.h"
#include "lang/expr/machine.h"

/* Start from sd_linker_start. As in sd_asm, the first failure is kept. */
typedef struct {
    sd_expr_factory factory;
    sd_jit *jit;
    sd_asm piece;
    sd_program program;
    size_t size;       /* of the pieces before this one */
    size_t step_start; /* in the piece */
} sd_linker;

void sd_linker_start(sd_arena *arena, sd_arena *scratch, sd_jit *jit, sd_linker *out);
/* A program that would be very large is left without pieces, and always fails. */
sd_status sd_linker_finish(sd_linker *linker, sd_program *out);

/* Adds the steps that leave one location. */
typedef void sd_link_location(sd_linker *linker, const void *process, uint32_t location);
/* Adds a process whose location, below `count`, is in a slot. */
void sd_link_process(sd_linker *linker, uint32_t slot, uint32_t count, sd_link_location *link, const void *process);

/* ---- The parts of a step. Once it has stored, each path must end in a move or fail ---- */

/* Jumps if the guard's truth is `when`. */
void sd_link_guard(sd_linker *linker, const sd_guard *guard, bool when, sd_asm_label *to);
/* Leaves its value in the accumulator. `code` may be NULL. */
void sd_link_code(sd_linker *linker, const sd_code *code);
void sd_link_instruction(sd_linker *linker, sd_instruction instruction, sd_asm_label *to);
/* The waiting jumps lead here, to the end of a step. */
void sd_link_end_step(sd_linker *linker, sd_asm_label waiting);

#define SD_LINK(linker, name, ...) \
    sd_link_instruction(linker, (sd_instruction){.opcode = SD_DO_##name, __VA_ARGS__}, NULL)
#define SD_LINK_JUMP(linker, to, name, ...) \
    sd_link_instruction(linker, (sd_instruction){.opcode = SD_DO_##name, __VA_ARGS__}, to)

#endif
