#include "check/audit/audit.h"

const char *const sd_preserved_names[SD_KEEP_COUNT] = {"deadlocks", "labels", "states", "traces"};
