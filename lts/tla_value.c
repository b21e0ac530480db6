#include "lts/tla_value.h"

#include "lts/attribute.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_LISTED_RUN = 32 };

typedef struct {
    const char *at, *end;
} slice;

/* An element of a set, or a key and its value. */
typedef struct {
    slice key, value;
    size_t normal_key, normal_value; /* offsets in the parser's stack; a set's element is both */
} entry;

struct sd_tla_parser {
    sd_arena *arena;
    SD_VEC(entry) entries; /* of the values that are being read, the innermost last */
    sd_text stack;         /* their normal forms so far, each with a NUL after it */
    sd_text line;
    sd_text name;  /* of the part that is being read */
    sd_names omit; /* globs */
};

sd_status sd_tla_parser_new(sd_arena *arena, sd_tla_parser **out) {
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = (sd_tla_parser){arena, .stack.arena = arena, .line.arena = arena, .name.arena = arena};
    return SD_OK;
}

/* ---- Splitting a value into its entries ---- */

typedef struct {
    const char *open, *arrow, *separator, *close;
} notation;

static const notation set = {"{", NULL, ", ", "}"}, sequence = {"<<", NULL, ", ", ">>"},
                      record = {"[", " |-> ", ", ", "]"}, function = {"(", " :> ", " @@ ", ")"},
                      arguments = {"(", NULL, ",", ")"};

static slice slice_of(const char *text) {
    return (slice){text, text + strlen(text)};
}

static size_t length_of(slice text) {
    return (size_t)(text.end - text.at);
}

static slice trimmed(slice text) {
    while (text.at < text.end && isspace((unsigned char)*text.at))
        text.at++;
    while (text.at < text.end && isspace((unsigned char)text.end[-1]))
        text.end--;
    return text;
}

static bool starts_with(slice text, slice start) {
    return length_of(text) >= length_of(start) && memcmp(text.at, start.at, length_of(start)) == 0;
}

/* The last character of the string that starts the text. */
static const char *closing_quote(slice text) {
    const char *at = text.at + 1;
    while (at < text.end && *at != '"')
        at += *at == '\\' && at + 1 < text.end ? 2 : 1;
    return SD_MIN(at, text.end - 1);
}

/* The first `mark` outside strings and brackets; failing that, a bracket that closes nothing, or the end. */
static const char *find_mark(slice text, slice mark) {
    size_t depth = 0;
    for (const char *at = text.at; at < text.end; at++) {
        char c = *at;
        bool is_doubled = (c == '<' || c == '>') && at + 1 < text.end && at[1] == c;
        if (!depth && c == *mark.at && starts_with((slice){at, text.end}, mark))
            return at;
        if (c == '"')
            at = closing_quote((slice){at, text.end});
        else if (c == '{' || c == '[' || c == '(' || (c == '<' && is_doubled))
            depth++;
        else if ((c == '}' || c == ']' || c == ')' || is_doubled) && !depth--)
            return at;
        at += is_doubled;
    }
    return text.end;
}

/* Gives the text up to a mark, and passes both. False if the mark is not next; `rest` then starts at what is. */
static bool take_until(slice *rest, const char *spaced_mark, slice *out) {
    slice mark = trimmed(slice_of(spaced_mark));
    const char *stop = find_mark(*rest, mark);
    *out = trimmed((slice){rest->at, stop});
    rest->at = stop;
    bool found = starts_with(*rest, mark);
    rest->at += found ? length_of(mark) : 0;
    return found;
}

static bool is_name(slice text) {
    bool has_letter = false;
    for (const char *at = text.at; at < text.end; at++) {
        bool is_letter = isalpha((unsigned char)*at) || *at & 0x80;
        if (!is_letter && !sd_is_digit(*at) && *at != '_')
            return false;
        has_letter |= is_letter;
    }
    return has_letter;
}

/* Pushes the entries of a text, if all of it is in this notation. */
static sd_status split_as(sd_tla_parser *p, slice text, const notation *n, bool *fits) {
    size_t first = p->entries.count;
    slice open = slice_of(n->open), close = slice_of(n->close);
    *fits = *text.at == *open.at && starts_with(text, open);
    if (!*fits)
        return SD_OK;
    slice rest = trimmed((slice){text.at + length_of(open), text.end});
    for (bool more = n->arrow || !starts_with(rest, close); more && *fits;) {
        entry e = {0};
        if (n->arrow)
            *fits = take_until(&rest, n->arrow, &e.key) && (n == &record ? is_name(e.key) : length_of(e.key) > 0);
        more = take_until(&rest, n->separator, &e.value);
        *fits &= length_of(e.value) > 0;
        SD_TRY(SD_PUSH(p->arena, p->entries, e));
    }
    *fits &= length_of(rest) == length_of(close) && starts_with(rest, close);
    p->entries.count = *fits ? p->entries.count : first;
    return SD_OK;
}

/* *out is NULL if the text is no set or function. */
static sd_status split(sd_tla_parser *p, slice text, const notation **out) {
    static const notation *const all[] = {&set, &sequence, &record, &function};
    bool fits = false;
    for (size_t i = 0; i < SD_LENGTH(all) && !fits; i++) {
        SD_TRY(split_as(p, text, all[i], &fits));
        *out = fits ? all[i] : NULL;
    }
    return SD_OK;
}

/* ---- Printing ---- */

static void add_slice(sd_text *out, slice text) {
    sd_text_append(out, text.at, length_of(text));
}

static void add_number(sd_text *out, size_t number) {
    char digits[24], *at = digits + sizeof digits;
    do
        *--at = (char)('0' + number % 10);
    while (number /= 10);
    add_slice(out, (slice){at, digits + sizeof digits});
}

/* What a key has between its quotes, if that is a name. Otherwise it is empty. */
static slice field_of(slice key) {
    bool is_field =
        length_of(key) > 2 && *key.at == '"' && key.end[-1] == '"' && is_name((slice){key.at + 1, key.end - 1});
    return is_field ? (slice){key.at + 1, key.end - 1} : (slice){key.at, key.at};
}

static void add_selector(sd_text *out, slice key) {
    slice field = field_of(key);
    sd_text_add(out, length_of(field) ? "." : "[");
    add_slice(out, length_of(field) ? field : key);
    sd_text_add(out, length_of(field) ? "" : "]");
}

static void add_run(sd_text *out, int64_t low, int64_t high) {
    if (high - low >= LONGEST_LISTED_RUN) {
        sd_text_printf(out, "%" PRId64 "..%" PRId64, low, high);
        return;
    }
    sd_text_add(out, set.open);
    for (int64_t n = low; n <= high; n++)
        sd_text_printf(out, "%s%" PRId64, n > low ? set.separator : "", n);
    sd_text_add(out, set.close);
}

/* Pushes a text that has no entries. */
static sd_status push_simple(sd_tla_parser *p, slice text) {
    size_t start = p->stack.length;
    while (text.at < text.end) {
        const char *stop = text.at;
        while (stop < text.end && !isspace((unsigned char)*stop))
            stop = (*stop == '"' ? closing_quote((slice){stop, text.end}) : stop) + 1;
        sd_text_add(&p->stack, p->stack.length > start ? " " : "");
        add_slice(&p->stack, (slice){text.at, stop});
        text = trimmed((slice){stop, text.end});
    }
    if (p->stack.failed)
        return SD_NO_MEMORY;
    char *dots = p->stack.length > start ? strstr(p->stack.at + start, "..") : NULL;
    if (!dots)
        return SD_OK;
    *dots = '\0';
    sd_value low = sd_value_of_text(p->stack.at + start), high = sd_value_of_text(dots + 2);
    *dots = '.';
    if (low.is_number && high.is_number) {
        sd_text_cut(&p->stack, start);
        add_run(&p->stack, low.number, high.number);
    }
    return SD_OK;
}

static int compare_values(const char *left, const char *right) {
    sd_value a = sd_value_of_text(left), b = sd_value_of_text(right);
    if (a.is_number && b.is_number)
        return (a.number > b.number) - (a.number < b.number);
    return a.is_number != b.is_number ? b.is_number - a.is_number : strverscmp(left, right);
}

static int by_key(const void *left, const void *right, void *stack) {
    size_t a = ((const entry *)left)->normal_key, b = ((const entry *)right)->normal_key;
    int order = compare_values((const char *)stack + a, (const char *)stack + b);
    return order ? order : sd_order_of(a, b);
}

/* Returns how many are left. Of equal keys the first stays, as with `@@`. */
static size_t sort_entries(entry *entries, size_t count, char *stack) {
    size_t kept = 1;
    qsort_r(entries, count, sizeof *entries, by_key, stack);
    for (size_t i = 1; i < count; i++)
        if (strcmp(stack + entries[i].normal_key, stack + entries[kept - 1].normal_key) != 0)
            entries[kept++] = entries[i];
    return kept;
}

/* Writes at least one entry, in order, to the line. */
static void print_entries(sd_tla_parser *p, bool is_set, const entry *entries, size_t count) {
    const char *stack = p->stack.at;
    int64_t low = sd_value_of_text(stack + entries->normal_key).number;
    bool is_run = true, are_fields = !is_set;
    for (size_t i = 0; i < count && (is_run || are_fields); i++) {
        sd_value key = sd_value_of_text(stack + entries[i].normal_key);
        is_run &= key.is_number && key.number == low + (int64_t)i;
        are_fields = are_fields && length_of(field_of(slice_of(key.text)));
    }
    if (is_set && is_run && count > LONGEST_LISTED_RUN) {
        add_run(&p->line, low, low + (int64_t)count - 1);
        return;
    }
    const notation *n = is_set ? &set : is_run && low == 1 ? &sequence : are_fields ? &record : &function;
    for (size_t i = 0; i < count; i++) {
        sd_text_add(&p->line, i ? n->separator : n->open);
        if (n->arrow) {
            slice key = slice_of(stack + entries[i].normal_key);
            add_slice(&p->line, n == &record ? field_of(key) : key);
            sd_text_add(&p->line, n->arrow);
        }
        sd_text_add(&p->line, stack + entries[i].normal_value);
    }
    sd_text_add(&p->line, n->close);
}

/* ---- Normal forms ---- */

static sd_status push_normal(sd_tla_parser *p, slice text, uint32_t depth, bool may_omit);

static sd_status end_text(sd_tla_parser *p) {
    sd_text_append(&p->stack, "", 1);
    return p->stack.failed || p->line.failed || p->name.failed ? SD_NO_MEMORY : SD_OK;
}

/* `position` counts from 1. */
static sd_status push_key(sd_tla_parser *p, const notation *n, slice key, size_t position, uint32_t depth) {
    if (n == &function)
        return push_normal(p, key, depth, false);
    if (n == &sequence) {
        add_number(&p->stack, position);
    } else {
        sd_text_add(&p->stack, "\"");
        add_slice(&p->stack, key);
        sd_text_add(&p->stack, "\"");
    }
    return end_text(p);
}

static bool is_omitted(const sd_tla_parser *p) {
    for (size_t g = 0; g < p->omit.count && !p->name.failed; g++)
        if (sd_glob_matches(p->omit.at[g], p->name.at))
            return true;
    return false;
}

/* Pushes the normal forms of the entries from `first` on, and drops those that are omitted. */
static sd_status push_entries(sd_tla_parser *p, const notation *n, size_t first, uint32_t depth, bool may_omit) {
    size_t kept = first, name_length = p->name.length;
    for (size_t i = first; i < p->entries.count; i++) {
        entry e = p->entries.at[i];
        e.normal_key = p->stack.length;
        if (n != &set)
            SD_TRY(push_key(p, n, e.key, i - first + 1, depth));
        if (may_omit)
            add_selector(&p->name, slice_of(p->stack.at + e.normal_key));
        e.normal_value = p->stack.length;
        if (!may_omit || !is_omitted(p)) {
            SD_TRY(push_normal(p, e.value, depth, may_omit));
            p->entries.at[kept++] = e;
        }
        sd_text_cut(&p->name, name_length);
    }
    p->entries.count = kept;
    return SD_OK;
}

static sd_status push_normal(sd_tla_parser *p, slice text, uint32_t depth, bool may_omit) {
    size_t first = p->entries.count, start = p->stack.length;
    const notation *n = NULL;
    if (depth < SD_TLA_MAX_DEPTH)
        SD_TRY(split(p, text, &n));
    if (!n) {
        SD_TRY(push_simple(p, text));
        return end_text(p);
    }
    SD_TRY(push_entries(p, n, first, depth + 1, may_omit && n != &set));
    sd_text_cut(&p->line, 0);
    if (p->entries.count > first)
        print_entries(p, n == &set, p->entries.at + first,
                      sort_entries(p->entries.at + first, p->entries.count - first, p->stack.at));
    else
        sd_text_add(&p->line, n == &set ? "{}" : "<<>>");
    p->entries.count = first;
    sd_text_cut(&p->stack, start);
    sd_text_append(&p->stack, p->line.at, p->line.length);
    return end_text(p);
}

static void reset(sd_tla_parser *p) {
    p->entries.count = 0;
    sd_text_cut(&p->stack, 0);
    sd_text_cut(&p->name, 0);
}

sd_status sd_tla_omit_parts(sd_tla_parser *parser, const char *name, const char *text, sd_names globs,
                            const char **out) {
    reset(parser);
    parser->omit = globs;
    sd_text_add(&parser->name, name);
    SD_TRY(push_normal(parser, trimmed(slice_of(text)), 0, globs.count));
    assert(!parser->entries.count);
    return sd_text_finish(&parser->stack, out);
}

sd_status sd_tla_normalise(sd_tla_parser *parser, const char *text, const char **out) {
    return sd_tla_omit_parts(parser, "", text, (sd_names){0}, out);
}

sd_status sd_tla_normalise_action(sd_tla_parser *parser, const char *label, const char **out) {
    const char *copied = label;
    bool fits;
    reset(parser);
    SD_TRY(split_as(parser, slice_of(strchrnul(label, '(')), &arguments, &fits));
    for (size_t i = 0; i < parser->entries.count; i++) {
        slice argument = parser->entries.at[i].value;
        add_slice(&parser->stack, (slice){copied, argument.at});
        SD_TRY(push_normal(parser, argument, 0, false));
        sd_text_cut(&parser->stack, parser->stack.length - 1);
        copied = argument.end;
    }
    sd_text_add(&parser->stack, copied);
    return sd_text_finish(&parser->stack, out);
}

/* ---- Parts ---- */

sd_status sd_tla_each_part(sd_tla_parser *parser, const char *text, sd_tla_part_visitor *visit, void *context) {
    const notation *n = NULL;
    const char *selector;
    reset(parser);
    if (sd_tla_may_have_parts(text))
        SD_TRY(split(parser, slice_of(text), &n));
    for (size_t i = 0; i < parser->entries.count; i++) {
        entry e = parser->entries.at[i];
        sd_text_cut(&parser->stack, 0);
        sd_text_cut(&parser->name, 0);
        SD_TRY(push_key(parser, n, e.key, i + 1, 0));
        add_selector(&parser->name, slice_of(parser->stack.at));
        SD_TRY(sd_text_finish(&parser->name, &selector));
        SD_TRY(visit(context, selector, e.value.at, length_of(e.value)));
    }
    return SD_OK;
}

sd_status sd_tla_respell_fields(sd_arena *arena, const char *name, const char **out) {
    sd_text text = {.arena = arena};
    for (const char *open, *close; (open = strstr(name, "[\"")) && (close = strstr(open, "\"]")); name = close + 2) {
        add_slice(&text, (slice){name, open});
        add_selector(&text, (slice){open + 1, close + 1});
    }
    sd_text_add(&text, name);
    return sd_text_finish(&text, out);
}
