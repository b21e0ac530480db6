#include "compare/family/answers.h"

#include "lts/label.h"

/* ---- Actions ---- */

static size_t input_length(const char *label) {
    return sd_mealy_split(label).event_length;
}

sd_status sd_action_of_text(sd_test_alphabet *alphabet, const char *label, uint32_t *out) {
    return sd_intern(&alphabet->steps, label, alphabet->takes_inputs ? input_length(label) : strlen(label), out);
}

static sd_status is_deterministic_mealy(const sd_lts *lts, bool *out) {
    SD_SCRATCH(scratch);
    sd_interner inputs = {.arena = &scratch};
    uint32_t *input, *last_edge;
    *out = lts->mealy && lts->tau == SD_NONE;
    SD_TRY(SD_NEW(&scratch, input, lts->label_count));
    SD_TRY(sd_new_nones(&scratch, lts->label_count, &last_edge));
    for (uint32_t l = 0; *out && l < lts->label_count; l++)
        SD_TRY(sd_intern(&inputs, lts->labels[l], input_length(lts->labels[l]), &input[l]));
    for (uint32_t s = 0; *out && s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t *last = &last_edge[input[lts->edges[e].label]];
            *out &= *last == SD_NONE || *last < lts->first_edge[s];
            *last = e;
        }
    }
    return SD_OK;
}

sd_status sd_test_alphabet_new(sd_arena *arena, const sd_family *family, sd_test_alphabet *out) {
    const sd_lts *first = family->members.at[0].lts;
    *out = (sd_test_alphabet){family, {.arena = arena}, .takes_inputs = family->equivalence != SD_EQUIV_LANGUAGE};
    SD_TRY(sd_intern_text(&out->steps, SD_TAU, &(uint32_t){SD_ACTION_TAU}));
    for (const sd_attribute *a = first->attributes; a != first->attributes + first->attribute_count; a++) {
        bool is_shared = a->kind == SD_OBSERVABLE, varies = false;
        for (size_t m = 0; is_shared && m < family->members.count; m++) {
            const sd_attribute *own = sd_lts_attribute(family->members.at[m].lts, a->name);
            is_shared = own != NULL;
            varies |= own && (own->value_count > 1 || !sd_same_text(own->values->text, a->values->text));
        }
        if (is_shared && varies)
            SD_TRY(SD_PUSH(arena, out->observables, a->name));
    }
    out->takes_inputs &= !out->observables.count;
    for (size_t m = 0; out->takes_inputs && m < family->members.count; m++)
        SD_TRY(is_deterministic_mealy(family->members.at[m].lts, &out->takes_inputs));
    return SD_OK;
}

/* ---- Answers ---- */

static sd_status row_of(void *context, uint32_t state, sd_arcs *out) {
    sd_responder *r = context;
    r->row.count = 0;
    SD_TRY(SD_RESERVE(r->subsets.arena, r->row, sd_lts_degree(r->lts, state) + 1));
    for (SD_EACH_EDGE(e, r->lts, state))
        r->row.at[r->row.count++] = sd_arc_of(r->actions[r->lts->edges[e].label], r->lts->edges[e].target);
    sd_arcs_sort(r->row.at, r->row.count);
    *out = r->lts->flags[state] & SD_STATE_OPEN ? (sd_arcs){0} : (sd_arcs){r->row.at, r->row.at + r->row.count};
    return SD_OK;
}

sd_status sd_responder_start(sd_arena *arena, sd_test_alphabet *alphabet, const sd_lts *lts, sd_responder *out) {
    *out = (sd_responder){.alphabet = alphabet, .lts = lts};
    SD_TRY(SD_NEW(arena, out->actions, lts->label_count));
    for (uint32_t l = 0; l < lts->label_count; l++)
        SD_TRY(sd_action_of_text(alphabet, lts->labels[l], &out->actions[l]));
    return sd_subsets_start(arena, out, row_of, lts->state_count, &out->subsets);
}

static void add_refusal(sd_responder *r, uint32_t step, uint32_t steps, sd_text *out) {
    r->has_refused = true;
    if (step + 1 == steps)
        sd_text_add(out, "(cannot take the last step)");
    else
        sd_text_printf(out, "(cannot take step %s)", sd_grouped(step + 1).text);
}

static sd_status respond_to_inputs(sd_responder *r, sd_list inputs, sd_text *out, sd_names *run) {
    const sd_lts *lts = r->lts;
    const sd_edge *taken = NULL;
    for (uint32_t i = 0, state = lts->initial; i < inputs.count; i++, state = taken->target) {
        taken = NULL;
        for (SD_EACH_EDGE(e, lts, state))
            taken = r->actions[lts->edges[e].label] == inputs.at[i] ? &lts->edges[e] : taken;
        if (!taken) {
            if (!(lts->flags[state] & SD_STATE_OPEN))
                add_refusal(r, i, inputs.count, out);
            return SD_OK;
        }
        if (run)
            SD_TRY(SD_PUSH(out->arena, *run, lts->labels[taken->label]));
    }
    const char *output = taken ? sd_label_split(lts, taken->label).arguments : "";
    sd_text_add(out, *output ? output : "(no output)");
    return SD_OK;
}

/* A word is accepted if some run of it is. Without acceptance, every state accepts. */
static void add_acceptance(const sd_responder *r, uint32_t set, sd_text *out) {
    const sd_attribute *acceptance = sd_lts_attribute(r->lts, SD_ACCEPTING);
    bool accepts = false;
    for (SD_EACH_MEMBER(state, &r->subsets, set))
        accepts |= !acceptance || sd_value_is_true(sd_value_at(acceptance, *state));
    sd_text_add(out, accepts ? "accepts" : "rejects");
}

static sd_status add_values(const sd_responder *r, uint32_t set, const char *name, sd_text *out) {
    SD_SCRATCH(scratch);
    sd_names texts = {0};
    const sd_attribute *attribute = sd_lts_attribute(r->lts, name);
    for (SD_EACH_MEMBER(state, &r->subsets, set))
        SD_TRY(SD_PUSH(&scratch, texts, sd_observed_text(sd_value_at(attribute, *state))));
    sd_names_sort(&texts);
    sd_text_printf(out, "%s=", name);
    for (size_t i = 0; i < texts.count; i++)
        if (!i || strcmp(texts.at[i], texts.at[i - 1]) != 0)
            sd_text_printf(out, "%s%s", i ? " or " : "", texts.at[i]);
    return SD_OK;
}

static sd_status respond_to_labels(sd_responder *r, sd_list actions, sd_text *out) {
    const sd_names *observables = &r->alphabet->observables;
    uint32_t set, step = 0;
    SD_TRY(sd_subsets_closure(&r->subsets, r->lts->initial, &set));
    for (; step < actions.count && set != SD_UNKNOWN_SET && set != SD_EMPTY_SET; step++)
        SD_TRY(sd_subsets_after(&r->subsets, set, actions.at[step], &set));
    if (set == SD_UNKNOWN_SET)
        return SD_OK;
    if (r->alphabet->family->equivalence == SD_EQUIV_LANGUAGE)
        add_acceptance(r, set, out);
    else if (set == SD_EMPTY_SET)
        add_refusal(r, step - 1, actions.count, out);
    else if (!observables->count)
        sd_text_add(out, "can do it");
    for (size_t i = 0, is_answered = out->length; !is_answered && i < observables->count; i++) {
        sd_text_add(out, i ? ", " : "");
        if (strcmp(observables->at[i], SD_ACCEPTING) == 0)
            add_acceptance(r, set, out);
        else
            SD_TRY(add_values(r, set, observables->at[i], out));
    }
    return SD_OK;
}

sd_status sd_respond(sd_responder *responder, sd_list actions, sd_text *out, sd_names *run) {
    sd_text_cut(out, 0);
    responder->has_refused = false;
    SD_TRY(responder->alphabet->takes_inputs ? respond_to_inputs(responder, actions, out, run)
                                             : respond_to_labels(responder, actions, out));
    return out->failed ? SD_NO_MEMORY : SD_OK;
}
