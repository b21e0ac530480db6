/* How much memory this process may have, and how much it has. */
#ifndef SD_BASE_MEMORY_H
#define SD_BASE_MEMORY_H

#include <stdint.h>

/* The most that sd_memory_used can reach: the least of what the machine can spare, its control groups allow and its
 * resource limits leave room for. */
uint64_t sd_memory_limit(void);
/* The resident bytes of the whole process, or 0 if the system does not say. It takes some microseconds. */
uint64_t sd_memory_used(void);

#endif
