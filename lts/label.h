/* The parts of a label's text. */
#ifndef SD_LTS_LABEL_H
#define SD_LTS_LABEL_H

#include "lts/lts.h"

/* Leads from a new initial state to each of a file's several. */
#define SD_INIT "init"
/* Successful termination: a stuck state that is entered in no other way is no deadlock. */
#define SD_TERMINATE "terminate"

typedef struct {
    size_t event_length;   /* the label starts with its event: "push" of "push.0.1", "c!" of "c!1", a Mealy input */
    const char *arguments; /* the rest; of a Mealy label, the output alone */
} sd_label_parts;

/* A DVE label ("P.from.to") has no arguments. Observed values (";x=1") count as arguments. */
sd_label_parts sd_label_split(const sd_lts *lts, uint32_t label);

static inline sd_label_parts sd_mealy_split(const char *label) {
    return sd_label_split(&(sd_lts){.labels = &label, .mealy = true}, 0);
}

/* Whether the labels read "input / output", all but SD_TAU and SD_INIT. */
bool sd_labels_are_mealy(const char *const *labels, uint32_t count);

#endif
