/* The property patterns of Dwyer, Avrunin and Corbett, in words: `grant responds to ask after start`. Each notation for
 * formulas has its own tokens and operands, and its parser lends them to the one grammar here.
 *
 *   patterns = pattern {"&&" pattern}
 *   pattern  = (("never" | "always" | "eventually") operand | operand ("precedes" | "responds" "to") operand) [scope]
 *   scope    = "before" operand | "after" operand ["until" operand] | "between" operand "and" operand
 *
 * Patterns fill a whole formula, or a whole pair of brackets. So `never a || b` is an error, and cannot be misread. */
#ifndef SD_MODEL_PROPERTY_PATTERN_H
#define SD_MODEL_PROPERTY_PATTERN_H

#include "base/text.h"

typedef struct {
    /* Whether the next token is that word, or a conjunction for "&&". The formula's end counts as ")". */
    bool (*sees)(const void *parser, const char *word);
    sd_status (*advance)(void *parser);
    /* Reads an operand, and writes it in the notation of check/ltl/, so that it can follow a `!`. */
    sd_status (*operand)(void *parser, const char **out);
    /* Fails at the next token. */
    sd_status (*expected)(void *parser, const char *what);
} sd_pattern_notation;

typedef enum { SD_PATTERNS_IN_WORDS, SD_PATTERNS_AS_FORMULA } sd_pattern_form;

/* Reads up to a closing bracket or the end, and adds the patterns to `out` in the notation of check/ltl/. */
sd_status sd_read_patterns(const sd_pattern_notation *notation, void *parser, sd_pattern_form form, sd_text *out,
                           sd_error *err);

/* Whether the next token is a word that starts a pattern, or one that follows its first operand. */
bool sd_sees_pattern_start(const sd_pattern_notation *notation, const void *parser);
bool sd_sees_pattern_middle(const sd_pattern_notation *notation, const void *parser);

/* Adds the forms that a pattern can have to the notes of an error. */
void sd_note_pattern_forms(sd_error *err);

#endif
