#include "cli/screen/scope.h"

#include "check/select.h"
#include "compare/versions/scope.h"

enum { MOST_UNREAD = 3, VALUE_BYTES = 40 };

/* "P()", or "P() -> Q()". */
static const char *process_title(sd_page *page, const sd_process_pair *process) {
    const char *const *name = process->name;
    if (!name[SD_OLD] || !name[SD_NEW] || sd_same_wording(name[SD_OLD], name[SD_NEW]))
        return sd_process_name(process);
    return sd_page_format(page, "%s -> %s", name[SD_OLD], name[SD_NEW]);
}

static void show_processes(sd_page *page, const sd_scope *scope) {
    enum { GONE = SD_YES + 1 };
    static const int order[] = {GONE, SD_YES, SD_UNKNOWN, SD_NO};
    static const char *const findings[] = {
        [GONE] = "gone", [SD_YES] = "different", [SD_UNKNOWN] = "not settled", [SD_NO] = "the same"};
    sd_text text = {.arena = page->arena};
    for (size_t k = 0; k < SD_LENGTH(order); k++) {
        sd_names names = {0};
        for (const sd_process_pair *p = scope->processes.at; p < scope->processes.at + scope->processes.count; p++)
            if ((p->is_gone ? GONE : (int)p->different) == order[k])
                page->out->failed |= SD_PUSH(page->arena, names, process_title(page, p)) != SD_OK;
        if (names.count)
            sd_text_printf(&text, "%s%s %s %s", text.length ? "; " : "", sd_page_list(page, &names),
                           names.count == 1 ? "is" : "are", findings[order[k]]);
    }
    sd_page_entry(page, SD_BOLD, "Processes:", "%s", sd_page_text(page, &text));
}

static void show_unchecked(sd_page *page, const sd_scope *scope) {
    static const char *const changes[] = {"restated", "dropped", "added"};
    const uint64_t counts[] = {sd_unchecked_restated(scope), scope->unchecked[SD_ONLY_OLD],
                               scope->unchecked[SD_ONLY_NEW]};
    sd_text text = {.arena = page->arena};
    for (size_t i = 0; i < SD_LENGTH(counts); i++)
        if (counts[i])
            sd_text_printf(&text, "%s%s %s", text.length ? ", " : "", sd_grouped(counts[i]).text, changes[i]);
    if (text.length || text.failed)
        sd_page_entry(page, SD_YELLOW, "Assertions not checked:", "%s; add --check", sd_page_text(page, &text));
}

static const char *shown_value(sd_page *page, const char *value) {
    return value ? sd_page_format(page, "\"%s\"", sd_page_shortened(page, value, VALUE_BYTES)) : "none";
}

static void show_unread(sd_page *page, const sd_scope *scope) {
    sd_names rest = {0};
    for (size_t i = 0; i < scope->unread.count; i++) {
        const sd_unread *unread = &scope->unread.at[i];
        if (i >= MOST_UNREAD)
            page->out->failed |= SD_PUSH(page->arena, rest, unread->attribute) != SD_OK;
        else
            sd_page_entry(page, SD_YELLOW, "Not read:", "%s, which for %s is %s in OLD and %s in NEW",
                          sd_page_shortened(page, unread->attribute, VALUE_BYTES),
                          sd_page_shortened(page, unread->of, VALUE_BYTES), shown_value(page, unread->value[SD_OLD]),
                          shown_value(page, unread->value[SD_NEW]));
    }
    if (rest.count)
        sd_page_entry(page, SD_YELLOW, "Not read:", "%s", sd_page_list(page, &rest));
}

void sd_show_scope(sd_screen *screen) {
    sd_page *page = &screen->page;
    const sd_scope *scope = screen->c->scope;
    if (scope->processes.count > 1)
        show_processes(page, scope);
    else if (sd_process_name(scope->processes.at))
        sd_page_entry(page, SD_BOLD, "Process:", "%s", process_title(page, scope->processes.at));
    if (scope->uncompared.count)
        sd_page_entry(page, SD_YELLOW, "Not compared:", "%s, which no compared process uses (see --process)",
                      sd_page_list(page, &scope->uncompared));
    show_unchecked(page, scope);
    show_unread(page, scope);
}
