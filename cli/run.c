#include "cli/run.h"

#include "cli/git.h"
#include "cli/help.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/outputs.h"
#include "cli/parse.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>

void sd_cli_set_up_process(void) {
#ifdef __GLIBC__
    /* Big arrays go back to the system when freed, and threads reserve no address space of their own. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_ARENA_MAX, 2);
#endif
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* it takes a lock for each allocation */
    setvbuf(stderr, NULL, _IOLBF, 0);
    /* The result comes out in one piece at the end, after the line of progress is wiped. */
    static char result[1 << 16];
    setvbuf(stdout, result, _IOFBF, sizeof result);
}

/* The run whose unfinished outputs a signal removes. It is global because a handler takes no context. */
static const sd_cli *volatile interruptible;

static void interrupted(int number) {
    if (interruptible)
        sd_cli_discard_outputs(interruptible);
    raise(number);
}

static sd_status open_outputs_with_signals_blocked(sd_cli *cli, sd_error *err) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    struct sigaction action = {.sa_handler = interrupted, .sa_flags = (int)SA_RESETHAND}, before;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < SD_LENGTH(fatal); i++) {
        sigaddset(&action.sa_mask, fatal[i]);
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a write past the limit then fails like any other */
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &before.sa_mask);
    interruptible = cli;
    sd_status status = sd_cli_open_outputs(cli, err);
    pthread_sigmask(SIG_SETMASK, &before.sa_mask, NULL);
    return status;
}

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
    SD_TRY(sd_words_from_git(cli->arena, &words, cli->git_paths));
    SD_TRY(sd_parse_request(cli->arena, words, request, err));
    if (variant)
        SD_TRY(variant->adapt(variant, request, err));
    cli->out = sd_terminal_open(stdout, request->colouring);
    messages->terminal = sd_terminal_open(stderr, request->colouring);
    if (request->help)
        return sd_print_help(&cli->out, request->command);
    if (request->quiet)
        cli->observer = NULL;
    request->compare.gen[SD_OLD].observer = request->compare.gen[SD_NEW].observer = cli->observer;
    request->compare.diff.observer = request->viz.observer = cli->observer;
    SD_TRY(open_outputs_with_signals_blocked(cli, err));
    return request->command->run ? request->command->run(cli, err) : sd_run_help(cli, err);
}

int sd_cli_run(const char *const *words, sd_cli_variant *variant) {
    SD_SCRATCH(arena);
    sd_error err = {0};
    sd_messages messages = {.terminal = sd_terminal_open(stderr, SD_COLOUR_AUTO)};
    sd_observer observer = sd_messages_observer(&messages);
    sd_cli cli = {.arena = &arena, .out = sd_terminal_open(stdout, SD_COLOUR_AUTO), .observer = &observer};
    sd_status status = dispatch(&cli, words, variant, &messages, &err);
    sd_cli_discard_outputs(&cli);
    interruptible = NULL;
    sd_messages_clear(&messages);
    if (variant)
        status = variant->conclude(variant, status, &err);
    if (status == SD_NO_MEMORY || cli.out.failed)
        status = sd_fail(&err, SD_NO_MEMORY, NULL, "out of memory");
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == SD_OK)
        status = sd_fail(&err, SD_IO_ERROR, NULL, "cannot write the result: %s", strerror(errno));
    if (status != SD_OK)
        sd_print_error(&messages.terminal, SD_RED, "error", &err);
    if (cli.git_paths[SD_OLD]) /* any other code would stop git, and hide the files after this one */
        return SD_EXIT_YES;
    return status == SD_OK ? cli.exit_code : SD_EXIT_TROUBLE;
}
