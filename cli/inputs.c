/* A command's arguments as inputs. */
#include "base/parallel.h"
#include "cli/cli.h"

#include <string.h>

typedef struct {
    const sd_cli *cli;
    sd_input *inputs;
    sd_arena arenas[SD_SIDES];
    sd_error errors[SD_SIDES];
    sd_status statuses[SD_SIDES];
} opening;

static sd_status open_one(void *context, uint32_t i, uint32_t thread) {
    (void)thread;
    opening *job = context;
    return job->statuses[i] = sd_input_open(&job->arenas[i], job->cli->request.arguments.at[i], job->cli->observer,
                                            &job->inputs[i], &job->errors[i]);
}

sd_status sd_cli_inputs(sd_cli *cli, sd_input inputs[SD_SIDES], sd_error *err) {
    const sd_names *paths = &cli->request.arguments;
    bool twice = paths->count == SD_SIDES && strcmp(paths->at[SD_OLD], paths->at[SD_NEW]) == 0;
    opening job = {.cli = cli, .inputs = inputs};
    sd_status status =
        sd_parallel(cli->request.compare.diff.threads, twice ? 1 : (uint32_t)paths->count, open_one, &job);
    for (uint32_t i = SD_SIDES; i-- > 0;) {
        sd_arena_adopt(cli->arena, &job.arenas[i]);
        if (job.statuses[i] != SD_OK)
            *err = job.errors[i];
    }
    if (twice) /* it may be a pipe */
        inputs[SD_NEW] = inputs[SD_OLD];
    return status;
}
