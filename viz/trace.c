/* A counterexample as a chain of states, each with what the step into it changed. */
#include "viz/views.h"

#include "base/text.h"

/* Of a long trace, this many steps are drawn at its start, at the start of its loop and at its end. */
enum { RUN = 20 };

static bool is_drawn(const sd_trace *trace, uint32_t step) {
    return trace->count <= 3 * RUN || step < RUN || trace->count - step <= RUN ||
           (trace->loop != SD_NONE && step >= trace->loop && step - trace->loop < RUN);
}

/* The state after `steps` steps. */
static sd_status add_state(const sd_trace *trace, uint32_t steps, sd_figure *figure) {
    sd_figure_node node = {.level = steps,
                           .marks = (steps ? 0U : SD_MARK_INITIAL) | (steps >= trace->loop ? SD_MARK_HIGHLIGHT : 0U)};
    sd_text changes = {.arena = figure->arena};
    const sd_step *step = steps ? &trace->steps[steps - 1] : NULL;
    for (uint32_t i = 0; step && i < step->change_count; i++)
        if (!sd_is_implied(step, &step->changes[i]))
            sd_text_printf(&changes, "%s%s = %s", changes.length ? "\n" : "", step->changes[i].name,
                           step->changes[i].value->text ? step->changes[i].value->text : "–");
    const sd_origin *origin = step ? step->origin : &(sd_origin){0};
    const char *output = origin->output;
    if (origin->partner)
        sd_text_printf(&changes, "%swith %s", changes.length ? "\n" : "", origin->partner);
    if (output && *output)
        sd_text_printf(&changes, "%sprinted: %.*s", changes.length ? "\n" : "",
                       (int)(strlen(output) - (output[strlen(output) - 1] == '\n')), output);
    if (origin->failure)
        sd_text_printf(&changes, "%sfailed: %s", changes.length ? "\n" : "", origin->failure);
    SD_TRY(sd_text_finish(&changes, &node.detail));
    SD_TRY(sd_format(figure->arena, &node.name, steps ? "after step %u" : "start", steps));
    node.tooltip = node.detail;
    return SD_PUSH(figure->arena, figure->nodes, node);
}

static sd_status add_step(const sd_trace *trace, uint32_t index, sd_arrow_key key, sd_figure *figure) {
    const sd_step *step = &trace->steps[index];
    sd_caption caption = {.text = step->label, .step = index + 1};
    if (step->origin->actor)
        SD_TRY(sd_format(figure->arena, &caption.text, "%s, %s: %s", step->origin->actor, sd_place_of(step).text,
                         step->origin->statement ? step->origin->statement : step->label));
    sd_span span = sd_step_span(step);
    if (span.source)
        SD_TRY(sd_format(figure->arena, &caption.tooltip, "%s, at %s:%u", step->label, span.source->name, span.line));
    key.marks = index >= trace->loop ? SD_MARK_HIGHLIGHT : 0;
    return sd_figure_connect(figure, key, caption);
}

/* A chart is made of steps as a summary has them. */
static sd_status add_chart(const sd_trace *trace, const char *outcome, sd_figure *figure) {
    const char *text;
    json_t *printed, *parsed;
    const sd_chart *chart;
    SD_TRY(sd_json_keep(figure->arena,
                        SD_OBJECT({"steps", sd_json_path(trace, NULL)}, {"loop", sd_json_count(trace->loop)}),
                        &printed));
    SD_TRY(sd_json_write(figure->arena, printed, SD_JSON_TO_STORE, &text));
    SD_TRY(sd_json_keep(figure->arena, json_loads(text, 0, NULL), &parsed));
    sd_trail trail = {
        .steps = json_object_get(parsed, "steps"), .loop = json_object_get(parsed, "loop"), .outcome = outcome};
    SD_TRY(sd_chart_of(figure->arena, &trail, (const char *[]){"", ""}, NULL, &chart));
    figure->chart = sd_has_several_lifelines(chart) ? chart : NULL;
    return SD_OK;
}

sd_status sd_view_trace(const sd_trace *trace, const char *outcome, sd_figure *figure) {
    uint32_t loop_node = SD_NONE;
    SD_TRY(add_state(trace, 0, figure));
    for (uint32_t step = 0; step < trace->count;) {
        uint32_t last = (uint32_t)figure->nodes.count - 1, first = step;
        sd_arrow_key key = {.from = last, .to = last + 1};
        if (step == trace->loop)
            loop_node = last;
        while (!is_drawn(trace, step))
            step++;
        if (step > first) {
            SD_TRY(sd_figure_skip(figure, key.from, key.to, step - first));
        } else {
            if (step + 1 == trace->count && loop_node != SD_NONE)
                key.to = loop_node;
            SD_TRY(add_step(trace, step++, key, figure));
        }
        if (key.to > last)
            SD_TRY(add_state(trace, step, figure));
    }
    figure->nodes.at[figure->nodes.count - 1].outcome = outcome;
    SD_TRY(add_chart(trace, outcome, figure));
    figure->highlight = "the loop, which repeats for ever";
    return sd_figure_note(figure, "%s step%s. A state lists what the step into it changed.",
                          sd_grouped(trace->count).text, sd_plural(trace->count));
}
