#include "lang/expr/jit.h"

#include "base/child.h"
#include "lang/expr/native.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

/* Costs, in interpreted instructions. Code is compiled once it has run for about half as long as compiling takes. */
enum { COST_OF_STARTING = 15 * 1000 * 1000, COST_OF_INSTRUCTION = 40 * 1000, LONGEST_USUAL_RUN = 128 };
/* Entering native code costs as much as interpreting the shortest, and the compiler is slow on the longest. */
enum { FEWEST_INSTRUCTIONS = 16, MOST_INSTRUCTIONS = 1 << 14 };

typedef SD_VEC(sd_code *) codes;

struct sd_jit {
    sd_native_mode mode;
    bool wraps;
    sd_profile *profile;
    const sd_observer *observer;

    pthread_mutex_t lock; /* over all below, and the codes' samples */
    sd_arena arena, compilation;
    codes waiting, compiling;
    uint64_t waiting_work;
    sd_job *job; /* NULL unless the compiler is running */
    FILE *output;
    bool has_failed;
};

static void release(void *resource) {
    sd_jit *jit = resource;
    sd_arena_free(&jit->compilation);
    sd_arena_free(&jit->arena);
    pthread_mutex_destroy(&jit->lock);
}

sd_status sd_jit_new(sd_arena *arena, const sd_gen_options *options, bool wraps, sd_jit **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_jit){options->native, wraps, options->profile, options->observer, .lock = PTHREAD_MUTEX_INITIALIZER};
    return sd_defer(arena, release, *out);
}

sd_status sd_jit_offer(sd_jit *jit, const sd_code *code) {
    if (jit->mode == SD_NATIVE_NEVER || code->count > MOST_INSTRUCTIONS ||
        (jit->mode == SD_NATIVE_AUTO && code->count < FEWEST_INSTRUCTIONS))
        return SD_OK;
    ((sd_code *)code)->jit = jit;
    pthread_mutex_lock(&jit->lock);
    sd_status status = jit->mode == SD_NATIVE_ALWAYS ? SD_PUSH(&jit->arena, jit->waiting, (sd_code *)code) : SD_OK;
    pthread_mutex_unlock(&jit->lock);
    return status;
}

/* ---- Running the compiler ---- */

/* It is beside the running program, or else on the PATH. */
static const char *find_compiler(char path[PATH_MAX]) {
    static const char name[] = "specdiff-native";
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - sizeof name);
    char *slash = length > 0 ? memrchr(path, '/', (size_t)length) : NULL;
    if (slash)
        memcpy(slash + 1, name, sizeof name);
    return slash && access(path, X_OK) == 0 ? path : name;
}

static sd_status start_compiler(sd_jit *jit, sd_error *err) {
    char path[PATH_MAX];
    FILE *input;
    codes spent = jit->compiling;
    jit->compiling = jit->waiting;
    jit->waiting = (codes){spent.at, 0, spent.capacity};
    jit->waiting_work = 0;
    SD_TRY(sd_anonymous_file(&jit->compilation, &input, err));
    SD_TRY(sd_anonymous_file(&jit->arena, &jit->output, err));
    fwrite(&(sd_native_request){SD_NATIVE_VERSION, (uint32_t)jit->compiling.count, jit->wraps},
           sizeof(sd_native_request), 1, input);
    for (sd_code **code = jit->compiling.at; code < jit->compiling.at + jit->compiling.count; code++) {
        fwrite(&(*code)->count, sizeof(*code)->count, 1, input);
        fwrite((*code)->instructions, sizeof(sd_instruction), (*code)->count, input);
    }
    sd_child child = {(const char *[]){find_compiler(path), NULL}, .input = input, .output = jit->output};
    return sd_job_start(&jit->compilation, &child, &jit->job, err);
}

static void close_library(void *library) {
    dlclose(library);
}

/* The loader knows a library by its path, so the file stays open for as long as the library does. */
static sd_status load_output(sd_jit *jit) {
    char name[64];
    snprintf(name, sizeof name, "/proc/self/fd/%d", fileno(jit->output));
    void *library = dlopen(name, RTLD_NOW);
    SD_TRY(library ? sd_defer(&jit->arena, close_library, library) : SD_IO_ERROR);
    for (uint32_t i = 0; i < jit->compiling.count; i++) {
        snprintf(name, sizeof name, SD_NATIVE_FUNCTION, i);
        jit->compiling.at[i]->native = (sd_native_code *)dlsym(library, name);
    }
    if (jit->profile)
        jit->profile->has_native_code = true;
    return SD_OK;
}

static sd_status collect(sd_jit *jit) {
    sd_child_end end;
    if (!sd_job_has_ended(jit->job, jit->mode == SD_NATIVE_ALWAYS, &end))
        return SD_OK;
    jit->job = NULL;
    sd_arena_free(&jit->compilation);
    return end == SD_CHILD_DONE ? load_output(jit) : SD_IO_ERROR;
}

/* ---- Choosing what to compile ---- */

/* Its samples are SD_NONE once it is chosen, and its work then goes to the cost of starting the compiler. */
static sd_status note_work(sd_jit *jit, sd_code *code, uint32_t periods) {
    uint64_t work_of_period = (uint64_t)SD_JIT_SAMPLE_PERIOD * SD_MIN(code->count, LONGEST_USUAL_RUN);
    if (code->samples == SD_NONE) {
        jit->waiting_work += jit->job ? 0 : periods * work_of_period;
        return SD_OK;
    }
    code->samples += periods;
    if (code->samples * work_of_period < (uint64_t)COST_OF_INSTRUCTION * code->count)
        return SD_OK;
    code->samples = SD_NONE;
    return SD_PUSH(&jit->arena, jit->waiting, code);
}

static sd_status advance(sd_jit *jit, sd_code *code, uint32_t periods) {
    sd_error ignored;
    if (jit->mode == SD_NATIVE_AUTO)
        SD_TRY(note_work(jit, code, periods));
    if (!jit->job && jit->waiting.count && (jit->mode == SD_NATIVE_ALWAYS || jit->waiting_work >= COST_OF_STARTING))
        SD_TRY(start_compiler(jit, &ignored));
    return jit->job ? collect(jit) : SD_OK;
}

/* Only a user who asked for native code is told. */
static void give_up(sd_jit *jit) {
    sd_error warning;
    jit->has_failed = true;
    if (jit->mode != SD_NATIVE_ALWAYS)
        return;
    sd_error_set(&warning, NULL, "--native always has no effect, since specdiff-native is missing or has failed");
    sd_warn(jit->observer, SD_WARN_UNUSED_OPTION, &warning);
}

void sd_jit_sample(const sd_code *code, uint32_t periods) {
    sd_jit *jit = code->jit;
    if (pthread_mutex_trylock(&jit->lock) != 0)
        return;
    if (!jit->has_failed && advance(jit, (sd_code *)code, periods) != SD_OK)
        give_up(jit);
    pthread_mutex_unlock(&jit->lock);
}
