/* The first half of a round of syntax matching. */
#ifndef SD_DIFF_SYNTAX_RULES_H
#define SD_DIFF_SYNTAX_RULES_H

#include "diff/syntax/versions.h"

/* Pairs all rules anew, given the pairs of declarations. */
sd_status sd_match_rules(sd_versions *versions);

#endif
