#include "viz/describe.h"

#include "lts/parts.h"
#include "lts/tla_value.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { MOST_VALUES = 4, SHORT_VALUE = 16, FINGERPRINT_DIGITS = 12, KEPT_DIGITS = 5 };

static const char *or_dash(const char *text) {
    return text ? text : "–";
}

static void start_line(sd_text *text) {
    sd_text_add(text, text->length ? "\n" : "");
}

/* TLC names states by their hashes, which tell a reader nothing. Such a name is cut short, and values are shown
 * instead. */
static bool is_fingerprint(const char *name) {
    return name && strlen(name) > FINGERPRINT_DIGITS && !name[strspn(name, "-0123456789")];
}

void sd_describe_name(sd_text *text, const sd_state_row *state) {
    start_line(text);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const char *name = or_dash(state->on[side].name);
        bool cut = is_fingerprint(name);
        sd_text_printf(text, "%s%.*s%s", side ? "/" : "", cut ? KEPT_DIGITS : INT_MAX, name, cut ? "…" : "");
    }
}

static void add_remark(sd_text *text, const sd_excerpt *excerpt, const sd_state_row *state, const char *remark,
                       bool in_old, bool in_new) {
    if (!in_old && !in_new)
        return;
    start_line(text);
    sd_text_add(text, remark);
    if (in_old != in_new && state->on[SD_OLD].name && state->on[SD_NEW].name)
        sd_text_printf(text, " in %s", excerpt->sides[in_new]);
}

void sd_describe_remarks(sd_text *text, const sd_excerpt *excerpt, const sd_state_row *state) {
    add_remark(text, excerpt, state, "deadlock", state->on[SD_OLD].deadlock, state->on[SD_NEW].deadlock);
    add_remark(text, excerpt, state, "not expanded", state->on[SD_OLD].open, state->on[SD_NEW].open);
}

static bool inside_word(const char *text, size_t at) {
    return at && (isalnum((unsigned char)text[at - 1]) || text[at - 1] & 0x80) &&
           (isalnum((unsigned char)text[at]) || text[at] & 0x80);
}

sd_shared_ends sd_find_shared_ends(const char *old, const char *new, size_t context) {
    size_t old_length = strlen(old), new_length = strlen(new), shorter = SD_MIN(old_length, new_length);
    size_t start = 0, end = 0;
    while (start < shorter && old[start] == new[start])
        start++;
    while (start + end < shorter && old[old_length - 1 - end] == new[new_length - 1 - end])
        end++;
    for (start -= SD_MIN(start, context); inside_word(old, start) || inside_word(new, start);)
        start--;
    for (end -= SD_MIN(end, context); inside_word(old, old_length - end) || inside_word(new, new_length - end);)
        end--;
    return (sd_shared_ends){start, end};
}

static void add_value(sd_text *text, const sd_variable_row *variable) {
    const char *old = variable->value[SD_OLD], *new = variable->value[SD_NEW];
    start_line(text);
    if (variable->differs)
        sd_text_printf(text, "%s: %s → %s", variable->name, or_dash(old), or_dash(new));
    else
        sd_text_printf(text, "%s: %s", variable->name, or_dash(new ? new : old));
}

/* Of long values, such as process terms, only the words that differ; if even those are long, only the name. */
static void add_change(sd_text *text, const sd_variable_row *variable) {
    const char *old = or_dash(variable->value[SD_OLD]), *new = or_dash(variable->value[SD_NEW]);
    size_t longest = SD_MAX(strlen(old), strlen(new));
    sd_shared_ends shared = longest > SHORT_VALUE ? sd_find_shared_ends(old, new, 0) : (sd_shared_ends){0};
    size_t cut = shared.start + shared.end;
    start_line(text);
    if (longest - cut > SHORT_VALUE || strlen(old) == cut || strlen(new) == cut) {
        sd_text_printf(text, "%s differs", variable->name);
        return;
    }
    const char *before = shared.start ? "…" : "", *after = shared.end ? "…" : "";
    sd_text_printf(text, "%s: %s%.*s%s → %s%.*s%s", variable->name, before, (int)(strlen(old) - cut),
                   old + shared.start, after, before, (int)(strlen(new) - cut), new + shared.start, after);
}

/* Whether a row is a part of another, which is a value of TLA+. */
static bool is_part_of(const sd_variable_row *part, const sd_variable_row *whole) {
    return (sd_tla_may_have_parts(whole->value[SD_OLD]) || sd_tla_may_have_parts(whole->value[SD_NEW])) &&
           sd_names_part_of(part->name, whole->name);
}

static bool differs_in_a_part(const sd_variable_rows *variables, const sd_variable_row *whole) {
    for (size_t i = 0; i < variables->count; i++)
        if (variables->at[i].differs && is_part_of(&variables->at[i], whole))
            return true;
    return false;
}

static bool is_a_part(const sd_variable_rows *variables, size_t row) {
    for (size_t i = row; i-- > 0;) /* they are sorted by name */
        if (is_part_of(&variables->at[row], &variables->at[i]))
            return true;
    return false;
}

void sd_describe_key_values(sd_text *text, const sd_state_row *state, const sd_variable_rows *variables) {
    bool nameless = is_fingerprint(state->on[sd_nearer_side(state)].name);
    uint64_t count = 0;
    for (size_t i = 0; i < variables->count; i++)
        if (variables->at[i].differs && !differs_in_a_part(variables, &variables->at[i]) && ++count <= MOST_VALUES)
            add_change(text, &variables->at[i]);
    for (size_t i = 0; i < variables->count; i++)
        if (!variables->at[i].differs && (variables->at[i].observable || nameless) && !is_a_part(variables, i) &&
            ++count <= MOST_VALUES)
            add_value(text, &variables->at[i]);
    if (count > MOST_VALUES)
        sd_text_printf(text, "\nand %s other%s", sd_grouped(count - MOST_VALUES).text, sd_plural(count - MOST_VALUES));
}

void sd_describe_all_values(sd_text *text, const sd_variable_rows *variables) {
    for (size_t i = 0; i < variables->count; i++)
        if (!is_a_part(variables, i))
            add_value(text, &variables->at[i]);
}

static void add_label(sd_text *text, const char *label, const char *rule) {
    start_line(text);
    sd_text_add(text, label);
    if (!rule || strcmp(label, SD_TAU) != 0)
        return;
    size_t repeated = sd_glob_matches("*: " SD_TAU, rule) ? strlen(": " SD_TAU) : 0;
    sd_text_printf(text, " (%.*s)", (int)(strlen(rule) - repeated), rule);
}

void sd_describe_label(sd_text *text, const sd_transition_row *transition, uint32_t side) {
    add_label(text, transition->on[side].label, transition->on[side].rule);
}

void sd_describe_step(sd_text *text, const json_t *step) {
    const char *label = sd_field_text(step, "label");
    add_label(text, label ? label : "", sd_field_text(step, "rule"));
}

/* A step of an older database does not say which of its changes are variables. Those are then its numbers. */
static bool is_variable(const json_t *step, const char *name, const json_t *value) {
    const json_t *variables = json_object_get(step, "variables");
    bool is_listed = !variables && json_is_integer(value);
    for (size_t i = 0; i < json_array_size(variables); i++)
        is_listed |= sd_same_text(json_string_value(json_array_get(variables, i)), name);
    return is_listed && *name != '#';
}

void sd_describe_effect(sd_text *text, const json_t *step) {
    const char *label = sd_field_text(step, "label"), *shown = sd_field_text(step, "shown"), *name, *blank = "";
    json_t *value;
    if (label && shown && sd_starts_with(shown, label) && shown[strlen(label)]) {
        sd_text_add(text, shown + strlen(label) + 1);
        return;
    }
    json_object_foreach(json_object_get(step, "changes"), name, value) {
        if (!is_variable(step, name, value))
            continue;
        if (json_is_integer(value))
            sd_text_printf(text, "%s%s=%" JSON_INTEGER_FORMAT, blank, name, json_integer_value(value));
        else
            sd_text_printf(text, "%s%s=%s", blank, name, or_dash(json_string_value(value)));
        blank = " ";
    }
}
