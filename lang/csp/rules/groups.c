/* CSP#'s groups (model/groups.h). Each set of components that may step together is one, or two in a model that uses
 * `atomic`: its steps outside and, at a higher priority, those inside. A group lists all that its components may ever
 * touch, since a term does not say which of its variables it will ask for until it runs. */
#include "model/groups.h"

#include "lang/csp/rules/syncs.h"

typedef struct {
    sd_groups base;
    csp_selection *selections; /* by group */
} csp_groups;

/* What one component may touch, in slots. */
typedef struct {
    sd_footprint offers;   /* in working out what it offers, and in moving on to its next term */
    sd_footprint programs; /* in its programs and buffers */
} usage;

/* Whether the run read a slot other than by running code. It looks at no component after one that refuses to join, so
 * that a barrier need not be tried in every combination of its processes' states. */
static bool read_directly(const csp_stepper *s, uint32_t slot) {
    const csp_model *model = s->model;
    if (model->declared[slot])
        return model->declared[slot]->capacity > 0;
    uint32_t component = slot - model->first_component;
    return component <= s->refuser || (model->entry && component == model->prelude.leaf);
}

static sd_status group_moves(const sd_groups *groups, uint32_t group, sd_stepper *stepper, const int32_t *state,
                             sd_moves *out, bool *active, sd_error *err) {
    const csp_selection *selection = &((const csp_groups *)groups)->selections[group];
    csp_stepper *s = (csp_stepper *)stepper;
    sd_list reads = groups->at[group].reads;
    sd_machine_begin_trace(&s->machine, reads);
    sd_status status = sd_csp_selected_moves(s, selection, state, out, err);
    for (const uint32_t *slot = reads.at; slot != reads.at + reads.count; slot++)
        if (read_directly(s, *slot))
            sd_machine_note_read(&s->machine, *slot);
    SD_TRY(sd_machine_end_trace(&s->machine, reads, out));
    *active = out->moves.count > 0;
    return status;
}

/* ---- What a component touches ---- */

static sd_status touch(sd_arena *arena, sd_footprint *footprint, uint32_t slot) {
    SD_TRY(sd_slots_add(arena, &footprint->reads, slot, 1));
    return sd_slots_add(arena, &footprint->writes, slot, 1);
}

static sd_status add_head(sd_arena *arena, csp_terms *terms, const csp_term *head, usage *out) {
    const csp_shape *is = &head->is;
    for (uint32_t i = 0; i < is->formula_count; i++)
        SD_TRY(sd_csp_formula_footprint(terms, is->formulas[i], arena,
                                        csp_is_prefix(is->kind) && i == CSP_PROGRAM ? &out->programs : &out->offers));
    if (!csp_is_prefix(is->kind) || is->kind == CSP_EVENT || !terms->spec->declarations.at[is->name]->capacity)
        return SD_OK;
    csp_slots buffers = sd_csp_buffer_slots(terms, head);
    SD_TRY(sd_slots_add(arena, &out->offers.reads, buffers.first, buffers.end - buffers.first));
    return sd_slots_add(arena, &out->programs.writes, buffers.first, buffers.end - buffers.first);
}

/* Adds the component's own slot, the folded references around it, the prelude's slot, and the operands that it may
 * change slots with. */
static sd_status add_control(sd_arena *arena, const csp_model *model, uint32_t c, const bool *reorders,
                             sd_footprint *out) {
    const csp_component *component = &model->components.at[c];
    SD_TRY(touch(arena, out, model->first_component + c));
    for (uint32_t f = component->fold; f != SD_NONE; f = model->folds.at[f].outer)
        SD_TRY(touch(arena, out, model->folds.at[f].slot));
    if (model->entry)
        SD_TRY(sd_slots_add(arena, &out->reads, model->first_component + model->prelude.leaf, 1));
    if (component->interleaving == SD_NONE || !reorders[component->interleaving])
        return SD_OK;
    const sd_ids *operands = &model->interleavings.at[component->interleaving];
    for (size_t i = 0; i < operands->count; i++) {
        uint32_t fold = model->components.at[operands->at[i]].fold;
        SD_TRY(touch(arena, out, model->first_component + operands->at[i]));
        if (fold != SD_NONE)
            SD_TRY(sd_slots_add(arena, &out->reads, model->folds.at[fold].slot, 1));
    }
    return SD_OK;
}

static sd_status find_usage(sd_arena *arena, csp_model *model, uint32_t c, const csp_term_list *heads,
                            const bool *reorders, usage *out) {
    for (size_t h = 0; h < heads->count; h++)
        SD_TRY(add_head(arena, &model->terms, heads->at[h], out));
    return add_control(arena, model, c, reorders, &out->offers);
}

/* ---- Operands that change slots ---- */

/* Whether operands of an interleaving may ever change slots (run/normalise.c). That happens to put Stop before Skip,
 * and when one takes the slot of a finished one that can hold its term. It can if they share a head, or if the term has
 * only finished heads, as `atomic{Skip}` has. */
static sd_status may_reorder(const csp_model *model, const sd_ids *operands, size_t *spent, bool *out) {
    bool skips = false, stops = false, wraps = false;
    for (size_t i = 0; i < operands->count; i++) {
        const csp_survey *survey = model->components.at[operands->at[i]].survey;
        skips |= survey->may_skip;
        stops |= survey->may_stop;
        wraps |= survey->may_wrap;
    }
    *out = skips + stops + wraps > 1;
    return !*out && (skips || stops) ? sd_csp_may_share_terms(model, operands, spent, out) : SD_OK;
}

static sd_status add_new_heads(sd_arena *arena, const csp_survey *survey, sd_interner *seen, csp_term_list *out) {
    for (size_t s = 0; s < survey->sites.count; s++) {
        csp_term *head = survey->sites.at[s].term;
        uint32_t id;
        SD_TRY(sd_intern(seen, &head->id, sizeof head->id, &id));
        if (id == out->count)
            SD_TRY(SD_PUSH(arena, *out, head));
    }
    return SD_OK;
}

/* The heads that may run in a component's slot, each once. */
static sd_status find_heads(sd_arena *arena, const csp_model *model, uint32_t c, const bool *reorders, size_t *spent,
                            csp_term_list *out) {
    SD_SCRATCH(scratch);
    uint32_t interleaving = model->components.at[c].interleaving;
    csp_surveys surveys = {0};
    sd_interner seen = {.arena = &scratch};
    SD_TRY(sd_csp_slot_surveys(&scratch, model, c, interleaving != SD_NONE && reorders[interleaving], spent, &surveys));
    for (size_t i = 0; i < surveys.count; i++)
        SD_TRY(add_new_heads(arena, surveys.at[i], &seen, out));
    return csp_spend(spent, out->count);
}

/* ---- Groups ---- */

static sd_status describe_set(sd_slab *slab, csp_syncs *syncs, uint32_t set, const usage *usages, sd_group *out) {
    SD_SCRATCH(scratch);
    sd_list components = csp_sync_components(syncs, set);
    sd_ids reads = {0}, writes = {0};
    for (uint32_t i = 0; i < components.count; i++) {
        const usage *u = &usages[components.at[i]];
        const sd_footprint *parts[] = {&u->offers, &u->programs};
        for (int p = 0, count = syncs->runs_programs.at[set] ? 2 : 1; p < count; p++) {
            SD_TRY(csp_spend(&syncs->effort, parts[p]->reads.count + parts[p]->writes.count));
            SD_TRY(sd_ids_append(&scratch, &reads, sd_list_of(&parts[p]->reads)));
            SD_TRY(sd_ids_append(&scratch, &writes, sd_list_of(&parts[p]->writes)));
        }
    }
    return sd_group_new(slab, &reads, &writes, 0, out);
}

static sd_status make_groups(sd_arena *arena, csp_model *model, csp_groups *out) {
    SD_SCRATCH(scratch);
    csp_syncs syncs = {.sets = {.arena = arena}};
    const csp_survey *survey;
    bool *reorders;
    csp_term_list *heads;
    usage *usages;
    SD_TRY(SD_NEW(arena, reorders, model->interleavings.count));
    SD_TRY(SD_NEW(&scratch, heads, model->components.count));
    SD_TRY(SD_NEW(&scratch, usages, model->components.count));
    for (uint32_t c = 0; c < model->components.count; c++)
        SD_TRY(sd_csp_survey(model, c, &survey));
    for (size_t i = 0; i < model->interleavings.count; i++)
        SD_TRY(may_reorder(model, &model->interleavings.at[i], &syncs.effort, &reorders[i]));
    for (uint32_t c = 0; c < model->components.count; c++) {
        SD_TRY(find_heads(&scratch, model, c, reorders, &syncs.effort, &heads[c]));
        SD_TRY(find_usage(&scratch, model, c, &heads[c], reorders, &usages[c]));
        SD_TRY(csp_spend(&syncs.effort, usages[c].offers.reads.count));
    }
    SD_TRY(sd_csp_find_syncs(model, heads, &syncs));

    uint32_t priorities = csp_uses(model->spec, CSP_ATOMIC) ? 2 : 1,
             count = priorities * sd_interner_count(&syncs.sets);
    sd_slab slab = {.arena = arena};
    sd_group *groups;
    SD_TRY(SD_NEW(arena, groups, count));
    SD_TRY(SD_NEW(arena, out->selections, count));
    for (uint32_t g = 0; g < count; g++) {
        bool atomic = g % priorities;
        if (atomic)
            groups[g] = (sd_group){groups[g - 1].reads, groups[g - 1].writes, .priority = 1};
        else
            SD_TRY(describe_set(&slab, &syncs, g / priorities, usages, &groups[g]));
        out->selections[g] = (csp_selection){csp_sync_components(&syncs, g / priorities), atomic, reorders};
    }
    out->base = (sd_groups){groups, count, group_moves};
    return SD_OK;
}

sd_status sd_csp_groups(const sd_model *base, sd_arena *arena, const sd_groups **out, sd_error *err) {
    csp_groups *groups;
    SD_TRY(SD_NEW(arena, groups, 1));
    *out = &groups->base;
    csp_model *model = csp_lock(base);
    sd_status status = make_groups(arena, model, groups);
    if (status == SD_BAD_INPUT)
        sd_error_set(&model->error, base->name,
                     "the model is too large to analyse: its processes can step together in too many ways");
    return csp_unlock(model, status, err);
}
