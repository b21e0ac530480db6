/* All that exploring a model shows, as one text, so that two ways to run it can be compared. */
#ifndef SD_TESTS_SUPPORT_EXPLORATION_H
#define SD_TESTS_SUPPORT_EXPLORATION_H

#include "model/model.h"

/* The states with their attributes and the transitions with their origins, up to a bound; or the run-time error. */
const char *exploration_text(sd_arena *memory, const sd_model *model, uint32_t max_states);

#endif
