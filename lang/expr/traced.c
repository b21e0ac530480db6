#include "lang/expr/traced.h"

static void note_read(const sd_traced_run *run, int64_t at) {
    if (at >= 0)
        run->was_read[at] = true;
}

/* Notes the slots that the instruction is about to read. */
static void note_reads(const sd_traced_run *run) {
    const sd_instruction *i = run->instruction;
    sd_frame_range reads[2];
    sd_instruction_reads(i, reads);
    for (uint32_t word = 0; word < reads[0].count; word++)
        note_read(run, (int64_t)reads[0].first + word);
    int32_t cell = i->opcode == SD_DO_CELL_AT ? run->frame[i->at] : i->opcode == SD_DO_CELL ? run->acc : 0;
    if ((uint32_t)cell < reads[1].count)
        note_read(run, reads[1].first + cell);
}

static bool reads_accumulator(const sd_instruction *i) {
    switch ((sd_opcode)i->opcode) {
    case SD_DO_CELL:
    case SD_DO_ADDRESS:
    case SD_DO_OPERATE:
    case SD_DO_OPERATE_CONSTANT:
    case SD_DO_STORE:
    case SD_DO_STORE_THROUGH:
    case SD_DO_JUMP_IN:
    case SD_DO_JUMP_COMPARE:
    case SD_DO_BOX_INT:
    case SD_DO_BOX_BOOL:
    case SD_DO_UNBOX_INT:
    case SD_DO_UNBOX_BOOL:
    case SD_DO_CHECK_LENGTH:
    case SD_DO_ITEM:
    case SD_DO_REPLACE:
        return true;
    default:
        return false;
    }
}

/* Prefers a source that is not listed, since the result is then unknown whatever the others are. */
static uint32_t add_source(const sd_traced_run *run, uint32_t source, int32_t word) {
    uint32_t other = sd_source_of_unknown(word, run->slot_count);
    if (source == SD_NONE || other == SD_NONE)
        return source == SD_NONE ? other : source;
    return sd_oracle_lists(run->oracle, source) && !sd_oracle_lists(run->oracle, other) ? other : source;
}

/* Where an unknown operand came from, or SD_NONE. An instruction that only copies a word has no operand. */
static uint32_t source_of_operands(const sd_traced_run *run) {
    const sd_instruction *i = run->instruction;
    sd_frame_range reads[2];
    uint32_t source = SD_NONE;
    sd_instruction_reads(i, reads);
    for (uint32_t word = 0; word < reads[0].count && i->opcode != SD_DO_LOAD; word++)
        source = add_source(run, source, run->frame[reads[0].first + (int32_t)word]);
    if (i->opcode == SD_DO_REPLACE)
        source = add_source(run, source, run->frame[i->value]);
    bool uses_acc = reads_accumulator(i) || (i->opcode == SD_DO_RETURN && run->wants_value);
    return uses_acc ? add_source(run, source, run->acc) : source;
}

static sd_status step(sd_traced_run *run, uint32_t source) {
    const sd_instruction *i = run->instruction++;
    uint32_t way;
    switch ((sd_opcode)i->opcode) {
    case SD_DO_JUMP_IN:
    case SD_DO_JUMP_AT_IN:
    case SD_DO_JUMP_COMPARE:
        SD_TRY(sd_oracle_ask(run->oracle, source, 2, &way));
        run->instruction = way ? run->code->instructions + i->target : i + 1;
        return SD_OK;
    case SD_DO_UNBOX_BOOL:
        SD_TRY(sd_oracle_ask(run->oracle, source, 2, &way));
        run->acc = (int32_t)way;
        return SD_OK;
    case SD_DO_ADDRESS:
        SD_TRY(sd_oracle_ask(run->oracle, source, i->limit, &way));
        run->frame[i->at] = i->value + (int32_t)way;
        return SD_OK;
    case SD_DO_CALL:
        if (run->code->sites[i - run->code->instructions]->native->updates)
            run->frame[i->at] = sd_unknown_from(source);
        __attribute__((fallthrough));
    default:
        run->acc = sd_unknown_from(source);
        return SD_OK;
    }
}

sd_status sd_trace_instruction(sd_traced_run *run) {
    assert(!run->code->is_program || !run->oracle);
    for (;;) {
        note_reads(run);
        if (!run->oracle)
            return SD_OK;
        SD_TRY(sd_oracle_count(run->oracle));
        uint32_t source = source_of_operands(run);
        bool returns = run->instruction->opcode == SD_DO_RETURN;
        if (source == SD_NONE)
            return SD_OK;
        if (sd_oracle_lists(run->oracle, source) || (returns && !run->passes_unknown))
            return sd_oracle_need(run->oracle, source);
        run->stores_unknown = sd_is_store(run->instruction);
        if (returns || run->stores_unknown)
            return SD_OK;
        SD_TRY(step(run, source));
    }
}
