/* An LTS that poses as a model, so that the searches need to know only one of the two. */
#ifndef SD_GEN_LTS_MODEL_H
#define SD_GEN_LTS_MODEL_H

#include "gen/model.h"

/* Its one slot is the state's index, and a state's move i is its edge i. The LTS must have no open states, and outlive
 * the model. Expressions are DVE's, over the attributes and `state`, the state's number or name. `observer` is warned
 * of an event that is on no edge. */
sd_status sd_lts_model(sd_arena *arena, const sd_lts *lts, const sd_observer *observer, const sd_model **out);

#endif
