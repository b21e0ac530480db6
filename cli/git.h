/* specdiff as git's external diff driver, to whose arguments git appends seven or nine of its own. */
#ifndef SD_CLI_GIT_H
#define SD_CLI_GIT_H

#include "base/arena.h"

/* If git is calling, turns `words` into those of `diff`, and gives the path that each side has in the repository.
 * Otherwise changes nothing. */
sd_status sd_words_from_git(sd_arena *arena, const char *const **words, const char *paths[2]);

#endif
