/* The part of a headline that is about properties. */
#ifndef SD_COMPARE_VERDICTS_HEADLINE_H
#define SD_COMPARE_VERDICTS_HEADLINE_H

#include "base/text.h"
#include "compare/result.h"

/* Appends whole sentences, each with a blank after it. */
void sd_add_checks_headline(sd_text *text, const sd_comparison *c);

#endif
