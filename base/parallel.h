/* Fork and join. */
#ifndef SD_BASE_PARALLEL_H
#define SD_BASE_PARALLEL_H

#include "base/error.h"

enum { SD_MAX_THREADS = 256 };

/* `thread` is below the number of threads, and no two tasks run with the same one at once. */
typedef sd_status sd_task(void *context, uint32_t task, uint32_t thread);

/* Runs tasks 0 to count - 1, started in that order, on up to `threads` threads, the caller's among them; a thread that
 * cannot start leaves its share to the others. None starts after one has failed. Returns the status of the lowest
 * task that failed, so the outcome does not depend on the threads. */
sd_status sd_parallel(uint32_t threads, uint32_t count, sd_task *task, void *context);

/* The processors that this process may use. */
uint32_t sd_processor_count(void);

#endif
