#include "base/clock.h"
#include "cli/cli.h"
#include "gen/auto.h"
#include "gen/count.h"
#include "gen/generate.h"
#include "lts/format.h"
#include "store/json.h"

static void print_extent(sd_terminal *out, const char *name, const sd_extent *size) {
    bool is_census = size->engine != SD_ENGINE_EXPLICIT;
    sd_print(out, SD_BOLD, "%s: ", name);
    sd_print(out, SD_PLAIN, "%s state%s", sd_count_text(size->states).text, sd_plural(size->states.value));
    if (size->complete || !is_census)
        sd_print(out, SD_PLAIN, ", %s transition%s, %s label%s, %s deadlock%s", sd_count_text(size->transitions).text,
                 sd_plural(size->transitions.value), sd_grouped(size->labels).text, sd_plural(size->labels),
                 sd_count_text(size->deadlocks).text, sd_plural(size->deadlocks.value));
    sd_print(out, SD_YELLOW, "%s\n", size->complete ? "" : " so far; a bound stopped the search");
    if (is_census)
        sd_print(out, SD_DIM, "  counted by the %s engine\n", sd_engine_name(size->engine));
}

static void print_profile(sd_terminal *out, const sd_profile *p, double seconds, const sd_extent *size) {
    double states = (double)size->states.value;
    sd_print(out, SD_DIM, "  %.2f s, %s", seconds, p->has_native_code ? "with native code" : "interpreted");
    if (p->parallel_seconds > 0)
        sd_print(out, SD_DIM, "; %.2f s on several threads", p->parallel_seconds);
    if (p->state_bytes)
        sd_print(out, SD_DIM, "; %.1f bytes a state%s", (double)p->state_bytes / states,
                 p->has_compressed ? ", compressed" : "");
    if (p->exchanged_bytes)
        sd_print(out, SD_DIM, "; %.1f bytes a state sent between ranks", (double)p->exchanged_bytes / states);
    sd_print(out, SD_PLAIN, "\n");
}

static json_t *profile_as_json(const sd_profile *p, double seconds) {
    return SD_OBJECT({"seconds", json_real(seconds)}, {"parallel_seconds", json_real(p->parallel_seconds)},
                     {"state_bytes", p->state_bytes ? sd_json_count(p->state_bytes) : json_null()},
                     {"exchanged_bytes", sd_json_count(p->exchanged_bytes)},
                     {"native", json_boolean(p->has_native_code)}, {"compressed", json_boolean(p->has_compressed)});
}

static sd_status write_lts(sd_cli *cli, const sd_input *input, sd_extent *out, sd_error *err) {
    const sd_gen_options *options = cli->request.compare.gen;
    const sd_lts *lts;
    sd_size size;
    if (options->engine > SD_ENGINE_EXPLICIT)
        return sd_refuse_engine(options, NULL, "writing an LTS", err);
    SD_TRY(sd_input_lts(cli->arena, input, options, &size, &lts, err));
    *out = sd_extent_of(size);
    for (size_t i = 0; i < cli->outputs.count; i++) {
        const sd_output *output = cli->outputs.at[i];
        SD_TRY(sd_file_format_by_extension(output->path)->write(lts, output->file, err));
    }
    return sd_cli_finish_outputs(cli, err);
}

sd_status sd_run_gen(sd_cli *cli, sd_error *err) {
    sd_input inputs[SD_SIDES];
    sd_extent size;
    sd_profile *profile;
    double start = sd_seconds();
    SD_TRY(SD_NEW(cli->arena, profile, 1));
    cli->request.compare.gen->profile = profile;
    SD_TRY(sd_cli_inputs(cli, inputs, err));
    SD_TRY(cli->outputs.count ? write_lts(cli, inputs, &size, err)
                              : sd_count_input(cli->arena, inputs, cli->request.compare.gen, &size, err));
    cli->exit_code = size.complete ? SD_EXIT_YES : SD_EXIT_OPEN;
    if (size.engine == SD_ENGINE_SYMBOLIC) /* these would be of the search that it overtook */
        *profile = (sd_profile){0};
    if (!cli->request.json) {
        print_extent(&cli->out, inputs->name, &size);
        if (cli->request.profile)
            print_profile(&cli->out, profile, sd_seconds() - start, &size);
        return SD_OK;
    }
    json_t *json = sd_json_set(sd_json_extent(&size), "engine", json_string(sd_engine_name(size.engine)));
    if (cli->request.profile)
        json = sd_json_set(json, "profile", profile_as_json(profile, sd_seconds() - start));
    SD_TRY(sd_json_keep(cli->arena, json, &json));
    return sd_cli_print_json(cli, json);
}
