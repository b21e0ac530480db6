#include "cli/run.h"

#include "cli/git.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/process.h"

#include <errno.h>
#include <string.h>

static sd_status dispatch(sd_cli *cli, const char *const *words, sd_cli_variant *variant, sd_messages *messages,
                          sd_error *err) {
    static const char *const overview[] = {"help", NULL};
    if (words[0] && strcmp(words[0], "--version") == 0) {
        sd_print(&cli->out, SD_PLAIN, "specdiff " SPECDIFF_VERSION "\n");
        return SD_OK;
    }
    if (!words[0] || strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0)
        words = overview;
    sd_request *request = &cli->request;
    SD_TRY(sd_parse_call(cli->arena, words, request, &cli->git, err));
    if (variant)
        SD_TRY(variant->adapt(variant, request, err));
    cli->out = sd_terminal_open(stdout, request->colouring);
    messages->terminal = sd_terminal_open(stderr, request->colouring);
    if (request->help)
        return sd_print_help(&cli->out, request->command);
    if (cli->git.is_unmerged) {
        sd_print_unmerged(&cli->out, cli->git.paths[SD_NEW]);
        return SD_OK;
    }
    if (request->quiet)
        cli->observer = NULL;
    request->compare.gen[SD_OLD].observer = request->compare.gen[SD_NEW].observer = cli->observer;
    request->compare.diff.observer = request->viz.observer = cli->observer;
    SD_TRY(sd_cli_begin_run(cli, err));
    return request->command->run ? request->command->run(cli, err) : sd_run_help(cli, err);
}

int sd_cli_run(const char *const *words, sd_cli_variant *variant) {
    SD_SCRATCH(arena);
    sd_error err = {0};
    sd_messages messages = {.terminal = sd_terminal_open(stderr, SD_COLOUR_AUTO)};
    sd_observer observer = sd_messages_observer(&messages);
    sd_cli cli = {.arena = &arena, .out = sd_terminal_open(stdout, SD_COLOUR_AUTO), .observer = &observer};
    sd_status status = dispatch(&cli, words, variant, &messages, &err);
    sd_cli_end_run(&cli);
    sd_messages_clear(&messages);
    if (variant)
        status = variant->conclude(variant, status, &err);
    if (status == SD_NO_MEMORY || cli.out.failed)
        status = sd_fail(&err, SD_NO_MEMORY, NULL, "out of memory");
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == SD_OK)
        status = sd_fail(&err, SD_IO_ERROR, NULL, "cannot write the result: %s", strerror(errno));
    if (status != SD_OK)
        sd_print_error(&messages.terminal, SD_RED, "error", &err);
    if (cli.git.is_driver && status != SD_OK && cli.request.arguments.count == SD_SIDES &&
        sd_print_text_diff(&cli.out, &cli.git, &cli.request, &err) == SD_IO_ERROR)
        sd_print_error(&messages.terminal, SD_RED, "error", &err);
    if (cli.git.is_driver) /* any other code would stop git, and hide the files after this one */
        return SD_EXIT_YES;
    return status == SD_OK ? cli.exit_code : SD_EXIT_TROUBLE;
}
