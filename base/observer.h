/* How work that never prints reaches its user. */
#ifndef SD_BASE_OBSERVER_H
#define SD_BASE_OBSERVER_H

#include "base/error.h"

/* An observer, and each of its functions, may be NULL. They may be called from several threads at once. */
typedef struct {
    void (*warn)(void *context, const sd_error *warning);
    void (*progress)(void *context, const char *stage, uint64_t states);
    void *context;
} sd_observer;

/* Word the warning as an error: with sd_error_set or sd_error_at, and notes. */
static inline void sd_warn(const sd_observer *observer, const sd_error *warning) {
    if (observer && observer->warn)
        observer->warn(observer->context, warning);
}

/* `stage` is a participle, such as "exploring". Call it every few thousand states; the observer sets the pace. */
static inline void sd_progress(const sd_observer *observer, const char *stage, uint64_t states) {
    if (observer && observer->progress)
        observer->progress(observer->context, stage, states);
}

#endif
