/* Each instance is a component, each place a point, and each segment a rule. Three things that are no variables are
 * made to conflict through slots:
 *   - A rule that reads `timeout` also writes its slot. Where it holds, all moves then conflict, and none is left out.
 *     Elsewhere a move of the reduced set stays enabled, so no other can make it hold.
 *   - A rule that watches a rendezvous channel reads the channel's slot, and one that enters or leaves a place with a
 *     receive on it writes that.
 *   - A `run` meets the start of its process in the number of processes, which both write. */
#include "lang/promela/reduce/rules.h"

#include "lang/expr/atom.h"
#include "lang/expr/footprint.h"
#include "lang/promela/reduce/changes.h"

enum { MOST_CHANNELS = 32 }; /* for which one statement has a rule each */
enum { FEW_RULES = 4096, FEW_RANKS = 8 };

typedef struct pml_rules {
    sd_rules base;
    sd_arena arena;
    const pml_model *model; /* NULL until the rest is there */
    pml_segments segments;
    pml_grain grain;        /* an instance without segments by step has just two points: it exists, or it does not */
    uint32_t *first_point;  /* by instance */
    uint32_t *first_rule;   /* by point, and one more */
    SD_VEC(sd_guard) tests; /* by guard */
    /* A move of one rule has that rule's number. The numbers above those are of the lists in this pool. */
    uint32_t *numbers;
    sd_pool *combinations;
} pml_rules;

static uint32_t point_of(const pml_rules *r, const pml_instance *instance, uint32_t place) {
    return r->first_point[instance->number] + (pml_has_steps(r->grain, instance) ? place : place != PML_NO_PLACE);
}

/* ---- In a state ---- */

static sd_status locate(const sd_rules *rules, sd_stepper *stepper, const int32_t *state, sd_list *points) {
    const pml_rules *r = (const pml_rules *)rules;
    pml_stepper *s = (pml_stepper *)stepper;
    sd_pml_enter(s, state, NULL);
    s->points.count = 0;
    for (uint32_t i = 0; i < rules->component_count; i++) {
        const pml_instance *instance = &r->model->instances.at[i];
        SD_TRY(SD_PUSH(s->arena, s->points, point_of(r, instance, (uint32_t)state[instance->place.slot])));
    }
    *points = sd_list_of(&s->points);
    return SD_OK;
}

static bool holds(const sd_rules *rules, sd_stepper *stepper, uint32_t guard) {
    pml_stepper *s = (pml_stepper *)stepper;
    int32_t value;
    return sd_machine_test(&s->machine, &((const pml_rules *)rules)->tests.at[guard], &value, &s->ignored) != SD_OK ||
           value;
}

static sd_list parts(const sd_rules *rules, uint32_t number) {
    const pml_rules *r = (const pml_rules *)rules;
    if (number < rules->rule_count)
        return (sd_list){&r->numbers[number], 1};
    const sd_tuple *combination = sd_pool_at(r->combinations, number - rules->rule_count);
    return (sd_list){(const uint32_t *)combination->items, combination->count};
}

static bool may_change(const sd_rules *rules, uint32_t rule, const sd_atom *atom, bool truth) {
    const pml_rules *r = (const pml_rules *)rules;
    return sd_pml_may_change(r->model, &r->segments.all.at[rule], sd_atom_tree(atom), truth);
}

/* The rule by which an instance joined the run. */
static uint32_t rule_taken(const pml_rules *r, const pml_stepper *s, const pml_instance *instance) {
    uint32_t point = point_of(r, instance, (uint32_t)s->machine.state[instance->place.slot]);
    uint32_t rule = r->first_rule[point];
    if (rule + 1 == r->first_rule[point + 1])
        return rule;
    const pml_taken *first = s->trail.at;
    while (first->turn.instance != instance)
        first++;
    for (;; rule++) {
        assert(rule < r->first_rule[point + 1]);
        const pml_segment *segment = &r->segments.all.at[rule];
        if (segment->step->node == first->turn.node && (!segment->channel || segment->channel == first->used))
            return rule;
    }
}

bool sd_pml_has_rules(const pml_model *model) {
    return model->rules->model;
}

/* Whoever takes part writes its place. */
sd_status sd_pml_rule_of_trail(pml_stepper *s, uint32_t *out) {
    const pml_rules *r = s->model->rules;
    if (!r->model)
        return SD_OK;
    s->words.count = 0;
    s->stamp++;
    for (const sd_write *write = s->log.writes.at; write < s->log.writes.at + s->log.writes.count; write++) {
        const pml_instance *instance = s->model->slots.at[write->slot].instance;
        if (!instance || write->slot != instance->place.slot || s->seen[write->slot] == s->stamp)
            continue;
        s->seen[write->slot] = s->stamp;
        SD_TRY(SD_PUSH(s->arena, s->words, (int32_t)rule_taken(r, s, instance)));
    }
    *out = (uint32_t)s->words.at[0];
    if (s->words.count == 1)
        return SD_OK;
    SD_TRY(sd_pool_add(r->combinations, 0, s->words.at, (uint32_t)s->words.count, out));
    *out += r->base.rule_count;
    return SD_OK;
}

/* ---- Describing the segments ---- */

typedef struct {
    pml_rules *rules;
    const pml_model *model;
    sd_arena *scratch;
    sd_expr_factory factory;
    SD_VEC(sd_atom) guards;
    sd_interner guard_texts; /* guards with equal texts are one */
    sd_ids *offers;          /* by point: the slots of the watched channels on which it may receive */
    /* The senders of each channel, then its receivers, then the rules that run each process. */
    sd_ids *partners;
} describer;

static uint32_t senders_of(uint32_t channel) {
    return 2 * channel;
}

static uint32_t receivers_of(uint32_t channel) {
    return 2 * channel + 1;
}

static uint32_t runners_of(const describer *d, uint32_t process) {
    return 2 * (uint32_t)d->model->channels.count + process;
}

static sd_status add_guard(describer *d, const pml_condition *condition, sd_ids *guards) {
    sd_arena *arena = d->factory.arena;
    sd_atom atom;
    sd_guard test;
    uint32_t id;
    SD_TRY(sd_atom_compile(&d->factory, condition->tree, &atom));
    SD_TRY(sd_intern_text(&d->guard_texts, atom.text, &id));
    if (id == d->guards.count) {
        atom.reads = condition->reads.at;
        atom.read_count = (uint32_t)condition->reads.count;
        SD_TRY(sd_compile_guard(&d->factory, condition->tree, &test));
        SD_TRY(SD_PUSH(arena, d->rules->tests, test));
        SD_TRY(SD_PUSH(arena, d->guards, atom));
    }
    return SD_PUSH(arena, *guards, id);
}

static sd_status find_offers(describer *d) {
    const pml_segments *segments = &d->rules->segments;
    sd_ids watched = {0};
    SD_TRY(SD_NEW(d->scratch, d->offers, d->rules->base.point_count));
    for (size_t i = 0; i < segments->all.count; i++)
        SD_TRY(sd_slots_join(d->scratch, &watched, sd_list_of(&segments->all.at[i].watches)));
    for (const uint32_t *channel = watched.at; channel && channel != watched.at + watched.count; channel++) {
        for (size_t i = 0; i < segments->receivers[*channel].count; i++) {
            const pml_segment *receiver = &segments->all.at[segments->receivers[*channel].at[i]];
            SD_TRY(sd_slots_add(d->scratch, &d->offers[point_of(d->rules, receiver->instance, receiver->from)],
                                d->model->buffers.slot + *channel, 1));
        }
    }
    return SD_OK;
}

/* The lists of a rule, as they grow. */
typedef struct {
    sd_ids to, guards, reads, writes, needs, queue;
} lists;

static sd_status add_partners(describer *d, uint32_t rule, const pml_segment *s, lists *out) {
    sd_arena *arena = d->factory.arena;
    const pml_segments *segments = &d->rules->segments;
    for (size_t i = 0; i < s->sends.count; i++)
        SD_TRY(SD_PUSH(arena, d->partners[senders_of(s->sends.at[i])], rule));
    for (size_t i = 0; i < s->receives.count; i++)
        SD_TRY(SD_PUSH(arena, d->partners[receivers_of(s->receives.at[i])], rule));
    for (size_t i = 0; i < s->started.count; i++)
        SD_TRY(SD_PUSH(arena, d->partners[runners_of(d, s->started.at[i])], rule));
    for (size_t w = 0; w < s->watches.count; w++) {
        const sd_ids *receivers = &segments->receivers[s->watches.at[w]];
        for (size_t i = 0; i < receivers->count; i++)
            SD_TRY(sd_slots_join(arena, &out->reads, sd_list_of(&segments->all.at[receivers->at[i]].tested)));
    }
    return s->from == PML_NO_PLACE ? SD_PUSH(arena, out->needs, runners_of(d, s->instance->process->number)) : SD_OK;
}

/* The channel of the first step. A local one may be gone, which is an error whether or not there is a partner. */
static sd_status add_channel(describer *d, const pml_segment *s, lists *out) {
    sd_arena *arena = d->factory.arena;
    const pml_channel *channel = &d->model->channels.at[s->channel];
    uint32_t slot = d->model->buffers.slot + s->channel;
    if (channel->type->capacity)
        return SD_PUSH(arena, out->queue, slot);
    if (channel->of.instance)
        return sd_slots_add(arena, &out->writes, slot, 1);
    if (s->step->node->kind == PML_SEND)
        SD_TRY(sd_slots_add(arena, &out->reads, slot, 1)); /* for the receivers that have no needs, which write it */
    return SD_PUSH(arena, out->needs,
                   s->step->node->kind == PML_SEND ? receivers_of(s->channel) : senders_of(s->channel));
}

static sd_status describe_rule(describer *d, uint32_t rule, sd_rule *out) {
    sd_arena *arena = d->factory.arena;
    const pml_segment *s = &d->rules->segments.all.at[rule];
    uint32_t from = point_of(d->rules, s->instance, s->from), timeout = pml_timeout_slot(d->model);
    lists l = {0};
    SD_TRY(sd_slots_join(arena, &l.reads, sd_list_of(&s->reads)));
    SD_TRY(sd_slots_join(arena, &l.writes, sd_list_of(&s->writes)));
    SD_TRY(sd_slots_join(arena, &l.writes, sd_list_of(&d->offers[from])));
    for (size_t i = 0; i < s->to.count; i++) {
        SD_TRY(SD_PUSH(arena, l.to, point_of(d->rules, s->instance, s->to.at[i])));
        SD_TRY(sd_slots_join(arena, &l.writes, sd_list_of(&d->offers[l.to.at[i]])));
    }
    for (size_t i = 0; i < s->conditions.count; i++)
        SD_TRY(add_guard(d, &s->conditions.at[i], &l.guards));
    SD_TRY(add_partners(d, rule, s, &l));
    if (s->channel)
        SD_TRY(add_channel(d, s, &l));
    if (sd_slots_overlap(&l.reads, timeout, 1) || sd_slots_overlap(&s->tested, timeout, 1))
        SD_TRY(sd_slots_add(arena, &l.writes, timeout, 1));
    *out = (sd_rule){.from = from,
                     .to = sd_list_of(&l.to),
                     .guards = sd_list_of(&l.guards),
                     .reads = sd_list_of(&l.reads),
                     .writes = sd_list_of(&l.writes),
                     .needs = sd_list_of(&l.needs),
                     .shows = s->instance->name};
    *(l.queue.count && s->step->node->kind == PML_SEND ? &out->appends : &out->removes) = sd_list_of(&l.queue);
    if (!s->step || s->step->node->kind == PML_END || s->step->node->kind == PML_JOIN) {
        out->shows = NULL;
        return SD_OK;
    }
    sd_text statement = {.arena = arena};
    sd_pml_spell(&statement, s->step->node->text);
    out->span = s->step->node->text.first->span;
    return sd_text_finish(&statement, &out->statement);
}

static sd_status number_points(pml_rules *r, const pml_model *m) {
    sd_ids components = {0};
    SD_TRY(SD_NEW(&r->arena, r->first_point, m->instances.count));
    for (const pml_instance *instance = m->instances.at; instance < m->instances.at + m->instances.count; instance++) {
        r->first_point[instance->number] = (uint32_t)components.count;
        while (components.count <= point_of(r, instance, (uint32_t)instance->process->places.count - 1))
            SD_TRY(SD_PUSH(&r->arena, components, instance->number));
    }
    r->base.component = components.at;
    r->base.point_count = (uint32_t)components.count;
    SD_TRY(SD_NEW(&r->arena, r->first_rule, components.count + 1));
    for (const pml_segment *s = r->segments.all.at; s < r->segments.all.at + r->segments.all.count; s++)
        r->first_rule[point_of(r, s->instance, s->from) + 1]++;
    for (size_t point = 0; point < components.count; point++)
        r->first_rule[point + 1] += r->first_rule[point];
    return SD_OK;
}

/* A state often has room for far more processes than are ever started, and their rules would slow every choice. */
static sd_status find_segments(pml_rules *r, const pml_model *m, sd_error *err) {
    for (r->grain = (pml_grain){MOST_CHANNELS, PML_MAX_PROCESSES};; r->grain.ranks /= 2) {
        sd_arena_free(&r->arena);
        SD_TRY(sd_pml_find_segments(&r->arena, m, r->grain, &r->segments, err));
        if (r->segments.all.count <= (r->grain.ranks > FEW_RANKS ? FEW_RULES : SD_MAX_RULES) || !r->grain.ranks)
            return SD_OK;
    }
}

static sd_status describe(pml_rules *r, const pml_model *m, sd_error *err) {
    SD_SCRATCH(scratch);
    describer d = {r, m, &scratch, {&r->arena, NULL, err}, .guard_texts = {.arena = &scratch}};
    sd_rule *rules;
    sd_list *partners;
    SD_TRY(find_segments(r, m, err));
    r->tests = (typeof(r->tests)){0};
    r->base = (sd_rules){.component_count = (uint32_t)m->instances.count,
                         .rule_count = (uint32_t)r->segments.all.count,
                         .partner_set_count = runners_of(&d, (uint32_t)m->program->processes.count),
                         .locate = locate,
                         .holds = holds,
                         .parts = parts,
                         .may_change = may_change};
    SD_TRY(number_points(r, m));
    SD_TRY(find_offers(&d));
    SD_TRY(SD_NEW(&scratch, d.partners, r->base.partner_set_count));
    SD_TRY(SD_NEW(&r->arena, partners, r->base.partner_set_count));
    SD_TRY(SD_NEW(&r->arena, rules, r->base.rule_count));
    SD_TRY(SD_NEW(&r->arena, r->numbers, r->base.rule_count));
    for (uint32_t rule = 0; rule < r->base.rule_count; rule++) {
        r->numbers[rule] = rule;
        SD_TRY(describe_rule(&d, rule, &rules[rule]));
    }
    for (uint32_t set = 0; set < r->base.partner_set_count; set++)
        partners[set] = sd_list_of(&d.partners[set]);
    r->base.rules = rules;
    r->base.partners = partners;
    r->base.guards = d.guards.at;
    r->base.guard_count = (uint32_t)d.guards.count;
    SD_TRY(sd_pool_new(&r->arena, &r->combinations));
    r->model = m;
    return SD_OK;
}

sd_status sd_pml_rules(const sd_model *model, sd_arena *arena, const sd_rules **out, sd_error *err) {
    (void)arena;
    const pml_model *m = (const pml_model *)model;
    *out = &m->rules->base;
    return m->rules->model ? SD_OK : describe(m->rules, m, err);
}

sd_status sd_pml_start_rules(sd_arena *arena, pml_model *m) {
    SD_TRY(SD_NEW(arena, m->rules, 1));
    return sd_defer_free(arena, &m->rules->arena);
}
