/* The terms that take a step of their own, and the questions that they ask about the state. */
#include "lang/csp/run/interpreter.h"

enum { LONGEST_PATH = 32 };

/* ---- Questions ---- */

static sd_status ask(csp_interpreter *in, csp_question question, int32_t *out) {
    csp_stepper *stepper = in->stepper;
    SD_TRY(csp_answer_question(stepper, in->component, &question, out, in->terms->factory.err));
    return SD_PUSH(stepper->arena, stepper->answers, (csp_answer){question, *out});
}

static sd_status compile(csp_interpreter *in, csp_formula *formula) {
    if (formula->code)
        return SD_OK;
    SD_TRY(sd_csp_compile(&in->terms->factory, formula->expr, formula->type, &formula->code));
    return sd_jit_offer(in->stepper->model->jit, formula->code);
}

static sd_status evaluate(csp_interpreter *in, const csp_term *term, uint32_t i, int32_t *out) {
    csp_formula *formula = term->is.formulas[i];
    *out = formula->value;
    if (formula->value != CSP_UNKNOWN)
        return SD_OK;
    SD_TRY(compile(in, formula));
    return ask(in, (csp_question){CSP_ASK_FORMULA, i, term, formula->code}, out);
}

sd_status sd_csp_evaluate_from(csp_interpreter *in, const csp_term *term, uint32_t first, sd_any out[CSP_MAX_FIELDS]) {
    for (uint32_t i = first; i < term->is.formula_count; i++)
        SD_TRY(evaluate(in, term, i, &out[i - first]));
    return SD_OK;
}

sd_status sd_csp_choose_branch(csp_interpreter *in, const csp_term *term, csp_term **out) {
    uint32_t i = 0;
    for (int32_t holds; i < term->is.formula_count; i++) {
        SD_TRY(evaluate(in, term, i, &holds));
        if (holds)
            break;
    }
    *out = i < term->is.child_count ? term->is.children[i] : NULL;
    return SD_OK;
}

/* ---- Terms that act ---- */

static sd_status push(csp_interpreter *in, const csp_term *term, const csp_path *passed, csp_offer offer) {
    int32_t words[LONGEST_PATH] = {(int32_t)in->component, (int32_t)term->id};
    uint32_t count = 2;
    for (; passed && count < LONGEST_PATH; passed = passed->outer)
        words[count++] = (int32_t)passed->term->id;
    SD_TRY(sd_pool_add(in->stepper->model->origins, CSP_ORIGIN_PATH, words, count, &offer.origin));
    if (in->stepper->offers.count > CSP_MAX_STEPS)
        CSP_FAIL(in, term, "a state has more than %s steps", sd_grouped(CSP_MAX_STEPS).text);
    return SD_PUSH(in->stepper->arena, in->stepper->offers, offer);
}

static sd_status push_prefix(csp_interpreter *in, const csp_term *term, const csp_path *passed, csp_offer offer,
                             uint32_t buffer) {
    csp_formula *program = term->is.formulas[CSP_PROGRAM];
    if (program)
        SD_TRY(compile(in, program));
    offer.effect_count = program || buffer != SD_NONE;
    offer.effects[0] = (csp_effect){term, program ? program->code : NULL, buffer, offer.message};
    offer.target = term->is.children[0];
    return push(in, term, passed, offer);
}

static sd_status push_event(csp_interpreter *in, const csp_term *term, const csp_path *passed) {
    sd_any fields[CSP_MAX_FIELDS];
    csp_offer offer = {.kind = csp_is_plain_event(&term->is) ? CSP_JOINT : CSP_ALONE};
    SD_TRY(sd_csp_evaluate_from(in, term, CSP_FIELDS, fields));
    SD_TRY(sd_csp_label(in->terms, CSP_EVENT, term->is.name, CSP_UNKNOWN, fields, term->is.formula_count - CSP_FIELDS,
                        &offer.label));
    return push_prefix(in, term, passed, offer, SD_NONE);
}

/* Sets the offer's channel and cell, and finds the slot of the buffer if there is one. */
static sd_status find_channel(csp_interpreter *in, const csp_term *term, csp_offer *offer, uint32_t *buffer) {
    const csp_declaration *channel = in->terms->spec->declarations.at[term->is.name];
    int32_t index = 0;
    offer->channel = term->is.name;
    offer->cell = CSP_UNKNOWN;
    if (term->is.formulas[CSP_CELL]) {
        SD_TRY(evaluate(in, term, CSP_CELL, &offer->cell));
        if (!sd_any_as_int(in->terms->factory.pool, offer->cell, &index))
            CSP_FAIL(in, term, "the index of '%s' is not a number", channel->name->text);
        if ((uint32_t)index >= channel->variable.length)
            CSP_FAIL(in, term, "index %d is outside '%s', which has %u channel%s", index, channel->name->text,
                     channel->variable.length, sd_plural(channel->variable.length));
    }
    *buffer = channel->capacity ? channel->variable.slot + (uint32_t)index : SD_NONE;
    return SD_OK;
}

static sd_status push_output(csp_interpreter *in, const csp_term *term, const csp_path *passed) {
    sd_any fields[CSP_MAX_FIELDS];
    csp_offer offer = {0};
    uint32_t buffer, count = term->is.formula_count - CSP_FIELDS;
    int32_t is_full = false;
    SD_TRY(find_channel(in, term, &offer, &buffer));
    if (buffer != SD_NONE)
        SD_TRY(ask(in, (csp_question){.about = CSP_ASK_FULL, .index = buffer}, &is_full));
    if (is_full)
        return SD_OK;
    offer.kind = buffer == SD_NONE ? CSP_SENDS : CSP_ALONE;
    SD_TRY(sd_csp_evaluate_from(in, term, CSP_FIELDS, fields));
    SD_TRY(sd_any_tuple(in->terms->factory.pool, SD_TAG_ARRAY, fields, count, &offer.message));
    SD_TRY(sd_csp_label(in->terms, buffer == SD_NONE ? CSP_RENDEZVOUS : CSP_OUTPUT, offer.channel, offer.cell, fields,
                        count, &offer.label));
    return push_prefix(in, term, passed, offer, buffer);
}

/* The input with the message bound, or NULL if it refuses the message. */
static sd_status accept_message(csp_interpreter *in, csp_term *input, const sd_tuple *message, csp_term **out) {
    *out = NULL;
    if (message->count != input->is.formula_count - CSP_FIELDS)
        return SD_OK;
    for (uint32_t i = 0; i < message->count; i++) {
        sd_any wanted = input->is.formulas[CSP_FIELDS + i]->value;
        if (wanted != CSP_UNKNOWN && wanted != message->items[i])
            return SD_OK;
    }
    if (input->is.detail)
        SD_TRY(sd_csp_receive(in->terms, input, message, &input));
    int32_t value;
    for (uint32_t i = 0; i < message->count; i++) {
        SD_TRY(evaluate(in, input, CSP_FIELDS + i, &value));
        if (value != message->items[i])
            return SD_OK;
    }
    value = true;
    if (input->is.formulas[CSP_CONDITION])
        SD_TRY(evaluate(in, input, CSP_CONDITION, &value));
    *out = value ? input : NULL;
    return SD_OK;
}

static sd_status push_input(csp_interpreter *in, csp_term *term, csp_request r) {
    csp_offer offer = {.message = CSP_UNKNOWN};
    uint32_t buffer;
    if (r.send && r.send->channel != term->is.name)
        return SD_OK;
    SD_TRY(find_channel(in, term, &offer, &buffer));
    if (buffer != SD_NONE)
        SD_TRY(ask(in, (csp_question){.about = CSP_ASK_HEAD, .index = buffer}, &offer.message));
    else if (!r.send)
        *r.listens |= csp_channel_bit(offer.channel, offer.cell);
    else if (r.send->cell == offer.cell)
        offer.message = r.send->message;
    if (offer.message == CSP_UNKNOWN)
        return SD_OK;
    const sd_tuple *message = sd_any_as_tuple(in->terms->factory.pool, offer.message);
    SD_TRY(accept_message(in, term, message, &term));
    if (!term)
        return SD_OK;
    offer.kind = r.send ? CSP_ANSWERS : CSP_ALONE;
    offer.label = r.send ? r.send->label : SD_NONE;
    if (!r.send)
        SD_TRY(sd_csp_label(in->terms, CSP_INPUT, offer.channel, offer.cell, message->items, message->count,
                            &offer.label));
    return push_prefix(in, term, r.passed, offer, buffer);
}

static sd_status fail_assertion(sd_call *call) {
    return sd_fail(call->err, SD_RUN_ERROR, NULL, "the assertion does not hold");
}

/* Reports a failed assertion by running a call that fails, so that the machine adds the values involved. */
static sd_status report_assertion(csp_interpreter *in, const csp_term *term) {
    static const sd_native failure = {"assert", fail_assertion, false};
    sd_expr_factory factory = {in->slab.arena, in->terms->factory.pool, in->terms->factory.err};
    sd_expr call = {.op = SD_OP_CALL, .native = &failure, .operands = &term->is.formulas[0]->expr, .count = 1};
    const sd_expr *expr;
    const sd_code *code;
    SD_TRY(sd_csp_find_span(in->stepper->model, in->component, term, &call.span));
    SD_TRY(sd_expr_new(&factory, call, &expr));
    SD_TRY(sd_compile(&factory, expr, SD_TYPE_NONE, &code));
    return sd_machine_run(&in->stepper->machine, code, NULL, factory.err);
}

static sd_status push_action(csp_interpreter *in, csp_term *term, const csp_path *passed) {
    csp_offer ending = {.kind = CSP_ENDS, .label = CSP_LABEL_TERMINATE, .target = in->terms->stop};
    csp_term *branch;
    int32_t holds;
    switch (term->is.kind) {
    case CSP_EVENT:
        return push_event(in, term, passed);
    case CSP_OUTPUT:
        return push_output(in, term, passed);
    case CSP_IF:
    case CSP_IFB:
    case CSP_CASE:
        SD_TRY(sd_csp_choose_branch(in, term, &branch));
        return branch ? push(in, term, passed, (csp_offer){.target = branch}) : SD_OK;
    case CSP_INTERNAL:
        for (uint32_t i = 0; i < term->is.child_count; i++)
            SD_TRY(push(in, term, passed, (csp_offer){.target = term->is.children[i]}));
        return SD_OK;
    case CSP_ASSERT:
        SD_TRY(evaluate(in, term, 0, &holds));
        return holds ? push(in, term, passed, ending) : report_assertion(in, term);
    case CSP_SKIP:
        return push(in, term, passed, ending);
    default:
        return SD_OK;
    }
}

sd_status sd_csp_push_head(csp_interpreter *in, csp_term *term, csp_request r) {
    if (term->is.kind == CSP_INPUT)
        return push_input(in, term, r);
    return r.send ? SD_OK : push_action(in, term, r.passed);
}
