/* The one table of commands and the one of options. Parsing, --help, the man page and completion all come from them. */
#ifndef SD_CLI_OPTIONS_H
#define SD_CLI_OPTIONS_H

#include "cli/cli.h"

/* Sentences that both the help and the man page have. */
#define SD_PURPOSE "diff for the behaviour of concurrent systems"
#define SD_ABOUT_INPUTS \
    "An input is a model (.pml, .csp, .dve, .tla), an LTS file (.aut, .fsm, .dot), - for standard input, or REVISION:PATH in git. A .tla needs tlc or $TLA2TOOLS."
#define SD_ABOUT_MODELS "In a GLOB only * is special. --old-NAME and --new-NAME apply to one side."
#define SD_ABOUT_EXITS "Exit: 0 no difference, valid or sound; 1 the opposite; 2 trouble; 3 left open."

/* A command takes the options of the groups that it names. */
enum {
    SD_FOR_ALL = 1 << 0,
    SD_FOR_MODELS = 1 << 1, /* these fill an sd_gen_options */
    SD_FOR_SIDES = 1 << 2,  /* no option of its own: the command takes --old-... and --new-... */
    SD_FOR_JSON = 1 << 3,
    SD_FOR_OUTPUT = 1 << 4,
    SD_FOR_COMPARING = 1 << 5,
    SD_FOR_PROPERTIES = 1 << 6,
    SD_FOR_DATABASES = 1 << 7,
    SD_FOR_DIFF = 1 << 8,
    SD_FOR_AUDIT = 1 << 9,
    SD_FOR_SWEEP = 1 << 10,
    SD_FOR_QUERY = 1 << 11,
    SD_FOR_VIZ = 1 << 12,
    SD_FOR_CHECK = 1 << 13,
    SD_FOR_HARDNESS = 1 << 14,
    SD_FOR_MATCHING = 1 << 15,
    SD_FOR_ENGINES = 1 << 16,
    SD_FOR_GEN = 1 << 17,
    SD_FOR_FAMILY = 1 << 18,
    SD_FOR_BEHAVIOUR = 1 << 19,
};

typedef struct sd_command {
    const char *name, *usage, *purpose;
    uint32_t least, most; /* arguments */
    unsigned groups;
    const char *extensions;                       /* that -o may have, with blanks between */
    sd_status (*run)(sd_cli *cli, sd_error *err); /* NULL for `help`, which reads these tables and so lies above them */
    const char *examples[4];
} sd_command;

typedef enum {
    SD_FLAG,     /* bool */
    SD_NUMBER,   /* uint64_t */
    SD_POSITIVE, /* uint64_t, not 0 */
    SD_BYTES,    /* uint64_t, with K, M, G or T */
    SD_STRING,   /* const char * */
    SD_LIST,     /* sd_names: may be given again */
    SD_PROPERTY, /* sd_asked_list: adds one of kind `first` */
    SD_CHOICE,   /* an enum, whose constants from `first` on are the words of `value` */
} sd_option_type;

typedef struct {
    const char *name;
    const char *value; /* as help shows it: "N", "auto|structure|ids" */
    const char *help;
    unsigned groups;
    sd_option_type type;
    size_t offset; /* in sd_request, or in sd_gen_options */
    char letter;
    unsigned first;
    const char *bare; /* if set, the value needs a `=`, and this is the one without */
} sd_option;

/* Each ends with a NULL name. */
extern const sd_command sd_commands[];
extern const sd_option sd_options[];

static inline bool sd_takes(const sd_command *command, const sd_option *option) {
    return (command->groups | SD_FOR_ALL) & option->groups;
}

sd_status sd_find_command(const char *name, const sd_command **out, sd_error *err);
/* "-o, --output FILE", "--por[=local|stubborn|sleep]". */
sd_status sd_option_synopsis(sd_arena *arena, const sd_option *option, const char **out);

#endif
