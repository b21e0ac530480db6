/* An LTS behind the model interface, so that a search need not treat LTSs and models differently. */
#ifndef SD_MODEL_LTS_MODEL_H
#define SD_MODEL_LTS_MODEL_H

#include "model/model.h"

/* Its one slot is the state's index, and a state's move i is its edge i. It has no expressions: lang/lts_file.h adds
 * them. */
typedef struct {
    sd_model base;
    sd_model_ops ops;
    const sd_lts *lts;
    int32_t initial;
    const char *state_attribute; /* under which it shows a state's number or name */
} sd_lts_model;

/* The name under which the model of this LTS shows its states. No attribute has it. */
const char *sd_state_attribute(const sd_lts *lts);

/* The LTS must have no open states, and outlive the model. The model points into itself, so it may not be copied. */
void sd_lts_model_start(const sd_lts *lts, sd_lts_model *out);

#endif
