/* A component's points, and its rules with their guards, reads and writes. */
#include "lang/csp/rules/automaton.h"

#include "base/ids.h"
#include "lang/expr/atom.h"
#include "lts/label.h"

enum { MAX_DEPTH = 1000 };

typedef struct {
    csp_automata *out;
    csp_terms *terms;
    csp_surveys surveys; /* of all that may run in its slot */
    uint32_t component;
    sd_arena *scratch;

    /* Stacks, of what was passed on the way down from the point `from`. */
    uint32_t from, depth;
    sd_ids guards, reads;
    sd_ids opened; /* the points of the operands that a step would start */
    csp_term_list calls;

    sd_ids returns; /* the points at which a sequence may go on */
    sd_interner guard_keys;
    uint32_t first_guard;
    /* Whether it has a hiding, or a composition. An action that needs a partner may then complete inside it. */
    bool hides, nests;
} builder;

static sd_status append(builder *b, sd_ids *to, const uint32_t *ids, size_t count) {
    SD_TRY(csp_spend(&b->out->effort, count));
    return sd_ids_append(b->scratch, to, (sd_list){ids, (uint32_t)count});
}

/* ---- Points ---- */

uint32_t sd_csp_find_point(const csp_automata *automata, uint32_t component, const csp_term *head, bool atomic) {
    uint32_t key[] = {component, head->id, atomic};
    return sd_interner_find(&automata->point_keys, key, sizeof key);
}

static sd_status add_point(builder *b, csp_term *head, bool atomic, sd_ids *out) {
    csp_automata *a = b->out;
    uint32_t id, key[] = {b->component, head->id, atomic};
    SD_TRY(sd_intern(&a->point_keys, key, sizeof key, &id));
    if (id == a->points.count) {
        SD_TRY(SD_PUSH(&a->model->arena, a->points, (csp_point){head, atomic}));
        SD_TRY(SD_PUSH(&a->model->arena, a->components, b->component));
    }
    return append(b, out, &id, 1);
}

static uint32_t running_children(const builder *b, const csp_term *term) {
    csp_shape shape = term->is;
    shape.kind = csp_true_kind(b->terms->spec, term);
    return csp_running_children(&shape);
}

/* Adds the points at which a term starts. */
static sd_status enter(builder *b, csp_term *term, bool atomic, sd_ids *out) {
    csp_kind kind = csp_true_kind(b->terms->spec, term);
    uint32_t running = running_children(b, term);
    if (!running)
        return add_point(b, term, atomic, out);
    b->hides |= kind == CSP_HIDE;
    b->nests |= kind >= CSP_PARALLEL;
    for (uint32_t i = 0; i < running; i++)
        SD_TRY(enter(b, term->is.children[i], atomic || kind == CSP_ATOMIC, out));
    for (const csp_term *then = kind == CSP_SEQUENCE ? term->is.children[1] : NULL; then; then = csp_rest(then))
        SD_TRY(enter(b, then->is.children[0], atomic, &b->returns));
    return kind == CSP_COUNTED && kind != term->is.kind ? add_point(b, b->terms->skip, atomic, out) : SD_OK;
}

/* ---- Data ---- */

static sd_status add_footprint(builder *b, const csp_formula *formula, sd_ids *writes) {
    SD_SCRATCH(scratch);
    sd_footprint footprint = {0};
    SD_TRY(sd_csp_formula_footprint(b->terms, formula, &scratch, &footprint));
    SD_TRY(append(b, &b->reads, footprint.reads.at, footprint.reads.count));
    return writes ? append(b, writes, footprint.writes.at, footprint.writes.count) : SD_OK;
}

static sd_status add_guard(builder *b, const sd_expr *expr, bool truth) {
    uintptr_t key[] = {(uintptr_t)expr, truth};
    uint32_t id;
    SD_TRY(sd_intern(&b->guard_keys, key, sizeof key, &id));
    id += b->first_guard;
    if (id == b->out->guards.count) {
        sd_atom atom;
        if (!truth)
            SD_TRY(sd_expr_apply(&b->terms->factory, SD_OP_NOT, expr, NULL, expr->span, &expr));
        SD_TRY(sd_atom_compile(&b->terms->factory, expr, &atom));
        SD_TRY(SD_PUSH(b->terms->factory.arena, b->out->guards, atom));
    }
    return append(b, &b->guards, &id, 1);
}

/* The parts of a conjunction are guards of their own, so that one that is false says more. */
static sd_status add_guards(builder *b, const sd_expr *expr, bool truth) {
    if (expr->op == SD_OP_NOT)
        return add_guards(b, expr->operands[0], !truth);
    if (expr->op != (truth ? SD_OP_AND : SD_OP_OR))
        return add_guard(b, expr, truth);
    for (uint32_t i = 0; i < expr->count; i++)
        SD_TRY(add_guards(b, expr->operands[i], truth));
    return SD_OK;
}

static sd_status assume(builder *b, const csp_formula *condition, bool truth) {
    const sd_expr *expr = condition->expr;
    if (expr->has_parameters || expr->has_effect || !expr->has_state)
        return add_footprint(b, condition, NULL);
    return add_guards(b, expr, truth);
}

/* A buffer is read and written. */
static sd_status add_buffer(builder *b, const csp_term *prefix, sd_ids *writes) {
    csp_slots buffers = sd_csp_buffer_slots(b->terms, prefix);
    for (uint32_t slot = buffers.first; slot < buffers.end; slot++) {
        SD_TRY(append(b, &b->reads, &slot, 1));
        SD_TRY(append(b, writes, &slot, 1));
    }
    return SD_OK;
}

/* ---- Rules ---- */

static sd_status push_rule(csp_automata *a, sd_rule rule, csp_action action) {
    if (a->list.count == SD_MAX_RULES)
        return SD_BAD_INPUT;
    SD_TRY(SD_PUSH(&a->model->arena, a->list, rule));
    return SD_PUSH(&a->model->arena, a->actions, action);
}

static const char *shown_by(const builder *b, csp_action action) {
    const csp_shape *is = &action.term->is;
    const csp_spec *spec = b->terms->spec;
    if (action.label != SD_NONE)
        return sd_csp_label_text(b->terms, action.label);
    if (!csp_is_prefix(is->kind))
        return action.how == CSP_ACTS_ENDING ? SD_TERMINATE : NULL;
    return is->kind == CSP_EVENT ? spec->events.at[is->name].name : spec->declarations.at[is->name]->name->text;
}

static sd_status add_rule(builder *b, csp_action action, csp_term *target, bool atomic, const sd_ids *writes) {
    size_t opened = b->opened.count;
    sd_rule rule = {.from = b->from, .priority = atomic ? SD_URGENT : SD_ORDINARY, .shows = shown_by(b, action)};
    SD_TRY(enter(b, target, atomic, &b->opened));
    SD_TRY(csp_spend(&b->out->effort, b->opened.count + b->guards.count + b->reads.count));
    SD_TRY(sd_keep_list(&b->terms->slab, &b->opened, &rule.to));
    SD_TRY(sd_keep_list(&b->terms->slab, &b->guards, &rule.guards));
    SD_TRY(sd_keep_list(&b->terms->slab, &b->reads, &rule.reads));
    SD_TRY(sd_keep_list(&b->terms->slab, writes, &rule.writes));
    b->opened.count = opened;
    return push_rule(b->out, rule, action);
}

static sd_status add_prefix(builder *b, const csp_term *term, bool atomic) {
    const csp_shape *is = &term->is;
    csp_action action = {CSP_ACTS_ALONE, term, SD_NONE};
    sd_ids writes = {0};
    for (uint32_t i = 0; i < is->formula_count; i++)
        SD_TRY(add_footprint(b, is->formulas[i], &writes));
    if (csp_is_plain_event(is)) {
        action.how = CSP_ACTS_JOINTLY;
        SD_TRY(sd_csp_event_label(b->terms, term, &action.label));
    } else if (is->kind != CSP_EVENT && b->terms->spec->declarations.at[is->name]->capacity) {
        SD_TRY(add_buffer(b, term, &writes));
    } else if (is->kind != CSP_EVENT) {
        action.how = is->kind == CSP_OUTPUT ? CSP_ACTS_SENDING : CSP_ACTS_RECEIVING;
    }
    return add_rule(b, action, is->children[0], atomic, &writes);
}

static sd_status descend(builder *b, csp_term *term, bool atomic);

static sd_status take_branch(builder *b, const csp_term *term, uint32_t i, bool atomic) {
    if (term->is.kind == CSP_GUARD || term->is.kind == CSP_IFA)
        return descend(b, term->is.children[i], atomic);
    return add_rule(b, (csp_action){CSP_ACTS_ALONE, term, SD_NONE}, term->is.children[i], atomic, &(sd_ids){0});
}

/* Each branch assumes its own condition, and that those before it are false. */
static sd_status add_branches(builder *b, const csp_term *term, bool atomic) {
    for (uint32_t i = 0; i < term->is.child_count; i++) {
        const csp_formula *condition = i < term->is.formula_count ? term->is.formulas[i] : NULL;
        size_t guards = b->guards.count;
        if (condition && !condition->value)
            continue;
        if (condition)
            SD_TRY(assume(b, condition, true));
        SD_TRY(take_branch(b, term, i, atomic));
        b->guards.count = guards;
        if (condition && condition->value != CSP_UNKNOWN)
            break;
        if (condition && i + 1 < term->is.child_count)
            SD_TRY(assume(b, condition, false));
    }
    return SD_OK;
}

/* What a call was taken to stand for; NULL if no survey reached it. */
static csp_term *body_of(const builder *b, const csp_term *call) {
    for (size_t i = 0; i < b->surveys.count; i++) {
        uint32_t id = sd_interner_find(&b->surveys.at[i]->calls, &call->id, sizeof call->id);
        if (id != SD_NONE)
            return b->surveys.at[i]->bodies.at[id];
    }
    return NULL;
}

/* Recursion through guards alone is followed once round, which is enough to meet all that it reads. */
static sd_status descend_call(builder *b, csp_term *call, bool atomic) {
    csp_term *body = body_of(b, call);
    uint32_t times = 0;
    for (size_t i = 0; i < b->calls.count; i++)
        times += b->calls.at[i] == call;
    if (times > 1)
        return SD_OK;
    if (!body)
        return SD_BAD_INPUT;
    for (uint32_t i = 0; i < call->is.formula_count; i++)
        SD_TRY(add_footprint(b, call->is.formulas[i], NULL));
    SD_TRY(SD_PUSH(b->scratch, b->calls, call));
    SD_TRY(descend(b, body, atomic));
    b->calls.count--;
    return SD_OK;
}

static sd_status descend_by_kind(builder *b, csp_term *term, bool atomic) {
    csp_kind kind = csp_true_kind(b->terms->spec, term);
    if (csp_is_prefix(kind))
        return add_prefix(b, term, atomic);
    if (kind >= CSP_GUARD && kind <= CSP_CASE)
        return add_branches(b, term, atomic);
    if (kind == CSP_CALL)
        return descend_call(b, term, atomic);
    if (kind == CSP_ASSERT)
        SD_TRY(add_footprint(b, term->is.formulas[0], NULL));
    if (kind == CSP_SKIP || kind == CSP_ASSERT)
        return add_rule(b, (csp_action){CSP_ACTS_ENDING, term, SD_NONE}, b->terms->stop, atomic, &(sd_ids){0});
    uint32_t running = running_children(b, term);
    if (running)
        SD_TRY(enter(b, term, atomic, &b->opened));
    if (kind == CSP_COUNTED && kind != term->is.kind)
        SD_TRY(descend(b, b->terms->skip, atomic));
    for (uint32_t i = 0; i < (running ? running : term->is.child_count); i++)
        SD_TRY(kind == CSP_INTERNAL ? take_branch(b, term, i, atomic)
                                    : descend(b, term->is.children[i], atomic || kind == CSP_ATOMIC));
    return SD_OK;
}

static sd_status descend(builder *b, csp_term *term, bool atomic) {
    size_t guards = b->guards.count, reads = b->reads.count, opened = b->opened.count;
    SD_TRY(++b->depth > MAX_DEPTH ? SD_BAD_INPUT : csp_spend(&b->out->effort, 1 + b->calls.count));
    SD_TRY(descend_by_kind(b, term, atomic));
    b->depth--;
    b->guards.count = guards;
    b->reads.count = reads;
    b->opened.count = opened;
    return SD_OK;
}

/* ---- Passes over the whole component ---- */

/* A term from another slot may have any head of the surveys, in any context that the model has. */
static sd_status add_moved_points(builder *b) {
    const csp_spec *spec = b->terms->spec;
    sd_ids all = {0};
    b->hides = csp_uses(spec, CSP_HIDE);
    b->nests = true;
    for (const csp_survey **survey = b->surveys.at; survey < b->surveys.at + b->surveys.count; survey++)
        for (size_t i = 0; i < (*survey)->sites.count; i++)
            for (int atomic = 0; atomic <= csp_uses(spec, CSP_ATOMIC); atomic++)
                SD_TRY(
                    enter(b, (*survey)->sites.at[i].term, atomic, csp_uses(spec, CSP_SEQUENCE) ? &b->returns : &all));
    return SD_OK;
}

static sd_status add_returns(builder *b, sd_rule *rule) {
    sd_ids to = {0};
    SD_TRY(append(b, &to, rule->to.at, rule->to.count));
    SD_TRY(append(b, &to, b->returns.at, b->returns.count));
    SD_TRY(sd_keep_list(&b->terms->slab, &to, &rule->to));
    sd_release(b->scratch, to.at);
    return SD_OK;
}

static bool may_act_alone(const builder *b, csp_action action) {
    if (action.how == CSP_ACTS_JOINTLY)
        return b->hides || action.label == SD_NONE;
    return action.how == CSP_ACTS_ENDING ? b->returns.count > 0 : action.how != CSP_ACTS_ALONE && b->nests;
}

/* A rule that may finish a part of a sequence also leads to the points after each `;`. If the component has a
 * composition inside and an urgent rule, all its rules are urgent, since an ordinary step may synchronise with an
 * atomic one. A rule that may also act alone gets a copy that does. */
static sd_status finish_rules(builder *b, size_t first) {
    csp_automata *a = b->out;
    size_t end = a->list.count;
    bool all_urgent = false;
    for (size_t r = first; r < end; r++)
        all_urgent |= b->nests && a->list.at[r].priority == SD_URGENT;
    for (size_t r = first; r < end; r++) {
        sd_rule *rule = &a->list.at[r];
        csp_action action = a->actions.at[r];
        bool returns = action.how == CSP_ACTS_ENDING;
        for (uint32_t i = 0; i < rule->to.count; i++)
            returns |= a->points.at[rule->to.at[i]].head == b->terms->skip;
        if (returns)
            SD_TRY(add_returns(b, rule));
        if (all_urgent)
            rule->priority = SD_URGENT;
        if (may_act_alone(b, action))
            SD_TRY(push_rule(a, *rule, (csp_action){CSP_ACTS_ALONE, action.term, SD_NONE}));
    }
    return SD_OK;
}

sd_status sd_csp_add_automaton(csp_automata *automata, uint32_t component) {
    SD_SCRATCH(scratch);
    csp_model *model = automata->model;
    csp_range *range = &automata->ranges[component];
    builder b = {automata,
                 &model->terms,
                 .component = component,
                 .scratch = &scratch,
                 .guard_keys = {.arena = &scratch},
                 .first_guard = (uint32_t)automata->guards.count};
    /* The prelude runs alone, so it needs only some rule that keeps its moves from commuting. */
    bool is_prelude = component == model->frame.leaf_end;
    const csp_survey *own;
    SD_TRY(sd_csp_survey(model, component, &own));
    SD_TRY(sd_csp_slot_surveys(&scratch, model, component, range->is_mobile, &automata->effort, &b.surveys));
    SD_TRY(enter(&b, is_prelude ? model->terms.stop : model->components.at[component].start, false, &b.opened));
    if (is_prelude)
        SD_TRY(push_rule(automata, (sd_rule){.from = range->first_point},
                         (csp_action){CSP_ACTS_ALONE, model->terms.stop, SD_NONE}));
    b.opened.count = 0;
    if (range->is_mobile)
        SD_TRY(add_moved_points(&b));
    for (b.from = range->first_point; b.from < automata->points.count; b.from++)
        SD_TRY(descend(&b, automata->points.at[b.from].head, automata->points.at[b.from].atomic));
    sd_ids_sort_distinct(&b.returns);
    SD_TRY(finish_rules(&b, range->first_rule));
    range[1].first_point = (uint32_t)automata->points.count;
    range[1].first_rule = (uint32_t)automata->list.count;
    return SD_OK;
}
