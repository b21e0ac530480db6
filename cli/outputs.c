#include "cli/outputs.h"

#include "cli/options.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_database(const char *path) {
    return sd_has_extension(path, ".db");
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return (strcmp(a, "-") == 0 ? fstat(STDIN_FILENO, &first) : stat(a, &first)) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino && S_ISREG(first.st_mode);
}

static sd_status refuse_input_as_output(const sd_cli *cli, const char *input, sd_error *err) {
    for (size_t i = 0; i < cli->request.outputs.count; i++)
        if (same_file(input, cli->request.outputs.at[i]))
            return sd_fail(err, SD_BAD_INPUT, cli->request.outputs.at[i], "an output cannot be an input too");
    return SD_OK;
}

static sd_status check_extension(const sd_command *command, const char *path, sd_error *err) {
    for (const char *at = command->extensions; *at; at += strspn(at, " ")) {
        char extension[8];
        int length = (int)strcspn(at, " ");
        snprintf(extension, sizeof extension, "%.*s", length, at);
        if (sd_has_extension(path, extension))
            return SD_OK;
        at += length;
    }
    return sd_fail(err, SD_BAD_INPUT, path, "the extension picks the format, and `%s` writes %s", command->name,
                   command->extensions);
}

sd_status sd_cli_open_outputs(sd_cli *cli, sd_error *err) {
    const sd_request *request = &cli->request;
    for (size_t i = 0; i < request->arguments.count; i++)
        SD_TRY(refuse_input_as_output(cli, request->arguments.at[i], err));
    for (size_t i = 0; i < request->outputs.count; i++) {
        const char *path = request->outputs.at[i];
        SD_TRY(check_extension(request->command, path, err));
        if (is_database(path) && cli->database_output)
            return sd_fail(err, SD_BAD_INPUT, path, "give one database at a time");
        sd_output *output;
        SD_TRY(sd_output_open(cli->arena, path, &output, err));
        SD_TRY(SD_PUSH(cli->arena, *(sd_has_extension(path, ".trace") ? &cli->trace_outputs : &cli->outputs), output));
        if (is_database(path))
            cli->database_output = output;
    }
    if (request->append && !cli->database_output)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--append needs a database to add to: -o FILE.db");
    if (request->append && access(cli->database_output->path, F_OK) == 0)
        return sd_database_append(cli->arena, cli->database_output->path, &cli->database, err);
    return SD_OK;
}

void sd_cli_discard_outputs(const sd_cli *cli) {
    for (size_t i = 0; i < cli->outputs.count; i++)
        if (cli->outputs.at[i]->temporary)
            unlink(cli->outputs.at[i]->temporary);
    for (size_t i = 0; i < cli->trace_outputs.count; i++)
        if (cli->trace_outputs.at[i]->temporary)
            unlink(cli->trace_outputs.at[i]->temporary);
}

sd_status sd_cli_open_database(sd_cli *cli, sd_error *err) {
    const sd_output *output = cli->database_output;
    if (cli->database)
        return SD_OK;
    return cli->request.append ? sd_database_append(cli->arena, output->path, &cli->database, err)
                               : sd_database_create(cli->arena, output ? output->file : NULL, &cli->database, err);
}

static sd_status store_now(sd_cli *cli, const sd_comparison *comparison, sd_provenance provenance, sd_error *err) {
    SD_TRY(sd_cli_open_database(cli, err));
    provenance.options = cli->request.typed;
    provenance.sweep = cli->sweep;
    sd_progress(cli->observer, "storing", comparison->size[SD_OLD].states + comparison->size[SD_NEW].states);
    SD_TRY(sd_store(cli->database, comparison, &provenance, &cli->last_diff, err));
    if (!cli->sweep)
        cli->sweep = cli->last_diff;
    return SD_OK;
}

sd_status sd_cli_store(sd_cli *cli, const sd_comparison *comparison, const sd_provenance *step, sd_error *err) {
    if (!cli->outputs.count)
        return SD_OK;
    /* An interrupt waits for the end of an append, so that no reader meets a journal. */
    sigset_t held, before;
    sigemptyset(&held);
    if (cli->request.append)
        sigfillset(&held);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    bool creates = cli->request.append && !cli->database;
    sd_status status = store_now(cli, comparison, step ? *step : (sd_provenance){0}, err);
    struct stat file;
    if (status != SD_OK && creates && stat(cli->database_output->path, &file) == 0 && !file.st_size)
        unlink(cli->database_output->path);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (status == SD_IO_ERROR && cli->database_output)
        snprintf(err->place, sizeof err->place, "%s", cli->database_output->path);
    return status;
}

/* They are then finished with the other outputs. */
static sd_status write_traces(sd_cli *cli) {
    for (size_t i = 0; i < cli->trace_outputs.count; i++) {
        sd_output *output = cli->trace_outputs.at[i];
        sd_error warning;
        if (cli->traces.count) {
            const char *heading;
            SD_TRY(sd_format(cli->arena, &heading, "specdiff %s", cli->request.typed));
            sd_write_traces(&cli->traces, heading, output->file);
            SD_TRY(SD_PUSH(cli->arena, cli->outputs, output));
        } else {
            sd_error_set(&warning, output->path, "not written, since there is no trace with a visible step");
            sd_warn(cli->observer, SD_WARN_NOT_WRITTEN, &warning);
        }
    }
    return SD_OK;
}

sd_status sd_cli_finish_outputs(sd_cli *cli, sd_error *err) {
    sd_viz_options viz = cli->request.viz;
    viz.diff = cli->last_diff ? (uint64_t)cli->last_diff : viz.diff;
    for (size_t i = 0; i < cli->outputs.count; i++) {
        sd_output *output = cli->outputs.at[i];
        if (cli->database && !is_database(output->path))
            SD_TRY(sd_viz_write(cli->database, &viz, output->path, output->file, err));
    }
    SD_TRY(write_traces(cli));
    cli->request.outputs.count = 0; /* from now on, those that were written */
    for (size_t i = 0; i < cli->outputs.count; i++)
        SD_TRY(SD_PUSH(cli->arena, cli->request.outputs, cli->outputs.at[i]->path));
    for (size_t i = 0; i < cli->outputs.count; i++)
        SD_TRY(sd_output_close(cli->outputs.at[i], err));
    for (size_t i = 0; i < cli->outputs.count; i++)
        if (!(cli->request.append && cli->outputs.at[i] == cli->database_output))
            SD_TRY(sd_output_commit(cli->outputs.at[i], err));
    return SD_OK;
}
