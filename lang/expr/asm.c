#include "lang/expr/asm.h"

#include <assert.h>

enum { MAX_INSTRUCTIONS = 4 * SD_MAX_EXPR_SIZE };

void sd_asm_refuse(sd_asm *c, const sd_expr *site, const char *cause) {
    if (c->status == SD_OK)
        c->status = sd_fail_at(c->factory->err, SD_BAD_INPUT, site->span, "%s", cause);
}

void sd_asm_emit(sd_asm *c, const sd_expr *site, sd_instruction instruction) {
    if (c->code.count == MAX_INSTRUCTIONS)
        sd_asm_refuse(c, site, "this expression is too large to compile");
    if (instruction.opcode > SD_DO_CALL && !c->factory->pool)
        sd_asm_refuse(c, site, "a number is needed here");
    if (c->status == SD_OK)
        c->status = SD_PUSH(c->scratch, c->sites, site);
    if (c->status == SD_OK)
        c->status = SD_PUSH(c->scratch, c->code, instruction);
}

void sd_asm_bind_label(sd_asm *c, sd_asm_label waiting) {
    while (c->status == SD_OK && waiting != SD_NONE) {
        sd_instruction *jump = &c->code.at[waiting];
        waiting = jump->target;
        jump->target = (uint32_t)c->code.count;
    }
}

int32_t sd_asm_reserve(sd_asm *c, const sd_expr *site, uint32_t count) {
    c->used += count;
    if (c->used > SD_FRAME_WORDS)
        sd_asm_refuse(c, site, "this expression is too large to compile");
    return -(int32_t)c->used;
}

int32_t sd_asm_save(sd_asm *c, const sd_expr *site) {
    int32_t at = sd_asm_reserve(c, site, 1);
    EMIT(c, site, SAVE, .at = at);
    return at;
}

/* Instruction number `at` or, if it only leads to a return among those after it, a return. That keeps its
 * target, which a switch reads. */
static sd_instruction shortened(sd_instruction i, size_t at, const sd_instruction *code) {
    if (i.opcode == SD_DO_JUMP && code[i.target].opcode <= SD_DO_RETURN_CONSTANT)
        return (sd_instruction){code[i.target].opcode, .value = code[i.target].value, .target = i.target};
    if (i.opcode == SD_DO_CONSTANT && code[at + 1].opcode == SD_DO_RETURN)
        i.opcode = SD_DO_RETURN_CONSTANT;
    return i;
}

sd_status sd_asm_finish(const sd_asm *c, sd_code **out) {
    assert(c->status != SD_OK || c->code.at[c->code.count - 1].opcode <= SD_DO_RETURN_CONSTANT);
    SD_TRY(c->status);

    size_t count = c->code.count;
    sd_code *code = sd_alloc(c->factory->arena, 1, sizeof *code + count * sizeof *code->instructions);
    const sd_expr **sites;
    SD_TRY(code ? SD_NEW(c->factory->arena, sites, count) : SD_NO_MEMORY);
    for (size_t i = count; i--;) {
        code->instructions[i] = shortened(c->code.at[i], i, code->instructions);
        sites[i] = c->sites.at[i];
    }
    code->sites = sites;
    code->count = (uint32_t)count;
    *out = code;
    return SD_OK;
}
