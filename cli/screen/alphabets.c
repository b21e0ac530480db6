/* The inputs, labels, outputs and variables that only one side has. This section comes early, since the differences
 * below it may be nothing but consequences of these. */
#include "cli/screen/screen.h"
#include "compare/behaviour/behaviour.h"
#include "lts/label.h"

#include <string.h>

enum { OPTION_BYTES = 52 };

/* The events and the Mealy outputs of one side. */
typedef struct {
    sd_interner events, outputs;
} alphabet;

/* What one side has and the other lacks. */
typedef struct {
    sd_names labels; /* an event stands for all of its labels, if the other side has none of them */
    sd_names globs;  /* by label */
    sd_names outputs;
} own_labels;

static sd_status collect_alphabet(sd_arena *arena, const sd_comparison *c, uint32_t side, alphabet *out) {
    sd_lts lts = sd_renamed_side(c->diff, side);
    if (c->contents)
        lts =
            (sd_lts){.labels = c->contents->labels[side].at, .label_count = (uint32_t)c->contents->labels[side].count};
    *out = (alphabet){{.arena = arena}, {.arena = arena}};
    for (uint32_t l = 0, id; l < lts.label_count; l++) {
        sd_label_parts parts = sd_label_split(&lts, l);
        SD_TRY(sd_intern(&out->events, lts.labels[l], parts.event_length, &id));
        SD_TRY(sd_intern_text(&out->outputs, lts.mealy ? parts.arguments : "", &id));
    }
    return SD_OK;
}

/* The label up to the character that starts its arguments, and a star. */
static sd_status event_glob(sd_arena *arena, const char *label, size_t length, const char **out) {
    length += strspn(label + length, " ");
    length += label[length] && strchr(".(/", label[length]);
    return sd_format(arena, out, "%.*s%s", (int)length, label, label[length] ? "*" : "");
}

static sd_status find_own_labels(sd_arena *arena, const sd_comparison *c, uint32_t side, own_labels *out) {
    const sd_diff *diff = c->diff;
    sd_lts own = {.labels = diff->only_labels[side].at, .mealy = diff->lts[side]->mealy};
    alphabet other;
    if (!diff->only_labels[side].count || !c->size[!side].complete) /* the unexplored part may have them */
        return SD_OK;
    SD_TRY(collect_alphabet(arena, c, !side, &other));
    uint32_t shared_events = sd_interner_count(&other.events);
    for (uint32_t l = 0, event, output; l < diff->only_labels[side].count; l++) {
        sd_label_parts parts = sd_label_split(&own, l);
        uint32_t events = sd_interner_count(&other.events), outputs = sd_interner_count(&other.outputs);
        const char *glob = own.labels[l];
        SD_TRY(sd_intern(&other.events, own.labels[l], parts.event_length, &event));
        SD_TRY(sd_intern_text(&other.outputs, sd_both_mealy(diff) ? parts.arguments : "", &output));
        if (output == outputs && sd_both_mealy(diff))
            SD_TRY(SD_PUSH(arena, out->outputs, parts.arguments));
        if (strcmp(own.labels[l], SD_TAU) == 0 || (event < shared_events ? sd_both_mealy(diff) : event < events))
            continue;
        if (event == events)
            SD_TRY(event_glob(arena, own.labels[l], parts.event_length, &glob));
        SD_TRY(SD_PUSH(arena, out->labels, sd_both_mealy(diff) ? sd_interned(&other.events, event) : glob));
        SD_TRY(SD_PUSH(arena, out->globs, glob));
    }
    return SD_OK;
}

/* "only OLD has a and b; only NEW has c", or "". */
static const char *only_in_each(sd_screen *screen, const sd_names *old_names, const sd_names *new_names) {
    const sd_names *names[SD_SIDES] = {old_names, new_names};
    sd_text text = {.arena = screen->page.arena};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (names[side]->count)
            sd_text_printf(&text, "%sonly %s has %s", text.length ? "; " : "", screen->side[side],
                           sd_page_list(&screen->page, names[side]));
    return sd_page_text(&screen->page, &text);
}

/* The options that remove these labels, quoted for a shell; a placeholder if they are too long to copy. Dropping an
 * inserted label would cut off all that follows it, so that is hidden. */
static const char *removing_options(sd_screen *screen, const own_labels own[SD_SIDES]) {
    sd_page *page = &screen->page;
    sd_text text = {.arena = page->arena};
    bool hides = false;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        bool inserted = screen->c->only[side].labels_inserted;
        hides |= inserted;
        for (size_t i = 0; i < own[side].globs.count && text.length <= OPTION_BYTES; i++) {
            sd_text_add(&text, inserted ? " --hide '" : " --drop '");
            for (const char *at = own[side].globs.at[i]; *at; at++)
                sd_text_printf(&text, *at == '\'' ? "'\\'%c" : "%c", *at);
            sd_text_add(&text, "'");
        }
    }
    return text.length <= OPTION_BYTES ? sd_page_text(page, &text) : hides ? " --hide GLOB" : " --drop GLOB";
}

static sd_status show_labels(sd_screen *screen) {
    sd_page *page = &screen->page;
    const sd_diff *diff = screen->c->diff;
    own_labels own[SD_SIDES] = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(find_own_labels(page->arena, screen->c, side, &own[side]));
    const char *labels = only_in_each(screen, &own[SD_OLD].labels, &own[SD_NEW].labels);
    const char *outputs = only_in_each(screen, &own[SD_OLD].outputs, &own[SD_NEW].outputs);
    if (*labels) {
        sd_page_section(page, SD_YELLOW, sd_both_mealy(diff) ? "Other inputs:" : "Other labels:", "%s", labels);
        sd_page_prose(page, SD_DIM, "A witness may show only that. To see past it:%s", removing_options(screen, own));
    } else if (sd_both_mealy(diff)) {
        alphabet shared;
        SD_TRY(collect_alphabet(page->arena, screen->c, SD_OLD, &shared));
        sd_page_prose(page, SD_PLAIN, "Mealy machines with the same %s.",
                      sd_page_count(page, sd_interner_count(&shared.events), "input"));
    }
    if (*outputs)
        sd_page_entry(page, SD_BOLD, "Other outputs:", "%s", outputs);
    return SD_OK;
}

void sd_show_alphabets(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const char *variables = c->contents
                                ? only_in_each(screen, &c->contents->varying[SD_OLD], &c->contents->varying[SD_NEW])
                                : only_in_each(screen, &c->only[SD_OLD].variables, &c->only[SD_NEW].variables);
    if (c->size[SD_OLD].transitions && c->size[SD_NEW].transitions) /* else all labels differ */
        screen->page.out->failed |= show_labels(screen) != SD_OK;
    if (*variables && c->contents)
        sd_page_entry(&screen->page, SD_YELLOW, "Other variables:",
                      "%s. A state is the same only while they have their start values, and the counts depend on that.",
                      variables);
    else if (*variables)
        sd_page_entry(&screen->page, SD_YELLOW, "Variables not compared:", "%s", variables);
}
