/* Running the user's TLC: the jar in TLA2TOOLS, or else `tlc` on the PATH. */
#ifndef SD_LANG_TLA_TLC_H
#define SD_LANG_TLA_TLC_H

#include "base/workspace.h"
#include "model/options.h"

typedef struct {
    const char *name; /* of the input, for messages */
    sd_workspace workspace;
    const char *module, *config; /* paths in the workspace */
    const sd_gen_options *options;
} sd_tlc_run;

/* Gives the path of a dump, in the workspace. Fails unless it has every state that TLC can reach. */
sd_status sd_tlc_dump(sd_arena *arena, const sd_tlc_run *run, const char **out, sd_error *err);

#endif
