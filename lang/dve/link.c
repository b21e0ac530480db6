/* DVE's rules as one program (lang/expr/link.h), for the states in which no process is committed. It leaves buffers to
 * steps.c, and also each rendezvous if there are so many pairs that their code would crowd out the rest. */
#include "lang/expr/link.h"

#include "lang/dve/model.h"

enum { MOST_LINKED_ACTIONS = 1 << 10 };

typedef struct {
    const sd_dve_model *model;
    uint32_t number;
} process;

static void link_location_change(sd_linker *l, const sd_dve_step *step) {
    if (step->from != step->to)
        SD_LINK(l, STORE_CONSTANT, .at = (int32_t)step->slot, .value = step->to);
}

static void link_move(sd_linker *l, const process *p, uint32_t action) {
    SD_LINK(l, MOVE, .at = (int32_t)p->number, .value = (int32_t)action, .limit = p->model->actions.at[action].label);
}

static void link_message(sd_linker *l, const sd_dve_step *sender) {
    const sd_dve_symbol *channel = sender->rule->channel;
    for (uint32_t f = 0; f < channel->field_count; f++) {
        sd_asm_label fits = SD_NONE;
        sd_link_code(l, sender->message[f]);
        if (channel->fields) {
            const sd_dve_type *type = channel->fields[f];
            SD_LINK_JUMP(l, &fits, JUMP_IN, .value = type->low, .limit = (uint32_t)type->high - (uint32_t)type->low);
            SD_LINK(l, FAIL, .at = 0);
        }
        sd_asm_bind_label(&l->piece, fits);
        SD_LINK(l, SET_PARAMETER, .at = (int32_t)f);
    }
}

static void link_rendezvous(sd_linker *l, const process *p, const sd_dve_step *sender, uint32_t action) {
    const sd_dve_step *receiver = &p->model->steps[p->model->actions.at[action].rules[1]];
    sd_asm_label past = SD_NONE;
    sd_link_guard(l, &(sd_guard){(int32_t)receiver->slot, .low = (uint32_t)receiver->from}, false, &past);
    sd_link_guard(l, &receiver->guard, false, &past);
    link_message(l, sender);
    link_location_change(l, sender);
    link_location_change(l, receiver);
    sd_link_code(l, receiver->effect);
    sd_link_code(l, sender->effect);
    link_move(l, p, action);
    sd_link_end_step(l, past);
}

static void link_location(sd_linker *l, const void *context, uint32_t number) {
    const process *p = context;
    const sd_dve_location *location = &p->model->components[p->number].locations[number];
    for (size_t i = 0; i < location->steps.count && !location->committed; i++) {
        const sd_dve_step *step = &location->steps.at[i];
        sd_asm_label past = SD_NONE;
        sd_link_guard(l, &step->guard, false, &past);
        if (step->kind == SD_DVE_ALONE) {
            link_location_change(l, step);
            sd_link_code(l, step->effect);
            link_move(l, p, step->first_action);
        } else if (step->kind == SD_DVE_RENDEZVOUS && p->model->actions.count <= MOST_LINKED_ACTIONS) {
            for (uint32_t a = 0; a < step->action_count; a++)
                link_rendezvous(l, p, step, step->first_action + a);
        } else {
            SD_LINK(l, DELEGATE, .value = (int32_t)(step->rule - p->model->system.rules.at));
        }
        sd_link_end_step(l, past);
    }
}

sd_status sd_dve_link(sd_arena *arena, sd_dve_model *m, const sd_gen_options *options) {
    SD_SCRATCH(scratch);
    sd_jit *jit;
    sd_linker linker;
    SD_TRY(sd_jit_new(arena, options, false, &jit));
    sd_linker_start(arena, &scratch, jit, &linker);
    for (uint32_t p = 0; p < m->system.processes.count; p++)
        sd_link_process(&linker, m->components[p].slot, (uint32_t)m->system.processes.at[p]->locations.count,
                        link_location, &(process){m, p});
    return sd_linker_finish(&linker, &m->program);
}
