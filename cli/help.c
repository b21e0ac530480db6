#include "cli/help.h"

#include "cli/manual.h"

#include <string.h>

enum { WIDTH = 80, HELP_COLUMN = 28 };

static void print_paragraph(sd_terminal *out, size_t indent, const char *text) {
    sd_print_wrapped(out, SD_PLAIN, indent, WIDTH, text);
    sd_print(out, SD_PLAIN, "\n");
}

/* A line for each option that is in one of `groups`. */
static sd_status print_options(sd_terminal *out, unsigned groups) {
    SD_SCRATCH(scratch);
    for (const sd_option *option = sd_options; option->name; option++) {
        if (!(option->groups & groups))
            continue;
        const char *synopsis;
        SD_TRY(sd_option_synopsis(&scratch, option, &synopsis));
        const char *rest = strlen(synopsis) + 2 > WIDTH ? strchr(synopsis + WIDTH / 2, '|') + 1 : "";
        sd_print(out, SD_CYAN, "  %.*s", (int)(strlen(synopsis) - strlen(rest)), synopsis);
        if (*rest) /* of a long list of choices */
            sd_print(out, SD_CYAN, "\n%*s%s", (int)strcspn(synopsis, " ") + 3, "", rest);
        if (out->column >= HELP_COLUMN && out->column + 2 + strlen(option->help) > WIDTH)
            sd_print(out, SD_PLAIN, "\n");
        sd_print_pad(out, out->column < HELP_COLUMN ? HELP_COLUMN : out->column + 2);
        print_paragraph(out, HELP_COLUMN, option->help);
    }
    return SD_OK;
}

/* Only their names, so that the help fits a screen. */
static sd_status print_option_names(sd_terminal *out, const char *title, unsigned groups, const char *tail) {
    SD_SCRATCH(scratch);
    sd_text text = {.arena = &scratch};
    for (const sd_option *option = sd_options; option->name; option++)
        if (option->groups & groups)
            sd_text_printf(&text, " --%s", option->name);
    sd_text_add(&text, tail);
    const char *names;
    SD_TRY(sd_text_finish(&text, &names));
    sd_print(out, SD_BOLD, "%s", title);
    print_paragraph(out, 2, names);
    return SD_OK;
}

static void print_examples(sd_terminal *out, const char *const *examples) {
    sd_print(out, SD_BOLD, "Examples:\n");
    for (; *examples; examples++)
        sd_print(out, SD_PLAIN, "  specdiff %s\n", *examples);
}

sd_status sd_print_help(sd_terminal *out, const sd_command *command) {
    unsigned brief =
        SD_FOR_MODELS | SD_FOR_ENGINES | SD_FOR_MATCHING | (command->groups & SD_FOR_COMPARING ? SD_FOR_PROPERTIES : 0);
    sd_print(out, SD_BOLD, "Usage: specdiff %s %s [OPTION]...\n", command->name, command->usage);
    sd_print(out, SD_PLAIN, "%c%s.\n", command->purpose[0] - 'a' + 'A', command->purpose + 1);
    SD_TRY(print_options(out, command->groups & ~brief));
    if (command->extensions)
        sd_print(out, SD_PLAIN, "FILE ends in one of %s\n", command->extensions);
    if (brief & SD_FOR_PROPERTIES)
        SD_TRY(print_option_names(out, "Or check other properties:", SD_FOR_PROPERTIES, ""));
    if (command->groups & SD_FOR_MATCHING)
        SD_TRY(print_option_names(out, "Matching (`specdiff help matching`):", SD_FOR_MATCHING, ""));
    if (command->groups & SD_FOR_MODELS)
        SD_TRY(print_option_names(
            out, "Models (`specdiff help models`):", command->groups & (SD_FOR_MODELS | SD_FOR_ENGINES),
            command->groups & SD_FOR_SIDES ? "; for one side, --old-por or --new-define" : ""));
    print_examples(out, command->examples);
    return SD_OK;
}

static sd_status print_model_options(sd_terminal *out) {
    static const char *const examples[] = {"gen model.csp -D N=4 --hide 'get.*'",
                                           "diff model.csp model.csp --old-define N=2 --new-define N=3", NULL};
    sd_print(out, SD_BOLD, "Options of every command that reads a model or an LTS file:\n");
    SD_TRY(print_options(out, SD_FOR_MODELS | SD_FOR_ENGINES));
    sd_print(out, SD_PLAIN, SD_ABOUT_MODELS "\n");
    print_examples(out, examples);
    return SD_OK;
}

static sd_status print_matching_options(sd_terminal *out) {
    static const char *const examples[] = {"diff old.dve new.dve --rename turn=token --ignore 'clock*'", NULL};
    sd_print(out, SD_BOLD, "Options of every command that matches two state spaces:\n");
    SD_TRY(print_options(out, SD_FOR_MATCHING));
    print_examples(out, examples);
    return SD_OK;
}

static sd_status print_overview(sd_terminal *out) {
    static const char *const examples[] = {"diff old.csp new.csp -o run.db -o report.html", "query run.db frontier",
                                           NULL};
    sd_print(out, SD_BOLD, "specdiff: " SD_PURPOSE "\n");
    sd_print(out, SD_PLAIN, "Usage: specdiff COMMAND ARGUMENT... [OPTION]..., or specdiff --version\n\n");
    for (const sd_command *command = sd_commands; command->name; command++) {
        sd_print(out, SD_CYAN, "  %-10s", command->name);
        sd_print(out, SD_PLAIN, "%s\n", command->purpose);
    }
    sd_print(out, SD_PLAIN, "\n");
    print_paragraph(out, 0, SD_ABOUT_INPUTS);
    print_paragraph(out, 0, SD_ABOUT_EXITS);
    SD_TRY(print_option_names(out, "Every command takes", SD_FOR_ALL, ""));
    print_examples(out, examples);
    return SD_OK;
}

sd_status sd_run_help(sd_cli *cli, sd_error *err) {
    if (!cli->request.arguments.count)
        return print_overview(&cli->out);
    const char *topic = cli->request.arguments.at[0];
    if (strcmp(topic, "models") == 0)
        return print_model_options(&cli->out);
    if (strcmp(topic, "matching") == 0)
        return print_matching_options(&cli->out);
    if (strcmp(topic, "man") == 0)
        return sd_print_man_page(cli->out.file);
    if (strcmp(topic, "bash") == 0)
        return sd_print_bash_completion(cli->out.file);
    if (strcmp(topic, "zsh") == 0)
        return sd_print_zsh_completion(cli->out.file);
    const sd_command *command;
    SD_TRY(sd_find_command(topic, &command, err));
    return sd_print_help(&cli->out, command);
}
