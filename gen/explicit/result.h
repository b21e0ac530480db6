/* The result of an exploration: its counts, and its LTS. */
#ifndef SD_GEN_EXPLICIT_RESULT_H
#define SD_GEN_EXPLICIT_RESULT_H

#include "gen/explicit/space.h"

/* Returns the counts and, if the edges were kept, reduces the flags to those of an LTS. Call it once, after the search.
 */
sd_size sd_space_finish(sd_space *space);
/* Makes the LTS of a finished space that kept its edges. The LTS takes over the edges and the flags. */
sd_status sd_space_to_lts(sd_arena *arena, sd_space *space, const sd_size *size, const sd_gen_options *options,
                          sd_lts **out);

#endif
