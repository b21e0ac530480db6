/* Threads that stay together for many short jobs, where sd_parallel would spend its time in starting them. */
#ifndef SD_BASE_TEAM_H
#define SD_BASE_TEAM_H

#include "base/arena.h"
#include "base/parallel.h"

enum { SD_MAX_TEAM_TASKS = 4 * SD_MAX_THREADS };

typedef struct sd_team sd_team;

/* `thread` is below the number of threads, and no two tasks run with the same one at once. */
typedef void sd_team_task(void *context, uint32_t task, uint32_t thread);

/* The caller's thread is one of the `threads`. The others start with the first job that has work for them, and end
 * with the arena. */
sd_status sd_team_new(sd_arena *arena, uint32_t threads, sd_team **out);
/* Its number of threads. A NULL team is the caller alone. */
uint32_t sd_team_size(const sd_team *team);

/* Runs tasks 0 to count - 1, in any order, and waits for them. In jobs of one size a thread tends to get the same
 * tasks, whose data it has in its cache; one that is late, or cannot start, leaves its share to the others. */
void sd_team_run(sd_team *team, uint32_t count, sd_team_task *task, void *context);

#endif
