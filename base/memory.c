#include "base/memory.h"

#include "base/error.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { PAGE_OF_TEXT = 4096 };

/* What follows `key` in one of the kernel's small files, or NULL. It allocates nothing. */
static char *text_after(const char *path, const char *key, char text[PAGE_OF_TEXT]) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return NULL;
    ssize_t length = read(file, text, PAGE_OF_TEXT - 1);
    close(file);
    text[SD_MAX(length, 0)] = '\0';
    char *found = strstr(text, key);
    return found ? found + strlen(key) : NULL;
}

static uint64_t number_after(const char *path, const char *key, uint64_t unit, uint64_t otherwise) {
    char text[PAGE_OF_TEXT], *end;
    const char *start = text_after(path, key, text);
    if (!start)
        return otherwise;
    uint64_t number = strtoull(start, &end, 10);
    return end == start ? otherwise : number * unit;
}

/* The tightest limit from the process's own control group up to the root of its hierarchy. */
static uint64_t group_limit(const char *controller, const char *mount, const char *file) {
    char text[PAGE_OF_TEXT], path[PAGE_OF_TEXT + NAME_MAX];
    char *group = text_after("/proc/self/cgroup", controller, text);
    uint64_t limit = UINT64_MAX;
    for (char *end = group ? group + strcspn(group, "\n") : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        snprintf(path, sizeof path, "%s%s/%s", mount, group, file);
        uint64_t here = number_after(path, "", 1, UINT64_MAX);
        limit = SD_MIN(limit, here);
    }
    return limit;
}

/* In the order of /proc/self/statm. */
enum { MAPPED, RESIDENT, DATA = 5, MEASURES };

static void measure(uint64_t bytes[MEASURES]) {
    char text[PAGE_OF_TEXT], *at = text_after("/proc/self/statm", "", text);
    for (int i = 0; i < MEASURES; i++)
        bytes[i] = at ? strtoull(at, &at, 10) * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

/* A resource limit also counts pages that are not resident, so it is turned into the resident size at which it would
 * be reached. */
static uint64_t resource_limit(int resource, uint64_t counted, uint64_t resident) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return UINT64_MAX;
    return resident + (limit.rlim_cur - SD_MIN(counted, limit.rlim_cur));
}

uint64_t sd_memory_limit(void) {
    uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE), has[MEASURES];
    measure(has);
    const uint64_t limits[] = {
        number_after("/proc/meminfo", "MemAvailable:", 1024, physical) + has[RESIDENT],
        group_limit("0::", "/sys/fs/cgroup", "memory.max"),
        group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
        resource_limit(RLIMIT_AS, has[MAPPED], has[RESIDENT]),
        resource_limit(RLIMIT_DATA, has[DATA], has[RESIDENT]),
    };
    uint64_t least = physical;
    for (size_t i = 0; i < SD_LENGTH(limits); i++)
        least = SD_MIN(least, limits[i]);
    return least;
}

uint64_t sd_memory_used(void) {
    uint64_t has[MEASURES];
    measure(has);
    return has[RESIDENT];
}
