/* Chooses the processes that a diff compares. */
#ifndef SD_COMPARE_VERSIONS_PROCESSES_H
#define SD_COMPARE_VERSIONS_PROCESSES_H

#include "compare/versions/scope.h"
#include "compare/versions/texts.h"

/* OLD's default process, and each other that an assertion names and an edit reaches. It is one process of each side if
 * the options name one, or if the sides are not models in one language. */
sd_status sd_choose_processes(sd_arena *arena, const sd_texts *texts, sd_scope *scope);
/* Sets scope->uncompared. `properties` are the texts of the properties that the diff speaks of. */
sd_status sd_find_uncompared(sd_arena *arena, const sd_texts *texts, const sd_names properties[SD_SIDES],
                             sd_scope *scope);

#endif
