/* A command line, parsed. options.c says which option fills which field; 0 and NULL mean that it was not given. */
#ifndef SD_CLI_REQUEST_H
#define SD_CLI_REQUEST_H

#include "cli/terminal.h"
#include "compare/comparison.h"
#include "viz/viz.h"

typedef enum { SD_AS_TEXT, SD_AS_MARKDOWN, SD_AS_JSON } sd_screen_format;
typedef enum { SD_AS_TABLE, SD_AS_CSV, SD_AS_JSON_ROWS } sd_rows_format;

typedef struct {
    const struct sd_command *command;
    sd_names arguments, outputs;
    const char *typed; /* the whole command line, quoted for a shell */
    bool help, append, json, quiet, allow_missing;
    sd_screen_format format; /* `json` is set too, for SD_AS_JSON */
    sd_colouring colouring;

    /* A command with one input uses gen[SD_OLD], and `check` and `hardness` use `checking`. A property sets `check`.
     * The observer, threads and seed are filled in throughout. */
    sd_compare_options compare;
    const char *preserve, *vary;
    uint64_t trials;
    bool profile;

    const char *sql, *query;
    sd_names parameters;
    sd_rows_format rows;
    bool print, schema;

    sd_viz_options viz; /* `query` uses its `diff` too */
} sd_request;

#endif
