#include "lang/expr/link.h"

/* The native compiler's time grows faster than a function's length, so a program is cut between processes. */
enum { USUAL_PIECE = 1 << 11, LARGEST_PROGRAM = 1 << 19, LONGEST_ANALYSED_STEP = 256 };

void sd_linker_start(sd_arena *arena, sd_arena *scratch, sd_jit *jit, sd_linker *out) {
    *out = (sd_linker){.factory.arena = arena, .jit = jit, .piece = {.factory = &out->factory, .scratch = scratch}};
}

/* ---- Instructions ---- */

static void emit(sd_linker *l, const sd_expr *site, sd_instruction instruction, sd_asm_label *to) {
    if (l->piece.status == SD_OK && l->size + l->piece.code.count == LARGEST_PROGRAM)
        l->piece.status = SD_BAD_INPUT;
    if (to) {
        instruction.target = *to;
        *to = (sd_asm_label)l->piece.code.count;
    }
    sd_asm_emit(&l->piece, site, instruction);
}

void sd_link_instruction(sd_linker *l, sd_instruction instruction, sd_asm_label *to) {
    assert(sd_is_jump(&instruction) == (to != NULL));
    emit(l, NULL, instruction, to);
}

/* Copies code, with a jump for each return: to `returned` with the value in the accumulator or, if there are
 * `constants`, to one of those by the truth of a constant. */
static void copy_code(sd_linker *l, const sd_code *code, sd_asm_label *returned, sd_asm_label *const constants[2]) {
    uint32_t start = (uint32_t)l->piece.code.count, extra = start + code->count;
    for (uint32_t n = 0; n < code->count && l->piece.status == SD_OK; n++) {
        sd_instruction i = code->instructions[n];
        i.target += sd_is_jump(&i) ? start : 0;
        if (i.opcode > SD_DO_RETURN_CONSTANT) {
            emit(l, code->sites[n], i, NULL);
        } else if (i.opcode == SD_DO_RETURN || constants) {
            SD_LINK_JUMP(l, i.opcode == SD_DO_RETURN ? returned : constants[i.value != 0], JUMP, .at = 0);
        } else { /* it takes two instructions, which come after the rest */
            emit(l, NULL, (sd_instruction){SD_DO_JUMP, .target = extra}, NULL);
            extra += 2;
        }
    }
    for (uint32_t n = 0; n < code->count && !constants; n++) {
        if (code->instructions[n].opcode != SD_DO_RETURN_CONSTANT)
            continue;
        SD_LINK(l, CONSTANT, .value = code->instructions[n].value);
        SD_LINK_JUMP(l, returned, JUMP, .at = 0);
    }
}

void sd_link_code(sd_linker *l, const sd_code *code) {
    sd_asm_label past = SD_NONE;
    if (code)
        copy_code(l, code, &past, NULL);
    sd_asm_bind_label(&l->piece, past);
}

void sd_link_guard(sd_linker *l, const sd_guard *guard, bool when, sd_asm_label *to) {
    sd_asm_label past = SD_NONE, returned = SD_NONE, *const outcomes[] = {when ? &past : to, when ? to : &past};
    if (guard->code) {
        copy_code(l, guard->code, &returned, outcomes);
        sd_asm_bind_label(&l->piece, returned);
        SD_LINK_JUMP(l, outcomes[false], JUMP_IN, .value = 0);
    } else if (guard->limit < UINT32_MAX) {
        SD_LINK_JUMP(l, outcomes[false], JUMP_AT_IN, .at = guard->at, .value = (int32_t)(guard->low + guard->limit + 1),
                     .limit = UINT32_MAX - guard->limit - 1);
    }
    SD_LINK_JUMP(l, outcomes[true], JUMP, .at = 0);
    sd_asm_bind_label(&l->piece, past);
}

/* ---- Stores that nothing reads ---- */

static bool may_see(const sd_instruction *reader, const sd_instruction *store) {
    sd_frame_range reads[2];
    sd_instruction_reads(reader, reads);
    for (size_t r = 0; r < SD_LENGTH(reads); r++) {
        int64_t end = (int64_t)reads[r].first + reads[r].count;
        if (store->opcode == SD_DO_STORE_THROUGH ? reads[r].count && end > 0
                                                 : reads[r].first <= store->at && store->at < end)
            return true;
    }
    return reader->opcode == SD_DO_LOOP;
}

/* A store need not reach the frame, nor be undone, unless something after it in its step may read it. */
static void mark_unseen(sd_instruction *first, const sd_instruction *end) {
    bool are_all_unseen = true;
    for (sd_instruction *i = first; i < end; i++) {
        i->is_unseen = sd_is_store(i);
        for (const sd_instruction *later = i + 1; later < end && i->is_unseen; later++)
            i->is_unseen = !may_see(later, i);
        are_all_unseen &= i->is_unseen || !sd_is_store(i);
        i->is_unseen |= i->opcode == SD_DO_MOVE && are_all_unseen;
    }
}

void sd_link_end_step(sd_linker *l, sd_asm_label waiting) {
    sd_asm_bind_label(&l->piece, waiting);
    size_t count = l->piece.code.count - l->step_start;
    if (count && count <= LONGEST_ANALYSED_STEP)
        mark_unseen(l->piece.code.at + l->step_start, l->piece.code.at + l->piece.code.count);
    l->step_start = l->piece.code.count;
}

/* ---- Pieces ---- */

static bool falls_through(const sd_instruction *i) {
    return i->opcode != SD_DO_JUMP && i->opcode != SD_DO_LOOP && i->opcode != SD_DO_FAIL;
}

typedef enum { UNREACHED, REACHED, IN_TABLE } reach;

/* Makes each jump go straight to where it leads, and finds what can then be reached. Only loops jump back. */
static void thread_jumps(sd_instruction *code, uint32_t count, uint8_t *reached) {
    for (uint32_t n = count; n-- > 0;)
        if (sd_is_jump(&code[n]) && code[n].target > n && code[code[n].target].opcode == SD_DO_JUMP)
            code[n].target = code[code[n].target].target;
    reached[0] = REACHED;
    for (uint32_t n = 0; n < count; n++) {
        if (reached[n] && falls_through(&code[n]))
            reached[n + 1] = REACHED;
        if (reached[n] && sd_is_jump(&code[n]))
            reached[code[n].target] = REACHED;
        if (reached[n] && code[n].opcode == SD_DO_SWITCH)
            memset(reached + n + 1, IN_TABLE, code[n].limit);
    }
    reached[count - 1] = REACHED;
}

/* Drops what is never reached, and the jumps that lead to what follows them anyway. */
static sd_status tidy(sd_asm *c) {
    SD_SCRATCH(scratch);
    sd_instruction *code = c->code.at;
    uint32_t count = (uint32_t)c->code.count, *kept_from, kept = 0;
    uint8_t *reached;
    SD_TRY(SD_NEW(&scratch, reached, count + 1));
    SD_TRY(SD_NEW(&scratch, kept_from, count));
    thread_jumps(code, count, reached);
    for (uint32_t n = count; n-- > 0;) {
        if (reached[n] == REACHED && code[n].opcode == SD_DO_JUMP && kept_from[code[n].target] == kept)
            reached[n] = UNREACHED;
        kept_from[n] = kept += reached[n] != UNREACHED;
    }
    for (uint32_t n = 0; n < count; n++) {
        if (!reached[n])
            continue;
        code[n].target = sd_is_jump(&code[n]) ? kept - kept_from[code[n].target] : 0;
        code[kept - kept_from[n]] = code[n];
        c->sites.at[kept - kept_from[n]] = c->sites.at[n];
    }
    c->code.count = c->sites.count = kept;
    return SD_OK;
}

static sd_status end_piece(sd_linker *l) {
    sd_code *code;
    SD_LINK(l, RETURN, .at = 0);
    SD_TRY(l->piece.status);
    l->size += l->piece.code.count;
    SD_TRY(tidy(&l->piece));
    SD_TRY(sd_asm_finish(&l->piece, &code));
    code->is_program = true;
    l->piece.code.count = l->piece.sites.count = l->step_start = 0;
    SD_TRY(sd_jit_offer(l->jit, code));
    return SD_PUSH(l->factory.arena, l->program, code);
}

void sd_link_process(sd_linker *l, uint32_t slot, uint32_t count, sd_link_location *link, const void *process) {
    sd_asm_label past = SD_NONE;
    if (l->piece.code.count >= USUAL_PIECE)
        l->piece.status = end_piece(l);
    SD_LINK(l, SWITCH, .at = (int32_t)slot, .limit = count);
    uint32_t table = (uint32_t)l->piece.code.count;
    for (uint32_t location = 0; location < count; location++)
        SD_LINK_JUMP(l, &(sd_asm_label){SD_NONE}, JUMP, .at = 0);
    for (uint32_t location = 0; location < count && l->piece.status == SD_OK; location++) {
        sd_link_end_step(l, table + location);
        link(l, process, location);
        SD_LINK_JUMP(l, &past, JUMP, .at = 0);
    }
    sd_asm_bind_label(&l->piece, past);
}

sd_status sd_linker_finish(sd_linker *l, sd_program *out) {
    sd_status status = end_piece(l);
    *out = status == SD_OK ? l->program : (sd_program){0};
    return status == SD_BAD_INPUT ? SD_OK : status;
}
