#include "cli/manual.h"

#include "cli/options.h"
#include "query/query.h"

#include <string.h>

#define EACH_COMMAND(command)                \
    const sd_command *command = sd_commands; \
    command->name;                           \
    command++
#define EACH_OPTION(option)               \
    const sd_option *option = sd_options; \
    option->name;                         \
    option++

/* Prints `text`, with each character of `from` replaced by the string at the same place in `to`. */
static void print_replacing(FILE *file, const char *text, const char *from, const char *const *to) {
    for (; *text; text++) {
        const char *found = strchr(from, *text);
        if (found)
            fputs(to[found - from], file);
        else
            fputc(*text, file);
    }
}

static void print_roff(FILE *file, const char *before, const char *text, const char *after) {
    fputs(before, file);
    print_replacing(file, text, "\\-'|", (const char *[]){"\\e", "\\-", "\\(aq", "|\\:"});
    fputs(after, file);
}

static sd_status print_man_options(FILE *file, unsigned groups) {
    SD_SCRATCH(scratch);
    for (EACH_OPTION(option)) {
        if (!(option->groups & groups))
            continue;
        const char *synopsis;
        SD_TRY(sd_option_synopsis(&scratch, option, &synopsis));
        print_roff(file, ".TP\n\\fB", synopsis, "\\fR\n");
        print_roff(file, "", option->help, "\n");
    }
    return SD_OK;
}

sd_status sd_print_man_page(FILE *file) {
    fputs(".TH SPECDIFF 1 \"\" \"specdiff " SPECDIFF_VERSION "\"\n.nh\n.ad l\n"
          ".SH NAME\nspecdiff \\- " SD_PURPOSE "\n"
          ".SH SYNOPSIS\n\\fBspecdiff\\fR COMMAND ARGUMENT... [OPTION]...\n.br\n\\fBspecdiff \\-\\-version\\fR\n"
          ".SH DESCRIPTION\nspecdiff generates labelled transition systems from models, matches two of them into a "
          "maximal common subgraph, and says which line made the difference, with a trace and a picture.\n",
          file);
    print_roff(file, ".PP\n", SD_ABOUT_INPUTS, "\n.SH COMMANDS\n");
    for (EACH_COMMAND(command)) {
        fprintf(file, ".SS \"%s ", command->name);
        print_roff(file, "", command->usage, "\"\n");
        print_roff(file, "", command->purpose, command->groups & SD_FOR_MODELS ? "; takes the model options" : "");
        if (command->extensions)
            fprintf(file, "; writes %s", command->extensions);
        fputc('\n', file);
        SD_TRY(print_man_options(file, command->groups & ~(unsigned)SD_FOR_MODELS));
    }
    print_roff(file, ".SH MODEL OPTIONS\n", SD_ABOUT_MODELS, "\n");
    SD_TRY(print_man_options(file, SD_FOR_MODELS));
    fputs(".SH COMMON OPTIONS\n", file);
    SD_TRY(print_man_options(file, SD_FOR_ALL));
    fputs(".SH ENVIRONMENT\n.TP\n\\fBTLA2TOOLS\\fR\n"
          "the path of tla2tools.jar, whose TLC explores a .tla file; without it, tlc on the PATH does\n"
          ".TP\n\\fBTMPDIR\\fR\nwhere TLC gets a folder to work in\n",
          file);
    print_roff(file, ".SH EXIT STATUS\n", SD_ABOUT_EXITS, "\n.SH EXAMPLES\n.nf\n");
    for (EACH_COMMAND(command))
        for (const char *const *example = command->examples; *example; example++)
            print_roff(file, "specdiff ", *example, "\n");
    fputs(".fi\n.SH SEE ALSO\nThe manual in share/doc/specdiff; \\fBdot\\fR(1), \\fBsqlite3\\fR(1).\n", file);
    return SD_OK;
}

static const char *const PREFIXES[] = {"--", "--old-", "--new-"};

/* Whether the command takes the option after this one of PREFIXES. */
static bool takes_with_prefix(const sd_command *command, const sd_option *option, size_t prefix) {
    return sd_takes(command, option) && (!prefix || (command->groups & SD_FOR_SIDES && option->groups & SD_FOR_MODELS));
}

static void print_choices(FILE *file, const sd_option *option) {
    print_replacing(file, option->value, "|", (const char *[]){" "});
}

static sd_status print_query_names(FILE *file) {
    SD_SCRATCH(scratch);
    sd_named_queries queries;
    SD_TRY(sd_query_list(&scratch, &queries));
    for (size_t i = 0; i < queries.count; i++)
        fprintf(file, "%s%s", i ? " " : "", queries.at[i].name);
    return SD_OK;
}

sd_status sd_print_bash_completion(FILE *file) {
    fputs("_specdiff() {\n"
          "    local word=$2 before=$3 words=\n"
          "    [[ $word == = ]] && word=\n"
          "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    case \"$COMP_CWORD ${COMP_WORDS[1]} $before $word\" in\n"
          "    '1 '* | '2 help '*) words='",
          file);
    for (EACH_COMMAND(command))
        fprintf(file, "%s ", command->name);
    fputs("' ;;\n", file);
    for (EACH_COMMAND(command)) {
        fprintf(file, "    *' %s '*' -'*) words='", command->name);
        for (EACH_OPTION(option))
            for (size_t i = 0; i < SD_LENGTH(PREFIXES) && takes_with_prefix(command, option, i); i++)
                fprintf(file, "%s%s ", PREFIXES[i], option->name);
        fputs("' ;;\n", file);
        for (EACH_OPTION(option)) {
            if (!sd_takes(command, option) || option->type != SD_CHOICE)
                continue;
            fprintf(file, "    *' %s --'*'%s '*) words='", command->name, option->name);
            print_choices(file, option);
            fputs("' ;;\n", file);
        }
    }
    fputs("    '3 query '*) words='", file);
    SD_TRY(print_query_names(file));
    fputs("' ;;\n    esac\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
          "}\ncomplete -o default -F _specdiff specdiff\n",
          file);
    return SD_OK;
}

static void print_zsh_option(FILE *file, const sd_option *option, const char *prefix, const char *name) {
    const char *takes = !option->value ? "" : option->bare ? "=-" : prefix[1] ? "=" : "+";
    fprintf(file, "        '%s%s%s%s[", option->type == SD_LIST ? "*" : "", prefix, name, takes);
    print_replacing(file, option->help, "':", (const char *[]){"'\\''", "\\:"});
    if (option->type == SD_CHOICE) {
        fprintf(file, "]:%s%s:(", option->bare ? ":" : "", option->name);
        print_choices(file, option);
        fputs(")' \\\n", file);
    } else if (option->value) {
        fprintf(file, "]:%s:%s' \\\n", option->value, strcmp(option->value, "FILE") == 0 ? "_files" : " ");
    } else {
        fputs("]' \\\n", file);
    }
}

sd_status sd_print_zsh_completion(FILE *file) {
    fputs("#compdef specdiff\nlocal -a commands=(\n", file);
    for (EACH_COMMAND(command))
        fprintf(file, "    \"%s:%s\"\n", command->name, command->purpose);
    fputs(")\nif (( CURRENT == 2 )); then\n    _describe command commands\n    return\nfi\n"
          "shift words\n(( CURRENT-- ))\ncase $words[1] in\n",
          file);
    for (EACH_COMMAND(command)) {
        fprintf(file, "%s)\n    _arguments -S \\\n", command->name);
        for (EACH_OPTION(option)) {
            for (size_t i = 0; i < SD_LENGTH(PREFIXES) && takes_with_prefix(command, option, i); i++)
                print_zsh_option(file, option, PREFIXES[i], option->name);
            if (option->letter && sd_takes(command, option))
                print_zsh_option(file, option, "-", (char[]){option->letter, '\0'});
        }
        if (command->groups & SD_FOR_QUERY) {
            fputs("        '2:query:(", file);
            SD_TRY(print_query_names(file));
            fputs(")' \\\n", file);
        }
        fputs("        '*:file:_files' ;;\n", file);
    }
    fputs("esac\n", file);
    return SD_OK;
}
