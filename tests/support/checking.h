/* Checking models that are given as text, and random ones to check. */
#ifndef SD_TESTS_SUPPORT_CHECKING_H
#define SD_TESTS_SUPPORT_CHECKING_H

#include "base/hash.h"
#include "base/text.h"
#include "check/check.h"
#include "tests/support/test.h"

/* The name's extension says what the text is. */
const sd_input *input_named(const char *name, const char *text);
const sd_lts *explored(const sd_input *input);

/* Whether a search can only find a violation, and never show that there is none. */
static inline bool proves_nothing(sd_search_kind kind) {
    return kind == SD_SEARCH_WALK || kind == SD_SEARCH_BITSTATE;
}

/* The first result. */
sd_result checked(const sd_input *input, sd_gen_options gen, sd_check_options options);
/* All its notes, a line each. */
const char *notes_of(sd_result result);
/* "a b (c d)", where c d repeats. */
const char *spelled(const sd_trace *trace);

/* A DVE model of up to a few thousand states: processes P0 to P2 with locations s0 to s3, which mostly keep to
 * themselves and now and then use x and y, both below 3. Its labels tell all moves of a state apart. */
const char *random_system(sd_random *random);

/* The states that a trace passes through, the initial one first. Fails the test if the LTS lacks the trace, or a loop
 * does not close. The labels must tell a state's edges apart. */
const uint32_t *states_along(const sd_lts *lts, const sd_trace *trace);
const sd_value *value_in(const sd_lts *lts, uint32_t state, const char *attribute);

/* The initialiser of sd_check_options.asked for one property: {ASKED(NEVER, "x > 0")}. */
#define ASKED(kind, argument) .asked = {(sd_asked[]){{SD_ASK_##kind, argument}}, 1, 1}

#endif
