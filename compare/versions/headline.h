/* The parts of a headline that say what was compared. Each adds nothing without a scope. */
#ifndef SD_COMPARE_VERSIONS_HEADLINE_H
#define SD_COMPARE_VERSIONS_HEADLINE_H

#include "compare/result.h"

/* Before the answer: the processes that are gone, and which of several the answer is about. */
void sd_add_process_headline(sd_text *text, const sd_comparison *c);
/* After it: the edits that it does not cover. */
void sd_add_omissions_headline(sd_text *text, const sd_comparison *c);
/* Whether an assertion was restated, dropped or added. */
bool sd_assertions_changed(const sd_comparison *c);

#endif
