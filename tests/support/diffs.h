/* Diffs of small inputs, and what they say as text. */
#ifndef SD_TESTS_SUPPORT_DIFFS_H
#define SD_TESTS_SUPPORT_DIFFS_H

#include "diff/fragments.h"
#include "model/options.h"
#include "tests/support/test.h"

/* The LTS of a model or a file that has this name and text. `options` may be NULL, here and below. */
const sd_lts *lts_from(const char *name, const char *text, const sd_gen_options *options);
const sd_diff *diff_of(const sd_lts *old_lts, const sd_lts *new_lts, const sd_diff_options *options);

/* The text after "from=>to;;from=>to", each applied everywhere. Fails if a `from` is not there. */
const char *edited(const char *text, const char *replacements);
/* From "a b c". */
sd_names names_of(const char *words);

/* "states same/changed/removed/added/unknown transitions likewise": "4/0/0/1/0 6/0/0/2/0". */
const char *counts_of(const sd_diff *diff);
/* "variable x=y, process P=Q". */
const char *renames_of(const sd_diff *diff);
/* "3>4 guard of a -> b in P", with " + " between like edits and " | " between others. A side that lacks one has 0. */
const char *edits_of(const sd_diff *diff);
/* "+4* x2, -7 x1": the side, the line or else the label, a star if it was edited, and the transitions. */
const char *blame_of(const sd_diff *diff);

/* That two models differ by these renames and in nothing else. */
void assert_only_renamed(const sd_diff *diff, const char *renames);

#endif
