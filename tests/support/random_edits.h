/* A random model, and a random edit of it. */
#ifndef SD_TESTS_SUPPORT_RANDOM_EDITS_H
#define SD_TESTS_SUPPORT_RANDOM_EDITS_H

#include "base/hash.h"
#include "base/sides.h"
#include "model/input.h"

/* Both versions load, run and are small. Consecutive numbers take the three languages in turn. */
void random_pair(int number, sd_random *random, sd_input out[SD_SIDES]);

#endif
