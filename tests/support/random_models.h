/* Small random models that use most of their language, have finite state spaces, and never fail at run time. */
#ifndef SD_TESTS_SUPPORT_RANDOM_MODELS_H
#define SD_TESTS_SUPPORT_RANDOM_MODELS_H

#include <stdbool.h>
#include <stdint.h>

/* It has the variables x, y and a[2], all from 0 to 2, and at least the processes P0 and P1, with states s0 and s1. */
const char *random_dve(uint64_t seed);
/* It has the same variables. */
const char *random_csp(uint64_t seed);
/* It has them too, and the process P0 with the label `here`. Its processes are short and meet often. With `may_fail`
 * it can have run-time errors after all. */
const char *random_promela(uint64_t seed, bool may_fail);

#endif
