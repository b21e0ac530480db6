/* Writing code: instructions one by one, jumps whose targets come later, and temporaries in the frame. */
#ifndef SD_LANG_EXPR_ASM_H
#define SD_LANG_EXPR_ASM_H

#include "lang/expr/code.h"

/* The first failure is kept in `status`, and nothing is emitted after it. */
typedef struct {
    const sd_expr_factory *factory;
    sd_arena *scratch;
    SD_VEC(sd_instruction) code;
    sd_exprs sites;
    uint32_t used; /* words of the frame below the slots */
    sd_status status;
} sd_asm;

/* The jumps that wait for one target, chained through their `target`. Start from SD_NONE. */
typedef uint32_t sd_asm_label;

/* `site` is the tree that an error would point at. */
void sd_asm_refuse(sd_asm *c, const sd_expr *site, const char *cause);
void sd_asm_emit(sd_asm *c, const sd_expr *site, sd_instruction instruction);

#define EMIT(c, site, name, ...) sd_asm_emit(c, site, (sd_instruction){.opcode = SD_DO_##name, __VA_ARGS__})
#define JUMP(c, site, to, name, ...) \
    (EMIT(c, site, name, .target = *(to), __VA_ARGS__), *(to) = (sd_asm_label)(c)->code.count - 1)

/* The waiting jumps lead to the next instruction. */
void sd_asm_bind_label(sd_asm *c, sd_asm_label waiting);

/* The place of the first of some temporaries, which last until `used` is put back. */
int32_t sd_asm_reserve(sd_asm *c, const sd_expr *site, uint32_t count);
/* The place of a temporary that takes the accumulator. */
int32_t sd_asm_save(sd_asm *c, const sd_expr *site);

/* The code, which must end in a return, in the factory's arena; or the first failure. */
sd_status sd_asm_finish(const sd_asm *c, sd_code **out);

#endif
