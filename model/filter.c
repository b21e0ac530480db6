#include "model/filter.h"

#include "base/text.h"
#include "lts/builder.h"
#include "model/groups.h"
#include "model/rules.h"

#include <stdatomic.h>

typedef enum { DROP, HIDE, VISIBLE } glob_kind;
typedef enum { UNDECIDED, KEPT, HIDDEN, DROPPED } treatment;

typedef struct {
    glob_kind kind;
    const char *text;
    atomic_bool matched, begins_label;
} glob;

typedef struct {
    glob *at;
    size_t count;
} globs;

static sd_status collect_globs(sd_arena *arena, const sd_gen_options *options, globs *out) {
    const sd_names lists[] = {[DROP] = options->drop, [HIDE] = options->hide, [VISIBLE] = options->visible};
    *out = (globs){0};
    SD_TRY(SD_NEW(arena, out->at, lists[DROP].count + lists[HIDE].count + lists[VISIBLE].count));
    for (glob_kind kind = DROP; kind <= VISIBLE; kind++)
        for (size_t i = 0; i < lists[kind].count; i++)
            out->at[out->count++] = (glob){.kind = kind, .text = lists[kind].at[i]};
    return SD_OK;
}

static treatment decide(globs all, const char *label) {
    bool given[VISIBLE + 1] = {0}, matched[VISIBLE + 1] = {0};
    for (glob *g = all.at; g < all.at + all.count; g++) {
        given[g->kind] = true;
        if (sd_glob_matches(g->text, label))
            g->matched = matched[g->kind] = true;
        else if (sd_starts_with(label, g->text))
            g->begins_label = true;
    }
    return matched[DROP] ? DROPPED : matched[HIDE] || given[VISIBLE] != matched[VISIBLE] ? HIDDEN : KEPT;
}

sd_status sd_filter_removes(const sd_gen_options *options, const char *label, bool *out) {
    SD_SCRATCH(scratch);
    globs all;
    SD_TRY(collect_globs(&scratch, options, &all));
    *out = decide(all, label) != KEPT;
    return SD_OK;
}

static void warn_unused(globs all, const char *name, const sd_observer *observer) {
    static const char *const options[] = {[DROP] = "--drop", [HIDE] = "--hide", [VISIBLE] = "--visible"};
    for (const glob *g = all.at; g < all.at + all.count; g++) {
        if (g->matched)
            continue;
        sd_error warning;
        sd_error_set(&warning, name, "%s '%s' matches no label", options[g->kind], g->text);
        if (g->begins_label)
            sd_error_note(&warning, "did you mean '%s*'?", g->text);
        sd_pass_warning(observer, &(sd_warning){SD_WARN_UNUSED_GLOB, g->text, &warning});
    }
}

/* ---- An LTS ---- */

static sd_status filter_edges(sd_arena *arena, const sd_lts *lts, const uint8_t *treatments, sd_lts *out) {
    SD_SCRATCH(scratch);
    uint32_t *first_edge, *renumbered, count = 0;
    sd_edge *edges;
    sd_names labels = {0};
    SD_TRY(SD_NEW(arena, first_edge, (size_t)lts->state_count + 1));
    SD_TRY(SD_NEW(arena, edges, lts->edge_count));
    SD_TRY(sd_new_nones(&scratch, lts->label_count, &renumbered));
    out->tau = SD_NONE;
    for (uint32_t s = 0; s < lts->state_count; first_edge[++s] = count) {
        for (SD_EACH_EDGE(e, lts, s)) {
            sd_edge edge = lts->edges[e];
            if (treatments[edge.label] == DROPPED)
                continue;
            bool internal = treatments[edge.label] == HIDDEN || edge.label == lts->tau;
            uint32_t *label = internal ? &out->tau : &renumbered[edge.label];
            if (*label == SD_NONE) {
                *label = (uint32_t)labels.count;
                SD_TRY(SD_PUSH(arena, labels, internal ? SD_TAU : lts->labels[edge.label]));
            }
            edges[count++] = (sd_edge){*label, edge.target, edge.origin};
        }
    }
    out->first_edge = first_edge;
    out->edges = edges;
    out->edge_count = count;
    out->labels = labels.at;
    out->label_count = (uint32_t)labels.count;
    return sd_sort_edges(edges, first_edge, lts->state_count);
}

sd_status sd_filter_lts(sd_arena *arena, const sd_lts *lts, const sd_gen_options *options, const sd_lts **out) {
    SD_SCRATCH(scratch);
    globs all;
    SD_TRY(collect_globs(&scratch, options, &all));
    *out = lts;
    if (!all.count)
        return SD_OK;
    uint8_t *treatments;
    SD_TRY(SD_NEW(&scratch, treatments, lts->label_count));
    for (uint32_t l = 0; l < lts->label_count; l++)
        treatments[l] = (uint8_t)decide(all, lts->labels[l]);
    warn_unused(all, lts->name, options->observer);
    sd_lts *filtered;
    SD_TRY(sd_lts_copy(arena, lts, &filtered));
    *out = filtered;
    return filter_edges(arena, lts, treatments, filtered);
}

/* ---- A model ---- */

typedef struct {
    sd_model base;
    sd_model_ops ops;
    const sd_model *inner;
    globs globs;
} filter;

typedef struct {
    sd_stepper base;
    sd_stepper *inner;
    sd_arena *arena;
    SD_VEC(uint8_t) treatments; /* by label */
} filter_stepper;

static const sd_model *inner_model(const sd_model *model) {
    return ((const filter *)model)->inner;
}

static sd_stepper *inner_stepper(sd_stepper *stepper) {
    return ((filter_stepper *)stepper)->inner;
}

static sd_status new_stepper(const sd_model *model, sd_arena *arena, sd_stepper **out) {
    filter_stepper *stepper;
    SD_TRY(SD_NEW(arena, stepper, 1));
    *stepper = (filter_stepper){.base = {model}, .arena = arena};
    *out = &stepper->base;
    return inner_model(model)->ops->new_stepper(inner_model(model), arena, &stepper->inner);
}

static const char *label(const sd_model *model, uint32_t id) {
    return inner_model(model)->ops->label(inner_model(model), id);
}

static sd_status filter_moves(sd_stepper *base, sd_moves *out) {
    filter_stepper *stepper = (filter_stepper *)base;
    size_t kept = 0;
    for (size_t m = 0; m < out->moves.count; m++) {
        sd_move move = out->moves.at[m];
        while (stepper->treatments.count <= move.label)
            SD_TRY(SD_PUSH(stepper->arena, stepper->treatments, UNDECIDED));
        uint8_t *known = &stepper->treatments.at[move.label];
        if (*known == UNDECIDED)
            *known = (uint8_t)decide(((const filter *)base->model)->globs, label(base->model, move.label));
        if (*known == HIDDEN)
            move.label = SD_LABEL_TAU;
        if (*known != DROPPED)
            out->moves.at[kept++] = move;
    }
    out->moves.count = kept;
    return SD_OK;
}

static sd_status moves(sd_stepper *stepper, const int32_t *state, sd_moves *out, sd_error *err) {
    SD_TRY(inner_model(stepper->model)->ops->moves(inner_stepper(stepper), state, out, err));
    return filter_moves(stepper, out);
}

static sd_status participants(const sd_model *model, const sd_move *move, sd_participants *out) {
    return sd_move_participants(inner_model(model), move, out);
}

static sd_status evaluate(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, int32_t *out, sd_error *err) {
    return inner_model(stepper->model)->ops->evaluate(inner_stepper(stepper), atom, state, out, err);
}

static sd_status distance(sd_stepper *stepper, const sd_atom *atom, const int32_t *state, uint32_t *out,
                          sd_error *err) {
    return inner_model(stepper->model)->ops->distance(inner_stepper(stepper), atom, state, out, err);
}

static void consult(sd_stepper *stepper, struct sd_oracle *oracle) {
    inner_model(stepper->model)->ops->consult(inner_stepper(stepper), oracle);
}

static bool is_abstract(sd_stepper *stepper, const int32_t *state) {
    return inner_model(stepper->model)->ops->is_abstract(inner_stepper(stepper), state);
}

static bool is_nested(sd_stepper *stepper, const int32_t *state, uint32_t component) {
    return inner_model(stepper->model)->ops->is_nested(inner_stepper(stepper), state, component);
}

static sd_status origin(const sd_model *model, sd_arena *arena, uint32_t id, sd_origin *out) {
    return inner_model(model)->ops->origin(inner_model(model), arena, id, out);
}

static sd_status describe(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_readings *out) {
    return inner_model(model)->ops->describe(inner_model(model), arena, slot, value, out);
}

static sd_status describe_whole(const sd_model *model, sd_arena *arena, uint32_t slot, int32_t value, sd_reading *out) {
    return inner_model(model)->ops->describe_whole(inner_model(model), arena, slot, value, out);
}

static sd_status compile(const sd_model *model, sd_arena *arena, const sd_source *text, bool events, sd_atom *out,
                         sd_error *err) {
    return inner_model(model)->ops->compile(inner_model(model), arena, text, events, out, err);
}

typedef struct {
    sd_groups base;
    const sd_groups *inner;
} filter_groups;

static sd_status group_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                             sd_moves *out, bool *active, sd_error *err) {
    const sd_groups *inner = ((const filter_groups *)groups)->inner;
    SD_TRY(inner->moves(inner, group, inner_stepper(stepper), state, out, active, err));
    return filter_moves(stepper, out);
}

static sd_status groups(const sd_model *model, sd_arena *arena, const sd_groups **out, sd_error *err) {
    filter_groups *wrapper;
    SD_TRY(SD_NEW(arena, wrapper, 1));
    SD_TRY(sd_model_groups(arena, inner_model(model), &wrapper->inner, err));
    wrapper->base = (sd_groups){wrapper->inner->at, wrapper->inner->count, group_moves};
    *out = &wrapper->base;
    return SD_OK;
}

/* The inner model's rules also cover the moves that were dropped. Listing too much is sound. */
typedef struct {
    sd_rules base;
    const sd_rules *inner;
} filter_rules;

static const sd_rules *inner_rules(const sd_rules *rules) {
    return ((const filter_rules *)rules)->inner;
}

static sd_status locate(const sd_rules *rules, sd_stepper *stepper, const int32_t *state, sd_list *points) {
    return inner_rules(rules)->locate(inner_rules(rules), inner_stepper(stepper), state, points);
}

static bool holds(const sd_rules *rules, sd_stepper *stepper, uint32_t guard) {
    return inner_rules(rules)->holds(inner_rules(rules), inner_stepper(stepper), guard);
}

static sd_list parts(const sd_rules *rules, uint32_t move_rule) {
    return inner_rules(rules)->parts(inner_rules(rules), move_rule);
}

static bool may_change(const sd_rules *rules, uint32_t rule, const sd_atom *atom, bool truth) {
    return !inner_rules(rules)->may_change || inner_rules(rules)->may_change(inner_rules(rules), rule, atom, truth);
}

static sd_status rules(const sd_model *model, sd_arena *arena, const sd_rules **out, sd_error *err) {
    filter_rules *wrapper;
    SD_TRY(SD_NEW(arena, wrapper, 1));
    SD_TRY(inner_model(model)->ops->rules(inner_model(model), arena, &wrapper->inner, err));
    wrapper->base = *wrapper->inner;
    wrapper->base.locate = locate;
    wrapper->base.holds = holds;
    wrapper->base.parts = parts;
    wrapper->base.may_change = may_change;
    *out = &wrapper->base;
    return SD_OK;
}

static void wrap(const sd_model *model, filter *wrapper) {
    wrapper->inner = model;
    wrapper->base = *model;
    wrapper->base.ops = &wrapper->ops;
    wrapper->ops = (sd_model_ops){.new_stepper = new_stepper,
                                  .moves = moves,
                                  .evaluate = evaluate,
                                  .distance = model->ops->distance ? distance : NULL,
                                  .consult = model->ops->consult ? consult : NULL,
                                  .is_abstract = model->ops->is_abstract ? is_abstract : NULL,
                                  .is_nested = model->ops->is_nested ? is_nested : NULL,
                                  .participants = participants,
                                  .label = label,
                                  .origin = origin,
                                  .describe = describe,
                                  .describe_whole = model->ops->describe_whole ? describe_whole : NULL,
                                  .compile = compile,
                                  .split = model->ops->split,
                                  .groups = groups,
                                  .rules = model->ops->rules ? rules : NULL};
}

sd_status sd_filter_model(sd_arena *arena, const sd_model *model, const sd_gen_options *options, const sd_model **out) {
    filter *wrapper;
    SD_TRY(SD_NEW(arena, wrapper, 1));
    SD_TRY(collect_globs(arena, options, &wrapper->globs));
    wrap(model, wrapper);
    if (options->drop.count) /* a label may show a value, which then decides whether there is a move */
        wrapper->base.holds_data = NULL;
    *out = wrapper->globs.count ? &wrapper->base : model;
    return SD_OK;
}

sd_status sd_reveal_slot(sd_arena *arena, const sd_model *model, uint32_t slot, const sd_model **out) {
    filter *wrapper;
    SD_TRY(SD_NEW(arena, wrapper, 1));
    wrap(model, wrapper);
    wrapper->base.hidden_count = SD_MIN(model->hidden_count, model->slot_count - 1 - slot);
    *out = wrapper->base.hidden_count < model->hidden_count ? &wrapper->base : model;
    return SD_OK;
}

void sd_filter_warn_unused(const sd_model *model, const sd_observer *observer) {
    if (model->ops->moves == moves)
        warn_unused(((const filter *)model)->globs, model->name, observer);
}

atomic_bool *sd_filter_flag(const sd_model *model, size_t n) {
    const globs *all = model->ops->moves == moves ? &((const filter *)model)->globs : NULL;
    return !all || n / 2 >= all->count ? NULL : n % 2 ? &all->at[n / 2].begins_label : &all->at[n / 2].matched;
}
