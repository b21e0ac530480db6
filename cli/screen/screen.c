#include "cli/screen/screen.h"

#include "store/summary.h"

enum { SCREEN_LINES = 40, LINES_FOR_CHECKS = 16, MARKDOWN_LINES = 80 };

static const struct {
    uint32_t trace_rows, list_rows;
} details[] = {{30, 6}, {20, 5}, {14, 4}, {10, 4}, {8, 3}, {8, 2}, {6, 2}, {4, 2}, {4, 1}};

sd_page sd_cli_page(sd_cli *cli) {
    bool markdown = cli->request.format == SD_AS_MARKDOWN;
    cli->out.colour &= !markdown;
    return (sd_page){.arena = cli->arena, .out = &cli->out, .markdown = markdown};
}

static ssize_t count_newlines(void *count, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *(size_t *)count += bytes[i] == '\n';
    return (ssize_t)size;
}

static sd_status count_lines(sd_screen screen, void (*show)(sd_screen *), size_t *out) {
    SD_SCRATCH(scratch);
    sd_terminal draft = *screen.page.out;
    *out = 0;
    if (!(draft.file = fopencookie(out, "w", (cookie_io_functions_t){.write = count_newlines})))
        return SD_NO_MEMORY;
    screen.page.arena = &scratch;
    screen.page.out = &draft;
    show(&screen);
    return fclose(draft.file) != 0 || draft.failed ? SD_NO_MEMORY : SD_OK;
}

static sd_status choose_detail(sd_screen *screen, void (*show)(sd_screen *)) {
    size_t most = screen->page.markdown ? MARKDOWN_LINES : SCREEN_LINES, lines = SIZE_MAX;
    most += screen->c->options.check ? LINES_FOR_CHECKS : 0;
    for (size_t i = 0; i < SD_LENGTH(details) && lines > most; i++) {
        screen->trace_rows = details[i].trace_rows;
        screen->list_rows = details[i].list_rows;
        if (screen->request->compare.witnesses) /* with --witnesses the output need not fit a screen */
            break;
        SD_TRY(count_lines(*screen, show, &lines));
    }
    return SD_OK;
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
    sd_screen screen = {.page = sd_cli_page(cli),
                        .request = &cli->request,
                        .c = comparison,
                        .side = {sd_side_title(SD_OLD), sd_side_title(SD_NEW)}};
    SD_TRY(choose_detail(&screen, show));
    show(&screen);
    sd_page_end(&screen.page);
    return SD_OK;
}
