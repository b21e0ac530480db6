/* The words for states and transitions, which pictures and the report share. Each function adds lines to a text. */
#ifndef SD_VIZ_DESCRIBE_H
#define SD_VIZ_DESCRIBE_H

#include "base/text.h"
#include "viz/excerpt.h"

/* "6/22" */
void sd_describe_name(sd_text *text, const sd_state_row *state);
/* "deadlock", "not expanded in new", or nothing. */
void sd_describe_remarks(sd_text *text, const sd_excerpt *excerpt, const sd_state_row *state);
/* The few values that stand on a state: those that differ, and its outputs. */
void sd_describe_key_values(sd_text *text, const sd_state_row *state, const sd_variable_rows *variables);
void sd_describe_all_values(sd_text *text, const sd_variable_rows *variables);
/* Its label on a side that has it; for tau, which says nothing, also the rule. */
void sd_describe_label(sd_text *text, const sd_transition_row *transition, uint32_t side);

/* The same for a step of the summary. */
void sd_describe_step(sd_text *text, const json_t *step);
/* The observed values that such a step changes, or else its variables, on one line. */
void sd_describe_effect(sd_text *text, const json_t *step);

/* What two texts share at their start and at their end, in bytes of whole words, less `context` bytes or so. */
typedef struct {
    size_t start, end;
} sd_shared_ends;

sd_shared_ends sd_find_shared_ends(const char *old, const char *new, size_t context);

#endif
