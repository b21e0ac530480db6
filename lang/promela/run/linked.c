/* The moves of a state, by the linked program. That gives a move its writes. Its label, origin and rule depend only on
 * which run it is, on the pid, and on the globals that it assigns. So a stepper remembers them, and takes the run
 * step by step only to find them out. */
#include "base/hash.h"
#include "lang/promela/reduce/rules.h"

enum { NAME_BITS = 14, KEY_WORDS = 4 << NAME_BITS };

typedef struct {
    uint64_t run;                    /* never 0 */
    uint32_t first_word, word_count; /* the stores to globals */
    uint32_t label, origin, rule;
} name;

typedef struct pml_names {
    name table[1 << NAME_BITS]; /* by hash */
    SD_VEC(uint64_t) words;
    sd_moves found;
} pml_names;

static sd_status add_moves_of(pml_stepper *s, uint32_t entry, sd_moves *out) {
    pml_entry e = s->model->entries.at[entry];
    sd_moves *linked = s->machine.moves;
    s->machine.moves = &s->log;
    sd_status status = sd_pml_add_moves(s, e.instance, e.step, false, out);
    s->machine.moves = linked;
    return status;
}

static sd_status take_delegated(void *stepper, uint32_t entry, sd_error *err) {
    (void)err;
    pml_stepper *s = stepper;
    return add_moves_of(s, entry, s->machine.moves);
}

/* The key is after the last of the words. */
static sd_status learn_name(pml_stepper *s, uint32_t entry, uint64_t run, size_t word_count, name *out) {
    pml_names *names = s->names;
    names->found.moves.count = names->found.writes.count = 0;
    SD_TRY(add_moves_of(s, entry, &names->found));
    assert(names->found.moves.count == 1);
    const sd_move *move = names->found.moves.at;
    *out = (name){run, (uint32_t)names->words.count, (uint32_t)word_count, move->label, move->origin, move->rule};
    names->words.count += word_count;
    return SD_OK;
}

static inline sd_status name_move(pml_stepper *s, uint64_t run, const sd_write *write, sd_move *move) {
    pml_names *names = s->names;
    SD_TRY(SD_RESERVE(s->arena, names->words, move->write_count));
    uint64_t *key = names->words.at + names->words.count, hash = run * SD_GOLDEN, difference = 0;
    size_t count = 0;
    for (const sd_write *end = write + move->write_count - 1; write < end; write++) { /* the last is the place */
        bool is_global = write->slot < s->model->buffers.slot;
        key[count] = (uint64_t)write->slot << 32 | (uint32_t)write->value;
        hash = (hash + (is_global ? key[count] : 0)) * SD_GOLDEN;
        count += is_global;
    }
    name *known = &names->table[hash >> (64 - NAME_BITS)];
    bool may_be_it = known->run == run && known->word_count == count;
    for (size_t w = 0; may_be_it && w < count; w++)
        difference |= key[w] ^ names->words.at[known->first_word + w];
    if (!may_be_it || difference)
        SD_TRY(learn_name(s, move->origin, run, count, known));
    move->label = known->label;
    move->origin = known->origin;
    move->rule = known->rule;
    return SD_OK;
}

static sd_status name_moves(pml_stepper *s, const int32_t *state, sd_moves *moves) {
    const pml_model *m = s->model;
    uint64_t kind = sd_pml_has_rules(m) ? 2 : 1;
    if (s->names->words.count > KEY_WORDS) {
        memset(s->names->table, 0, sizeof s->names->table);
        s->names->words.count = 0;
    }
    for (sd_move *move = moves->moves.at, *end = move + moves->moves.count; move < end; move++) {
        if (move->label != SD_NONE)
            continue;
        uint64_t run = kind << 48 | (uint64_t)pml_pid_of(&m->instances.at[move->component], state) << 32 | move->origin;
        SD_TRY(name_move(s, run, sd_writes_of(moves, move), move));
    }
    return SD_OK;
}

static sd_status start_names(pml_stepper *s) {
    SD_TRY(SD_NEW(s->arena, s->names, 1));
    s->names->found.arena = s->arena;
    s->machine.delegate = take_delegated;
    s->machine.owner = s;
    return SD_OK;
}

sd_status sd_pml_moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    pml_stepper *s = (pml_stepper *)stepper;
    if (!s->names)
        SD_TRY(start_names(s));
    pml_reset(s, err);
    sd_status status = sd_program_run(&s->machine, &s->model->linked, state, out, err);
    if (status == SD_OK && out->moves.count)
        status = name_moves(s, state, out);
    if (status == SD_RUN_ERROR || (status == SD_OK && !out->moves.count && s->model->program->uses_timeout))
        return sd_pml_moves_by_steps(s, state, out, err);
    return status;
}
