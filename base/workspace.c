/* A forked process does the cleaning, since a signal handler cannot walk a folder and SIGKILL runs no handler. It leads
 * the process group, and waits for the end of a pipe that only we can write to. */
#include "base/workspace.h"

#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1 << 16, OPEN_FOLDERS = 8, ATTEMPTS = 100, PAUSE_MICROSECONDS = 50000 };

typedef struct {
    pid_t process;
    int pipe;
} cleaner;

static int remove_entry(const char *path, const struct stat *about, int type, struct FTW *place) {
    (void)about, (void)type, (void)place;
    remove(path);
    return 0;
}

/* A program that is being terminated may still add a file, so this tries until the folder is gone. */
static void remove_folder(const char *folder) {
    for (int attempt = 0; attempt < ATTEMPTS && access(folder, F_OK) == 0; attempt++) {
        usleep(attempt ? PAUSE_MICROSECONDS : 0);
        nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}

static _Noreturn void clean_when_closed(int pipe, const char *folder) {
    setpgid(0, 0);
    dup2(pipe, STDIN_FILENO);
    for (int descriptor = (int)SD_MIN(sysconf(_SC_OPEN_MAX), MOST_DESCRIPTORS); descriptor > 0; descriptor--)
        close(descriptor); /* or the pipes of other threads would never end */
    while (read(STDIN_FILENO, &(char){0}, 1) > 0)
        continue;
    kill(-getpid(), SIGTERM);
    remove_folder(folder);
    _exit(0);
}

static void clean(void *resource) {
    const cleaner *c = resource;
    close(c->pipe);
    while (waitpid(c->process, NULL, 0) < 0 && errno == EINTR)
        continue;
}

/* Returns 0 or an errno. The cleaner keeps all signals blocked. */
static int start_cleaner(const char *folder, cleaner *out) {
    int ends[2];
    sigset_t all, before;
    if (pipe2(ends, O_CLOEXEC))
        return errno;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    *out = (cleaner){fork(), ends[1]};
    if (!out->process)
        clean_when_closed(ends[0], folder);
    int code = out->process < 0 ? errno : 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    close(ends[0]);
    if (code)
        close(ends[1]);
    else
        setpgid(out->process, out->process); /* the group must exist when we return */
    return code;
}

static sd_status fail_with(int code, const char *path, sd_error *err) {
    return code == ENOMEM ? SD_NO_MEMORY
                          : sd_fail(err, SD_IO_ERROR, path, "cannot write temporary files: %s", strerror(code));
}

sd_status sd_workspace_new(sd_arena *arena, sd_workspace *out, sd_error *err) {
    const char *given = getenv("TMPDIR");
    cleaner *c;
    SD_TRY(SD_NEW(arena, c, 1));
    given = given && *given ? given : P_tmpdir;
    char *parent = realpath(given, NULL);
    if (!parent)
        return fail_with(errno, given, err);
    SD_TRY(sd_defer(arena, free, parent));
    SD_TRY(sd_format(arena, &out->folder, "%s/specdiff-XXXXXX", parent));
    if (!mkdtemp((char *)out->folder))
        return fail_with(errno, given, err);
    int code = start_cleaner(out->folder, c);
    if (code) {
        rmdir(out->folder);
        return fail_with(code, given, err);
    }
    out->group = c->process;
    return sd_defer(arena, clean, c);
}

sd_status sd_workspace_write(sd_arena *arena, const sd_workspace *workspace, const char *name, const char *text,
                             const char **path, sd_error *err) {
    assert(!strchr(name, '/'));
    SD_TRY(sd_format(arena, path, "%s/%s", workspace->folder, name));
    FILE *file = fopen(*path, "we");
    if (!file)
        return fail_with(errno, *path, err);
    bool written = fputs(text, file) >= 0;
    return fclose(file) == 0 && written ? SD_OK : fail_with(errno, *path, err);
}
