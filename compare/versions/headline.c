#include "compare/versions/headline.h"

#include "compare/versions/scope.h"

enum { NAME_BYTES = 60 };

void sd_add_process_headline(sd_text *text, const sd_comparison *c) {
    const sd_scope *scope = c->scope;
    const char *gone = NULL;
    size_t count = 0;
    if (!scope || scope->processes.count == 1)
        return;
    for (size_t i = 0; i < scope->processes.count; i++)
        if (scope->processes.at[i].is_gone && !count++)
            gone = scope->processes.at[i].name[SD_OLD];
    if (count == 1)
        sd_text_printf(text, "%s is gone. ", sd_clip(gone, NAME_BYTES).text);
    else if (count)
        sd_text_printf(text, "%s processes are gone. ", sd_grouped(count).text);
    if (count || c->different != SD_NO)
        sd_text_printf(text, "In %s: ", sd_clip(sd_process_name(&scope->processes.at[scope->shown]), NAME_BYTES).text);
}

static uint64_t count_unchecked(const sd_scope *scope) {
    return scope ? sd_unchecked_restated(scope) + scope->unchecked[SD_ONLY_OLD] + scope->unchecked[SD_ONLY_NEW] : 0;
}

void sd_add_omissions_headline(sd_text *text, const sd_comparison *c) {
    size_t edits = c->scope ? c->scope->uncompared.count : 0;
    uint64_t assertions = count_unchecked(c->scope);
    if (edits == 1)
        sd_text_printf(text, " The edit to %s was not compared.", sd_clip(*c->scope->uncompared.at, NAME_BYTES).text);
    else if (edits)
        sd_text_printf(text, " The edits to %s definitions were not compared.", sd_grouped(edits).text);
    if (c->scope && c->scope->unread.count)
        sd_text_add(text, " But the files differ in something that was not read.");
    if (assertions)
        sd_text_printf(text, " %s assertion%s changed, and %s not checked.", sd_grouped(assertions).text,
                       sd_plural(assertions), assertions == 1 ? "was" : "were");
}

bool sd_assertions_changed(const sd_comparison *c) {
    for (size_t i = 0; i < c->checks.count; i++)
        if (c->checks.at[i].relation != SD_SAME_MEANING)
            return true;
    return count_unchecked(c->scope) > 0;
}
