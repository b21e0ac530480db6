/* The statements of all instances as one program (lang/expr/link.h), for the states in which `timeout` is false.
 *
 * A step is linked if all its runs are *plain*: they only test and assign, make no choice after the first statement,
 * and pass no place twice. The program leaves the other steps to moves.c, but not before their first test holds. */
#include "lang/expr/link.h"

#include "lang/promela/run/model.h"

enum { MOST_STATEMENTS = 256, MOST_OPTIONS = 16 }; /* of a step that is linked; of a place where steps yield */

typedef struct {
    sd_arena *arena;
    pml_model *model;
    const pml_instance *instance;
} owner;

static const pml_action *action_of(const owner *o, const pml_node *node) {
    return &o->instance->actions[node->number];
}

static const pml_place *place_after(const owner *o, const pml_node *node) {
    return &o->instance->process->places.at[node->target];
}

/* ---- Which steps are plain ---- */

/* The program writes the place only at the end of a run. */
static bool reads_place(const owner *o, const sd_code *code) {
    for (uint32_t n = 0; code && n < code->count; n++) {
        sd_frame_range reads[2];
        sd_instruction_reads(&code->instructions[n], reads);
        if (reads[0].count && reads[0].first == (int32_t)o->instance->place.slot)
            return true;
    }
    return false;
}

/* Whether its guard alone says if it is enabled. */
static bool is_local(const pml_node *node) {
    return node->kind != PML_SEND && node->kind != PML_RECEIVE && node->kind != PML_END;
}

static bool is_plain(const owner *o, const pml_node *node, uint32_t *budget) {
    const pml_action *action = action_of(o, node);
    if (!*budget || !is_local(node) || node->kind == PML_RUN || node->kind == PML_PRINT ||
        reads_place(o, action->effect) || reads_place(o, action->guard.code) ||
        action->guard.at == (int32_t)o->instance->place.slot)
        return false;
    --*budget; /* a loop uses it up */
    const pml_place *place = place_after(o, node);
    for (size_t i = 0; node->continues && i < place->steps.count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++)
            if (!pml_yields_to(&place->steps.at[i], &place->steps.at[earlier]))
                return false;
        if (!is_plain(o, place->steps.at[i].node, budget))
            return false;
    }
    return true;
}

/* Whether the program can tell if an earlier step of the place overrules this one. */
static bool has_plain_rivals(const pml_place *place, const pml_step *step) {
    for (const pml_step *earlier = place->steps.at; earlier < step; earlier++)
        if (pml_yields_to(step, earlier) && (!is_local(earlier->node) || place->steps.count > MOST_OPTIONS))
            return false;
    return true;
}

/* The sender makes a rendezvous, so such a receive has no moves of its own. */
static bool awaits_rendezvous(const owner *o, const pml_node *node) {
    pml_value number = action_of(o, node)->channel;
    if (node->kind != PML_RECEIVE || node->is_copy || number.code || number.constant <= 0 ||
        (size_t)number.constant >= o->model->channels.count)
        return false;
    const pml_channel *channel = &o->model->channels.at[number.constant];
    return !channel->of.instance && !channel->type->capacity;
}

/* ---- Linking ---- */

static int32_t add_entry(sd_linker *l, const owner *o, const pml_step *step) {
    if (l->piece.status == SD_OK)
        l->piece.status = SD_PUSH(o->arena, o->model->entries, (pml_entry){o->instance, step});
    return (int32_t)o->model->entries.count - 1;
}

static void link_test(sd_linker *l, const owner *o, const pml_node *node, bool when, sd_asm_label *to) {
    sd_link_guard(l, node->kind == PML_CONDITION ? &action_of(o, node)->guard : &SD_TRUE_GUARD, when, to);
}

/* Takes a statement that is enabled, and the rest of its run, which began with `first`. */
static void link_run(sd_linker *l, const owner *o, const pml_step *first, const pml_node *node, sd_asm_label *done) {
    const pml_place *place = place_after(o, node);
    if (node->kind == PML_ASSERT) {
        sd_asm_label holds = SD_NONE;
        sd_link_guard(l, &action_of(o, node)->guard, true, &holds);
        SD_LINK(l, FAIL, .at = 0);
        sd_asm_bind_label(&l->piece, holds);
    }
    sd_link_code(l, action_of(o, node)->effect);
    for (size_t i = 0; node->continues && i < place->steps.count; i++) {
        const pml_node *next = place->steps.at[i].node;
        sd_asm_label disabled = SD_NONE;
        link_test(l, o, next, false, &disabled);
        link_run(l, o, first, next, done);
        if (disabled == SD_NONE)
            return;
        sd_asm_bind_label(&l->piece, disabled);
    }
    if (node->continues && place->node->d_step) {
        SD_LINK(l, FAIL, .at = 0);
        return;
    }
    SD_LINK(l, STORE_CONSTANT, .at = (int32_t)o->instance->place.slot, .value = (int32_t)node->target);
    SD_LINK(l, MOVE, .at = (int32_t)o->instance->number, .value = add_entry(l, o, first), .limit = SD_NONE);
    SD_LINK_JUMP(l, done, JUMP, .at = 0);
}

static void link_step(sd_linker *l, const owner *o, const pml_place *place, const pml_step *step) {
    sd_asm_label past = SD_NONE;
    bool is_decided = has_plain_rivals(place, step);
    for (const pml_step *earlier = place->steps.at; is_decided && earlier < step; earlier++)
        if (pml_yields_to(step, earlier))
            link_test(l, o, earlier->node, true, &past);
    if (is_decided)
        link_test(l, o, step->node, false, &past);
    if (is_decided && is_plain(o, step->node, &(uint32_t){MOST_STATEMENTS}))
        link_run(l, o, step, step->node, &past);
    else
        SD_LINK(l, DELEGATE, .value = add_entry(l, o, step));
    sd_link_end_step(l, past);
}

static void link_place(sd_linker *l, const void *context, uint32_t number) {
    const owner *o = context;
    const pml_place *place = &o->instance->process->places.at[number];
    if (number == PML_NO_PLACE)
        return;
    if (o->instance->process->provided || place->node->d_step) {
        SD_LINK(l, DELEGATE, .value = add_entry(l, o, NULL));
        return;
    }
    for (const pml_step *step = place->steps.at; step < place->steps.at + place->steps.count; step++)
        if (!awaits_rendezvous(o, step->node))
            link_step(l, o, place, step);
}

sd_status sd_pml_link(sd_arena *arena, pml_model *m, const sd_gen_options *options) {
    SD_SCRATCH(scratch);
    sd_jit *jit;
    sd_linker linker;
    SD_TRY(sd_jit_new(arena, options, true, &jit));
    sd_linker_start(arena, &scratch, jit, &linker);
    for (const pml_instance *i = m->instances.at; i < m->instances.at + m->instances.count; i++)
        sd_link_process(&linker, i->place.slot, (uint32_t)i->process->places.count, link_place, &(owner){arena, m, i});
    return sd_linker_finish(&linker, &m->linked);
}
