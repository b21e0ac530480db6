/* DVE's groups (model/groups.h). Each action is one. A process that is committed keeps the others from moving even if
 * it is stuck, so each process that can commit has a further group, which has no moves and is active while it is. */
#include "model/groups.h"

#include "lang/dve/model.h"

enum { ORDINARY, COMMITTED };

typedef struct {
    sd_groups base;
    sd_ids committing; /* the process of each group after those of the actions */
} dve_groups;

/* The locations and a buffer are read without running code. */
static sd_status traced_moves(sd_dve_stepper *s, uint32_t group, sd_list reads, const int32_t *state, sd_moves *out,
                              sd_error *err) {
    const sd_dve_model *m = (const sd_dve_model *)s->base.model;
    const sd_dve_action *action = &m->actions.at[group];
    const sd_dve_step *leader = &m->steps[action->rules[0]];
    sd_machine_begin_trace(&s->machine, reads);
    sd_machine_note_read(&s->machine, leader->slot);
    if (state[leader->slot] == leader->from && leader->kind == SD_DVE_RENDEZVOUS)
        sd_machine_note_read(&s->machine, action->partner_slot);
    if (state[leader->slot] == leader->from && leader->kind == SD_DVE_BUFFERED)
        sd_machine_note_read(&s->machine, leader->rule->channel->variable.slot);
    sd_status status = sd_dve_action_moves(&s->base, group, state, out, err);
    SD_TRY(sd_machine_end_trace(&s->machine, reads, out));
    return status;
}

static sd_status group_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                             sd_moves *out, bool *active, sd_error *err) {
    const sd_dve_model *m = (const sd_dve_model *)stepper->model;
    if (group < m->actions.count) {
        SD_TRY(traced_moves((sd_dve_stepper *)stepper, group, groups->at[group].reads, state, out, err));
        *active = out->moves.count > 0;
        return SD_OK;
    }
    const sd_dve_component *process =
        &m->components[((const dve_groups *)groups)->committing.at[group - m->actions.count]];
    out->moves.count = out->writes.count = 0;
    *active = process->locations[state[process->slot]].committed;
    return SD_OK;
}

static sd_status add_footprint(const sd_expr_factory *factory, const sd_dve_step *step, sd_footprint *footprint) {
    if (step->guard_tree)
        SD_TRY(sd_expr_footprint(factory->arena, step->guard_tree, footprint));
    SD_TRY(sd_dve_footprint(factory, step, footprint));
    return sd_slots_add(factory->arena, &footprint->reads, step->slot, 1);
}

static sd_status describe_action(sd_slab *slab, const sd_dve_model *m, const sd_dve_action *action, sd_group *out,
                                 sd_error *err) {
    SD_SCRATCH(scratch);
    sd_expr_factory factory = {.arena = &scratch, .err = err};
    sd_footprint footprint = {0};
    const sd_dve_step *leader = &m->steps[action->rules[0]];
    SD_TRY(add_footprint(&factory, leader, &footprint));
    if (action->rules[1] != SD_NONE)
        SD_TRY(add_footprint(&factory, &m->steps[action->rules[1]], &footprint));
    return sd_group_new(slab, &footprint.reads, &footprint.writes, leader->rule->from->committed ? COMMITTED : ORDINARY,
                        out);
}

static bool can_commit(const sd_dve_symbol *process) {
    for (size_t l = 0; l < process->locations.count; l++)
        if (process->locations.at[l]->committed)
            return true;
    return false;
}

sd_status sd_dve_groups(const sd_model *model, sd_arena *arena, const sd_groups **out, sd_error *err) {
    _Static_assert(SD_DVE_MAX_ACTIONS + SD_DVE_MAX_PROCESSES <= SD_MAX_GROUPS, "every DVE model has few enough groups");
    const sd_dve_model *m = (const sd_dve_model *)model;
    sd_slab slab = {.arena = arena};
    dve_groups *all;
    sd_group *groups;
    uint32_t count = 0;
    SD_TRY(SD_NEW(arena, all, 1));
    SD_TRY(SD_NEW(arena, groups, m->actions.count + m->system.processes.count));
    for (; count < m->actions.count; count++)
        SD_TRY(describe_action(&slab, m, &m->actions.at[count], &groups[count], err));
    for (uint32_t p = 0; p < m->system.processes.count; p++) {
        if (!can_commit(m->system.processes.at[p]))
            continue;
        groups[count++] = (sd_group){.reads = {&m->components[p].slot, 1}, .priority = COMMITTED};
        SD_TRY(SD_PUSH(arena, all->committing, p));
    }
    all->base = (sd_groups){groups, count, group_moves};
    *out = &all->base;
    return SD_OK;
}
