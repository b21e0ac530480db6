/* The automata as the reductions see them: where a state's components are, and which rules a move is made of. */
#include "lang/csp/rules/automaton.h"

#include "base/ids.h"
#include "lang/expr/atom.h"

enum { PAGE = 1 << 14, PAGES = 1 << 15 }; /* their product covers all ids of a pool */

typedef const sd_ids *_Atomic parts_page[PAGE];

typedef struct {
    csp_automata automata;
    sd_list all_rules;
    parts_page *_Atomic parts[PAGES]; /* by origin; read without the lock */
} analysis;

/* ---- Where components are ---- */

typedef struct {
    const csp_automata *automata;
    uint32_t component;
    sd_ids *points;
} locator;

/* Adds the point of a head. If it has none, adds all points that it fits, or failing that all points of the
 * component. */
static sd_status locate_head(void *context, csp_term *head, bool atomic) {
    const locator *l = context;
    const csp_automata *a = l->automata;
    const csp_range *range = &a->ranges[l->component];
    uint32_t exact = sd_csp_find_point(a, l->component, head, atomic);
    size_t before = l->points->count;
    if (exact != SD_NONE)
        return SD_PUSH(&a->model->arena, *l->points, exact);
    for (int anywhere = 0; anywhere <= !csp_is_finished(head) && l->points->count == before; anywhere++)
        for (uint32_t p = range->first_point; p < range[1].first_point; p++)
            if (anywhere ||
                (a->points.at[p].atomic == atomic && sd_csp_fits(a->model->spec, a->points.at[p].head, head)))
                SD_TRY(SD_PUSH(&a->model->arena, *l->points, p));
    return SD_OK;
}

static sd_status find_points(const csp_automata *a, uint32_t component, csp_memo *memo) {
    if (!memo->local_state->points) {
        sd_ids *points;
        SD_TRY(SD_TAKE(&a->model->terms.slab, points, 1));
        SD_TRY(sd_csp_each_head(&(csp_head_walk){locate_head, &(locator){a, component, points}, false},
                                memo->local_state->term, false));
        sd_ids_sort_distinct(points);
        memo->local_state->points = points;
    }
    memo->points = memo->local_state->points;
    return SD_OK;
}

static sd_status locate(const sd_rules *rules, sd_stepper *base, const int32_t *state, sd_list *out) {
    const csp_automata *a = (const csp_automata *)rules;
    csp_stepper *stepper = (csp_stepper *)base;
    stepper->state = state;
    stepper->points.count = 0;
    for (uint32_t c = 0; c < a->model->frame.leaf_end; c++) {
        csp_memo *memo;
        SD_TRY(csp_memo_of(stepper, c, state[a->model->first_component + c], &memo));
        if (!memo->points) {
            csp_lock(base->model);
            SD_TRY(csp_unlock(a->model, find_points(a, c, memo), NULL));
        }
        SD_TRY(sd_ids_append(stepper->arena, &stepper->points, sd_list_of(memo->points)));
    }
    *out = sd_list_of(&stepper->points);
    return SD_OK;
}

static bool holds(const sd_rules *rules, sd_stepper *base, uint32_t guard) {
    csp_stepper *stepper = (csp_stepper *)base;
    sd_error ignored;
    int32_t value;
    return sd_atom_evaluate(&stepper->machine, &rules->guards[guard], stepper->state, &value, &ignored) != SD_OK ||
           value;
}

/* ---- What moves are made of ---- */

static sd_status add_parts(const csp_automata *a, uint32_t origin, sd_ids *out) {
    csp_model *model = a->model;
    const sd_tuple *tuple = sd_pool_at(model->origins, origin);
    if (tuple->tag == CSP_ORIGIN_JOINT) {
        for (uint32_t i = 1; i < tuple->count; i++)
            SD_TRY(add_parts(a, (uint32_t)tuple->items[i], out));
        return SD_OK;
    }
    const csp_range *range = &a->ranges[tuple->items[0]];
    const csp_term *acting = model->terms.terms.at[tuple->items[1]];
    size_t before = out->count;
    for (int any = 0; any < 2 && out->count == before; any++)
        for (uint32_t r = range->first_rule; r < range[1].first_rule; r++)
            if (any || sd_csp_fits(model->spec, a->actions.at[r].term, acting))
                SD_TRY(SD_PUSH(&model->arena, *out, r));
    return range->shared_rule == SD_NONE ? SD_OK : SD_PUSH(&model->arena, *out, range->shared_rule);
}

static sd_status find_parts(analysis *self, uint32_t origin, const sd_ids **out) {
    csp_model *model = self->automata.model;
    parts_page *page = self->parts[origin / PAGE];
    sd_ids *parts;
    if (!page)
        SD_TRY(SD_NEW(&model->arena, page, 1));
    self->parts[origin / PAGE] = page;
    SD_TRY(SD_TAKE(&model->terms.slab, parts, 1));
    SD_TRY(add_parts(&self->automata, origin, parts));
    (*page)[origin % PAGE] = parts;
    *out = parts;
    return SD_OK;
}

/* A move's rule is its origin. If memory runs out, it may be made of any rules. */
static sd_list parts(const sd_rules *rules, uint32_t origin) {
    analysis *self = (analysis *)rules;
    parts_page *page = self->parts[origin / PAGE];
    const sd_ids *known = page ? (*page)[origin % PAGE] : NULL;
    if (!known) {
        csp_model *model = csp_lock(&self->automata.model->base);
        if (csp_unlock(model, find_parts(self, origin, &known), NULL) != SD_OK)
            return self->all_rules;
    }
    return sd_list_of(known);
}

/* ---- Operands that take each other's slots ---- */

static sd_status find_mobile(csp_automata *a, const sd_ids *interleaving) {
    csp_model *model = a->model;
    bool finishes = false, shares = false;
    for (size_t i = 0; i < interleaving->count; i++) {
        const csp_survey *survey;
        SD_TRY(sd_csp_survey(model, interleaving->at[i], &survey));
        for (size_t s = 0; s < survey->sites.count; s++)
            finishes |= csp_is_finished(survey->sites.at[s].term) || survey->sites.at[s].term->is.kind == CSP_DEFERRED;
    }
    if (finishes)
        SD_TRY(sd_csp_may_share_terms(model, interleaving, &a->effort, &shares));
    for (size_t i = 0; i < interleaving->count; i++)
        a->ranges[interleaving->at[i]].is_mobile = shares;
    return SD_OK;
}

static void share_rule(csp_automata *a, const sd_ids *interleaving) {
    uint32_t shared = SD_NONE;
    for (size_t i = 0; i < interleaving->count; i++) {
        const csp_range *range = &a->ranges[interleaving->at[i]];
        if (range->is_mobile && range->first_rule < range[1].first_rule)
            shared = range->first_rule;
    }
    for (size_t i = 0; i < interleaving->count; i++)
        a->ranges[interleaving->at[i]].shared_rule = shared;
}

/* ---- The whole ---- */

static sd_status build(csp_automata *a) {
    const csp_model *model = a->model;
    for (size_t i = 0; i < model->interleavings.count; i++)
        SD_TRY(find_mobile(a, &model->interleavings.at[i]));
    for (uint32_t c = 0; c < model->components.count; c++) {
        a->ranges[c].shared_rule = SD_NONE;
        SD_TRY(sd_csp_add_automaton(a, c));
    }
    for (size_t i = 0; i < model->interleavings.count; i++)
        share_rule(a, &model->interleavings.at[i]);
    return sd_csp_find_partners(a);
}

static sd_status analyse(csp_model *model) {
    analysis *self;
    uint32_t *all;
    SD_TRY(SD_NEW(&model->arena, self, 1));
    csp_automata *a = &self->automata;
    *a = (csp_automata){.model = model, .point_keys = {.arena = &model->arena}};
    SD_TRY(SD_NEW(&model->arena, a->ranges, model->components.count + 1));
    sd_status status = build(a);
    if (status == SD_BAD_INPUT)
        sd_error_set(
            &model->error, model->base.name,
            "the model is too large for partial-order reduction: it has more than %s rules, or they take too long to find",
            sd_grouped(SD_MAX_RULES).text);
    SD_TRY(status);
    SD_TRY(SD_NEW(&model->arena, all, a->list.count));
    for (uint32_t r = 0; r < a->list.count; r++)
        all[r] = r;
    self->all_rules = (sd_list){all, (uint32_t)a->list.count};
    a->rules = (sd_rules){.component_count = (uint32_t)model->components.count,
                          .point_count = (uint32_t)a->points.count,
                          .rule_count = (uint32_t)a->list.count,
                          .guard_count = (uint32_t)a->guards.count,
                          .partner_set_count = (uint32_t)a->partners.count,
                          .component = a->components.at,
                          .rules = a->list.at,
                          .guards = a->guards.at,
                          .partners = a->partners.at,
                          .locate = locate,
                          .holds = holds,
                          .parts = parts};
    model->rules = &a->rules;
    return SD_OK;
}

/* Local states cache their points, so there is only one analysis, which lives as long as the model. */
sd_status sd_csp_rules(const sd_model *base, sd_arena *arena, const struct sd_rules **out, sd_error *err) {
    (void)arena;
    csp_model *model = csp_lock(base);
    sd_status status = model->rules ? SD_OK : analyse(model);
    *out = model->rules;
    return csp_unlock(model, status, err);
}
