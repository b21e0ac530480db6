/* The headline of an audit. */
#ifndef SD_COMPARE_AUDIT_HEADLINE_H
#define SD_COMPARE_AUDIT_HEADLINE_H

#include "base/text.h"
#include "compare/result.h"

void sd_add_audit_headline(sd_text *text, const sd_comparison *c);

#endif
