/* From the machine's instructions to libgccjit's functions, as lang/expr/native.h defines them. */
#ifndef SD_NATIVE_TRANSLATE_H
#define SD_NATIVE_TRANSLATE_H

#include "lang/expr/native.h"

#include <libgccjit.h>
#include <stdio.h>

/* Reads a request, and adds a function for each of its codes. SD_BAD_INPUT if it is not one of this version. */
sd_status sd_translate_request(gcc_jit_context *context, FILE *input);

#endif
