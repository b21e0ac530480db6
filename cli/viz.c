#include "cli/cli.h"

sd_status sd_run_viz(sd_cli *cli, sd_error *err) {
    if (!cli->outputs.count)
        return sd_fail(err, SD_BAD_INPUT, NULL, "say what to write, such as -o diff.svg or -o report.html");
    SD_TRY(sd_database_read(cli->arena, cli->request.arguments.at[0], &cli->database, err));
    return sd_cli_finish_outputs(cli, err);
}
