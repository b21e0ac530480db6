/* Replaces a model's busiest code by native code while the model runs.
 *
 * The compiler, libgccjit, is slow to start, cannot be interrupted, and exits when memory runs out. So it runs in a
 * program of its own, and the interpreter goes on meanwhile. If that program is missing or fails, nothing changes. */
#ifndef SD_LANG_EXPR_JIT_H
#define SD_LANG_EXPR_JIT_H

#include "lang/expr/code.h"
#include "model/options.h"

typedef struct sd_jit sd_jit;

/* A machine reports one in so many of its runs and rounds of loops. It is a prime, so that no cycle hides a code. */
enum { SD_JIT_SAMPLE_PERIOD = 1021 };

/* For code that runs on machines with this `wraps`. The native code lasts as long as the arena. */
sd_status sd_jit_new(sd_arena *arena, const sd_gen_options *options, bool wraps, sd_jit **out);
/* Lets code be compiled. No other thread may know the code yet, and it must last while any code of `jit` runs. */
sd_status sd_jit_offer(sd_jit *jit, const sd_code *code);
/* Notes that offered code was interpreted so many more periods, and starts or collects a compilation if it is time. */
void sd_jit_sample(const sd_code *code, uint32_t periods);

#endif
