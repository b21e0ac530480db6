/* Which rules must move together: by the alphabets of the composition at the root, over synchronous channels, and to
 * terminate. */
#include "lang/csp/rules/automaton.h"

typedef struct {
    csp_automata *automata;
    sd_arena *scratch;
    sd_interner partner_keys;
    sd_ids needs, members;
} partner_finder;

static bool may_meet(csp_action a, csp_action b) {
    if (b.how != (a.how == CSP_ACTS_SENDING     ? CSP_ACTS_RECEIVING
                  : a.how == CSP_ACTS_RECEIVING ? CSP_ACTS_SENDING
                                                : a.how))
        return false;
    if (a.how == CSP_ACTS_ENDING)
        return true;
    const csp_shape *one = &a.term->is, *other = &b.term->is;
    bool meets = one->name == other->name && one->formula_count == other->formula_count;
    for (uint32_t i = CSP_CELL; meets && i < one->formula_count; i++)
        meets = csp_may_agree(one->formulas[i], other->formulas[i]);
    return meets;
}

/* Adds a set of partners: the rules of the components from `first` up to `end` that may synchronise with this
 * action. */
static sd_status need(partner_finder *f, csp_action action, uint32_t first, uint32_t end) {
    csp_automata *a = f->automata;
    uint32_t what = action.how == CSP_ACTS_ENDING ? 0 : action.label != SD_NONE ? action.label : action.term->id;
    uint32_t id, key[] = {action.how, action.label == SD_NONE, what, first, end};
    SD_TRY(sd_intern(&f->partner_keys, key, sizeof key, &id));
    if (id == a->partners.count) {
        sd_list partners;
        f->members.count = 0;
        for (uint32_t r = a->ranges[first].first_rule; r < a->ranges[end].first_rule; r++)
            if (may_meet(action, a->actions.at[r]))
                SD_TRY(SD_PUSH(f->scratch, f->members, r));
        SD_TRY(csp_spend(&a->effort, f->members.count));
        SD_TRY(sd_keep_list(&a->model->terms.slab, &f->members, &partners));
        SD_TRY(SD_PUSH(&a->model->arena, a->partners, partners));
    }
    return SD_PUSH(f->scratch, f->needs, id);
}

/* Follows a component's event up through the frame. `is_open` says whether it leaves the frame unhidden. */
static sd_status need_sharers(partner_finder *f, const csp_frame *frame, uint32_t component, csp_action action,
                              bool *is_open) {
    uint32_t own = 0;
    *is_open = true;
    if (!frame->operands)
        return SD_OK;
    while (frame->operands[own].leaf_end <= component)
        own++;
    SD_TRY(need_sharers(f, &frame->operands[own], component, action, is_open));
    *is_open &= !frame->hidden || !sd_csp_contains(frame->hidden, action.label);
    const csp_party *party = *is_open && frame->sync ? csp_party_of(frame->sync, action.label) : NULL;
    for (uint32_t i = 0; party && csp_takes_part(party, own) && i < party->count; i++) {
        const csp_frame *sharer = &frame->operands[party->operands[i]];
        if (party->operands[i] != own)
            SD_TRY(need(f, action, sharer->leaf, sharer->leaf_end));
    }
    return SD_OK;
}

static sd_status find_needs(partner_finder *f, uint32_t component, csp_action action) {
    const csp_model *model = f->automata->model;
    uint32_t count = model->frame.leaf_end;
    switch (action.how) {
    case CSP_ACTS_ALONE:
        return SD_OK;
    case CSP_ACTS_ENDING:
        for (uint32_t other = 0; other < count; other++)
            if (other != component)
                SD_TRY(need(f, action, other, other + 1));
        return SD_OK;
    case CSP_ACTS_JOINTLY:
        if (action.label != SD_NONE)
            return need_sharers(f, &model->frame, component, action, &(bool){true});
        return csp_uses(model->spec, CSP_PARALLEL) ? need(f, action, 0, count) : SD_OK;
    default:
        return need(f, action, 0, count);
    }
}

sd_status sd_csp_find_partners(csp_automata *automata) {
    SD_SCRATCH(scratch);
    partner_finder f = {automata, &scratch, .partner_keys = {.arena = &scratch}};
    for (size_t r = 0; r < automata->list.count; r++) {
        sd_rule *rule = &automata->list.at[r];
        f.needs.count = 0;
        SD_TRY(find_needs(&f, automata->components.at[rule->from], automata->actions.at[r]));
        SD_TRY(csp_spend(&automata->effort, f.needs.count));
        SD_TRY(sd_keep_list(&automata->model->terms.slab, &f.needs, &rule->needs));
    }
    return SD_OK;
}
