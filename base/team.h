/* Threads that work together: a team that stays for many short jobs, or one for a single job. */
#ifndef SD_BASE_TEAM_H
#define SD_BASE_TEAM_H

#include "base/arena.h"

enum { SD_MAX_THREADS = 256, SD_MAX_TEAM_TASKS = 4 * SD_MAX_THREADS };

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

/* How long it has spent in jobs of several tasks, if it has several threads. */
double sd_team_seconds(const sd_team *team);

/* As sd_team_task. */
typedef sd_status sd_task(void *context, uint32_t task, uint32_t thread);

/* Runs tasks 0 to count - 1, started in that order, on a team of up to `threads` that ends with them. None starts after
 * one has failed. Returns the status of the lowest task that failed, so the outcome does not depend on the threads. */
sd_status sd_parallel(uint32_t threads, uint32_t count, sd_task *task, void *context);

/* The processors that this process may use. */
uint32_t sd_processor_count(void);

#endif
