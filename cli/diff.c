#include "cli/cli.h"
#include "store/summary.h"

sd_status sd_run_diff(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    sd_comparison *comparison;
    json_t *json;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    SD_TRY(sd_compare(cli->arena, inputs, &cli->request.compare, &comparison, err));
    SD_TRY(sd_cli_store(cli, comparison, NULL, err));
    SD_TRY(sd_cli_finish_outputs(cli, err));
    cli->exit_code = sd_exit_code(comparison->passes);
    SD_TRY(sd_summary_json(cli->arena, comparison, &json));
    return sd_cli_print_json(cli, json);
}
