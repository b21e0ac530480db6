/* specdiff hardness: the two error densities. */
#include "cli/cli.h"
#include "store/results.h"

#include <math.h>

static void print_density(sd_terminal *out, const char *name, const sd_density *density) {
    sd_print(out, SD_PLAIN, "%-21s", name);
    sd_print(out, SD_BOLD, "%6.1f%%", 100 * density->density);
    sd_print(out, SD_PLAIN, "   %5.1f%% to %5.1f%%   %s ", 100 * density->low, 100 * density->high,
             sd_grouped(density->hits).text);
}

static void print_hardness(sd_terminal *out, const char *name, const sd_hardness *hardness) {
    sd_print(out, SD_BOLD, "%s: %s%s\n", name, hardness->property.text, sd_fairness_clause(hardness->fairness));
    sd_print(out, SD_DIM, "%28s   %16s\n", "", "95% interval");
    print_density(out, "path error density", &hardness->walks);
    sd_print(out, SD_PLAIN, "of %s random walks of up to %s steps\n", sd_grouped(hardness->trials).text,
             sd_grouped(hardness->walks.limit).text);
    print_density(out, "R-DFS error density", &hardness->rdfs);
    sd_print(out, SD_PLAIN, "of %s depth-first searches of up to %s states\n", sd_grouped(hardness->trials).text,
             sd_grouped(hardness->rdfs.limit).text);
    if (hardness->rdfs.hits)
        sd_print(out, SD_PLAIN, "A depth-first search that met it had visited about %s states.\n",
                 sd_grouped((uint64_t)llround(hardness->rdfs.mean_states)).text);
    else if (!hardness->walks.hits)
        sd_print(out, SD_YELLOW, "No trial met it: `specdiff check` tells whether it is there at all.\n");
    for (size_t i = 0; i < hardness->notes.count; i++)
        sd_print(out, SD_PLAIN, "%s\n", hardness->notes.at[i]);
}

sd_status sd_run_hardness(sd_cli *cli, sd_error *err) {
    const sd_compare_options *options = &cli->request.compare;
    sd_input inputs[SD_SIDES];
    sd_hardness hardness;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    SD_TRY(sd_hardness_estimate(cli->arena, inputs, options->gen, &options->checking, cli->request.trials, &hardness,
                                err));
    if (!cli->request.json) {
        print_hardness(&cli->out, inputs->name, &hardness);
        return SD_OK;
    }
    json_t *json;
    SD_TRY(sd_json_keep(cli->arena, sd_json_hardness(&hardness), &json));
    return sd_cli_print_json(cli, json);
}
