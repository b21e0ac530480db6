#include "cli/trace.h"

#include "lts/label.h"
#include "lts/movers.h"

#include <string.h>

enum { WIDEST_ACTOR = 28, WIDEST_TEXT = 44, WIDEST_STATEMENT = 32, LONGEST_RUN = 4, NARROWEST = 80 };

/* Steps `first` up to `end`. */
typedef struct {
    uint32_t first, end;
    const char *actor, *place, *text, *detail;
} row;

typedef struct {
    sd_arena *arena;
    sd_terminal *out;
    const sd_trace *trace;
    sd_trace_view view;
    const sd_mover *const *movers; /* by step */
    bool names_components;
    SD_VEC(row) rows;
    size_t actor_column, place_column, text_column, detail_column;
} layout;

sd_style sd_side_style(uint32_t side) {
    return side == SD_OLD ? SD_RED : SD_GREEN;
}

void sd_print_sign(sd_terminal *out, uint32_t side) {
    sd_print(out, sd_side_style(side), "%c", side == SD_OLD ? '-' : '+');
}

void sd_print_cut(sd_terminal *out, sd_style style, size_t end, const char *text) {
    size_t length = strlen(text), kept = 0;
    if (out->column + sd_printed_width(text) <= end) {
        sd_print(out, style, "%s", text);
        return;
    }
    for (size_t column = out->column + 3; column < end && kept < length; column++)
        kept += SD_MAX(sd_utf8_size(text + kept, length - kept), 1);
    sd_print(out, style, "%.*s...", (int)kept, text);
}

/* ---- From steps to rows ---- */

/* The process of a step whose label only names the locations that it leaves and enters; else NULL. */
static const char *named_process(const sd_step *step) {
    return !step->origin->actor && step->origin->location_count && strcmp(step->origin->rule, step->label) == 0
               ? step->origin->locations->process
               : NULL;
}

/* A text without the step's own process and a separator, if it starts with those. An actor's first word is its name. */
static const char *after_process(const sd_step *step, const char *text, char separator) {
    const char *process = step->origin->actor ? step->origin->actor : named_process(step);
    size_t length = process ? strcspn(process, " ") : 0;
    return process && strncmp(text, process, length) == 0 && text[length] == separator ? text + length + 1 : text;
}

const char *sd_name_within(const sd_step *step, const char *name) {
    return after_process(step, name, '.');
}

/* Whether a step goes on the row of the one before. */
static bool continues(const layout *l, const row *r) {
    const sd_step *first = &l->trace->steps[r->first], *next = &l->trace->steps[r->end];
    return named_process(first) && sd_same_text(named_process(first), named_process(next)) &&
           first->origin->location_count == 1 && next->origin->location_count == 1 && r->end - r->first < LONGEST_RUN &&
           r->end != l->trace->loop && r->end != l->view.marked && r->end + 1 != l->view.marked;
}

static bool changes_later(const sd_step *steps, uint32_t count, uint32_t step, const char *name) {
    for (uint32_t s = step + 1; s < count; s++)
        for (uint32_t i = 0; i < steps[s].change_count; i++)
            if (strcmp(steps[s].changes[i].name, name) == 0)
                return true;
    return false;
}

void sd_add_assignment(sd_text *text, const char *name, sd_attribute_kind kind, const sd_value *value) {
    bool omega = kind == SD_COUNTER && value->number < 0;
    sd_text_printf(text, "%s%s=%s", text->length ? " " : "", name, omega ? "ω" : value->text ? value->text : "(none)");
}

/* Whether the label of an actor's step has this variable's value already, as in "p[0]:x=1;y=2". */
static bool label_assigns(const sd_step *step, const char *name) {
    for (const char *at = step->label; step->origin->actor && (at = strpbrk(at, ":;")); at++)
        if (sd_starts_with(at + 1, name) && at[1 + strlen(name)] == '=')
            return true;
    return false;
}

/* The values that these steps leave behind. A process's own variables go without its name. */
static void add_changes(sd_text *text, const sd_step *steps, uint32_t count) {
    for (uint32_t s = 0; s < count; s++) {
        for (uint32_t i = 0; i < steps[s].change_count; i++) {
            const sd_assignment *change = &steps[s].changes[i];
            if (sd_is_worth_showing(&steps[s], change) && !changes_later(steps, count, s, change->name) &&
                !label_assigns(&steps[s], change->name))
                sd_add_assignment(text, sd_name_within(steps, change->name), change->kind, change->value);
        }
    }
}

static void describe_run(const sd_step *steps, uint32_t count, sd_text *actor, sd_text *text) {
    const sd_location_change *locations = steps->origin->locations;
    sd_text_add(actor, locations->process);
    sd_text_printf(text, "%s > %s", locations->from, locations->to);
    for (uint32_t i = 1; i < steps->origin->location_count; i++)
        sd_text_printf(text, ", with %s %s > %s", locations[i].process, locations[i].from, locations[i].to);
    for (uint32_t s = 1; s < count; s++)
        sd_text_printf(text, " > %s", steps[s].origin->locations->to);
}

static bool has_several_components(const layout *l) {
    for (uint32_t s = 0; s < l->trace->count; s++) {
        for (uint32_t i = 0; i < l->trace->steps[s].origin->mover_count; i++) {
            uint32_t component = sd_component_number(l->movers[s][i].process, SD_CONTROL);
            if (component != SD_NONE && component > 0)
                return true;
        }
    }
    return false;
}

static void describe_step(const layout *l, const sd_step *step, const sd_mover *movers, sd_text *actor, sd_text *text) {
    for (uint32_t i = 0; i < step->origin->mover_count && l->names_components; i++)
        sd_text_printf(actor, "%s%s", i ? "," : "", movers[i].process);
    sd_text_add(text, step->label);
    if (!step->origin->rule || strcmp(step->label, SD_TAU) != 0)
        return;
    const char *action = sd_short_rule_name(step->origin->rule); /* "Push: tau" would only repeat the label */
    size_t length = action > step->origin->rule && strcmp(action, SD_TAU) == 0
                        ? (size_t)(action - step->origin->rule) - strlen(SD_RULE_NAME_SEPARATOR)
                        : strlen(step->origin->rule);
    sd_text_printf(text, " (%.*s)", (int)length, step->origin->rule);
}

static sd_status describe(const layout *l, const sd_step *steps, row *r) {
    sd_text actor = {.arena = l->arena}, place = actor, text = actor, detail = actor;
    if (l->view.mealy) {
        sd_label_parts parts = sd_mealy_split(steps->label);
        sd_text_append(&text, steps->label, parts.event_length);
        sd_text_add(&detail, parts.arguments);
    } else if (steps->origin->actor) {
        sd_text_add(&actor, steps->origin->actor);
        sd_text_add(&place, sd_place_of(steps).text);
        sd_text_add(&text, steps->origin->statement ? steps->origin->statement : steps->origin->rule);
        sd_text_add(&detail, strcmp(steps->label, SD_TAU) == 0 ? "" : after_process(steps, steps->label, ':'));
    } else if (named_process(steps)) {
        describe_run(steps, r->end - r->first, &actor, &text);
    } else {
        describe_step(l, steps, steps == l->view.instead ? steps->origin->movers : l->movers[r->first], &actor, &text);
    }
    add_changes(&detail, steps, r->end - r->first);
    if (!text.length && !detail.length)
        sd_text_add(&detail, "(no label, and no value changes)");
    SD_TRY(sd_text_finish(&actor, &r->actor));
    SD_TRY(sd_text_finish(&place, &r->place));
    SD_TRY(sd_text_finish(&text, &r->text));
    return sd_text_finish(&detail, &r->detail);
}

/* Keeps the start, the end, and what leads to the mark. A row without a text stands for a gap. */
static void leave_out(layout *l) {
    size_t count = l->rows.count, most = SD_MAX(l->view.most_rows, 4), marked = count, kept = 0;
    if (!l->view.most_rows || count <= most)
        return;
    for (size_t i = 0; i < count; i++)
        if (l->rows.at[i].end == l->view.marked)
            marked = i;
    size_t head = most / 4, tail = most - head - 1, before_mark = 0;
    if (marked < count - tail && marked >= head) {
        before_mark = tail / 2;
        tail -= before_mark;
    }
    bool in_gap = false;
    for (size_t i = 0; i < count; i++) {
        bool shown = i < head || i >= count - tail || (i <= marked && i + before_mark > marked) ||
                     l->rows.at[i].first == l->trace->loop;
        if (!shown && in_gap) {
            l->rows.at[kept - 1].end = l->rows.at[i].end;
            l->rows.at[kept - 1].text = NULL;
        } else {
            l->rows.at[kept++] = l->rows.at[i];
        }
        in_gap = !shown;
    }
    l->rows.count = kept;
}

static sd_status lay_out(layout *l) {
    for (row r = {.text = ""}; r.end < l->trace->count; r.first = r.end) {
        for (r.end++; r.end < l->trace->count && continues(l, &r);)
            r.end++;
        SD_TRY(SD_PUSH(l->arena, l->rows, r));
    }
    leave_out(l);
    SD_TRY(sd_trace_movers(l->arena, l->trace, &l->movers));
    l->names_components = has_several_components(l);
    size_t numbers = 0, actors = 0, places = 0, texts = 0;
    for (row *r = l->rows.at; r < l->rows.at + l->rows.count; r++) {
        if (!r->text)
            continue;
        SD_TRY(describe(l, &l->trace->steps[r->first], r));
        int digits =
            r->end - r->first > 1 ? snprintf(NULL, 0, "%u-%u", r->first + 1, r->end) : snprintf(NULL, 0, "%u", r->end);
        numbers = SD_MAX(numbers, (size_t)digits);
        actors = SD_MAX(actors, SD_MIN(sd_printed_width(r->actor), WIDEST_ACTOR));
        places = SD_MAX(places, sd_printed_width(r->place));
        texts = SD_MAX(texts, SD_MIN(sd_printed_width(r->text), *r->place ? WIDEST_STATEMENT : WIDEST_TEXT));
    }
    l->actor_column = 2 + SD_MAX(numbers, 3) + 2;
    l->place_column = l->actor_column + (actors ? actors + 2 : 0);
    l->text_column = l->place_column + (places ? places + 2 : 0);
    l->detail_column = l->text_column + (texts ? texts + 2 : 0);
    return SD_OK;
}

/* ---- Printing ---- */

static void print_number(const layout *l, const row *r) {
    char number[24];
    snprintf(number, sizeof number, r->end - r->first > 1 ? "%u-%u" : "%u", r->first + 1, r->end);
    sd_print(l->out, SD_DIM, "%*s  ", (int)(l->actor_column - 2 - l->out->column), number);
}

static void print_at(sd_terminal *out, size_t column, sd_style style, size_t end, const char *text) {
    if (!*text)
        return;
    if (out->column != column)
        sd_print_pad(out, column);
    sd_print_cut(out, style, SD_MAX(end, out->column + 16), text);
}

/* The marked step and the last one are never cut short, and neither are values that stand in for a label. */
static void print_row(const layout *l, const row *r, sd_style style) {
    sd_terminal *out = l->out;
    size_t width = SD_MAX(out->width, NARROWEST);
    bool whole = l->view.whole || style != SD_PLAIN || r->end == l->trace->count || !*r->text;
    print_number(l, r);
    print_at(out, l->actor_column, SD_CYAN, l->place_column - 2, r->actor);
    print_at(out, l->place_column, SD_DIM, SIZE_MAX, r->place);
    if (*r->place && *r->detail && !whole) { /* a long statement leaves room for what it did */
        print_at(out, l->text_column, style, l->detail_column - 2, r->text);
    } else if (*r->place && whole) {
        sd_print_pad(out, l->text_column);
        sd_print_wrapped(out, style, l->text_column, *r->detail ? l->detail_column - 2 : width, r->text);
        if (*r->detail && out->column + 2 > l->detail_column)
            sd_print(out, SD_PLAIN, "\n");
    } else {
        print_at(out, l->text_column, style, whole ? SIZE_MAX : width, r->text);
    }
    if (whole && *r->detail) {
        if (out->column != l->detail_column)
            sd_print_pad(out, l->detail_column);
        sd_print_wrapped(out, l->view.mealy ? style : SD_PLAIN, l->detail_column, width, r->detail);
    } else {
        print_at(out, l->detail_column, SD_PLAIN, width, r->detail);
    }
}

static bool is_edited(const layout *l, sd_span place) {
    for (size_t i = 0; i < l->view.edit_count && place.source; i++) {
        sd_span span = l->view.edits[i].span[l->view.side];
        if (span.source == place.source && span.line <= place.line && place.line <= SD_MAX(span.line, span.last_line))
            return true;
    }
    return false;
}

/* Lines of their own for a step's partner, for what it printed, and for the assertion that failed in it. */
static void print_messages(const layout *l, const sd_step *step) {
    size_t width = SD_MAX(l->out->width, NARROWEST);
    if (step->origin->partner) {
        sd_print(l->out, SD_DIM, "%*swith ", (int)l->actor_column + 2, "");
        sd_print_cut(l->out, SD_PLAIN, width, step->origin->partner);
        sd_print(l->out, SD_PLAIN, "\n");
    }
    for (const char *rest = step->origin->output; rest && *rest; rest += *rest == '\n') {
        size_t length = strcspn(rest, "\n");
        if (length) {
            sd_print(l->out, SD_DIM, "%*sprinted: ", (int)l->actor_column + 2, "");
            sd_print(l->out, SD_PLAIN, "%.*s\n", (int)length, rest);
        }
        rest += length;
    }
    if (step->origin->failure) {
        sd_print(l->out, SD_RED, "%*sfailed: ", (int)l->actor_column + 2, "");
        sd_print_wrapped(l->out, SD_RED, l->out->column, width, step->origin->failure);
        sd_print(l->out, SD_PLAIN, "\n");
    }
}

/* Ends a row. The line number of a step is shown if that line was edited, or if the step is the marked one. */
static void print_note(const layout *l, const row *r, const sd_step *steps, const char *remark) {
    sd_text note = {.arena = l->arena};
    if (steps->origin->actor) /* its row has the line */
        sd_text_add(&note, is_edited(l, sd_step_span(steps)) ? "edited" : "");
    for (uint32_t i = 0; i < r->end - r->first && !note.length && !steps->origin->actor; i++) {
        sd_span span = sd_step_span(&steps[i]);
        if (is_edited(l, span) || (span.source && r->end == l->view.marked))
            sd_text_printf(&note, "line %u%s", span.line, is_edited(l, span) ? ", edited" : "");
    }
    if (remark)
        sd_text_printf(&note, "%s%s", note.length ? "; " : "", remark);
    l->out->failed |= note.failed;
    if (note.length) {
        if (l->out->column + 2 + sd_printed_width(note.at) > SD_MAX(l->out->width, NARROWEST)) {
            sd_print(l->out, SD_PLAIN, "\n");
            sd_print_pad(l->out, l->text_column);
        } else {
            sd_print_pad(l->out, SD_MAX(l->out->column + 2, l->detail_column));
        }
        sd_print(l->out, SD_YELLOW, "%s", note.at);
    }
    sd_print(l->out, SD_PLAIN, "\n");
    print_messages(l, steps);
}

static sd_status print_marked(const layout *l, const row *r) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_step *step = side == l->view.side ? &l->trace->steps[r->first] : l->view.instead;
        row own = *r;
        if (!step)
            continue;
        SD_TRY(describe(l, step, &own));
        sd_print_sign(l->out, side);
        print_row(l, &own, sd_side_style(side));
        print_note(l, r, step, l->view.remark[side]);
    }
    return SD_OK;
}

static sd_status print_rows(layout *l) {
    SD_TRY(lay_out(l));
    for (const row *r = l->rows.at; r < l->rows.at + l->rows.count; r++) {
        if (r->first == l->trace->loop)
            sd_print(l->out, SD_YELLOW, "%*s%sfor ever:\n", (int)l->actor_column, "", r->first ? "and then, " : "");
        if (!r->text) {
            sd_print(l->out, SD_DIM, "%*s... %s steps ...\n", (int)l->actor_column, "",
                     sd_grouped(r->end - r->first).text);
        } else if (r->end == l->view.marked) {
            SD_TRY(print_marked(l, r));
        } else {
            print_row(l, r, SD_PLAIN);
            print_note(l, r, &l->trace->steps[r->first], NULL);
        }
    }
    return SD_OK;
}

void sd_print_trace(sd_terminal *out, const sd_trace *trace, const sd_trace_view *view) {
    SD_SCRATCH(scratch);
    layout l = {.arena = &scratch, .out = out, .trace = trace, .view = view ? *view : (sd_trace_view){0}};
    if (!trace->count)
        sd_print(out, SD_DIM, "       (the initial state)\n");
    else
        out->failed |= print_rows(&l) != SD_OK;
}
