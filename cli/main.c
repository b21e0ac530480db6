#include "cli/run.h"

#include <malloc.h>
#include <sqlite3.h>
#include <stdio.h>

int main(int argc, char **argv) {
#ifdef __GLIBC__
    /* Big arrays go back to the system when freed, and threads reserve no address space of their own. */
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_ARENA_MAX, 2);
#endif
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); /* it takes a lock for each allocation */
    setvbuf(stderr, NULL, _IOLBF, 0);
    /* The result comes out in one piece at the end, after the line of progress is wiped. */
    static char result[1 << 16];
    setvbuf(stdout, result, _IOFBF, sizeof result);
    return sd_cli_run((const char *const *)argv + (argc > 0));
}
