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

static uint64_t resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

uint64_t sd_memory_limit(void) {
    uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t limits[] = {
        number_after("/proc/meminfo", "MemAvailable:", 1024, physical) + sd_memory_used(),
        group_limit("0::", "/sys/fs/cgroup", "memory.max"),
        group_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
        resource_limit(RLIMIT_AS),
        resource_limit(RLIMIT_DATA),
    };
    uint64_t least = physical;
    for (size_t i = 0; i < SD_LENGTH(limits); i++)
        least = SD_MIN(least, limits[i]);
    return least;
}

uint64_t sd_memory_used(void) {
    return number_after("/proc/self/statm", " ", (uint64_t)sysconf(_SC_PAGESIZE), 0);
}
