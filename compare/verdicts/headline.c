#include "compare/verdicts/headline.h"

void sd_add_checks_headline(sd_text *text, const sd_comparison *c) {
    static const char *const verbs[] = {
        [SD_BROKEN] = "broke", [SD_MAYBE_BROKEN] = "may have broken", [SD_MENDED] = "mended"};
    uint64_t counts[SD_NOT_BROKEN + 1] = {0};
    for (size_t i = 0; i < c->checks.count; i++)
        counts[c->checks.at[i].change]++;
    if (counts[SD_NO_LONGER_ASSERTED] + counts[SD_NEWLY_ASSERTED] == c->checks.count)
        sd_text_add(text, "No property is asserted on both sides. ");
    else if (!counts[SD_BROKEN] && !counts[SD_MAYBE_BROKEN])
        sd_text_add(text, "No property broke. ");
    for (sd_verdict_change change = 0; change <= SD_MENDED; change++)
        if (counts[change])
            sd_text_printf(text, "%s %s %s. ", sd_grouped(counts[change]).text,
                           counts[change] == 1 ? "property" : "properties", verbs[change]);
}
