/* A command's arguments as inputs. */
#include "base/locate.h"
#include "base/read.h"
#include "base/team.h"
#include "cli/cli.h"
#include "cli/options.h"
#include "lang/open.h"

#include <string.h>

typedef struct {
    const sd_cli *cli;
    sd_input *inputs;
    sd_arena arenas[SD_SIDES];
    sd_error errors[SD_SIDES];
    sd_status statuses[SD_SIDES];
} open_job;

static sd_status open_input(sd_arena *arena, const sd_cli *cli, uint32_t i, sd_input *out, sd_error *err) {
    const char *path = cli->request.arguments.at[i];
    const sd_gen_options *options = &cli->request.compare.gen[i];
    bool is_absent = strcmp(path, SD_ABSENT_SIDE) == 0 && cli->request.arguments.count == SD_SIDES;
    if (!is_absent && cli->request.allow_missing)
        SD_TRY(sd_source_is_absent(path, &is_absent, err));
    if (is_absent)
        return sd_input_absent(arena, path, out);
    if (!cli->git.paths[i])
        return sd_input_open(arena, path, options, out, err);
    const sd_source *temporary;
    sd_source *source;
    SD_TRY(sd_source_read(arena, path, &temporary, err));
    SD_TRY(SD_NEW(arena, source, 1));
    *source = *temporary;
    source->name = cli->git.paths[i];
    return sd_input_from(arena, source, options, out, err);
}

static sd_status open_one(void *context, uint32_t i, uint32_t thread) {
    (void)thread;
    open_job *job = context;
    return job->statuses[i] = open_input(&job->arenas[i], job->cli, i, &job->inputs[i], &job->errors[i]);
}

static void warn_if_observing_is_idle(const sd_cli *cli) {
    const sd_request *request = &cli->request;
    sd_error warning;
    sd_error_set(&warning, NULL, "--observe has no effect on properties");
    if (request->compare.gen->observe.count && request->command->groups & (SD_FOR_CHECK | SD_FOR_HARDNESS))
        sd_warn(cli->observer, SD_WARN_UNUSED_OPTION, &warning);
}

/* A --config for both sides is meant for the one that is TLA+. */
static sd_status refuse_idle_config(const sd_request *request, const sd_input inputs[SD_SIDES], sd_error *err) {
    const sd_gen_options *gen = request->compare.gen;
    for (uint32_t i = 0; i < request->arguments.count; i++) {
        bool is_for_other = request->arguments.count == SD_SIDES && inputs[!i].is_tla && gen[!i].config;
        if (gen[i].config && !inputs[i].is_tla && !is_for_other && !sd_input_is_absent(&inputs[i]))
            return sd_fail(err, SD_BAD_INPUT, inputs[i].name, "--config is only for a .tla file");
    }
    return SD_OK;
}

sd_status sd_cli_inputs(sd_cli *cli, sd_input inputs[SD_SIDES], sd_error *err) {
    warn_if_observing_is_idle(cli);
    const sd_names *paths = &cli->request.arguments;
    const sd_gen_options *gen = cli->request.compare.gen;
    bool twice = paths->count == SD_SIDES && strcmp(paths->at[SD_OLD], paths->at[SD_NEW]) == 0 &&
                 sd_same_text(gen[SD_OLD].config, gen[SD_NEW].config);
    open_job job = {.cli = cli, .inputs = inputs};
    sd_status status =
        sd_parallel(cli->request.compare.diff.threads, twice ? 1 : (uint32_t)paths->count, open_one, &job);
    for (uint32_t i = SD_SIDES; i-- > 0;) {
        sd_arena_adopt(cli->arena, &job.arenas[i]);
        if (job.statuses[i] != SD_OK)
            *err = job.errors[i];
    }
    if (twice) /* it may be a pipe */
        inputs[SD_NEW] = inputs[SD_OLD];
    SD_TRY(status);
    SD_TRY(refuse_idle_config(&cli->request, inputs, err));
    if (cli->request.allow_missing && sd_input_is_absent(inputs) && sd_input_is_absent(inputs + 1))
        return sd_fail(err, SD_BAD_INPUT, NULL, "neither %s nor %s exists", paths->at[SD_OLD], paths->at[SD_NEW]);
    for (uint32_t i = 0; i < SD_SIDES && paths->count == SD_SIDES; i++) {
        sd_gen_options *options = cli->request.compare.gen;
        if (sd_input_is_absent(&inputs[i]))
            options[i] = (sd_gen_options){0};
        else if (inputs[i].lts && inputs[!i].language)
            sd_leave_to_model(&options[i], &options[!i]);
    }
    return SD_OK;
}

sd_status sd_cli_many_inputs(sd_cli *cli, size_t first, sd_input **out, sd_error *err) {
    const sd_names *paths = &cli->request.arguments;
    SD_TRY(SD_NEW(cli->arena, *out, paths->count - first));
    for (size_t i = first; i < paths->count; i++)
        SD_TRY(sd_input_open(cli->arena, paths->at[i], cli->request.compare.gen, &(*out)[i - first], err));
    return SD_OK;
}
