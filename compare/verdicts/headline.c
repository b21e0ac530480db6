#include "compare/verdicts/headline.h"

static void add_count(sd_text *text, uint64_t count, const char *of_one, const char *of_many) {
    if (count)
        sd_text_printf(text, "%s %s. ", sd_grouped(count).text, count == 1 ? of_one : of_many);
}

void sd_add_checks_headline(sd_text *text, const sd_comparison *c) {
    static const char *const phrases[SD_VERDICT_CHANGES][2] = {
        [SD_BROKEN] = {"property broke", "properties broke"},
        [SD_MAYBE_BROKEN] = {"property may have broken", "properties may have broken"},
        [SD_RESTATED] = {"property was restated", "properties were restated"},
        [SD_NO_LONGER_ASSERTED] = {"assertion was dropped", "assertions were dropped"},
        [SD_NEWLY_ASSERTED] = {"new assertion is invalid", "new assertions are invalid"},
        [SD_REACHED] = {"goal can now be reached", "goals can now be reached"},
        [SD_MENDED] = {"property mended", "properties mended"},
        [SD_NOT_KNOWN] = {"verdict is unknown", "verdicts are unknown"}};
    uint64_t counts[SD_VERDICT_CHANGES] = {0}, on_both = 0, weakened = 0, failing = 0, vacuous = 0;
    for (const sd_verdict_pair *pair = c->checks.at; pair != c->checks.at + c->checks.count; pair++) {
        const sd_result *before = pair->result[SD_OLD], *after = pair->result[SD_NEW];
        if (pair->change != SD_NEWLY_ASSERTED || after->verdict != SD_VALID)
            counts[pair->change == SD_NEWLY_ASSERTED && after->verdict != SD_INVALID ? SD_NOT_KNOWN : pair->change]++;
        on_both += before && after;
        weakened += pair->change != SD_BROKEN && sd_fails_as_it_was(pair);
        failing += pair->change == SD_UNCHANGED && after->verdict == SD_INVALID && after->property.kind != SD_REACHES;
        vacuous += sd_became_vacuous(pair);
    }
    if (!on_both)
        sd_text_add(text, "No property is asserted on both sides. ");
    else if (!counts[SD_BROKEN] && !counts[SD_MAYBE_BROKEN] && !counts[SD_RESTATED] && !counts[SD_REACHED] && !weakened)
        sd_text_add(text, "No property broke. ");
    for (sd_verdict_change change = 0; change < SD_UNCHANGED; change++) {
        add_count(text, counts[change], phrases[change][0], phrases[change][1]);
        if (change == SD_NO_LONGER_ASSERTED)
            add_count(text, weakened, "fails in NEW as OLD stated it", "fail in NEW as OLD stated them");
    }
    add_count(text, failing, "property fails on both sides", "properties fail on both sides");
    add_count(text, vacuous, "formula holds only vacuously", "formulas hold only vacuously");
}
