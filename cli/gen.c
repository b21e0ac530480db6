#include "cli/cli.h"
#include "compare/engine.h"
#include "gen/generate.h"
#include "lts/format.h"
#include "store/json.h"

static void print_size(sd_terminal *out, const char *name, const sd_size *size) {
    sd_print(out, SD_BOLD, "%s: ", name);
    sd_print(out, SD_PLAIN, "%s state%s, %s transition%s, %s label%s, %s deadlock%s", sd_grouped(size->states).text,
             sd_plural(size->states), sd_grouped(size->transitions).text, sd_plural(size->transitions),
             sd_grouped(size->labels).text, sd_plural(size->labels), sd_grouped(size->deadlocks).text,
             sd_plural(size->deadlocks));
    sd_print(out, SD_YELLOW, "%s\n", size->complete ? "" : " so far; a bound stopped the search");
}

sd_status sd_run_gen(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    sd_size size;
    const sd_lts *lts = NULL;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    const sd_gen_options *options = cli->request.compare.gen;
    SD_TRY(cli->outputs.count ? sd_input_lts(cli->arena, inputs, options, &size, &lts, err)
                              : sd_engine_to_count()->count(cli->arena, inputs, options, &size, err));
    for (size_t i = 0; i < cli->outputs.count; i++) {
        const sd_output *output = cli->outputs.at[i];
        SD_TRY(sd_file_format_by_extension(output->path)->write(lts, output->file, err));
    }
    SD_TRY(sd_cli_finish_outputs(cli, err));
    cli->exit_code = size.complete ? SD_EXIT_YES : SD_EXIT_OPEN;
    if (!cli->request.json) {
        print_size(&cli->out, inputs->name, &size);
        return SD_OK;
    }
    json_t *json;
    SD_TRY(sd_json_keep(cli->arena, sd_json_size(&size), &json));
    return sd_cli_print_json(cli, json);
}
