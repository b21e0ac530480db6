/* A side's trace as a block, with the values that explain how it ends. */
#include "cli/screen/screen.h"
#include "compare/behaviour/behaviour.h"
#include "compare/behaviour/values.h"
#include "lts/parts.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

enum { MOST_BYTES = 200, TERM_BYTES = 24 }; /* of a line of values, before it is cut to the screen; of one term */

const char *sd_screen_length(sd_screen *screen, const sd_trace *trace) {
    return sd_page_count(&screen->page, trace->count, sd_both_mealy(screen->c->diff) ? "input" : "step");
}

uint32_t sd_screen_state(const sd_screen *screen, uint32_t side, const sd_trace *trace, uint32_t steps) {
    assert(steps <= trace->count);
    return steps ? trace->steps[steps - 1].state : screen->c->diff->lts[side]->initial;
}

/* A step of an LTS file has no line, so its states say where it is. */
static const char *between_states(sd_screen *screen, uint32_t side, const sd_trace *trace, uint32_t step) {
    const sd_lts *lts = screen->c->diff->lts[side];
    char buffers[2][SD_STATE_NAME_SIZE];
    if (lts->syntax || sd_is_unlabelled(lts) || trace->steps[step].state == SD_NONE)
        return NULL;
    return sd_page_format(&screen->page, "(%s -> %s)",
                          sd_lts_state_name(lts, sd_screen_state(screen, side, trace, step), buffers[0]),
                          sd_lts_state_name(lts, trace->steps[step].state, buffers[1]));
}

void sd_show_trace(sd_screen *screen, const sd_trace *trace, sd_trace_view view) {
    const sd_diff *diff = screen->c->diff;
    view.most_rows = view.most_rows ? view.most_rows : screen->trace_rows;
    view.mealy = sd_both_mealy(diff);
    view.edits = diff->edits.at;
    view.edit_count = diff->edits.count;
    if (view.marked && !view.remark[view.side])
        view.remark[view.side] = between_states(screen, view.side, trace, view.marked - 1);
    sd_print_trace(sd_page_block(&screen->page), trace, &view);
}

/* `side` gives the line a sign, unless it is SD_NONE. */
static void show_values(sd_screen *screen, uint32_t side, const char *lead, const sd_text *values) {
    if (!values->length && !values->failed)
        return;
    sd_terminal *out = sd_page_block(&screen->page);
    if (side != SD_NONE)
        sd_print_sign(out, side);
    sd_print_pad(out, 4);
    sd_print(out, SD_DIM, "%s ", lead);
    sd_print_cut(out, side == SD_NONE ? SD_DIM : sd_side_style(side), sd_page_width(&screen->page),
                 sd_page_text(&screen->page, values));
    sd_print(out, SD_PLAIN, "\n");
}

static bool both_have_parts(const sd_attribute *const pair[SD_SIDES], const uint32_t states[SD_SIDES]) {
    return sd_value_at(pair[SD_OLD], states[SD_OLD])->has_parts && sd_value_at(pair[SD_NEW], states[SD_NEW])->has_parts;
}

/* Adds "q[1].to: 2 -> 3" for each part in which two values differ. */
static void add_differences(const sd_screen *screen, const sd_attribute *const pair[SD_SIDES],
                            const uint32_t states[SD_SIDES], sd_text *text) {
    const sd_lts *const *lts = screen->c->diff->lts;
    sd_valued values[] = {{lts[SD_OLD], pair[SD_OLD], states[SD_OLD]}, {lts[SD_NEW], pair[SD_NEW], states[SD_NEW]}};
    sd_differences all = {0};
    text->failed |= sd_find_differences(text->arena, values, &all) != SD_OK;
    for (size_t i = 0; i < all.count && text->length < MOST_BYTES; i++) {
        const char *old = all.at[i].value[SD_OLD]->text, *new = all.at[i].value[SD_NEW]->text;
        sd_text_printf(text, "%s%s: %s -> %s", text->length ? ", " : "", all.at[i].name, old ? old : "(none)",
                       new ? new : "(none)");
    }
}

static void show_differences(sd_screen *screen, const sd_text *text) {
    show_values(screen, SD_NONE,
                sd_page_format(&screen->page, "from %s to %s,", screen->side[SD_OLD], screen->side[SD_NEW]), text);
}

void sd_show_other_values(sd_screen *screen, const uint32_t states[SD_SIDES], bool observable_only) {
    const sd_diff *diff = screen->c->diff;
    sd_text parts = {.arena = screen->page.arena};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_text text = {.arena = screen->page.arena};
        for (uint32_t a = 0; a < diff->attribute_count && text.length < MOST_BYTES; a++) {
            const sd_attribute *attribute = diff->attributes[a].attribute[side];
            if (sd_values_agree(&diff->attributes[a], states[SD_OLD], states[SD_NEW]) ||
                (observable_only && attribute->kind != SD_OBSERVABLE) || sd_are_both_parts(&diff->attributes[a]))
                continue;
            if (!both_have_parts(diff->attributes[a].attribute, states))
                sd_add_assignment(&text, attribute->name, attribute->kind, sd_value_at(attribute, states[side]));
            else if (side == SD_OLD)
                add_differences(screen, diff->attributes[a].attribute, states, &parts);
        }
        show_values(screen, side, sd_page_format(&screen->page, "there %s has", screen->side[side]), &text);
    }
    show_differences(screen, &parts);
}

/* The observed variables that start with other values. */
static void show_initial_values(sd_screen *screen) {
    const sd_comparison *c = screen->c;
    const uint32_t states[] = {c->diff->lts[SD_OLD]->initial, c->diff->lts[SD_NEW]->initial};
    sd_text parts = {.arena = screen->page.arena};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_text text = {.arena = screen->page.arena};
        for (size_t v = 0; v < c->observed.variables[side].count && text.length < MOST_BYTES; v++) {
            const sd_observed_variable *own = &c->observed.variables[side].at[v];
            if (!sd_starts_otherwise(c, side, own))
                continue;
            const sd_attribute *a = own->attribute, *pair[SD_SIDES] = {a, a};
            pair[!side] = sd_observed_named(&c->observed, !side, own->name)->attribute;
            if (!both_have_parts(pair, states))
                sd_add_assignment(&text, a->name, a->kind, sd_value_at(a, states[side]));
            else if (side == SD_OLD)
                add_differences(screen, pair, states, &parts);
        }
        show_values(screen, side, sd_page_format(&screen->page, "%s starts with", screen->side[side]), &text);
    }
    show_differences(screen, &parts);
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Whether a line has the name, less any index, as a word. */
static bool mentions(const char *line, size_t length, const char *name) {
    size_t size = strcspn(name, "[");
    for (size_t at = 0; at + size <= length; at++)
        if (strncmp(line + at, name, size) == 0 && (!at || !is_in_name(line[at - 1])) && !is_in_name(line[at + size]))
            return true;
    return false;
}

/* The variables that the step's line mentions come first, since they may be all that fits. */
void sd_show_values_before(sd_screen *screen, uint32_t side, const sd_trace *trace, uint32_t index) {
    const sd_lts *lts = screen->c->diff->lts[side];
    assert(index < trace->count);
    const sd_step *step = &trace->steps[index];
    sd_text text = {.arena = screen->page.arena};
    sd_span span = sd_step_span(step);
    if (!span.source)
        return;
    size_t length;
    const char *line = sd_source_line(span.source, span.line, &length);
    for (int mentioned = 1; mentioned >= 0; mentioned--) {
        for (const sd_attribute *a = lts->attributes;
             a < lts->attributes + lts->attribute_count && text.length < MOST_BYTES; a++) {
            const sd_value *value = sd_value_at(a, sd_screen_state(screen, side, trace, index));
            const char *name = sd_name_within(step, a->name);
            if (a->kind != SD_CONTROL && value->text && (a->kind != SD_COUNTER || value->number) &&
                mentions(line, length, name) == mentioned)
                sd_add_assignment(&text, name, a->kind, value);
        }
    }
    show_values(screen, SD_NONE, sd_page_format(&screen->page, "before step %u:", index + 1), &text);
}

void sd_show_witness(sd_screen *screen, const sd_witness *witness) {
    uint32_t side = witness->side, ends[SD_SIDES];
    const sd_trace *trace = &witness->path[side], *other = &witness->path[!side];
    bool ends_in_step = witness->ending == SD_ENDS_REFUSED || witness->ending == SD_ENDS_ANSWERED;
    sd_trace_view view = {.marked = ends_in_step ? trace->count : 0, .side = side};
    if (witness->ending == SD_ENDS_INITIAL) {
        show_initial_values(screen);
        return;
    }
    if (witness->ending == SD_ENDS_ANSWERED) {
        view.instead = &other->steps[other->count - 1];
        view.remark[!side] = between_states(screen, !side, other, other->count - 1);
    }
    sd_show_trace(screen, trace, view);
    for (uint32_t s = 0; s < SD_SIDES; s++)
        ends[s] = sd_screen_state(screen, s, &witness->path[s], witness->path[s].count);
    if (witness->ending == SD_ENDS_OBSERVED)
        sd_show_other_values(screen, ends, true);
    else if (ends_in_step && screen->list_rows > 1)
        sd_show_values_before(screen, side, trace, trace->count - 1);
}

void sd_show_stuck_values(sd_screen *screen, uint32_t side, const sd_trace *trace) {
    const sd_lts *lts = screen->c->diff->lts[side];
    uint32_t state = sd_screen_state(screen, side, trace, trace->count);
    sd_text text = {.arena = screen->page.arena};
    for (int control = 1; control >= 0; control--) {
        for (const sd_attribute *a = lts->attributes;
             a < lts->attributes + lts->attribute_count && text.length < MOST_BYTES; a++) {
            sd_value value = *sd_value_at(a, state);
            if ((a->kind == SD_CONTROL) != control || !value.text || sd_parent_of(a) ||
                (a->kind == SD_COUNTER && !value.number))
                continue;
            if (control) /* a term's start says what it waits for */
                value.text = sd_page_shortened(&screen->page, value.text, TERM_BYTES);
            sd_add_assignment(&text, a->name, a->kind, &value);
        }
    }
    show_values(screen, SD_NONE, "stuck with", &text);
}

void sd_show_deadlock_trace(sd_screen *screen, uint32_t side) {
    sd_show_trace(screen, screen->c->only[side].deadlock_trace, (sd_trace_view){.side = side});
    sd_show_stuck_values(screen, side, screen->c->only[side].deadlock_trace);
}
