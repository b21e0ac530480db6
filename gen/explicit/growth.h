/* Guesses why a state space does not end: some slot is still reaching values that it never had before. */
#ifndef SD_GEN_EXPLICIT_GROWTH_H
#define SD_GEN_EXPLICIT_GROWTH_H

#include "gen/explicit/space.h"

/* Adds a note on the variable or process that keeps growing, if there is one. */
sd_status sd_space_note_growth(sd_space *space, sd_error *warning);

#endif
