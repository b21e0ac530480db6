#include "lang/tla/tlc.h"

#include "base/child.h"
#include "base/memory.h"
#include "base/read.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_LINES = 30, LONGEST_LINE = 200 };

/* ---- Following the dump as it grows ---- */

typedef struct {
    const sd_gen_options *options;
    const char *path;
    uint64_t bytes, states;
    enum { IN_ID, AFTER_ID, IN_REST } place; /* in a line. That of a state starts `ID [`, and that of a step `ID ->` */
} follower;

static void count_states(follower *f, const char *at, const char *end) {
    for (; at < end; at++) {
        if (f->place == IN_REST && !(at = memchr(at, '\n', (size_t)(end - at))))
            return;
        f->states += f->place == AFTER_ID && *at == '[';
        if (*at == '\n')
            f->place = IN_ID;
        else if (f->place == AFTER_ID || (*at != '-' && !sd_is_digit(*at)))
            f->place = f->place == IN_ID && *at == ' ' ? AFTER_ID : IN_REST;
    }
}

static bool has_too_many_states(const follower *f) {
    return f->options->max_states && f->states > f->options->max_states;
}

static bool is_too_large(const follower *f) {
    return f->bytes > sd_memory_limit() / 2;
}

/* Reads what is new, and says whether TLC should go on. */
static bool follow(void *context) {
    follower *f = context;
    char buffer[1 << 14];
    int file = open(f->path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return true;
    for (ssize_t size; (size = pread(file, buffer, sizeof buffer, (off_t)f->bytes)) > 0; f->bytes += (uint64_t)size)
        count_states(f, buffer, buffer + size);
    close(file);
    sd_progress(f->options->observer, "running TLC", f->states);
    return !has_too_many_states(f) && !is_too_large(f);
}

/* ---- What TLC prints ---- */

static bool is_routine(const char *line) {
    static const char *const starts[] = {"\n",
                                         "TLC2 Version",
                                         "Running breadth",
                                         "Parsing file",
                                         "Semantic processing",
                                         "Linting of",
                                         "Starting...",
                                         "Computing initial",
                                         "Computed ",
                                         "Finished ",
                                         "Progress(",
                                         "The depth of",
                                         "The average outd",
                                         "Trace exploration",
                                         "Warning: Please run the Java VM",
                                         "(Use the -nowarning"};
    for (size_t i = 0; i < SD_LENGTH(starts); i++)
        if (sd_starts_with(line, starts[i]))
            return true;
    return false;
}

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return end + (*end != '\0');
}

static const char *find_line(const char *text, const char *start) {
    while (*text && !sd_starts_with(text, start))
        text = next_line(text);
    return *text ? text : NULL;
}

/* Once TLC has started, what precedes the first error is only what the specification prints. */
static sd_status note_output(const sd_tlc_run *run, const char *output, sd_error *err) {
    SD_SCRATCH(scratch);
    const char *folder = run->workspace.folder, *started = find_line(output, "Computing initial");
    const char *error = started ? find_line(started, "Error:") : NULL;
    int count = 0;
    for (const char *line = error ? error : output; *line && count <= MOST_LINES; line = next_line(line)) {
        if (is_routine(line))
            continue;
        char *text = sd_copy_text(&scratch, line, strcspn(line, "\n"));
        if (!text)
            return SD_NO_MEMORY;
        for (char *at; (at = strstr(text, folder));) {
            const char *rest = at + strlen(folder) + (at[strlen(folder)] == '/');
            memmove(at, rest, strlen(rest) + 1);
        }
        sd_error_note(err, "%.*s", (int)sd_utf8_fit(text, LONGEST_LINE), count++ < MOST_LINES ? text : "...");
    }
    return SD_OK;
}

/* Whether the last summary says that nothing is left to explore, and counts the states that the dump has. */
static bool is_complete(const char *output, uint64_t states) {
    static const char generated[] = " states generated, ";
    bool complete = false;
    for (const char *line = output; *line; line = next_line(line)) {
        char *rest = (char *)line + strspn(line, "0123456789");
        if (rest > line && sd_starts_with(rest, generated))
            complete = strtoull(rest + strlen(generated), &rest, 10) == states &&
                       sd_starts_with(rest, " distinct states found, 0 states left on queue");
    }
    return complete;
}

/* ---- Running ---- */

static sd_status refuse_missing(const sd_tlc_run *run, const char *cause, sd_error *err) {
    sd_error_set(err, run->name, "TLA+ needs TLC, and %s", cause);
    sd_error_note(err, "install Java, get tla2tools.jar from https://github.com/tlaplus/tlaplus/releases,");
    sd_error_note(err, "and set TLA2TOOLS to its path");
    sd_error_note(err, "or make a dump where there is a TLC, and give that file:");
    sd_error_note(err, "  java -cp tla2tools.jar tlc2.TLC -deadlock -continue -dump dot,actionlabels states.dot %s",
                  sd_base_name(run->module));
    return SD_IO_ERROR;
}

/* One worker finds the states in the same order each time. `jar` may be NULL. */
static sd_status make_command(sd_arena *arena, const sd_tlc_run *run, const char *jar, const char *dump,
                              sd_names *out) {
    const char *temporary, *metadata;
    SD_TRY(sd_format(arena, &temporary, "-Djava.io.tmpdir=%s", run->workspace.folder));
    SD_TRY(sd_format(arena, &metadata, "%s/states", run->workspace.folder));
    const char *java[] = {"java", "-XX:+UseParallelGC", "-Dfile.encoding=UTF-8", temporary, "-cp", jar, "tlc2.TLC",
                          NULL};
    const char *options[] = {"-deadlock",
                             "-workers",
                             "1",
                             "-fp",
                             "0",
                             "-seed",
                             "0",
                             "-checkpoint",
                             "0",
                             "-metadir",
                             metadata,
                             "-dump",
                             "dot,actionlabels",
                             dump,
                             "-config",
                             run->config,
                             run->module,
                             NULL};
    SD_TRY(sd_names_append(arena, out, jar ? java : (const char *[]){"tlc", NULL}));
    SD_TRY(sd_names_append(arena, out, options));
    return SD_PUSH(arena, *out, NULL);
}

static sd_status read_output(sd_arena *arena, const sd_tlc_run *run, FILE *file, const char **out, sd_error *err) {
    char *bytes;
    const sd_source *text;
    size_t size;
    SD_TRY(sd_read_back(arena, file, "TLC", &bytes, &size, err));
    SD_TRY(sd_source_decode(arena, run->name, bytes, size, &text, err));
    *out = text->text;
    return SD_OK;
}

static sd_status refuse_size(const sd_tlc_run *run, const follower *f, sd_error *err) {
    if (has_too_many_states(f))
        sd_error_set(err, run->name,
                     "TLC found more than the %s states of --max-states, and only a whole dump can be used",
                     sd_grouped(f->options->max_states).text);
    else
        sd_error_set(err, run->name, "after %s states, TLC's dump is larger than half of the memory available",
                     sd_grouped(f->states).text);
    sd_error_note(err, "smaller constants or a CONSTRAINT in the configuration give fewer states");
    return SD_BAD_INPUT;
}

sd_status sd_tlc_dump(sd_arena *arena, const sd_tlc_run *run, const char **out, sd_error *err) {
    SD_SCRATCH(scratch);
    const char *jar = getenv("TLA2TOOLS"), *output;
    jar = jar && *jar ? jar : NULL;
    if (jar && access(jar, R_OK) != 0)
        return sd_fail(err, SD_IO_ERROR, run->name, "cannot read %s, the jar in TLA2TOOLS: %s", jar, strerror(errno));
    sd_names words = {0};
    SD_TRY(sd_format(arena, out, "%s/dump.dot", run->workspace.folder));
    SD_TRY(make_command(&scratch, run, jar, *out, &words));
    follower f = {.options = run->options, .path = *out};
    sd_child tlc = {.words = words.at, .group = run->workspace.group, .may_go_on = follow, .context = &f};
    sd_child_end end;
    sd_error failure = {0};
    SD_TRY(sd_anonymous_file(&scratch, &tlc.output, err));
    SD_TRY(sd_child_run(&tlc, &end, err));
    if (end == SD_CHILD_MISSING)
        return refuse_missing(run,
                              jar ? "there is no `java` on the PATH to run it"
                                  : "there is no `tlc` on the PATH and no jar in TLA2TOOLS",
                              err);
    if (end == SD_CHILD_FAILED)
        failure = *err;
    if (!follow(&f))
        return refuse_size(run, &f, err);
    SD_TRY(read_output(&scratch, run, tlc.output, &output, err));
    bool failed = end != SD_CHILD_DONE || find_line(output, "Error:");
    if (!failed && is_complete(output, f.states))
        return f.states ? SD_OK : sd_fail(err, SD_BAD_INPUT, run->name, "TLC found no initial state");
    sd_error_set(err, run->name, failed ? "TLC failed" : "TLC did not say that its dump has all the states");
    SD_TRY(note_output(run, output, err));
    return note_output(run, failure.notes, err) == SD_OK ? SD_BAD_INPUT : SD_NO_MEMORY;
}
