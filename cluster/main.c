/* specdiff-mpi. Every rank runs the command as specdiff would, and they meet in each census. Only rank 0 prints, writes
 * files, and has the command's exit code; the others exit with 0, since mpirun ends a job at the first other code. */
#include "cli/options.h"
#include "cli/process.h"
#include "cli/run.h"
#include "cluster/census.h"
#include "cluster/ranks.h"

typedef struct {
    sd_cli_variant base;
    sd_ranks ranks;
} program;

static sd_status refuse_unfit(const sd_request *request, sd_error *err) {
    const sd_command *command = request->command;
    sd_engine_kind engine = request->compare.gen->engine;
    if (!command->run || request->help)
        return SD_OK;
    if (!(command->groups & SD_FOR_ENGINES))
        return sd_fail(err, SD_BAD_INPUT, NULL, "specdiff-mpi has diff, gen and check; for %s, run specdiff",
                       command->name);
    if (engine != SD_ENGINE_AUTO && engine != SD_ENGINE_STREAM)
        return sd_fail(err, SD_BAD_INPUT, NULL, "specdiff-mpi has only the stream engine; for %s, run specdiff",
                       sd_engine_name(engine));
    for (size_t i = 0; i < request->arguments.count; i++)
        if (strcmp(request->arguments.at[i], "-") == 0)
            return sd_fail(err, SD_BAD_INPUT, NULL, "each rank reads the inputs, so none can be standard input");
    return SD_OK;
}

static sd_status adapt(sd_cli_variant *variant, sd_request *request, sd_error *err) {
    sd_ranks *ranks = &((program *)variant)->ranks;
    SD_TRY(refuse_unfit(request, err));
    for (sd_gen_options *gen = request->compare.gen; gen < request->compare.gen + SD_SIDES; gen++) {
        gen->engine = SD_ENGINE_STREAM;
        gen->cluster = &ranks->base;
        gen->threads = request->compare.diff.threads = 1;
        if (!gen->max_memory)
            gen->max_memory = sd_memory_bound(gen) / ranks->on_machine;
    }
    if (request->colouring == SD_COLOUR_AUTO) /* mpirun gives a rank a terminal, wherever its own output goes */
        request->colouring = SD_COLOUR_NEVER;
    if (ranks->own) {
        request->outputs.count = 0;
        request->append = false;
        request->quiet = true;
    }
    return SD_OK;
}

static sd_status conclude(sd_cli_variant *variant, sd_status status, sd_error *err) {
    sd_ranks *ranks = &((program *)variant)->ranks;
    sd_ranks_leave(ranks, status, err);
    if (ranks->own || status == SD_OK)
        return SD_OK;
    *err = ranks->failure;
    return SD_IO_ERROR;
}

int main(int argc, char **argv) {
    static program self = {.base = {adapt, conclude}};
    sd_cli_set_up_process();
    sd_ranks_join(&self.ranks);
    self.ranks.base.start = sd_cluster_census;
    if (self.ranks.own && !freopen("/dev/null", "w", stdout))
        return SD_EXIT_TROUBLE;
    int code = sd_cli_run((const char *const *)argv + (argc > 0), &self.base);
    return self.ranks.own ? SD_EXIT_YES : code;
}
