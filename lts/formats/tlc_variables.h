/* Makes attributes of the variables in a TLC dump: each in normal form (lts/tla_value.h), and then its parts. */
#ifndef SD_LTS_FORMATS_TLC_VARIABLES_H
#define SD_LTS_FORMATS_TLC_VARIABLES_H

#include "lts/lts.h"

/* Replaces the attributes, which hold the texts of the dump. The result does not point into them. */
sd_status sd_parse_tlc_variables(sd_arena *arena, sd_lts *lts);

#endif
