/* Users' text, made to stay text. Control characters and bytes that are not UTF-8 become U+FFFD. */
#ifndef SD_VIZ_MARKUP_H
#define SD_VIZ_MARKUP_H

#include "base/text.h"

/* For HTML. */
void sd_markup_escape(sd_text *out, const char *text);

/* For a Graphviz HTML label: lines of at most `width` characters, broken after punctuation where there is some, and
 * cut short with an ellipsis after `most_lines`. */
void sd_markup_wrap(sd_text *out, const char *text, size_t width, size_t most_lines);

/* For a Graphviz tooltip, which is cut short before it grows past what `dot` can read. */
void sd_markup_tooltip(sd_text *out, const char *text);

#endif
