/* TLA+ specifications. TLC explores one, and its dump is then an LTS like that of any file. */
#ifndef SD_LANG_TLA_TLA_H
#define SD_LANG_TLA_TLA_H

#include "lts/lts.h"
#include "model/options.h"

bool sd_tla_recognises(const sd_source *source);

/* The modules and the configuration are looked for beside the source, in its revision. Of the options it uses `config`,
 * `max_states` and the observer. The states are numbered from 1, in the order in which TLC found them. */
sd_status sd_tla_explore(sd_arena *arena, const sd_source *source, const sd_gen_options *options, const sd_lts **out,
                         sd_error *err);

#endif
