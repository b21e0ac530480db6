/* Finds the properties that the options ask for. */
#ifndef SD_CHECK_SELECT_H
#define SD_CHECK_SELECT_H

#include "check/options.h"
#include "model/input.h"

typedef struct {
    sd_property property;
    uint32_t assertion; /* its number in the model, from 1; 0 if an option gave the property */
} sd_selected;

typedef struct sd_selection {
    SD_VEC(sd_selected) properties;
} sd_selection;

/* A hash of a process or a property, which may be NULL. It ignores blanks and `()`. */
uint64_t sd_wording_key(const char *text);

static inline bool sd_same_wording(const char *a, const char *b) {
    return sd_wording_key(a) == sd_wording_key(b);
}

/* The properties in the order in which they were asked for, each assertion once. An assertion is found by its number,
 * its name, or its text with or without its process. If `gen` names a process, only the assertions about that process
 * count. If that leaves nothing, the one property is freedom from deadlock. Where moves can fail, all the assertions
 * come after that property and SD_ASSERTS. */
sd_status sd_select(sd_arena *arena, const sd_input *input, const sd_gen_options *gen, const sd_asked_list *asked,
                    sd_selection *out, sd_error *err);
/* Fails for an input whose own assertions cannot be read, since a pass would be taken for theirs. */
sd_status sd_require_assertions(const sd_input *input, sd_error *err);

#endif
