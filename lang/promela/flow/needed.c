#include "lang/promela/flow/needed.h"

typedef struct {
    bool *marks;
    bool grew;
} marker;

static void mark(marker *m, const pml_variable *variable) {
    m->grew |= !m->marks[variable->number];
    m->marks[variable->number] = true;
}

/* ---- Watched variables ---- */

static void mark_watched(marker *m, const pml_expr *e, bool is_watched) {
    if (e->kind == PML_CELL && is_watched)
        mark(m, e->leaf->variable);
    for (size_t i = 0; i < e->operands.count; i++)
        mark_watched(m, e->operands.at[i], is_watched || e->kind == PML_REMOTE);
}

static void mark_watched_by(marker *m, const pml_process *process) {
    if (process->provided)
        mark_watched(m, process->provided, true);
    for (size_t n = 0; n < process->frame.leaves.count; n++) {
        const pml_exprs *initial = &pml_last_of(process->frame.leaves.at[n])->initial;
        for (size_t i = 0; i < initial->count; i++)
            mark_watched(m, initial->at[i], process->is_claim);
    }
    for (size_t n = 0; n < process->nodes.count; n++) {
        const pml_node *node = process->nodes.at[n];
        if (node->expr)
            mark_watched(m, node->expr, process->is_claim);
        for (size_t i = 0; i < node->targets.count; i++)
            mark_watched(m, node->targets.at[i], process->is_claim);
        for (size_t i = 0; i < node->values.count; i++)
            mark_watched(m, node->values.at[i], process->is_claim);
    }
}

static sd_status add_words(sd_interner *words, const char *text) {
    uint32_t id;
    for (size_t size; *text; text += SD_MAX(size, 1))
        if ((size = sd_word_size(text)))
            SD_TRY(sd_intern(words, text, size, &id));
    return SD_OK;
}

/* A formula is not parsed until it is checked, so each of its words counts, and each word of a macro that it names. */
static sd_status find_words(const pml_program *program, sd_names properties, sd_interner *words) {
    for (size_t i = 0; i < properties.count; i++)
        SD_TRY(add_words(words, properties.at[i]));
    for (uint32_t known = 0; known < sd_interner_count(words);) {
        known = sd_interner_count(words);
        for (size_t i = 0; i < program->text.macros.count; i++)
            if (sd_interner_find_text(words, program->text.macros.at[i].name) != SD_NONE)
                SD_TRY(add_words(words, program->text.macros.at[i].body));
    }
    for (size_t i = 0; i < program->formulas.count; i++) {
        pml_range formula = program->formulas.at[i].formula;
        for (const sd_token *token = formula.first; token < formula.end; token++)
            SD_TRY(add_words(words, token->text));
    }
    return SD_OK;
}

sd_status sd_pml_mark_watched(const pml_program *program, sd_names properties, bool *is_watched) {
    SD_SCRATCH(scratch);
    sd_interner words = {.arena = &scratch};
    marker m = {.marks = is_watched};
    SD_TRY(find_words(program, properties, &words));
    for (size_t i = 0; i < program->variables.count; i++)
        is_watched[i] |= sd_interner_find_text(&words, program->variables.at[i]->name) != SD_NONE;
    for (size_t i = 0; i < program->processes.count; i++)
        mark_watched_by(&m, program->processes.at[i]);
    for (size_t i = 0; i < program->claims.count; i++)
        mark_watched_by(&m, program->claims.at[i]);
    return SD_OK;
}

/* ---- Needed variables ---- */

/* Whether an operand can decide that the expression fails: as an index, a divisor, a channel or a condition. */
static bool decides_failure(const pml_expr *e, size_t operand) {
    if (e->kind == PML_CONDITIONAL)
        return operand == 0;
    if (e->kind != PML_OPERATOR)
        return true;
    if (e->op == SD_OP_DIVIDE || e->op == SD_OP_REMAINDER)
        return operand == 1;
    return (e->op == SD_OP_AND || e->op == SD_OP_OR) && operand + 1 < e->operands.count;
}

static void mark_read(marker *m, const pml_expr *e, bool is_needed) {
    if (e->kind == PML_CELL && is_needed)
        mark(m, e->leaf->variable);
    for (size_t i = 0; i < e->operands.count; i++)
        mark_read(m, e->operands.at[i], is_needed || decides_failure(e, i));
}

static bool is_marked(const marker *m, const pml_expr *target) {
    return target->kind == PML_CELL && m->marks[target->leaf->variable->number];
}

static void mark_step(marker *m, const pml_node *node) {
    const pml_exprs *targets = node->kind == PML_RUN ? &node->started->arguments : &node->targets;
    bool stores = node->kind == PML_ASSIGN || node->kind == PML_RUN;
    if (node->expr)
        mark_read(m, node->expr, true);
    for (size_t i = 0; i < node->targets.count; i++)
        mark_read(m, node->targets.at[i], false);
    for (size_t i = 0; i < node->values.count; i++)
        mark_read(m, node->values.at[i], !stores || is_marked(m, targets->at[i]));
}

static void mark_declaration(marker *m, const pml_variable *variable) {
    for (const pml_leaf *leaf = variable->leaves; leaf < variable->leaves + variable->leaf_count; leaf++) {
        const pml_declaration *d = pml_last_of(leaf);
        if (d->channel)
            mark(m, variable);
        for (size_t i = 0; i < d->initial.count; i++)
            mark_read(m, d->initial.at[i], m->marks[variable->number]);
    }
}

void sd_pml_mark_needed(const pml_program *program, bool *is_needed) {
    for (marker m = {is_needed, true}; m.grew;) {
        m.grew = false;
        for (size_t p = 0; p < program->processes.count; p++)
            for (size_t n = program->processes.at[p]->nodes.count; n-- > 0;)
                mark_step(&m, program->processes.at[p]->nodes.at[n]);
        for (size_t i = program->variables.count; i-- > 0;)
            mark_declaration(&m, program->variables.at[i]);
    }
}
