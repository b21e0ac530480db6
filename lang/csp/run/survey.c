/* Surveying a component, and looking terms up in the survey. */
#include "lang/csp/run/survey.h"

#include <stdlib.h>

enum { EXACT_CHANGES = 32 };

typedef struct {
    csp_model *model;
    csp_survey *survey;
    csp_calls calls;
    uint32_t caller;
    sd_ids callees;   /* of each of survey->calls: its number among `calls` */
    sd_interner seen; /* nodes with their terms */
    sd_arena *scratch;
} survey_builder;

typedef struct {
    uint32_t kind, number;
} site_key;

static site_key key_by_head(const csp_spec *spec, const csp_term *term) {
    return (site_key){csp_true_kind(spec, term), term->is.kind == CSP_DEFERRED ? 0 : term->is.name};
}

static site_key key_by_id(const csp_term *term) {
    return (site_key){SD_NONE, term->id};
}

static sd_status add_site(survey_builder *s, const csp_node *node, const sd_any *values, csp_term *term) {
    csp_survey *survey = s->survey;
    site_key key = term->is_open ? key_by_head(s->model->spec, term) : key_by_id(term);
    csp_site site = {.node = node, .term = term, .order = (uint32_t)survey->sites.count};
    SD_TRY(SD_KEEP(&s->model->terms.slab, site.values, values, node->scope));
    SD_TRY(sd_intern(&survey->keys, &key, sizeof key, &site.key));
    return SD_PUSH(&s->model->arena, survey->sites, site);
}

static sd_status add_call(survey_builder *s, const csp_term *call) {
    uint32_t id, callee;
    SD_TRY(sd_intern(&s->survey->calls, &call->id, sizeof call->id, &id));
    if (id < s->callees.count)
        return SD_OK;
    SD_TRY(sd_csp_reach(&s->calls, call, s->caller, 0, &callee));
    return SD_PUSH(s->scratch, s->callees, callee);
}

static void note_finishing(csp_survey *survey, const csp_term *term) {
    csp_kind kind = term->is.kind;
    survey->may_skip |= kind == CSP_SKIP || kind == CSP_DEFERRED;
    survey->may_stop |= kind == CSP_STOP || kind == CSP_DEFERRED;
    survey->may_wrap |=
        csp_running_children(&term->is) && kind != CSP_SEQUENCE && kind != CSP_INTERLEAVE && kind != CSP_COUNTED;
}

static sd_status visit(void *context, const csp_node *node, const sd_any *values, csp_term *term) {
    survey_builder *s = context;
    s->survey->has_counters |= term->is.kind == CSP_COUNTED || node->kind == CSP_COUNTED ||
                               (node->kind == CSP_INTERLEAVE && (term->is_open || s->model->options.cutoff));
    s->survey->has_wildcards |= csp_is_wildcard(term);
    note_finishing(s->survey, term);
    if (node->kind != csp_true_kind(s->model->spec, term) || csp_running_children(&term->is))
        return SD_OK;
    if (node->kind == CSP_CALL)
        SD_TRY(add_call(s, term));
    uint32_t id, count = sd_interner_count(&s->seen), key[] = {node->number, term->id};
    if (!node->owner)
        return SD_OK;
    SD_TRY(sd_intern(&s->seen, key, sizeof key, &id));
    return id < count ? SD_OK : add_site(s, node, values, term);
}

/* A body that is too large to expand is never run either. */
static sd_status survey_text(survey_builder *s, const csp_node *node, const sd_any *values, csp_term **out) {
    sd_status status = sd_csp_instantiate(&s->model->terms, node, values, &(csp_term_visitor){visit, s}, out);
    if (status == SD_RUN_ERROR)
        *out = s->model->terms.stop;
    return status == SD_RUN_ERROR ? SD_OK : status;
}

static uint64_t position_of(const csp_site *site) {
    return (uint64_t)site->node->number << 32 | site->order;
}

static int by_key(const void *first, const void *second) {
    const csp_site *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : position_of(a) < position_of(b) ? -1 : 1;
}

static sd_status make_survey(csp_model *model, const csp_term *start, csp_survey *survey) {
    SD_SCRATCH(scratch);
    survey_builder s = {model,
                        survey,
                        {.keys = {.arena = &scratch}, .exact_changes = EXACT_CHANGES},
                        SD_NONE,
                        .seen = {.arena = &scratch},
                        &scratch};
    csp_term_list bodies = {0}; /* by number among s.calls, where several calls may be one */
    SD_TRY(SD_RESERVE(&scratch, bodies, 1));
    csp_term *body;
    survey->keys.arena = survey->calls.arena = &model->arena;
    note_finishing(survey, start);
    if (start->node)
        SD_TRY(survey_text(&s, start->node, start->values, &body));
    for (s.caller = 0; s.caller < s.calls.callers.count; s.caller++) {
        const csp_call *call = sd_interned(&s.calls.keys, s.caller);
        SD_TRY(survey_text(&s, model->spec->declarations.at[call->process]->body, call->arguments, &body));
        SD_TRY(SD_PUSH(&scratch, bodies, body));
    }
    for (size_t i = 0; i < s.callees.count; i++)
        SD_TRY(SD_PUSH(&model->arena, survey->bodies, bodies.at[s.callees.at[i]]));
    if (survey->sites.count)
        qsort(survey->sites.at, survey->sites.count, sizeof *survey->sites.at, by_key);
    return SD_OK;
}

sd_status sd_csp_survey(csp_model *model, uint32_t component, const csp_survey **out) {
    csp_component *c = &model->components.at[component];
    if (!c->survey) {
        csp_survey *survey;
        SD_TRY(SD_NEW(&model->arena, survey, 1));
        SD_TRY(make_survey(model, c->start, survey));
        c->survey = survey;
    }
    *out = c->survey;
    return SD_OK;
}

/* The first site that is not before this key and node. */
static const csp_site *lower_bound(const csp_survey *survey, uint32_t key, uint32_t node) {
    size_t low = 0, high = survey->sites.count;
    while (low < high) {
        const csp_site *middle = &survey->sites.at[(low + high) / 2];
        if (middle->key < key || (middle->key == key && middle->node->number < node))
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    }
    return survey->sites.at + low;
}

typedef struct {
    const csp_site *next, *end;
} site_run;

static site_run run_of(const csp_survey *survey, site_key key, const csp_node *within) {
    uint32_t id = sd_interner_find(&survey->keys, &key, sizeof key);
    if (id == SD_NONE)
        return (site_run){0};
    return (site_run){lower_bound(survey, id, within ? within->lowest : 0),
                      lower_bound(survey, id, within ? within->number + 1 : SD_NONE)};
}

sd_status sd_csp_find_sites(csp_model *model, uint32_t component, const csp_term *head, const csp_node *within,
                            size_t most, sd_arena *arena, csp_sites *out) {
    const csp_survey *survey;
    SD_TRY(sd_csp_survey(model, component, &survey));
    site_run closed = run_of(survey, key_by_id(head), within),
             open = run_of(survey, key_by_head(model->spec, head), within);
    while (out->count < most && (closed.next != closed.end || open.next != open.end)) {
        bool takes_open =
            closed.next == closed.end || (open.next != open.end && position_of(open.next) < position_of(closed.next));
        const csp_site *site = takes_open ? open.next++ : closed.next++;
        bool is_repeat = out->count && out->at[out->count - 1]->node == site->node;
        if (!is_repeat && sd_csp_fits(model->spec, site->term, head))
            SD_TRY(SD_PUSH(arena, *out, site));
    }
    return SD_OK;
}

sd_status sd_csp_find_site(csp_model *model, uint32_t component, const csp_term *head, const csp_site **out) {
    SD_SCRATCH(scratch);
    csp_sites sites = {0};
    SD_TRY(sd_csp_find_sites(model, component, head, NULL, 1, &scratch, &sites));
    *out = sites.count ? sites.at[0] : NULL;
    return SD_OK;
}

sd_status sd_csp_find_span(csp_model *model, uint32_t component, const csp_term *term, sd_span *out) {
    const csp_site *site;
    while (csp_running_children(&term->is))
        term = term->is.children[0];
    SD_TRY(sd_csp_find_site(model, component, term, &site));
    *out = site ? sd_csp_span(site->node) : model->spec->declarations.at[model->spec->root->name]->name->span;
    return SD_OK;
}

sd_status sd_csp_each_head(const csp_head_walk *walk, csp_term *term, bool atomic) {
    const csp_shape *is = &term->is;
    uint32_t running = csp_running_children(is);
    if (!running)
        return walk->visit(walk->context, term, atomic);
    for (uint32_t i = 0; i < running; i++)
        SD_TRY(sd_csp_each_head(walk, is->children[i], atomic || is->kind == CSP_ATOMIC));
    for (const csp_term *then = walk->later && is->kind == CSP_SEQUENCE ? is->children[1] : NULL; then;
         then = csp_rest(then))
        SD_TRY(sd_csp_each_head(walk, then->is.children[0], atomic));
    return SD_OK;
}

typedef struct {
    csp_model *model;
    uint32_t component;
    bool *holds;
} hold_check;

static sd_status check_head(void *context, csp_term *head, bool atomic) {
    const hold_check *h = context;
    const csp_site *site = NULL;
    (void)atomic;
    if (*h->holds)
        SD_TRY(sd_csp_find_site(h->model, h->component, head, &site));
    *h->holds = site;
    return SD_OK;
}

sd_status sd_csp_can_hold(csp_model *model, uint32_t component, csp_term *term, bool *out) {
    *out = true;
    return sd_csp_each_head(&(csp_head_walk){check_head, &(hold_check){model, component, out}, true}, term, false);
}
