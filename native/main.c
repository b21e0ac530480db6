/* specdiff-native, which specdiff runs as a job (base/child.h) to compile a model's code: see lang/expr/native.h.
 *
 * libgccjit cannot be interrupted, and runs the assembler and the linker on temporary files. So it works in a process
 * group and a folder of its own, and this process removes both once it is done or specdiff no longer wants the result.
 */
#include "native/translate.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TROUBLE = 2, OPEN_FOLDERS = 8 };

static bool copy_to_output(const char *path) {
    int file = open(path, O_RDONLY);
    ssize_t sent;
    while ((sent = sendfile(STDOUT_FILENO, file, NULL, 1 << 20)) > 0)
        continue;
    return sent == 0;
}

static int compile(const char *folder) {
    static const char library[] = "code.so";
    gcc_jit_context *context = gcc_jit_context_acquire();
    if (chdir(folder) != 0 || setenv("TMPDIR", ".", true) != 0 || !context)
        return TROUBLE;
    gcc_jit_context_set_int_option(context, GCC_JIT_INT_OPTION_OPTIMIZATION_LEVEL, 1);
    gcc_jit_context_set_bool_allow_unreachable_blocks(context, true);
    gcc_jit_context_add_driver_option(context, "-nostdlib");
    if (sd_translate_request(context, stdin) != SD_OK)
        return TROUBLE;
    gcc_jit_context_compile_to_file(context, GCC_JIT_OUTPUT_KIND_DYNAMIC_LIBRARY, library);
    return !gcc_jit_context_get_first_error(context) && copy_to_output(library) ? EXIT_SUCCESS : TROUBLE;
}

/* The worker holds one end of a pipe, so the other end shows when it has ended. */
static int supervise(const char *folder) {
    int ends[2], status;
    pid_t worker = pipe(ends) == 0 ? fork() : -1;
    if (worker < 0)
        return TROUBLE;
    setpgid(worker, worker);
    if (!worker)
        _exit(compile(folder));
    close(ends[1]);
    struct pollfd watched[] = {{.fd = ends[0]}, {.fd = STDERR_FILENO}};
    if (poll(watched, SD_LENGTH(watched), -1) < 0 || !watched[0].revents) {
        kill(-worker, SIGKILL);
        poll(watched, 1, -1);
    }
    return waitpid(worker, &status, 0) == worker && WIFEXITED(status) ? WEXITSTATUS(status) : TROUBLE;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

int main(int argc, char **argv) {
    (void)argv;
    if (argc > 1 || isatty(STDIN_FILENO)) {
        fputs("specdiff-native is a part of specdiff, which runs it to compile models. It has no use by itself.\n",
              stderr);
        return TROUBLE;
    }
    setpgid(0, 0); /* a signal to specdiff's group must not end it before it has cleaned up */
    char folder[PATH_MAX];
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/specdiff-XXXXXX", temporary && *temporary ? temporary : P_tmpdir);
    if (!mkdtemp(folder))
        return TROUBLE;
    int status = supervise(folder);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return status;
}
