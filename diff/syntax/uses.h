/* Which constructs of a model a process or a property depends on, and so which edits can reach it. */
#ifndef SD_DIFF_SYNTAX_USES_H
#define SD_DIFF_SYNTAX_USES_H

#include "diff/syntax/versions.h"

/* The declaration of the process that a text such as "P(1)" calls, or SD_NONE. */
uint32_t sd_called_process(const sd_outline *outline, const char *call);
/* Marks the declarations that a text names, and all the constructs that those use in turn. `used` is by construct. */
sd_status sd_mark_used(const sd_outline *outline, const char *text, bool *used);
/* Whether a construct was edited, added or removed; or renamed, if labels hold its name. */
bool sd_is_edited(const sd_versions *versions, uint32_t side, uint32_t construct);
/* Whether a text of `side` uses such a construct. */
sd_status sd_edit_reaches(const sd_versions *versions, uint32_t side, const char *text, bool *out);

#endif
