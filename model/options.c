#include "model/options.h"

#include "base/memory.h"
#include "base/team.h"

const char *sd_engine_name(sd_engine_kind engine) {
    static const char *const names[] = {"auto", "explicit", "stream", "symbolic", "inequalities", "flow"};
    return names[engine];
}

uint64_t sd_memory_bound(const sd_gen_options *options) {
    uint64_t eighth = sd_memory_limit() / 8;
    return options->max_memory ? SD_MIN(options->max_memory, 7 * eighth) : 6 * eighth;
}

uint32_t sd_gen_threads(const sd_gen_options *options) {
    return options->threads ? (uint32_t)SD_MIN(options->threads, SD_MAX_THREADS) : sd_processor_count();
}
