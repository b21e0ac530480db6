/* DVE for the reductions (model/rules.h). Each location is a point, and each conjunct of a guard is a guard. */
#include "model/rules.h"

#include "lang/dve/model.h"
#include "lang/expr/atom.h"

typedef struct {
    sd_rules base;
    const sd_dve_model *model;
    uint32_t *first_point; /* by process */
    const sd_guard *tests; /* by guard */
} dve_rules;

static sd_status locate(const sd_rules *rules, sd_stepper *stepper, const int32_t *state, sd_list *points) {
    const dve_rules *d = (const dve_rules *)rules;
    sd_dve_stepper *s = (sd_dve_stepper *)stepper;
    sd_machine_enter(&s->machine, state, NULL);
    for (uint32_t p = 0; p < rules->component_count; p++)
        s->points[p] = d->first_point[p] + (uint32_t)state[d->model->components[p].slot];
    *points = (sd_list){s->points, rules->component_count};
    return SD_OK;
}

static bool holds(const sd_rules *rules, sd_stepper *stepper, uint32_t guard) {
    int32_t value;
    const sd_guard *test = &((const dve_rules *)rules)->tests[guard];
    return sd_machine_test(&((sd_dve_stepper *)stepper)->machine, test, &value, NULL) != SD_OK || value;
}

static sd_list parts(const sd_rules *rules, uint32_t action) {
    const uint32_t *both = ((const dve_rules *)rules)->model->actions.at[action].rules;
    return (sd_list){both, both[1] == SD_NONE ? 1 : 2};
}

static bool may_change(const sd_rules *rules, uint32_t rule, const sd_atom *atom, bool truth) {
    return sd_dve_may_change(&((const dve_rules *)rules)->model->steps[rule], sd_atom_tree(atom), truth);
}

typedef struct {
    sd_expr_factory factory;
    SD_VEC(sd_atom) guards;
    SD_VEC(sd_guard) tests;
    sd_interner guard_texts; /* guards with equal texts are one */
    sd_text text;
} describer;

static sd_status add_guards(describer *d, const sd_expr *condition, sd_ids *out) {
    if (condition->op == SD_OP_AND) {
        for (uint32_t i = 0; i < condition->count; i++)
            SD_TRY(add_guards(d, condition->operands[i], out));
        return SD_OK;
    }
    const char *text;
    uint32_t id;
    sd_text_cut(&d->text, 0);
    sd_expr_print(NULL, condition, NULL, &d->text);
    SD_TRY(sd_text_finish(&d->text, &text));
    SD_TRY(sd_intern_text(&d->guard_texts, text, &id));
    if (id == d->guards.count) {
        sd_atom atom;
        sd_guard test;
        SD_TRY(sd_compile_guard(&d->factory, condition, &test));
        SD_TRY(SD_PUSH(d->factory.arena, d->tests, test));
        SD_TRY(sd_atom_compile(&d->factory, condition, &atom));
        SD_TRY(SD_PUSH(d->factory.arena, d->guards, atom));
    }
    return SD_PUSH(d->factory.arena, *out, id);
}

/* A channel has two sets of partners: its receivers, then its senders. */
static sd_status describe_rule(describer *d, const dve_rules *all, uint32_t r, sd_ids *partners, sd_rule *out) {
    const sd_dve_step *step = &all->model->steps[r];
    const sd_dve_rule *rule = step->rule;
    sd_arena *arena = d->factory.arena;
    uint32_t first_point = all->first_point[rule->process->number];
    sd_ids to = {0}, guards = {0}, needs = {0};
    sd_footprint footprint = {0};
    SD_TRY(SD_PUSH(arena, to, first_point + rule->to->number));
    SD_TRY(sd_dve_footprint(&d->factory, step, &footprint));
    if (step->guard_tree)
        SD_TRY(add_guards(d, step->guard_tree, &guards));
    if (rule->channel && !rule->channel->capacity) {
        SD_TRY(SD_PUSH(arena, partners[2 * rule->channel->number + rule->sends], r));
        SD_TRY(SD_PUSH(arena, needs, 2 * rule->channel->number + !rule->sends));
    }
    const sd_construct *written = &all->model->base.syntax->constructs[rule->construct];
    *out = (sd_rule){.from = first_point + rule->from->number,
                     .to = sd_list_of(&to),
                     .guards = sd_list_of(&guards),
                     .reads = sd_list_of(&footprint.reads),
                     .writes = sd_list_of(&footprint.writes),
                     .needs = sd_list_of(&needs),
                     .priority = rule->from->committed || rule->to->committed ? SD_PREEMPTS : SD_ORDINARY,
                     .shows = written->name,
                     .span = written->span};
    return SD_OK;
}

static sd_status number_points(sd_arena *arena, dve_rules *all) {
    const sd_dve_symbols *processes = &all->model->system.processes;
    sd_ids components = {0};
    SD_TRY(SD_NEW(arena, all->first_point, processes->count));
    for (uint32_t p = 0; p < processes->count; p++) {
        all->first_point[p] = (uint32_t)components.count;
        for (size_t l = 0; l < processes->at[p]->locations.count; l++)
            SD_TRY(SD_PUSH(arena, components, p));
    }
    all->base.component = components.at;
    all->base.point_count = (uint32_t)components.count;
    return SD_OK;
}

sd_status sd_dve_describe_rules(const sd_model *model, sd_arena *arena, const sd_rules **out, sd_error *err) {
    SD_SCRATCH(scratch);
    describer d = {
        .factory = {.arena = arena, .err = err}, .guard_texts = {.arena = &scratch}, .text = {.arena = &scratch}};
    const sd_dve_system *system = &((const sd_dve_model *)model)->system;
    dve_rules *all;
    sd_rule *rules;
    sd_ids *members;
    sd_list *partners;
    SD_TRY(SD_NEW(arena, all, 1));
    SD_TRY(SD_NEW(arena, rules, system->rules.count));
    SD_TRY(SD_NEW(arena, partners, 2 * system->channels.count));
    SD_TRY(SD_NEW(&scratch, members, 2 * system->channels.count));
    all->model = (const sd_dve_model *)model;
    all->base = (sd_rules){.component_count = (uint32_t)system->processes.count,
                           .rule_count = (uint32_t)system->rules.count,
                           .partner_set_count = 2 * (uint32_t)system->channels.count,
                           .rules = rules,
                           .partners = partners,
                           .locate = locate,
                           .holds = holds,
                           .parts = parts,
                           .may_change = may_change};
    SD_TRY(number_points(arena, all));
    for (uint32_t r = 0; r < all->base.rule_count; r++)
        SD_TRY(describe_rule(&d, all, r, members, &rules[r]));
    for (uint32_t set = 0; set < all->base.partner_set_count; set++)
        partners[set] = sd_list_of(&members[set]);
    all->tests = d.tests.at;
    all->base.guards = d.guards.at;
    all->base.guard_count = (uint32_t)d.guards.count;
    *out = &all->base;
    return SD_OK;
}
