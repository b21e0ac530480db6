/* Promela's infix operators, which are C's. */
#ifndef SD_LANG_PROMELA_READ_OPERATORS_H
#define SD_LANG_PROMELA_READ_OPERATORS_H

#include "lang/expr/infix.h"

extern const sd_infix sd_pml_operators[];

#endif
