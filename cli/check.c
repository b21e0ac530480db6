/* specdiff check: a verdict for each property, and under it the trace that shows it. */
#include "cli/cli.h"
#include "cli/trace.h"
#include "compare/replay/findings.h"
#include "store/results.h"

enum { VERDICT_WIDTH = 9, MOST_ROWS = 200 };

static void print_heading(sd_terminal *out, const sd_result *result) {
    static const sd_style styles[] = {[SD_VERDICT_UNKNOWN] = SD_YELLOW, [SD_VALID] = SD_GREEN, [SD_INVALID] = SD_RED};
    const sd_property *property = &result->property;
    sd_print(out, result->vacuous == SD_YES ? SD_YELLOW : styles[result->verdict], "%s",
             sd_verdict_name(result->verdict));
    sd_print_pad(out, VERDICT_WIDTH);
    sd_print(out, SD_BOLD, "%s%s%s", property->process ? property->process : "", property->process ? " " : "",
             property->text);
    sd_print(out, SD_PLAIN, "%s", sd_fairness_clause(result->fairness));
    sd_print(out, SD_DIM, "    ");
    if (result->assertion)
        sd_print(out, SD_DIM, "assertion %u, ", result->assertion);
    if (!sd_is_prover(result->engine))
        sd_print(out, SD_DIM, "%s state%s ", sd_count_text(result->states).text, sd_plural(result->states.value));
    sd_print(out, SD_DIM, "by %s\n", sd_result_method(result));
}

static void print_trace(sd_terminal *out, const sd_result *result) {
    const sd_trace *trace = result->trace;
    const char *what = result->verdict == SD_VALID     ? "way to the goal"
                       : result->verdict == SD_INVALID ? "counterexample"
                                                       : "trace";
    sd_print_pad(out, VERDICT_WIDTH);
    if (!trace->count) {
        sd_print(out, SD_PLAIN, "the initial state shows it\n");
        return;
    }
    sd_print(out, SD_PLAIN, "%s %s, %s step%s:\n", result->shortest ? "a shortest" : "a", what,
             sd_grouped(trace->count).text, sd_plural(trace->count));
    sd_print_trace(out, trace, &(sd_trace_view){.most_rows = MOST_ROWS, .whole = trace->steps->origin->actor != NULL});
}

static void print_result(sd_terminal *out, const sd_result *result) {
    print_heading(out, result);
    if (result->trace)
        print_trace(out, result);
    for (size_t i = 0; i < result->notes.count; i++) {
        sd_print_pad(out, VERDICT_WIDTH);
        sd_print(out, SD_PLAIN, "%s\n", result->notes.at[i]);
    }
}

/* A counterexample before the way to a goal; NULL if no result has a trace. */
static const sd_result *worth_drawing(const sd_results *results) {
    const sd_result *chosen = NULL;
    for (const sd_result *r = results->at; r < results->at + results->count; r++)
        if (r->trace && (!chosen || (r->verdict == SD_INVALID && chosen->verdict != SD_INVALID)))
            chosen = r;
    return chosen;
}

static sd_status draw(sd_cli *cli, const sd_results *results, sd_error *err) {
    const sd_result *result = worth_drawing(results);
    if (!result) {
        sd_error warning;
        sd_error_set(&warning, cli->outputs.at[0]->path, "not written, since there is no trace to draw");
        sd_warn(cli->observer, SD_WARN_NOT_WRITTEN, &warning);
        cli->outputs.count = 0;
        return SD_OK;
    }
    const char *title, *outcome = NULL;
    if (result->verdict == SD_INVALID)
        SD_TRY(sd_format(cli->arena, &outcome, "violates %s", result->property.text));
    SD_TRY(sd_format(cli->arena, &title, "%s: %s", sd_verdict_name(result->verdict), result->property.text));
    for (size_t i = 0; i < cli->outputs.count; i++)
        SD_TRY(
            sd_viz_write_trace(result->trace, title, outcome, cli->outputs.at[i]->path, cli->outputs.at[i]->file, err));
    return SD_OK;
}

static void warn_if_fairness_is_idle(const sd_cli *cli, const sd_results *results) {
    for (size_t i = 0; i < results->count; i++)
        if (results->at[i].fairness == cli->request.compare.checking.fair)
            return;
    sd_error warning;
    sd_error_set(&warning, NULL, "--fair has no effect, since no property is a formula, a claim or about cycles");
    sd_warn(cli->observer, SD_WARN_UNUSED_OPTION, &warning);
}

sd_status sd_run_check(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    sd_results results = {0};
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    const sd_check_options *options = &cli->request.compare.checking;
    SD_TRY(sd_check(cli->arena, inputs, cli->request.compare.gen, options, &results, err));
    warn_if_fairness_is_idle(cli, &results);
    if (cli->outputs.count)
        SD_TRY(draw(cli, &results, err));
    SD_TRY(cli->trace_outputs.count ? sd_traces_of_results(cli->arena, &results, &cli->traces) : SD_OK);
    SD_TRY(sd_cli_finish_outputs(cli, err));

    size_t counts[SD_INVALID + 1] = {0};
    for (size_t i = 0; i < results.count; i++)
        counts[results.at[i].verdict]++;
    cli->exit_code = counts[SD_INVALID] ? SD_EXIT_NO : counts[SD_VERDICT_UNKNOWN] ? SD_EXIT_OPEN : SD_EXIT_YES;
    if (cli->request.json) {
        json_t *json;
        SD_TRY(sd_json_keep(cli->arena, sd_json_results(&results), &json));
        return sd_cli_print_json(cli, json);
    }
    for (size_t i = 0; i < results.count; i++)
        print_result(&cli->out, &results.at[i]);
    if (results.count > 1)
        sd_print(&cli->out, SD_BOLD, "\n%zu valid, %zu invalid, %zu unknown\n", counts[SD_VALID], counts[SD_INVALID],
                 counts[SD_VERDICT_UNKNOWN]);
    return SD_OK;
}
