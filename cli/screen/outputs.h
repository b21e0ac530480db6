/* What several machines answer to each step of a trace. */
#ifndef SD_CLI_SCREEN_OUTPUTS_H
#define SD_CLI_SCREEN_OUTPUTS_H

#include "cli/screen/page.h"
#include "compare/replay/result.h"

/* Among those that have an output for this step. */
bool sd_outputs_differ(const sd_replayed *results, uint32_t count, size_t step);
/* A column for each machine or, where the page is too narrow for that, a line for each answer. */
sd_status sd_show_outputs(sd_page *page, const sd_names *labels, const sd_replayed *results, uint32_t count);

#endif
