/* A group has the moves that one instance leads with one step, with every receiver and new process that may join.
 * If it reads `timeout` it has a twin of lower priority, in which that holds. */
#include "lang/promela/reduce/groups.h"

#include "lang/expr/footprint.h"
#include "lang/promela/reduce/segments.h"
#include "lang/promela/run/stepper.h"

enum { ON_TIMEOUT, ORDINARY };

typedef struct {
    const pml_instance *instance;
    uint32_t from;
    const pml_step *step;
} leader;

typedef struct {
    sd_groups base;
    SD_VEC(sd_group) groups;
    SD_VEC(leader) leaders;
} pml_groups;

/* Places, pids and the number of processes are read all over, without running code. */
static void note_control(pml_stepper *s, sd_list reads) {
    const sd_variable *buffers = &s->model->buffers;
    for (const uint32_t *slot = reads.at; slot != reads.at + reads.count; slot++)
        if (!s->model->slots.at[*slot].leaf && *slot - buffers->slot >= buffers->length)
            sd_machine_note_read(&s->machine, *slot);
}

static sd_status group_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                             sd_moves *out, bool *active, sd_error *err) {
    const leader *l = &((const pml_groups *)groups)->leaders.at[group];
    pml_stepper *s = (pml_stepper *)stepper;
    sd_list reads = groups->at[group].reads;
    sd_status status = SD_OK;
    out->moves.count = out->writes.count = 0;
    sd_machine_begin_trace(&s->machine, reads);
    sd_machine_note_read(&s->machine, l->instance->place.slot);
    if ((uint32_t)state[l->instance->place.slot] == l->from) {
        sd_pml_enter(s, state, err);
        note_control(s, reads);
        status = sd_pml_add_moves(s, l->instance, l->step, groups->at[group].priority == ON_TIMEOUT, out);
    }
    SD_TRY(sd_machine_end_trace(&s->machine, reads, out));
    *active = out->moves.count > 0;
    return status;
}

/* Gathers the slots of one group. */
typedef struct {
    sd_arena *arena;
    const pml_model *model;
    const pml_segments *segments;
    sd_footprint slots;
    sd_ids members; /* the segments that may take part, in the order of finding */
    bool *is_member;
    bool meets; /* some member looks for a receiver */
} gatherer;

static sd_status add_reads(gatherer *g, const sd_ids *slots) {
    return sd_slots_join(g->arena, &g->slots.reads, sd_list_of(slots));
}

/* An instance is found by going through those of lower rank. */
static sd_status add_asked(gatherer *g, const pml_segment *s) {
    for (const pml_instance *other = s->instance - s->instance->rank; other <= s->instance; other++)
        SD_TRY(sd_slots_add(g->arena, &g->slots.reads, other->place.slot, 1));
    return add_reads(g, &s->tested);
}

/* Asks the segments that a table has for these keys. If `joins`, they may also take part. */
static sd_status add_others(gatherer *g, const sd_ids *table, const sd_ids *keys, bool joins) {
    for (size_t k = 0; k < keys->count; k++) {
        for (size_t i = 0; i < table[keys->at[k]].count; i++) {
            uint32_t other = table[keys->at[k]].at[i];
            if (g->is_member[other])
                continue;
            SD_TRY(add_asked(g, &g->segments->all.at[other]));
            g->is_member[other] = joins;
            if (joins)
                SD_TRY(SD_PUSH(g->arena, g->members, other));
        }
    }
    return SD_OK;
}

static sd_status add_member(gatherer *g, const pml_segment *s) {
    const pml_instance *instance = s->instance;
    /* Its place and its pid. Removing it also looks at which of its variables are 0 already. */
    uint32_t own = pml_removes(s) ? instance->end_slot - instance->place.slot : 1 + (instance->fixed_pid == SD_NONE);
    SD_TRY(sd_slots_add(g->arena, &g->slots.reads, instance->place.slot, own));
    SD_TRY(add_reads(g, &s->tested));
    SD_TRY(add_reads(g, &s->reads));
    SD_TRY(add_reads(g, &s->shown));
    SD_TRY(sd_slots_join(g->arena, &g->slots.writes, sd_list_of(&s->writes)));
    g->meets |= s->watches.count > 0;
    SD_TRY(add_others(g, g->segments->receivers, &s->sends, true));
    SD_TRY(add_others(g, g->segments->receivers, &s->watches, false));
    return add_others(g, g->segments->starts, &s->started, true);
}

static sd_status gather(gatherer *g, const pml_segment *first) {
    g->slots.reads.count = g->slots.writes.count = 0;
    g->meets = false;
    SD_TRY(add_member(g, first));
    for (size_t i = 0; i < g->members.count; i++)
        SD_TRY(add_member(g, &g->segments->all.at[g->members.at[i]]));
    while (g->members.count)
        g->is_member[g->members.at[--g->members.count]] = false;
    for (size_t i = 0; i < g->segments->all.count && g->meets; i++)
        if (g->segments->all.at[i].may_fail_to_receive)
            SD_TRY(add_asked(g, &g->segments->all.at[i]));
    return SD_OK;
}

sd_status sd_pml_groups(const sd_model *model, sd_arena *arena, const sd_groups **out, sd_error *err) {
    SD_SCRATCH(scratch);
    pml_segments segments;
    gatherer g = {&scratch, (const pml_model *)model, .segments = &segments};
    sd_slab slab = {.arena = arena};
    pml_groups *all;
    SD_TRY(sd_pml_find_segments(&scratch, g.model, (pml_grain){.ranks = PML_MAX_PROCESSES}, &segments, err));
    SD_TRY(SD_NEW(&scratch, g.is_member, segments.all.count));
    SD_TRY(SD_NEW(arena, all, 1));
    for (const pml_segment *s = segments.all.at; s < segments.all.at + segments.all.count; s++) {
        if (!s->step)
            continue;
        sd_group group;
        SD_TRY(gather(&g, s));
        SD_TRY(sd_group_new(&slab, &g.slots.reads, &g.slots.writes, ORDINARY, &group));
        uint32_t lowest = sd_slots_overlap(&g.slots.reads, pml_timeout_slot(g.model), 1) ? ON_TIMEOUT : ORDINARY;
        for (group.priority = lowest; group.priority <= ORDINARY; group.priority++) {
            SD_TRY(SD_PUSH(arena, all->groups, group));
            SD_TRY(SD_PUSH(arena, all->leaders, (leader){s->instance, s->from, s->step}));
        }
    }
    if (all->groups.count > SD_MAX_GROUPS)
        return sd_fail(err, SD_BAD_INPUT, model->name, "all processes together have more than %s steps",
                       sd_grouped(SD_MAX_GROUPS).text);
    all->base = (sd_groups){all->groups.at, (uint32_t)all->groups.count, group_moves};
    *out = &all->base;
    return SD_OK;
}
