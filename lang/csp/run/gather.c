/* What each component offers in a state. */
#include "lang/csp/run/cache.h"

/* The skeleton and leaves of the component's term, if it is to be stepped leaf by leaf. An error is not, when it is
 * met again to find its place. */
static inline const sd_tuple *nested_value(const csp_stepper *stepper, uint32_t component, int32_t value) {
    if (value < stepper->model->first_nested || stepper->locating)
        return NULL;
    const sd_tuple *parts = sd_pool_at(stepper->model->components.at[component].values, (uint32_t)value);
    return parts->tag == CSP_WHOLE ? NULL : parts;
}

sd_status sd_csp_gather_offers(csp_stepper *stepper, const csp_frame *frame) {
    const int32_t *values = stepper->state + stepper->model->first_component;
    bool sees_finished = false;
    for (uint32_t component = frame->leaf, end = frame->leaf_end; component < end; component++) {
        const sd_tuple *nested = nested_value(stepper, component, values[component]);
        csp_offers *out = &stepper->leaves[component];
        csp_memo *memo;
        if (nested) {
            SD_TRY(sd_csp_nested_offers(stepper, component, nested, NULL, out));
            continue;
        }
        SD_TRY(csp_memo_of(stepper, component, values[component], &memo));
        SD_TRY(csp_look_up(stepper, component, CSP_WHOLE, memo->term, NULL, &memo->offers, out));
        sees_finished |= memo->is_finished;
    }
    stepper->sees_finished = sees_finished;
    return SD_OK;
}

/* Whether both offer the same shared event, or termination. */
static bool may_join(const csp_offers *a, const csp_offers *b) {
    for (const csp_step *x = a->at; x < a->at + a->count; x++)
        for (const csp_step *y = b->at; y < b->at + b->count; y++)
            if ((x->kind == CSP_JOINT || x->kind == CSP_ENDS) && x->kind == y->kind && x->label == y->label)
                return true;
    return false;
}

sd_status sd_csp_gather_selected_offers(csp_stepper *stepper, const csp_frame *frame) {
    static const csp_step no_steps[1];
    sd_list selected = stepper->selection->components;
    for (uint32_t component = frame->leaf; component < frame->leaf_end; component++)
        stepper->leaves[component] = (csp_offers){.at = no_steps};
    stepper->refuser = SD_NONE;
    for (uint32_t i = 0; i < selected.count && stepper->refuser == SD_NONE; i++) {
        uint32_t c = selected.at[i];
        if (c < frame->leaf || c >= frame->leaf_end)
            continue;
        SD_TRY(sd_csp_gather_offers(stepper, &(csp_frame){.leaf = c, .leaf_end = c + 1}));
        if (i && selected.count > 2 && !may_join(&stepper->leaves[selected.at[i - 1]], &stepper->leaves[c]))
            stepper->refuser = c;
    }
    stepper->sees_finished = true; /* one of the others may be */
    return SD_OK;
}

sd_status sd_csp_answer_send(void *context, uint32_t component, const csp_offer *send, csp_offers *out) {
    csp_stepper *stepper = context;
    int32_t value = stepper->state[stepper->model->first_component + component];
    const sd_tuple *nested = nested_value(stepper, component, value);
    if (nested)
        return sd_csp_nested_offers(stepper, component, nested, send, out);
    const csp_memo *memo = &stepper->memos[component].at[value];
    void **link;
    SD_TRY(csp_follow(stepper->cache, memo->local_state, send->label, &link));
    return csp_look_up(stepper, component, CSP_WHOLE, memo->term, send, link, out);
}
