#include "lang/expr/traced.h"

#include "model/unknown.h"

/* Notes the slots that an instruction is about to read. */
static void note_reads(sd_machine *machine, const sd_instruction *i, int32_t acc) {
    sd_frame_range reads[2];
    sd_instruction_reads(i, reads);
    for (uint32_t word = 0; word < reads[0].count; word++)
        sd_machine_note_read(machine, (int64_t)reads[0].first + word);
    int32_t cell = i->opcode == SD_DO_CELL_AT ? machine->slots[i->at] : i->opcode == SD_DO_CELL ? acc : 0;
    if ((uint32_t)cell < reads[1].count)
        sd_machine_note_read(machine, reads[1].first + cell);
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

static bool is_listed(const sd_machine *machine, uint32_t slot) {
    return machine->oracle->is_listed && machine->oracle->is_listed[slot];
}

/* Prefers a source that is not listed, since the result is then unknown whatever the others are. */
static uint32_t add_source(const sd_machine *machine, uint32_t source, int32_t word) {
    uint32_t other = sd_source_of_unknown(word, machine->slot_count);
    return source == SD_NONE || (other != SD_NONE && is_listed(machine, source) && !is_listed(machine, other)) ? other
                                                                                                               : source;
}

/* Where an unknown operand came from, or SD_NONE. An instruction that only copies a word has no operand. */
static uint32_t source_of_operands(const sd_machine *machine, const sd_instruction *i, int32_t acc) {
    sd_frame_range reads[2];
    uint32_t source = SD_NONE;
    sd_instruction_reads(i, reads);
    for (uint32_t word = 0; word < reads[0].count && i->opcode != SD_DO_LOAD; word++)
        source = add_source(machine, source, machine->slots[reads[0].first + (int32_t)word]);
    if (i->opcode == SD_DO_REPLACE)
        source = add_source(machine, source, machine->slots[i->value]);
    return reads_accumulator(i) ? add_source(machine, source, acc) : source;
}

static sd_status step(sd_machine *machine, const sd_code *code, uint32_t source, sd_machine_position *at) {
    const sd_instruction *i = at->instruction++;
    uint32_t way;
    switch ((sd_opcode)i->opcode) {
    case SD_DO_JUMP_IN:
    case SD_DO_JUMP_AT_IN:
    case SD_DO_JUMP_COMPARE:
        SD_TRY(sd_oracle_ask(machine->oracle, source, 2, &way));
        at->instruction = way ? code->instructions + i->target : i + 1;
        return SD_OK;
    case SD_DO_UNBOX_BOOL:
        SD_TRY(sd_oracle_ask(machine->oracle, source, 2, &way));
        at->acc = (int32_t)way;
        return SD_OK;
    case SD_DO_ADDRESS:
        SD_TRY(sd_oracle_ask(machine->oracle, source, i->limit, &way));
        machine->slots[i->at] = i->value + (int32_t)way;
        return SD_OK;
    case SD_DO_STORE:
        return sd_machine_write(machine, (uint32_t)i->at, at->acc);
    case SD_DO_STORE_THROUGH:
        return sd_machine_write(machine, (uint32_t)machine->slots[i->at], at->acc);
    case SD_DO_CALL:
        if (code->sites[i - code->instructions]->native->updates)
            machine->slots[i->at] = sd_unknown_from(source);
        __attribute__((fallthrough));
    default:
        at->acc = sd_unknown_from(source);
        return SD_OK;
    }
}

sd_status sd_trace_instruction(sd_machine *machine, const sd_code *code, bool wants_value, sd_machine_position *at) {
    assert(!code->is_program || !machine->oracle);
    sd_oracle *oracle = machine->oracle;
    for (;;) {
        note_reads(machine, at->instruction, at->acc);
        if (!oracle)
            return SD_OK;
        if (++oracle->instructions > SD_MAX_UNKNOWN_INSTRUCTIONS)
            return sd_oracle_need(oracle, SD_NONE);
        bool returns = at->instruction->opcode == SD_DO_RETURN && wants_value;
        uint32_t source = returns ? sd_source_of_unknown(at->acc, machine->slot_count)
                                  : source_of_operands(machine, at->instruction, at->acc);
        if (source == SD_NONE)
            return SD_OK;
        if (is_listed(machine, source) || (returns && !machine->passes_unknown))
            return sd_oracle_need(oracle, source);
        if (returns)
            return SD_OK;
        SD_TRY(step(machine, code, source, at));
    }
}
