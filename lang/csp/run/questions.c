/* The answers that take more than a run of the machine: those about buffers, those that may depend on an oracle, and
 * those whose failure must point at the right place in the source. */
#include "lang/csp/run/survey.h"

/* The code of a term's formula, compiled from the node where the term stands in this component. */
static sd_status compile_in_place(csp_model *model, uint32_t component, const csp_question *question, sd_arena *arena,
                                  const sd_code **code) {
    const csp_site *site;
    SD_TRY(sd_csp_find_site(model, component, question->term, &site));
    if (!site)
        return SD_OK;
    sd_expr_factory factory = {arena, model->spec->pool, &model->error};
    const sd_expr *expr;
    sd_any *values;
    SD_TRY(sd_csp_site_values(&model->terms, site, question->term, arena, &values));
    SD_TRY(sd_csp_substitute(&factory, site->node->exprs.at[question->index], values, &expr));
    if (expr->has_parameters)
        return SD_OK;
    return sd_csp_compile(&factory, expr, question->term->is.formulas[question->index]->type, code);
}

static sd_status run_in_place(csp_stepper *stepper, uint32_t component, const csp_question *question, int32_t *out,
                              sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_code *code = question->code;
    csp_model *model = csp_lock(stepper->base.model);
    SD_TRY(csp_unlock(model, compile_in_place(model, component, question, &scratch, &code), err));
    return sd_machine_run(&stepper->machine, code, out, err);
}

/* The interpreter asks again what the cache has asked, and must get the same answers. */
static sd_status guess_once(csp_stepper *stepper, const csp_question *question, int32_t *out, sd_error *err) {
    for (size_t i = 0; out && i < stepper->guesses.count; i++) {
        if (stepper->guesses.at[i].question.code == question->code) {
            *out = stepper->guesses.at[i].answer;
            return SD_OK;
        }
    }
    SD_TRY(sd_machine_run(&stepper->machine, question->code, out, err));
    return out ? SD_PUSH(stepper->arena, stepper->guesses, (csp_answer){*question, *out}) : SD_OK;
}

sd_status sd_csp_answer_slowly(csp_stepper *stepper, uint32_t component, const csp_question *question, int32_t *out,
                               sd_error *err) {
    if (question->about == CSP_ASK_FORMULA)
        return stepper->machine.oracle ? guess_once(stepper, question, out, err)
                                       : run_in_place(stepper, component, question, out, err);
    const sd_tuple *buffer = sd_any_as_tuple(stepper->machine.pool, stepper->state[question->index]);
    if (question->about == CSP_ASK_FULL)
        *out = buffer->count >= stepper->model->declared[question->index]->capacity;
    else
        *out = buffer->count ? buffer->items[0] : CSP_UNKNOWN;
    return SD_OK;
}
