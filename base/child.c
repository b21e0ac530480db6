#include "base/child.h"

#include "base/clock.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOTED_LINES = 3, ASKING_MILLISECONDS = 200 };

static sd_status fail_with(int code, const char *doing, const char *what, sd_error *err) {
    return code == ENOMEM ? SD_NO_MEMORY
                          : sd_fail(err, SD_IO_ERROR, NULL, "cannot %s %s: %s", doing, what, strerror(code));
}

static void close_file(void *file) {
    fclose(file);
}

sd_status sd_anonymous_file(sd_arena *arena, FILE **out, sd_error *err) {
    int descriptor = memfd_create("specdiff", MFD_CLOEXEC);
    if (descriptor < 0)
        return fail_with(errno, "make", "a temporary file", err);
    *out = fdopen(descriptor, "w+");
    if (!*out) {
        close(descriptor);
        return SD_NO_MEMORY;
    }
    return sd_defer(arena, close_file, *out);
}

sd_status sd_read_back(sd_arena *arena, FILE *file, const char *program, char **bytes, size_t *size, sd_error *err) {
    *size = (size_t)ftell(file);
    SD_TRY(SD_NEW(arena, *bytes, *size + 1));
    if (fseek(file, 0, SEEK_SET) != 0 || fread(*bytes, 1, *size, file) != *size)
        return fail_with(errno, "keep the output of", program, err);
    return SD_OK;
}

/* `streams` become its standard input, output and error. Returns 0 or an errno. */
static int start(const sd_child *child, const int streams[3], pid_t *process) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int code = posix_spawn_file_actions_init(&actions);
    if (code)
        return code;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, child->group ? POSIX_SPAWN_SETPGROUP : 0);
    posix_spawnattr_setpgroup(&attributes, child->group);
    for (int i = 0; i < 3 && !code; i++)
        code = posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    if (!code)
        code = posix_spawnp(process, child->words[0], &actions, &attributes, (char *const *)child->words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* Copies the pipe to the file, to its end. Returns 0 or an errno, which is ETIMEDOUT if time ran out. */
static int drain(int pipe, const sd_child *child) {
    double deadline = sd_seconds() + child->milliseconds / 1e3;
    for (;;) {
        int64_t left = child->milliseconds ? SD_MAX((int64_t)((deadline - sd_seconds()) * 1e3), 0) : INT32_MAX;
        if (!left || (child->may_go_on && !child->may_go_on(child->context)))
            return ETIMEDOUT;
        int ready = poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, (int)SD_MIN(left, ASKING_MILLISECONDS));
        if (!ready)
            continue;
        char buffer[1 << 14];
        ssize_t size = ready < 0 ? -1 : read(pipe, buffer, sizeof buffer);
        if (!size)
            return 0;
        if (size < 0 ? errno != EINTR : fwrite(buffer, 1, (size_t)size, child->output) != (size_t)size)
            return errno;
    }
}

static bool has_ended(pid_t process, bool waits, sd_child_end *end) {
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(process, &status, waits ? 0 : WNOHANG)) < 0 && errno == EINTR)
        continue;
    *end = WIFEXITED(status) && WEXITSTATUS(status) == 0 ? SD_CHILD_DONE : SD_CHILD_FAILED;
    return ended != 0;
}

static sd_status open_pipe(const char *program, FILE *input, int ends[2], sd_error *err) {
    if (fflush(input) || ferror(input) || lseek(fileno(input), 0, SEEK_SET) < 0 || pipe2(ends, O_CLOEXEC))
        return fail_with(errno, "write the input for", program, err);
    return SD_OK;
}

static void note_messages(FILE *messages, sd_error *err) {
    char line[300];
    rewind(messages);
    for (int i = 0; i < NOTED_LINES && fgets(line, sizeof line, messages); i++)
        sd_error_note(err, "%.*s", (int)strcspn(line, "\n"), line);
}

sd_status sd_child_run(const sd_child *child, sd_child_end *end, sd_error *err) {
    SD_SCRATCH(scratch);
    const char *program = child->words[0];
    FILE *input = child->input, *messages;
    if (!input)
        SD_TRY(sd_anonymous_file(&scratch, &input, err));
    SD_TRY(sd_anonymous_file(&scratch, &messages, err));
    int ends[2];
    SD_TRY(open_pipe(program, input, ends, err));

    pid_t process;
    int start_error = start(child, (int[]){fileno(input), ends[1], fileno(messages)}, &process);
    close(ends[1]);
    int read_error = start_error ? 0 : drain(ends[0], child);
    close(ends[0]);
    if (start_error) {
        *end = SD_CHILD_MISSING;
        sd_status status = fail_with(start_error, "run", program, err);
        return start_error == ENOENT ? SD_OK : status;
    }
    if (read_error)
        kill(process, SIGKILL);
    has_ended(process, true, end);
    if (read_error == ETIMEDOUT) {
        *end = SD_CHILD_TIMED_OUT;
        sd_error_set(err, NULL, "%s was stopped after %g seconds", program, child->milliseconds / 1000.0);
    } else if (read_error) {
        return fail_with(read_error, "write the output of", program, err);
    } else if (*end == SD_CHILD_FAILED) {
        sd_error_set(err, NULL, "%s failed", program);
        note_messages(messages, err);
    }
    return SD_OK;
}

sd_status sd_child_capture(sd_arena *arena, const char *const *words, const char *input, sd_child_output *out,
                           sd_error *err) {
    SD_SCRATCH(scratch);
    sd_child child = {.words = words};
    SD_TRY(sd_anonymous_file(&scratch, &child.input, err));
    SD_TRY(sd_anonymous_file(&scratch, &child.output, err));
    fputs(input ? input : "", child.input);
    SD_TRY(sd_child_run(&child, &out->end, err));
    return sd_read_back(arena, child.output, words[0], &out->bytes, &out->size, err);
}

/* ---- In the background ---- */

struct sd_job {
    pid_t process; /* 0 once it has ended */
    int pipe;
};

static void end_job(void *resource) {
    sd_job *job = resource;
    close(job->pipe);
    if (job->process)
        has_ended(job->process, true, &(sd_child_end){0});
}

sd_status sd_job_start(sd_arena *arena, const sd_child *child, sd_job **out, sd_error *err) {
    sd_job *job;
    int ends[2];
    SD_TRY(SD_NEW(arena, job, 1));
    SD_TRY(open_pipe(child->words[0], child->input, ends, err));
    int start_error = start(child, (int[]){fileno(child->input), fileno(child->output), ends[1]}, &job->process);
    close(ends[1]);
    *job = (sd_job){start_error ? 0 : job->process, ends[0]};
    SD_TRY(sd_defer(arena, end_job, job));
    *out = job;
    return start_error ? fail_with(start_error, "run", child->words[0], err) : SD_OK;
}

bool sd_job_has_ended(sd_job *job, bool waits, sd_child_end *end) {
    assert(job->process);
    if (has_ended(job->process, waits, end))
        job->process = 0;
    return !job->process;
}
