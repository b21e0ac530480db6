/* The slots of a state: variables and buffers, components, folded references, and last the hidden variables. */
#include "lang/csp/run/model.h"

/* Beyond these limits, a composition stays inside one component. */
enum { MAX_DEPTH = 64, MAX_COMPONENTS = 1 << 15 };

typedef struct {
    csp_term *term;
    uint32_t fold, depth;
} operand;

typedef SD_VEC(operand) operands;

typedef struct {
    csp_model *model;
    size_t planned_components; /* if every operand met so far becomes one */
} planner;

static bool is_recursive(const csp_model *model, const csp_term *call, uint32_t fold) {
    while (fold != SD_NONE && model->folds.at[fold].call->is.name != call->is.name)
        fold = model->folds.at[fold].outer;
    return fold != SD_NONE;
}

/* The composition beneath any references and hidings, or NULL. Unguarded recursion is left to fail as it runs. */
static sd_status find_composition(const planner *p, operand o, const csp_term **out) {
    *out = NULL;
    for (csp_term *term = o.term; o.depth < MAX_DEPTH; o.depth++) {
        csp_kind kind = term->is.kind;
        if (kind == CSP_PARALLEL || kind == CSP_INTERLEAVE || kind == CSP_COUNTED)
            *out = kind == CSP_COUNTED || p->planned_components + term->is.child_count <= MAX_COMPONENTS ? term : NULL;
        if (kind == CSP_HIDE)
            term = term->is.children[0];
        else if (kind == CSP_CALL && csp_has_constant_arguments(term) && !is_recursive(p->model, term, o.fold))
            SD_TRY(sd_csp_unfold(&p->model->terms, term, &term));
        else
            break;
    }
    return SD_OK;
}

/* Passes the references above a composition. The explored process is the same state as its body, so those at the top
 * need no slot. */
static sd_status unfold(const planner *p, operand *o, bool is_top) {
    csp_model *model = p->model;
    for (; o->term->is.kind == CSP_CALL; o->depth++) {
        if (!is_top) {
            SD_TRY(SD_PUSH(&model->arena, model->folds, (csp_fold){.outer = o->fold, .call = o->term}));
            o->fold = (uint32_t)model->folds.count - 1;
        }
        SD_TRY(sd_csp_unfold(&model->terms, o->term, &o->term));
    }
    return SD_OK;
}

static bool is_beneath_references(const csp_term *composition, const csp_term *term) {
    while (term != composition && term->is.kind == CSP_CALL)
        term = term->body;
    return term == composition;
}

/* Lists the operands, flattening those that are the same operator. `||` is not flattened if the model declares
 * alphabets, since that could change which operands synchronise. */
static sd_status gather(planner *p, operand whole, sd_arena *arena, operands *out) {
    const csp_shape *is = &whole.term->is;
    bool merges = is->kind == CSP_INTERLEAVE || !p->model->spec->declares_alphabets;
    p->planned_components += is->child_count - 1;
    for (uint32_t i = 0; i < is->child_count; i++) {
        operand o = {is->children[i], whole.fold, whole.depth + 1};
        const csp_term *inner;
        SD_TRY(find_composition(p, o, &inner));
        if (inner && inner->is.kind == is->kind && merges && is_beneath_references(inner, o.term)) {
            SD_TRY(unfold(p, &o, false));
            SD_TRY(gather(p, o, arena, out));
        } else {
            SD_TRY(SD_PUSH(arena, *out, o));
        }
    }
    return SD_OK;
}

static sd_status plan(planner *p, operand o, bool is_top, csp_frame *frame);

static sd_status find_sync(csp_model *model, const operands *list, csp_frame *frame) {
    SD_SCRATCH(scratch);
    csp_term **terms;
    uint32_t sync;
    SD_TRY(SD_NEW(&scratch, terms, list->count));
    for (size_t i = 0; i < list->count; i++)
        terms[i] = list->at[i].term;
    SD_TRY(sd_csp_sync(&model->terms, terms, frame->count, &sync));
    frame->sync = model->terms.syncs.at[sync];
    return SD_OK;
}

static sd_status add_interleaving(csp_model *model, const csp_frame *frame) {
    sd_ids interleaving = {0};
    for (uint32_t i = 0; i < frame->count; i++) {
        if (frame->operands[i].operands)
            continue;
        csp_component *component = &model->components.at[frame->operands[i].leaf];
        component->interleaving = (uint32_t)model->interleavings.count;
        component->rank = (uint32_t)interleaving.count;
        SD_TRY(SD_PUSH(&model->arena, interleaving, frame->operands[i].leaf));
    }
    return SD_PUSH(&model->arena, model->interleavings, interleaving);
}

static sd_status plan_operator(planner *p, operand o, bool is_top, csp_frame *frame) {
    SD_SCRATCH(scratch);
    csp_model *model = p->model;
    const csp_shape *is = &o.term->is;
    operands list = {0};
    csp_frame *inner;
    if (is->kind == CSP_HIDE) {
        frame->hidden = sd_pool_at(model->terms.sets, is->name);
        SD_TRY(SD_PUSH(&scratch, list, (operand){is->children[0], o.fold, o.depth + 1}));
    } else {
        SD_TRY(gather(p, o, &scratch, &list));
    }
    SD_TRY(SD_NEW(&model->arena, inner, list.count));
    frame->kind = is->kind;
    frame->count = (uint32_t)list.count;
    frame->operands = inner;
    if (is->kind == CSP_PARALLEL)
        SD_TRY(find_sync(model, &list, frame));
    for (size_t i = 0; i < list.count; i++)
        SD_TRY(plan(p, list.at[i], is_top && is->kind == CSP_HIDE, &inner[i]));
    return is->kind == CSP_INTERLEAVE ? add_interleaving(model, frame) : SD_OK;
}

/* A counted composition is one component. */
static sd_status plan(planner *p, operand o, bool is_top, csp_frame *frame) {
    csp_model *model = p->model;
    const csp_term *composition;
    SD_TRY(find_composition(p, o, &composition));
    if (composition)
        SD_TRY(unfold(p, &o, is_top));
    frame->leaf = (uint32_t)model->components.count;
    if (composition && o.term->is.kind != CSP_COUNTED)
        SD_TRY(plan_operator(p, o, is_top, frame));
    else
        SD_TRY(SD_PUSH(&model->arena, model->components,
                       (csp_component){.fold = o.fold, .interleaving = SD_NONE, .start = o.term}));
    frame->leaf_end = (uint32_t)model->components.count;
    return SD_OK;
}

/* The composition in which a process must end up, if it gets that far: the end of its prefixes and sequences. */
static sd_status find_entry(const planner *p, csp_term *term, uint32_t depth, csp_term **out) {
    csp_terms *terms = &p->model->terms;
    for (*out = NULL; depth < MAX_DEPTH; depth += !csp_is_prefix(term->is.kind)) {
        const csp_shape *is = &term->is;
        const csp_term *composition;
        SD_TRY(find_composition(p, (operand){term, SD_NONE, 0}, &composition));
        if (composition) {
            *out = term;
            break;
        }
        if (is->kind == CSP_HIDE) {
            SD_TRY(find_entry(p, is->children[0], depth + 1, out));
            return *out ? sd_csp_make(terms, (csp_shape){CSP_HIDE, is->name, .child_count = 1, .children = out}, out)
                        : SD_OK;
        }
        if (is->kind == CSP_CALL && csp_has_constant_arguments(term)) {
            SD_TRY(sd_csp_unfold(terms, term, &term));
        } else if (is->kind == CSP_SEQUENCE) {
            for (const csp_term *then = is->children[1]; then; then = csp_rest(then))
                term = then->is.children[0];
        } else if (csp_is_prefix(is->kind) && !is->detail) {
            term = is->children[0];
        } else {
            break;
        }
    }
    return SD_OK;
}

static sd_status plan_root(csp_model *model, csp_term *root) {
    planner p = {model, 2};
    csp_term *entry;
    SD_TRY(find_entry(&p, root, 0, &entry));
    if (entry && entry != root)
        SD_TRY(sd_csp_begin(&model->terms, entry, &model->entry));
    if (!model->entry)
        return plan(&p, (operand){root, SD_NONE, 0}, true, &model->frame);
    SD_TRY(plan(&p, (operand){entry, SD_NONE, 0}, false, &model->frame));
    model->prelude = (csp_frame){.leaf = model->frame.leaf_end, .leaf_end = model->frame.leaf_end + 1};
    return SD_PUSH(&model->arena, model->components,
                   (csp_component){.fold = SD_NONE, .interleaving = SD_NONE, .start = root});
}

/* If the model is one component, the explored process and its body are one state. It is shown by the process's name
 * where that is possible. */
static sd_status set_alias(csp_model *model, csp_term *root) {
    csp_term *body;
    if (model->frame.operands || model->components.at[0].start != root || !csp_has_constant_arguments(root))
        return SD_OK;
    SD_TRY(sd_csp_unfold(&model->terms, root, &body));
    SD_TRY(sd_csp_begin(&model->terms, body, &body));
    bool by_name = body->is.kind != CSP_CALL && !csp_running_children(&body->is) && !csp_is_finished(body);
    model->alias = by_name ? root : body;
    model->aliased = by_name ? body : root;
    return SD_OK;
}

/* Termination leads to Stop. An interleaving of Stops is Stop; other compositions of them are not. */
static csp_term *final_term(const csp_model *model) {
    const csp_frame *frame = &model->frame;
    bool is_stop = !frame->operands || (frame->kind == CSP_INTERLEAVE &&
                                        frame->count == model->interleavings.at[model->interleavings.count - 1].count);
    return is_stop ? model->terms.stop : model->terms.terminated;
}

static uint32_t place_variables(csp_model *model, bool hidden, uint32_t slot) {
    for (size_t i = 0; i < model->spec->values.count; i++) {
        csp_declaration *declaration = model->spec->values.at[i];
        if (!csp_has_slots(declaration) || declaration->hidden != hidden)
            continue;
        declaration->variable.slot = slot;
        slot += SD_MAX(declaration->variable.length, 1);
    }
    return slot;
}

static sd_status start_variable(csp_model *model, const csp_declaration *declaration, int32_t *initial) {
    const sd_variable *variable = &declaration->variable;
    const sd_any *cells =
        variable->length ? sd_any_as_tuple(model->spec->pool, declaration->initial)->items : &declaration->initial;
    for (uint32_t i = 0; i < SD_MAX(variable->length, 1); i++) {
        initial[variable->slot + i] = cells[i];
        model->declared[variable->slot + i] = declaration;
    }
    if (declaration->ranged && !model->warned)
        SD_TRY(SD_NEW(&model->arena, model->warned, model->spec->declarations.count));
    return SD_OK;
}

static sd_status give_slots(csp_model *model) {
    model->first_component = place_variables(model, false, 0);
    uint32_t slot = model->first_component + (uint32_t)model->components.count;
    for (size_t i = 0; i < model->folds.count; i++)
        model->folds.at[i].slot = slot++;
    model->base.slot_count = place_variables(model, true, slot);
    model->base.hidden_count = model->base.slot_count - slot;

    int32_t *initial;
    bool *holds_data;
    SD_TRY(SD_NEW(&model->arena, holds_data, model->base.slot_count));
    SD_TRY(SD_NEW(&model->arena, initial, model->base.slot_count));
    SD_TRY(SD_NEW(&model->arena, model->declared, model->base.slot_count));
    model->base.initial = initial;
    model->base.holds_data = holds_data;
    for (size_t i = 0; i < model->spec->values.count; i++)
        if (csp_has_slots(model->spec->values.at[i]))
            SD_TRY(start_variable(model, model->spec->values.at[i], initial));
    for (uint32_t s = 0; s < model->base.slot_count; s++)
        holds_data[s] = model->declared[s] && !model->declared[s]->capacity;
    for (uint32_t i = 0; i < model->components.count; i++) {
        SD_TRY(sd_pool_new(&model->arena, &model->components.at[i].values));
        SD_TRY(sd_csp_slot_value(model, i, model->components.at[i].start, &initial[model->first_component + i]));
    }
    for (size_t i = 0; i < model->folds.count; i++)
        initial[model->folds.at[i].slot] = 1;
    return model->entry ? sd_csp_slot_value(model, model->prelude.leaf, model->entry, &model->entry_value) : SD_OK;
}

sd_status sd_csp_lay_out(csp_model *model) {
    const csp_spec *spec = model->spec;
    model->base.can_be_abstract = model->options.cutoff;
    for (size_t i = 0; i < spec->nodes.count; i++)
        model->base.can_be_abstract |= spec->nodes.at[i]->kind == CSP_COUNTED && !spec->nodes.at[i]->exprs.at[0];
    model->base.can_be_abstract &= !model->options.no_counters;
    csp_term *root;
    SD_TRY(sd_csp_instantiate(&model->terms, spec->root, NULL, NULL, &root));
    SD_TRY(plan_root(model, root));
    SD_TRY(set_alias(model, root));
    model->final = final_term(model);
    return give_slots(model);
}
