/* TLC's configuration files. */
#ifndef SD_LANG_TLA_CONFIG_H
#define SD_LANG_TLA_CONFIG_H

#include "base/source.h"
#include "model/options.h"

/* Reads that of the options, or else the .cfg that is beside the specification and named after it or its module. */
sd_status sd_tla_read_config(sd_arena *arena, const sd_source *specification, const char *module,
                             const sd_gen_options *options, const sd_source **out, sd_error *err);

/* The text with blanks for each statement that could stop TLC early or alter the states in its dump. Warns of those
 * that bound the state space, which must stay. */
sd_status sd_tla_config_for_dump(sd_arena *arena, const sd_source *config, const sd_observer *observer,
                                 const char **out);

#endif
