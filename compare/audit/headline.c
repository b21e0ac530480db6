#include "compare/audit/headline.h"

#include "compare/audit/audit.h"

static void add_preserved(sd_text *text, const sd_audit *audit, sd_answer kept) {
    const char *names[SD_KEEP_COUNT];
    size_t count = 0;
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
        if (audit->asked[what] && audit->kept[what] == kept)
            names[count++] = sd_preserved_names[what];
    for (size_t i = 0; i < count; i++)
        sd_text_printf(text, "%s%s", !i ? "" : i + 1 < count ? ", " : " and ", names[i]);
    sd_text_add(text, ".");
}

void sd_add_audit_headline(sd_text *text, const sd_comparison *c) {
    static const char *const verdicts[] = {[SD_UNKNOWN] = "Not settled", [SD_NO] = "UNSOUND", [SD_YES] = "Sound"};
    static const char *const findings[] = {[SD_UNKNOWN] = "it may not keep the ",
                                           [SD_NO] = "it does not keep the ",
                                           [SD_YES] = "a subgraph that keeps the "};
    static const char *const abstractions[] = {[SD_UNKNOWN] = "it may lack a concrete trace",
                                               [SD_NO] = "it lacks a concrete trace",
                                               [SD_YES] = "every concrete trace is an abstract one"};
    static const char *const spurious[] = {
        [SD_UNKNOWN] = ".", [SD_NO] = ", and it has no others.", [SD_YES] = "; some abstract ones are spurious."};
    const sd_audit *audit = c->audit;
    sd_text_printf(text, "%s: ", verdicts[audit->sound]);
    if (audit->abstraction && audit->kept[SD_KEEP_TRACES] == audit->sound) {
        sd_text_printf(text, "%s%s", abstractions[audit->sound], spurious[c->only[SD_NEW].has_trace]);
    } else if (!sd_both_complete(c->diff) && audit->sound == SD_UNKNOWN) {
        sd_text_add(text, "a bound cut the exploration short.");
    } else if (!audit->abstraction && audit->sound != SD_YES && audit->subgraph == audit->sound) {
        sd_text_add(text, audit->subgraph == SD_NO ? "the reduced LTS is no subgraph of the full one."
                                                   : "no embedding was found, and none was ruled out.");
    } else {
        sd_text_add(text, findings[audit->sound]);
        add_preserved(text, audit, audit->sound);
    }
}
