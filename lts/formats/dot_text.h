/* Between a text and the string that stands for it in DOT, as cgraph holds it: with all escapes but \" still in it.
 * Each replaces what `out` held. */
#ifndef SD_LTS_FORMATS_DOT_TEXT_H
#define SD_LTS_FORMATS_DOT_TEXT_H

#include "base/text.h"

/* Graphviz draws the result as `text`, and sd_dot_unescape gives `text` back. */
void sd_dot_escape(sd_text *out, const char *text);
/* Undoes \\ and entities, and makes a blank of a raw newline. Other backslashes stay. */
void sd_dot_unescape(sd_text *out, const char *string);
/* The words of an HTML label. Its first line break reads " / ", since that separates a Mealy input from its output. */
void sd_dot_strip_html(sd_text *out, const char *html);
/* Undoes TLC's \\ and \n. */
void sd_dot_unescape_tlc(sd_text *out, const char *string);

#endif
