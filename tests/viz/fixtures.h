/* Stored diffs for the tests of pictures and reports. */
#ifndef SD_TESTS_VIZ_FIXTURES_H
#define SD_TESTS_VIZ_FIXTURES_H

#include "tests/support/test.h"
#include "viz/viz.h"

#define STACKS EXAMPLE("stack/stack-atomic.csp") " " EXAMPLE("stack/stack-racy.csp")

/* A database in memory with their diff. */
sqlite3 *stored_diff(const sd_lts *old_lts, const sd_lts *new_lts);
/* A random graph against a copy with some edits. Not all of either can be reached. */
sqlite3 *stored_random_diff(uint64_t seed, uint32_t states);
/* A chain of steps labelled a, against one in which step number `at` is b. */
sqlite3 *stored_chains(uint32_t length, uint32_t at);

int64_t number_from(sqlite3 *db, const char *format, ...) SD_PRINTF(2);
/* What sd_viz_write makes for a file of that name, which it also leaves there. */
const char *written(sqlite3 *db, sd_viz_options options, const char *path);
/* The text that out.svg then shows, a line for each piece; it must be well-formed XML. */
const char *drawn(sqlite3 *db, sd_viz_options options);
const char *drawn_by(const char *command);
size_t occurrences(const char *text, const char *part);

#endif
