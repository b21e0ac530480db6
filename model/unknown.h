/* Running a group, or evaluating an atom, in a state of which some values are unknown.
 *
 * An unknown value is a reserved word that names the slot which it came from. A slot that `holds_data` may hold one
 * when a group runs, and any slot when an atom is evaluated. What is computed from it is unknown too, may be written,
 * and is never a run-time error. Where the run branches on it, an *oracle* says which way to go. The law:
 *
 *   Whatever values the unknown ones stand for, unless the run with those has a run-time error, some list of
 *   answers makes a run that gives the same, but for unknown values in its writes; or one that needs a value.
 *
 * A number that happens to be such a word is taken as unknown, which loses precision and nothing else. */
#ifndef SD_MODEL_UNKNOWN_H
#define SD_MODEL_UNKNOWN_H

#include "base/error.h"

/* The words are even, so that a language which boxes its values takes them for numbers. */
#define SD_FIRST_UNKNOWN UINT32_C(0x9e3779b8)

static inline int32_t sd_unknown_from(uint32_t slot) {
    return (int32_t)(SD_FIRST_UNKNOWN + 2 * slot);
}

/* The slot that a word came from if it is unknown, or else SD_NONE. */
static inline uint32_t sd_source_of_unknown(int32_t word, uint32_t slot_count) {
    uint32_t offset = (uint32_t)word - SD_FIRST_UNKNOWN;
    return offset % 2 == 0 && offset / 2 < slot_count ? offset / 2 : SD_NONE;
}

enum { SD_MAX_BRANCHES = 32, SD_MAX_UNKNOWN_INSTRUCTIONS = 1 << 16 };

typedef struct {
    uint32_t way, way_count;
    uint32_t slot; /* that the unknown value came from */
} sd_branch;

/* A run ends with SD_NEEDS_VALUE where the language cannot go on without a value, and past the two limits. */
typedef struct sd_oracle {
    const bool *is_listed; /* by slot: do not compute with its unknown value, but ask for it. May be NULL */
    sd_branch branches[SD_MAX_BRANCHES];
    uint32_t answered; /* the first so many branches go the `way` that they have, and later ones the first */

    /* Of one run. The caller zeroes the counts. */
    uint32_t branch_count, instructions;
    uint32_t needed; /* the slot whose value it needs; SD_NONE if it was only too long */
} sd_oracle;

static inline bool sd_oracle_lists(const sd_oracle *oracle, uint32_t slot) {
    return oracle->is_listed && oracle->is_listed[slot];
}

static inline sd_status sd_oracle_need(sd_oracle *oracle, uint32_t slot) {
    oracle->needed = slot;
    return SD_NEEDS_VALUE;
}

/* Counts an instruction, or a step of the language that need have none. */
static inline sd_status sd_oracle_count(sd_oracle *oracle) {
    return ++oracle->instructions > SD_MAX_UNKNOWN_INSTRUCTIONS ? sd_oracle_need(oracle, SD_NONE) : SD_OK;
}

/* Which of so many ways to go, at a branch on a value that came from `slot`. */
static inline sd_status sd_oracle_ask(sd_oracle *oracle, uint32_t slot, uint32_t way_count, uint32_t *way) {
    if (oracle->branch_count == SD_MAX_BRANCHES || sd_oracle_lists(oracle, slot))
        return sd_oracle_need(oracle, slot);
    *way = oracle->branch_count < oracle->answered ? oracle->branches[oracle->branch_count].way : 0;
    oracle->branches[oracle->branch_count++] = (sd_branch){*way, way_count, slot};
    return SD_OK;
}

/* Sets the answers for the run after this one. False if all lists of answers have been given. */
static inline bool sd_oracle_advance(sd_oracle *oracle) {
    for (oracle->answered = oracle->branch_count; oracle->answered; oracle->answered--) {
        sd_branch *last = &oracle->branches[oracle->answered - 1];
        if (++last->way < last->way_count)
            return true;
    }
    return false;
}

#endif
