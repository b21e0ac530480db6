/* Running another program, with no shell between. */
#ifndef SD_BASE_CHILD_H
#define SD_BASE_CHILD_H

#include "base/arena.h"

#include <stdio.h>
#include <sys/types.h>

/* A file without a name, for reading and writing, which the arena closes. */
sd_status sd_anonymous_file(sd_arena *arena, FILE **out, sd_error *err);
/* All that a program wrote to such a file, with a NUL after it. */
sd_status sd_read_back(sd_arena *arena, FILE *file, const char *program, char **bytes, size_t *size, sd_error *err);

typedef struct {
    const char *const *words; /* the program, found on the PATH, and its arguments; then NULL */
    FILE *input;              /* read from its start; NULL for none */
    FILE *output;
    int milliseconds; /* after which it is killed; 0 for no limit */
    pid_t group;      /* the process group that it joins; 0 for ours */
    /* Asked a few times a second; if it says no, the child is killed as if time had run out. May be NULL. */
    bool (*may_go_on)(void *context);
    void *context;
} sd_child;

typedef enum { SD_CHILD_DONE, SD_CHILD_MISSING, SD_CHILD_FAILED, SD_CHILD_TIMED_OUT } sd_child_end;

/* Returns SD_OK also if *end is not SD_CHILD_DONE. In that case *err describes what happened, with the first lines of
 * the child's standard error as notes. */
sd_status sd_child_run(const sd_child *child, sd_child_end *end, sd_error *err);

/* Runs a program on a text, which may be NULL, and keeps all that it prints, with a NUL after it. */
typedef struct {
    char *bytes;
    size_t size;
    sd_child_end end;
} sd_child_output;

sd_status sd_child_capture(sd_arena *arena, const char *const *words, const char *input, sd_child_output *out,
                           sd_error *err);

/* A child that runs while the caller goes on. Its standard error is a pipe that nobody reads, which closes when the
 * arena is freed or the caller dies. It must then end by itself, and the arena waits for that. */
typedef struct sd_job sd_job;

/* It needs an input, and writes straight to the descriptor of its output. It has no limit on time. */
sd_status sd_job_start(sd_arena *arena, const sd_child *child, sd_job **out, sd_error *err);
bool sd_job_has_ended(sd_job *job, bool waits, sd_child_end *end);

#endif
