/* The origins of steps: from the terms that took part to their constructs and their components. */
#include "lang/csp/run/survey.h"

enum { MOST_SITES = 16, MOST_NAMED = 3, MOST_PARTS = 64 };

typedef struct {
    csp_model *model;
    sd_arena *arena;
    sd_ids acting, passed; /* constructs */
    sd_text rule;
    uint32_t parts;
    const csp_node *first_parts[2];
} tracer;

/* The sites of a term that lie within `outer`, the term that was passed just before it; or all its sites if none
 * does. */
static sd_status find_sites(tracer *t, uint32_t component, const csp_term *term, const csp_term *outer,
                            const csp_sites *outer_sites, sd_arena *arena, csp_sites *out) {
    csp_model *model = t->model;
    if (outer && outer->is.kind == CSP_CALL)
        SD_TRY(sd_csp_find_sites(model, component, term, model->spec->declarations.at[outer->is.name]->body, MOST_SITES,
                                 arena, out));
    for (size_t i = 0; outer && outer->is.kind != CSP_CALL && i < outer_sites->count; i++)
        SD_TRY(sd_csp_find_sites(model, component, term, outer_sites->at[i]->node, MOST_SITES, arena, out));
    return out->count ? SD_OK : sd_csp_find_sites(model, component, term, NULL, MOST_SITES, arena, out);
}

/* "Push: if", "Pop: hidden pop.0.1", "Server: c! | Client: c?". */
static void add_name(tracer *t, const csp_node *node, uint32_t hidden) {
    const csp_model *model = t->model;
    if (t->parts > MOST_NAMED + 1 || (hidden != SD_LABEL_TAU && t->rule.length))
        return;
    sd_text_add(&t->rule, t->rule.length ? " | " : "");
    if (t->parts > MOST_NAMED)
        sd_text_add(&t->rule, "...");
    else if (hidden != SD_LABEL_TAU)
        sd_text_printf(&t->rule, "%s" SD_RULE_NAME_SEPARATOR "hidden %s", node->owner->name->text,
                       sd_csp_label_text(&model->terms, hidden));
    else
        sd_text_add(&t->rule, model->base.syntax->constructs[csp_node_construct(model->spec, node)].name);
}

/* Equal terms from several places are one state, so all those places took part. */
static sd_status trace_path(tracer *t, const sd_tuple *path, uint32_t hidden) {
    SD_SCRATCH(scratch);
    csp_model *model = t->model;
    csp_sites sites = {0};
    const csp_term *outer = NULL;
    for (uint32_t i = path->count - 1; i; i--) {
        const csp_term *term = model->terms.terms.at[path->items[i]];
        csp_sites outer_sites = sites;
        sites = (csp_sites){0};
        SD_TRY(find_sites(t, (uint32_t)path->items[0], term, outer, &outer_sites, &scratch, &sites));
        sd_ids *constructs = i == 1 ? &t->acting : &t->passed;
        for (size_t s = 0; s < sites.count; s++)
            SD_TRY(SD_PUSH(t->arena, *constructs, csp_node_construct(model->spec, sites.at[s]->node)));
        outer = term;
    }
    if (sites.count && t->parts < SD_LENGTH(t->first_parts))
        t->first_parts[t->parts] = sites.at[0]->node;
    t->parts += sites.count > 0;
    if (sites.count)
        add_name(t, sites.at[0]->node, hidden);
    return SD_OK;
}

static sd_status trace(tracer *t, uint32_t origin, uint32_t hidden) {
    const sd_tuple *tuple = sd_pool_at(t->model->origins, origin);
    if (tuple->tag == CSP_ORIGIN_PATH)
        return trace_path(t, tuple, hidden);
    for (uint32_t i = 1; i < tuple->count && t->parts < MOST_PARTS; i++)
        SD_TRY(trace(t, (uint32_t)tuple->items[i], hidden != SD_LABEL_TAU ? hidden : (uint32_t)tuple->items[0]));
    return SD_OK;
}

static sd_status finish(tracer *t, sd_origin *out) {
    const csp_spec *spec = t->model->spec;
    if (!t->acting.count) {
        const csp_declaration *root = spec->declarations.at[spec->root->name];
        sd_text_add(&t->rule, root->name->text);
        SD_TRY(SD_PUSH(t->arena, t->acting, csp_declaration_construct(root)));
    }
    SD_TRY(sd_ids_append(t->arena, &t->acting, sd_list_of(&t->passed)));
    sd_release(t->arena, t->passed.at);
    uint32_t *constructs = t->acting.at, count = 0;
    for (size_t i = 0; i < t->acting.count; i++) {
        uint32_t first = 0;
        constructs[count] = constructs[i];
        while (constructs[first] != constructs[count])
            first++;
        count += first == count;
    }
    *out = (sd_origin){.constructs = constructs, .count = count};
    return sd_text_finish(&t->rule, &out->rule);
}

/* ---- Who takes part ---- */

/* Parts of a step that come from one component are adjacent in the origin, and count as one participant. */
static sd_status add_participants(const csp_model *model, uint32_t origin, sd_participants *out) {
    const sd_tuple *tuple = sd_pool_at(model->origins, origin);
    if (tuple->tag == CSP_ORIGIN_JOINT) {
        for (uint32_t i = 1; i < tuple->count; i++)
            SD_TRY(add_participants(model, (uint32_t)tuple->items[i], out));
        return SD_OK;
    }
    sd_ids *components = &out->components;
    uint32_t component = (uint32_t)tuple->items[0];
    if (components->count && components->at[components->count - 1] == component)
        return SD_OK;
    return SD_PUSH(out->arena, *components, component);
}

sd_status sd_csp_participants(const sd_model *base, const sd_move *move, sd_participants *out) {
    out->components.count = 0;
    SD_TRY(add_participants((const csp_model *)base, move->origin, out));
    out->owed_count = out->components.count;
    return SD_OK;
}

/* ---- The origins of joint steps ---- */

static sd_status join_origins(csp_stepper *stepper, const csp_step *step, uint32_t *out) {
    stepper->words.count = 0;
    SD_TRY(SD_RESERVE(stepper->arena, stepper->words, step->other_count + 2));
    stepper->words.at[0] = step->hidden ? step->label : SD_LABEL_TAU;
    for (uint32_t i = 0; i <= step->other_count; i++)
        stepper->words.at[i + 1] = csp_part(&stepper->composer, step, i)->origin;
    return sd_pool_add(stepper->model->origins, CSP_ORIGIN_JOINT, (const int32_t *)stepper->words.at,
                       step->other_count + 2, out);
}

/* Most joint steps have two parts, so the origins of those are cached. */
sd_status sd_csp_step_origin(csp_stepper *stepper, const csp_step *step, uint32_t *out) {
    *out = step->offer->origin;
    if (!step->other_count && !step->hidden)
        return SD_OK;
    if (step->other_count > 1)
        return join_origins(stepper, step, out);
    csp_joint_origin wanted = {*out, step->other_count ? csp_part(&stepper->composer, step, 1)->origin : SD_NONE,
                               step->hidden ? step->label : SD_NONE, 0};
    csp_joint_origin *known =
        &stepper->joint_origins[(wanted.first * 37 + wanted.second + wanted.hidden) % CSP_JOINT_ORIGINS];
    if (known->first != wanted.first || known->second != wanted.second || known->hidden != wanted.hidden) {
        SD_TRY(join_origins(stepper, step, &wanted.joint));
        *known = wanted;
    }
    *out = known->joint;
    return SD_OK;
}

/* In a rendezvous the sender comes first, and the receiver's share is its input, such as "c?". */
static void mark_rendezvous(const tracer *t, sd_mover movers[2]) {
    bool receives_first = t->first_parts[0]->kind == CSP_INPUT;
    const csp_node *input = t->first_parts[!receives_first];
    if (input->kind != CSP_INPUT)
        return;
    const char *name = t->model->base.syntax->constructs[csp_node_construct(t->model->spec, input)].name;
    const char *receiver = movers[!receives_first].process, *share = strstr(name, SD_RULE_NAME_SEPARATOR);
    movers[0].process = movers[receives_first].process;
    movers[1] = (sd_mover){receiver, share ? share + strlen(SD_RULE_NAME_SEPARATOR) : name};
}

static sd_status name_movers(const tracer *t, uint32_t origin, sd_origin *out) {
    SD_SCRATCH(scratch);
    sd_arena *arena = t->arena;
    const csp_model *model = t->model;
    sd_participants participants = {.arena = &scratch};
    sd_mover *movers;
    SD_TRY(add_participants(model, origin, &participants));
    SD_TRY(SD_NEW(arena, movers, participants.components.count));
    for (size_t i = 0; i < participants.components.count; i++) {
        uint32_t component = participants.components.at[i];
        movers[i].process = CSP_PRELUDE_NAME;
        if (!model->entry || component != model->prelude.leaf)
            SD_TRY(sd_format(arena, &movers[i].process, SD_COMPONENT_NAME, component));
    }
    if (t->parts == 2 && participants.components.count == 2)
        mark_rendezvous(t, movers);
    out->movers = movers;
    out->mover_count = (uint32_t)participants.components.count;
    return SD_OK;
}

sd_status sd_csp_origin(const sd_model *base, sd_arena *arena, uint32_t origin, sd_origin *out) {
    tracer t = {.model = csp_lock(base), .arena = arena, .rule = {.arena = arena}};
    SD_TRY(csp_unlock(t.model, trace(&t, origin, SD_LABEL_TAU), NULL));
    SD_TRY(finish(&t, out));
    return name_movers(&t, origin, out);
}
