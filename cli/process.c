#include "cli/process.h"

#include "cli/outputs.h"

#include <malloc.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* ---- Ending early ---- */

/* The run in progress. It is global because a handler takes no context. */
static const sd_cli *volatile running;
static bool are_libraries_loaded;

static void interrupted(int number) {
    if (running)
        sd_cli_discard_outputs(running);
    raise(number);
}

/* cgraph and OpenBLAS call exit(1) when they get no memory, and to our caller 1 would mean "different". */
static void exiting(void) {
    if (running)
        sd_cli_discard_outputs(running);
    else if (are_libraries_loaded)
        return;
    fputs("error: a library ended the run, most likely because it was out of memory\n", stderr);
    fflush(stderr);
    _exit(SD_EXIT_TROUBLE);
}

/* ---- Before main ---- */

/* A threaded OpenBLAS starts a thread for each processor as it is loaded, and hangs or exits if memory is limited. We
 * need none of them, so the process has one processor until the libraries are loaded. Setting OPENBLAS_NUM_THREADS
 * this early does not work, since the C library sets up the environment afterwards. */
static cpu_set_t processors;

static void before_libraries(void) {
    cpu_set_t one = {0};
    atexit(exiting);
    int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof processors, &processors) != 0)
        return;
    CPU_SET((size_t)current, &one);
    sched_setaffinity(0, sizeof one, &one);
}

__attribute__((used, section(".preinit_array"))) static void (*preinit)(void) = before_libraries;

__attribute__((constructor)) static void after_libraries(void) {
    are_libraries_loaded = true;
    if (CPU_COUNT(&processors))
        sched_setaffinity(0, sizeof processors, &processors);
}

/* ---- From main ---- */

void sd_cli_set_up_process(void) {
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
}

sd_status sd_cli_begin_run(sd_cli *cli, sd_error *err) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    struct sigaction action = {.sa_handler = interrupted, .sa_flags = (int)SA_RESETHAND}, before;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < SD_LENGTH(fatal); i++) {
        sigaddset(&action.sa_mask, fatal[i]);
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a write past the limit then fails like any other */
    pthread_sigmask(SIG_BLOCK, &action.sa_mask, &before.sa_mask);
    running = cli;
    sd_status status = sd_cli_open_outputs(cli, err);
    pthread_sigmask(SIG_SETMASK, &before.sa_mask, NULL);
    return status;
}

void sd_cli_end_run(const sd_cli *cli) {
    sd_cli_discard_outputs(cli);
    running = NULL;
}
