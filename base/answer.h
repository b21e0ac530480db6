/* An answer has three values: what a bound or a heuristic leaves open is unknown. */
#ifndef SD_BASE_ANSWER_H
#define SD_BASE_ANSWER_H

#include <stdbool.h>

typedef enum { SD_UNKNOWN, SD_NO, SD_YES } sd_answer;

static inline sd_answer sd_not(sd_answer answer) {
    return answer == SD_UNKNOWN ? answer : answer == SD_YES ? SD_NO : SD_YES;
}

static inline sd_answer sd_and(sd_answer a, sd_answer b) {
    return a == SD_NO || b == SD_NO ? SD_NO : a == SD_YES ? b : a;
}

static inline sd_answer sd_answer_of(bool yes) {
    return yes ? SD_YES : SD_NO;
}

#endif
