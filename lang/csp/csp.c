/* CSP# behind the model interface. read/ makes nodes of the text, term/ makes terms of the nodes, and run/ makes states
 * and moves of the terms. rules/ analyses them for the groups and the reductions. run/model.h is the place to start. */
#include "lang/csp/csp.h"

#include "lang/csp/run/model.h"
#include "lang/expr/atom.h"
#include "lang/expr/split.h"
#include "lang/foreign.h"

enum { CACHED_TERMS = 1 << 9 }; /* of a component; one that has no more is quickest with whole terms in the cache */

static sd_status new_stepper(const sd_model *base, sd_arena *arena, sd_stepper **out) {
    csp_stepper *stepper;
    SD_TRY(SD_NEW(arena, stepper, 1));
    *stepper = (csp_stepper){.base = {base}, .model = (csp_model *)base, .arena = arena, .composer = {.arena = arena}};
    *out = &stepper->base;
    SD_TRY(sd_machine_new(arena, stepper->model->spec->pool, base->slot_count, &stepper->machine));
    return sd_csp_cache_new(stepper);
}

static sd_status evaluate(sd_stepper *base, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    return sd_atom_evaluate(&((csp_stepper *)base)->machine, atom, state, out, err);
}

static void consult(sd_stepper *stepper, struct sd_oracle *oracle) {
    sd_machine_consult(&((csp_stepper *)stepper)->machine, oracle);
}

static sd_status distance(sd_stepper *base, const sd_atom *atom, const int32_t *state, uint32_t *out, sd_error *err) {
    return sd_atom_distance(&((csp_stepper *)base)->machine, atom, state, out, err);
}

/* Unlike csp_memo_of, it cannot fail. With ω no term has a skeleton, so none has to be put together. */
static const csp_local_state *local_state_of(const csp_stepper *stepper, uint32_t component, int32_t value) {
    const csp_memos *memos = &stepper->memos[component];
    if ((size_t)value < memos->count && memos->at[value].local_state)
        return memos->at[value].local_state;
    csp_model *model = csp_lock(stepper->base.model);
    const csp_local_state *local_state = model->components.at[component].local_states.at[value];
    csp_unlock(model, SD_OK, NULL);
    return local_state;
}

static bool is_abstract(sd_stepper *base, const int32_t *state) {
    const csp_stepper *stepper = (const csp_stepper *)base;
    const csp_model *model = stepper->model;
    for (uint32_t i = 0; model->base.can_be_abstract && i < model->components.count; i++)
        if (local_state_of(stepper, i, state[model->first_component + i])->is_abstract)
            return true;
    return false;
}

static bool is_nested(sd_stepper *base, const int32_t *state, uint32_t component) {
    csp_model *model = csp_lock(base->model);
    bool is = sd_csp_is_nested(model, component, state[model->first_component + component]);
    csp_unlock(model, SD_OK, NULL);
    return is;
}

static const char *label(const sd_model *base, uint32_t id) {
    return sd_csp_label_text(&((const csp_model *)base)->terms, id);
}

static sd_status compile_atom(csp_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out) {
    const sd_expr *expr;
    csp_node *event;
    SD_TRY(sd_csp_read_atom(model->spec, text, events, &expr, &event, &model->error));
    if (expr)
        return sd_atom_compile(&(sd_expr_factory){arena, model->spec->pool, &model->error}, expr, out);
    /* As in PAT, either half of a rendezvous names the whole. */
    if ((event->kind == CSP_OUTPUT || event->kind == CSP_INPUT) && !model->spec->declarations.at[event->name]->capacity)
        event->kind = CSP_RENDEZVOUS;
    SD_SCRATCH(scratch);
    sd_ids labels = {0};
    SD_TRY(sd_csp_add_labels(&model->terms, &(csp_nodes){&event, 1, 1}, NULL, &scratch, &labels));
    *out = (sd_atom){.event = label(&model->base, labels.at[0])};
    return SD_OK;
}

static sd_status compile(const sd_model *base, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err) {
    csp_model *model = csp_lock(base);
    return csp_unlock(model, compile_atom(model, arena, text, events, out), err);
}

static const sd_model_ops operations = {
    .new_stepper = new_stepper,
    .moves = sd_csp_moves,
    .evaluate = evaluate,
    .distance = distance,
    .consult = consult,
    .is_abstract = is_abstract,
    .is_nested = is_nested,
    .participants = sd_csp_participants,
    .label = label,
    .origin = sd_csp_origin,
    .describe = sd_csp_describe,
    .describe_whole = sd_csp_describe_whole,
    .compile = compile,
    .split = sd_atom_split,
    .groups = sd_csp_groups,
    .rules = sd_csp_rules,
};

static void release(void *resource) {
    csp_model *model = resource;
    pthread_mutex_destroy(&model->lock);
    sd_arena_free(&model->arena);
}

static sd_status new_model(sd_arena *arena, csp_model **out) {
    pthread_mutexattr_t recursive;
    SD_TRY(SD_NEW(arena, *out, 1));
    if (pthread_mutexattr_init(&recursive))
        return SD_NO_MEMORY;
    bool failed =
        pthread_mutexattr_settype(&recursive, PTHREAD_MUTEX_RECURSIVE) || pthread_mutex_init(&(*out)->lock, &recursive);
    pthread_mutexattr_destroy(&recursive);
    return failed ? SD_NO_MEMORY : sd_defer(arena, release, *out);
}

static sd_status load(sd_arena *arena, const sd_source *source, const sd_gen_options *options, const sd_model **out,
                      sd_error *err) {
    csp_model *model;
    SD_TRY(new_model(arena, &model));
    model->options = *options;
    model->first_nested = CACHED_TERMS;
    sd_status status = sd_csp_read(&model->arena, source, options, &model->spec, err);
    if (status == SD_BAD_INPUT)
        sd_note_if_cspm(source, err);
    SD_TRY(status);
    model->base = (sd_model){.ops = &operations,
                             .name = source->name,
                             .process = model->spec->process,
                             .assertions = model->spec->assertions.at,
                             .assertion_count = (uint32_t)model->spec->assertions.count};
    SD_TRY(sd_csp_syntax(model->spec, &model->base.syntax));
    SD_TRY(sd_pool_new(&model->arena, &model->origins));
    SD_TRY(sd_jit_new(&model->arena, options, true, &model->jit));
    SD_TRY(sd_csp_terms_start(&model->terms, model->spec, &model->options, &model->error));
    *out = &model->base;
    return csp_unlock(model, sd_csp_lay_out(csp_lock(*out)), err);
}

const sd_language sd_csp = {.name = "CSP#",
                            .extensions = {".csp"},
                            .operators = sd_csp_operators,
                            .recognises = sd_csp_recognises,
                            .load = load};
