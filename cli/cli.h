/* What every command is given, and what it may call on. */
#ifndef SD_CLI_CLI_H
#define SD_CLI_CLI_H

#include "base/output.h"
#include "cli/request.h"
#include "lts/trace_file.h"
#include "store/store.h"

enum { SD_EXIT_YES, SD_EXIT_NO, SD_EXIT_TROUBLE, SD_EXIT_OPEN };

/* How git called the program, if it did. */
typedef struct {
    bool is_driver;
    bool is_unmerged;            /* git has passed no versions, and there is nothing to compare */
    const char *paths[SD_SIDES]; /* in the repository, of the inputs that git passed as temporary files */
} sd_git_call;

typedef struct {
    sd_arena *arena; /* for the whole run */
    sd_request request;
    sd_terminal out;
    const sd_observer *observer;
    sd_git_call git;
    int exit_code; /* a command sets it; a failure makes it SD_EXIT_TROUBLE */

    /* The files of -o, opened before the command runs and committed if it succeeds. */
    SD_VEC(sd_output *) outputs, trace_outputs; /* the first are made from the database, or drawn */
    sd_label_traces traces;                     /* a command puts here what the second get */
    const sd_output *database_output;
    sqlite3 *database;
    int64_t last_diff, sweep;
} sd_cli;

/* One file each. */
sd_status sd_run_diff(sd_cli *cli, sd_error *err);
sd_status sd_run_audit(sd_cli *cli, sd_error *err);
sd_status sd_run_sweep(sd_cli *cli, sd_error *err);
sd_status sd_run_log(sd_cli *cli, sd_error *err);
sd_status sd_run_family(sd_cli *cli, sd_error *err);
sd_status sd_run_replay(sd_cli *cli, sd_error *err);
sd_status sd_run_query(sd_cli *cli, sd_error *err);
sd_status sd_run_viz(sd_cli *cli, sd_error *err);
sd_status sd_run_gen(sd_cli *cli, sd_error *err);
sd_status sd_run_check(sd_cli *cli, sd_error *err);
sd_status sd_run_stats(sd_cli *cli, sd_error *err);
sd_status sd_run_hardness(sd_cli *cli, sd_error *err);

static inline int sd_exit_code(sd_answer passes) {
    return passes == SD_YES ? SD_EXIT_YES : passes == SD_NO ? SD_EXIT_NO : SD_EXIT_OPEN;
}

/* sd_side_name in capitals, as the usage and the screens write it. */
static inline const char *sd_side_title(uint32_t side) {
    return side == SD_OLD ? "OLD" : "NEW";
}

/* Opens every argument as an input. */
sd_status sd_cli_inputs(sd_cli *cli, sd_input inputs[SD_SIDES], sd_error *err);
/* The same for a command that takes any number, from its argument `first` on. */
sd_status sd_cli_many_inputs(sd_cli *cli, size_t first, sd_input **out, sd_error *err);

/* Sets `database` to that of -o, or else to one in memory, from which the other outputs are made. */
sd_status sd_cli_open_database(sd_cli *cli, sd_error *err);
/* Stores a comparison, if any output needs it. In a sweep `step` has the parameter and its values; else it is NULL. */
sd_status sd_cli_store(sd_cli *cli, const sd_comparison *comparison, const sd_provenance *step, sd_error *err);
/* Draws the pictures and reports, and commits every output. A command calls this after it has stored its last
 * comparison and before it prints its result, so that a run which fails prints no result. */
sd_status sd_cli_finish_outputs(sd_cli *cli, sd_error *err);

/* One JSON value and a newline on standard output. */
static inline sd_status sd_cli_print_json(sd_cli *cli, const json_t *json) {
    SD_TRY(sd_print_json(&cli->out, json));
    fputc('\n', cli->out.file);
    return SD_OK;
}

#endif
