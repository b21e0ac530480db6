#include "cli/cli.h"
#include "gen/auto.h"
#include "gen/count.h"
#include "gen/generate.h"
#include "lts/format.h"
#include "store/json.h"

static void print_extent(sd_terminal *out, const char *name, const sd_extent *size) {
    bool is_census = size->engine != SD_ENGINE_EXPLICIT;
    sd_print(out, SD_BOLD, "%s: ", name);
    sd_print(out, SD_PLAIN, "%s state%s", sd_count_text(size->states).text, sd_plural(size->states.value));
    if (size->complete || !is_census)
        sd_print(out, SD_PLAIN, ", %s transition%s, %s label%s, %s deadlock%s", sd_count_text(size->transitions).text,
                 sd_plural(size->transitions.value), sd_grouped(size->labels).text, sd_plural(size->labels),
                 sd_count_text(size->deadlocks).text, sd_plural(size->deadlocks.value));
    sd_print(out, SD_YELLOW, "%s\n", size->complete ? "" : " so far; a bound stopped the search");
    if (is_census)
        sd_print(out, SD_DIM, "  counted by the %s engine\n", sd_engine_name(size->engine));
}

static sd_status write_lts(sd_cli *cli, const sd_input *input, sd_extent *out, sd_error *err) {
    const sd_gen_options *options = cli->request.compare.gen;
    const sd_lts *lts;
    sd_size size;
    if (options->engine > SD_ENGINE_EXPLICIT)
        return sd_refuse_engine(options, NULL, "writing an LTS", err);
    SD_TRY(sd_input_lts(cli->arena, input, options, &size, &lts, err));
    *out = sd_extent_of(size);
    for (size_t i = 0; i < cli->outputs.count; i++) {
        const sd_output *output = cli->outputs.at[i];
        SD_TRY(sd_file_format_by_extension(output->path)->write(lts, output->file, err));
    }
    return sd_cli_finish_outputs(cli, err);
}

sd_status sd_run_gen(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    sd_extent size;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    SD_TRY(cli->outputs.count ? write_lts(cli, inputs, &size, err)
                              : sd_count_input(cli->arena, inputs, cli->request.compare.gen, &size, err));
    cli->exit_code = size.complete ? SD_EXIT_YES : SD_EXIT_OPEN;
    if (!cli->request.json) {
        print_extent(&cli->out, inputs->name, &size);
        return SD_OK;
    }
    json_t *json = sd_json_set(sd_json_extent(&size), "engine", json_string(sd_engine_name(size.engine)));
    SD_TRY(sd_json_keep(cli->arena, json, &json));
    return sd_cli_print_json(cli, json);
}
