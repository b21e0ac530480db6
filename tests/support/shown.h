/* An LTS as one line of text, for a test to compare. */
#ifndef SD_TESTS_SUPPORT_SHOWN_H
#define SD_TESTS_SUPPORT_SHOWN_H

#include "base/text.h"
#include "tests/support/test.h"

/* Each state with its attributes and edges: "*0{x=1} -a-> 1 -b-> 0; 1{x=2}". The star marks the initial state, and an
 * exclamation mark an observable attribute. */
static inline const char *shown(const sd_lts *lts) {
    sd_text text = {.arena = arena};
    char name[SD_STATE_NAME_SIZE];
    for (uint32_t s = 0; s < lts->state_count; s++) {
        sd_text_printf(&text, "%s%s%s", s ? "; " : "", s == lts->initial ? "*" : "", sd_lts_state_name(lts, s, name));
        for (uint32_t a = 0; a < lts->attribute_count; a++) {
            const sd_attribute *attribute = &lts->attributes[a];
            if (sd_value_at(attribute, s)->text)
                sd_text_printf(&text, "{%s%s=%s}", attribute->kind == SD_OBSERVABLE ? "!" : "", attribute->name,
                               sd_value_at(attribute, s)->text);
        }
        for (SD_EACH_EDGE(e, lts, s))
            sd_text_printf(&text, " -%s-> %s", lts->labels[lts->edges[e].label],
                           sd_lts_state_name(lts, lts->edges[e].target, name));
    }
    ck_assert(!text.failed);
    return text.at;
}

#endif
