#include "cli/screen/screen.h"

#include "store/summary.h"

sd_page sd_cli_page(sd_cli *cli) {
    bool markdown = cli->request.format == SD_AS_MARKDOWN;
    cli->out.colour &= !markdown;
    return (sd_page){.arena = cli->arena, .out = &cli->out, .markdown = markdown};
}

sd_status sd_cli_report(sd_cli *cli, const sd_comparison *comparison, void (*show)(sd_screen *), sd_error *err) {
    SD_TRY(sd_cli_store(cli, comparison, NULL, err));
    SD_TRY(sd_cli_finish_outputs(cli, err));
    cli->exit_code = sd_exit_code(comparison->passes);
    if (cli->request.json) {
        json_t *json;
        SD_TRY(sd_summary_json(cli->arena, comparison, &json));
        return sd_cli_print_json(cli, json);
    }
    sd_screen screen = {.page = sd_cli_page(cli), .request = &cli->request, .c = comparison, .side = {"OLD", "NEW"}};
    show(&screen);
    sd_page_end(&screen.page);
    return SD_OK;
}
