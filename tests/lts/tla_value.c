#include "lts/tla_value.h"

#include "base/hash.h"
#include "base/read.h"
#include "lts/format.h"
#include "tests/support/test.h"

static const char *normal(const char *text) {
    sd_tla_parser *parser;
    assert_ok(sd_tla_parser_new(arena, &parser));
    assert_ok(sd_tla_normalise(parser, text, &text));
    return text;
}

static const char *const FORMS[][2] = {
    {"[to |-> 2,\n  from |-> 1]", "[from |-> 1, to |-> 2]"},
    {"(\"b\" :> 1 @@ \"a\" :> 2)", "[a |-> 2, b |-> 1]"},
    {"(2 :> b @@ 1 :> a)", "<<a, b>>"},
    {"(0 :> a @@ 1 :> b)", "(0 :> a @@ 1 :> b)"},
    {"(\"a b\" :> 1)", "(\"a b\" :> 1)"},
    {"(s1 :> 1 @@ s1 :> 2)", "(s1 :> 1)"},
    {"{s10, 10, s9, -1, 9, 9}", "{-1, 9, 10, s9, s10}"},
    {"{ }", "{}"},
    {"<< << >>, <<1>>>>", "<<<<>>, <<1>>>>"},
    {"-1..1", "{-1, 0, 1}"},
    {"1..0", "{}"},
    {"1..2000000000", "1..2000000000"},
    {"{\"b,  }\\\"\", \"a\"}", "{\"a\", \"b,  }\\\"\"}"},
    {"SUBSET   {2, 1}", "SUBSET {2, 1}"},
    {"[{1} -> {2}]", "[{1} -> {2}]"},
    {"{2, 1} \\cup {3}", "{2, 1} \\cup {3}"},
    {"{2, 1", "{2, 1"},
    {"<<\"", "<<\""},
    {"", ""},
};

TEST_LOOP(a_value_has_this_normal_form, SD_LENGTH(FORMS)) {
    ck_assert_str_eq(normal(FORMS[_i][0]), FORMS[_i][1]);
}

TEST_LOOP(an_interval_equals_the_set_of_its_numbers, 40) {
    sd_text set = {.arena = arena};
    const char *interval;
    for (int n = _i; n >= 0; n--)
        sd_text_printf(&set, "%s%d%s", n == _i ? "{" : "", n, n ? "," : "}");
    assert_ok(sd_format(arena, &interval, "0..%d", _i));
    ck_assert_str_eq(normal(set.at), normal(interval));
}

TEST(a_value_that_is_nested_too_deeply_keeps_its_text) {
    enum { DEPTH = 20000 };
    static char text[2 * DEPTH + 1];
    memset(text, '{', DEPTH);
    memset(text + DEPTH, '}', DEPTH);
    ck_assert(strcmp(normal(text), text) == 0);
}

TEST(the_arguments_of_an_action_are_values) {
    sd_tla_parser *parser;
    const char *label;
    assert_ok(sd_tla_parser_new(arena, &parser));
    assert_ok(sd_tla_normalise_action(parser, "M!Send(s1,[to |-> {2, 1}, from |-> 1])", &label));
    ck_assert_str_eq(label, "M!Send(s1,[from |-> 1, to |-> {1, 2}])");
}

/* ---- Random values, as trees ---- */

enum { MOST_ENTRIES = 3, DEEPEST = 3 };

typedef struct value {
    enum { ATOM, SET, FUNCTION } kind;
    enum { POSITIONS, FIELDS, ANY } domain;
    const char *text; /* of an atom */
    uint32_t count;
    const struct value *keys[MOST_ENTRIES], *values[MOST_ENTRIES]; /* a set's elements are both */
} value;

static const value ATOMS[] = {{.text = "1"},
                              {.text = "2"},
                              {.text = "3"},
                              {.text = "\"to\""},
                              {.text = "\"a\""},
                              {.text = "\"b\""},
                              {.text = "\">>, \\\"]\""},
                              {.text = "a"},
                              {.text = "-7"},
                              {.text = "TRUE"}};

static sd_random generator;

static uint32_t below(uint32_t limit) {
    return sd_random_below(&generator, limit);
}

static bool are_equal(const value *a, const value *b);

static bool has_entries_of(const value *a, const value *b) {
    bool has_all = true;
    for (uint32_t j = 0; j < b->count; j++) {
        bool has = false;
        for (uint32_t i = 0; i < a->count; i++)
            has |= are_equal(a->keys[i], b->keys[j]) && are_equal(a->values[i], b->values[j]);
        has_all &= has;
    }
    return has_all;
}

static bool are_equal(const value *a, const value *b) {
    return a->kind == b->kind && sd_same_text(a->text, b->text) && has_entries_of(a, b) && has_entries_of(b, a);
}

static const value *random_value(uint32_t depth) {
    if (!depth || !below(5))
        return &ATOMS[below(below(2) ? 2 : SD_LENGTH(ATOMS))];
    value *v;
    assert_ok(SD_NEW(arena, v, 1));
    v->kind = below(3) ? FUNCTION : SET;
    v->domain = v->kind == SET ? ANY : below(3);
    for (uint32_t left = below(MOST_ENTRIES + 1); left > 0; left--) {
        const value *key = v->domain == POSITIONS ? &ATOMS[v->count]
                           : v->domain == FIELDS  ? &ATOMS[3 + below(3)]
                                                  : random_value(depth - 1);
        bool is_new = true;
        for (uint32_t i = 0; i < v->count && v->kind == FUNCTION; i++)
            is_new &= !are_equal(v->keys[i], key);
        if (!is_new)
            continue;
        v->keys[v->count] = key;
        v->values[v->count++] = v->kind == SET ? key : random_value(depth - 1);
    }
    return v;
}

/* In any order, with any blanks, and in any notation that fits. */
static const char *spell(const value *v) {
    static const char *const blanks[] = {"", " ", "\n    "};
    if (v->kind == ATOM || !v->count)
        return v->kind == ATOM ? v->text : v->kind == SET ? "{}" : "<< >>";
    static const char *const notations[][3] = {{"<<", ",", ">>"}, {"[", ",", "]"}, {"(", " @@", ")"}, {"{", ",", "}"}};
    uint32_t form = v->kind == SET ? ANY + 1 : below(2) ? v->domain : ANY, first = below(v->count);
    uint32_t stride = below(2) ? 1 : v->count - 1;
    sd_text text = {.arena = arena};
    for (uint32_t n = 0; n < v->count; n++) {
        uint32_t i = form == POSITIONS ? n : (first + n * stride) % v->count;
        sd_text_printf(&text, "%s%s", notations[form][n > 0], blanks[below(3)]);
        if (form == FIELDS)
            sd_text_printf(&text, "%.*s |-> ", (int)strlen(v->keys[i]->text) - 2, v->keys[i]->text + 1);
        else if (form == ANY)
            sd_text_printf(&text, "%s :> ", spell(v->keys[i]));
        sd_text_add(&text, spell(v->values[i]));
    }
    sd_text_printf(&text, "%s%s", blanks[below(3)], notations[form][2]);
    return text.at;
}

TEST_LOOP(values_have_one_normal_form_exactly_if_they_are_equal, 100) {
    enum { COUNT = 40 };
    const value *values[COUNT];
    const char *forms[COUNT];
    generator.state = (uint64_t)_i;
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = random_value(1 + below(DEEPEST));
        forms[i] = normal(spell(values[i]));
        ck_assert_str_eq(normal(spell(values[i])), forms[i]);
        ck_assert_str_eq(normal(forms[i]), forms[i]);
        for (size_t j = 0; j < i; j++)
            if (are_equal(values[i], values[j]) != (strcmp(forms[i], forms[j]) == 0))
                ck_abort_msg("%s and %s", spell(values[i]), spell(values[j]));
    }
}

/* ---- In dumps ---- */

/* A path of steps called Next, along which `x` takes the values. */
static const char *dump_of(const value *const *values, uint32_t count) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "strict digraph DiskGraph {\n0 [style = filled]\n");
    for (uint32_t s = 0; s < count; s++) {
        sd_text_printf(&text, "%u [label=\"x = ", s);
        for (const char *at = spell(values[s]); *at; at++)
            sd_text_printf(&text, "%s%c", strchr("\"\\\n", *at) ? "\\" : "", *at == '\n' ? 'n' : *at);
        sd_text_add(&text, "\"];\n");
        if (s)
            sd_text_printf(&text, "%u -> %u [label=\"Next\"];\n", s - 1, s);
    }
    sd_text_add(&text, "}\n");
    return text.at;
}

/* Returns how many attributes the value accounts for. */
static uint32_t check_parts(const sd_lts *lts, uint32_t state, const char *name, const value *v) {
    const sd_attribute *attribute = sd_lts_attribute(lts, name);
    ck_assert_msg(attribute, "there is no %s", name);
    ck_assert_pstr_eq(sd_value_at(attribute, state)->text, normal(spell(v)));
    uint32_t count = 1;
    for (uint32_t i = 0; i < v->count && v->kind == FUNCTION; i++) {
        const char *key = normal(spell(v->keys[i])), *part;
        if (v->keys[i] >= ATOMS + 3 && v->keys[i] < ATOMS + 6)
            assert_ok(sd_format(arena, &part, "%s.%.*s", name, (int)strlen(key) - 2, key + 1));
        else
            assert_ok(sd_format(arena, &part, "%s[%s]", name, key));
        count += check_parts(lts, state, part, v->values[i]);
    }
    return count;
}

TEST_LOOP(a_state_has_an_attribute_for_each_part_and_no_other, 100) {
    const value *values[5];
    const sd_source *source;
    const sd_lts *lts;
    generator.state = (uint64_t)_i;
    for (size_t s = 0; s < SD_LENGTH(values); s++)
        values[s] = random_value(DEEPEST);
    assert_ok(sd_source_of_text(arena, "x.dot", dump_of(values, SD_LENGTH(values)), &source));
    assert_ok(sd_lts_read(arena, &sd_dot, source, NULL, &lts, err));
    for (uint32_t s = 0; s < SD_LENGTH(values); s++) {
        uint32_t present = 0;
        for (uint32_t a = 0; a < lts->attribute_count; a++)
            present += sd_value_at(&lts->attributes[a], s)->text != NULL;
        ck_assert_uint_eq(present, check_parts(lts, s, "x", values[s]));
    }
}

/* A copy in which one entry, at some depth, is dropped or has another value. It may happen to be equal. */
static const value *edited(const value *v) {
    if (v->kind != FUNCTION || !v->count)
        return random_value(1);
    value *copy;
    assert_ok(SD_NEW(arena, copy, 1));
    *copy = *v;
    uint32_t i = below(v->count);
    if (below(4))
        copy->values[i] = edited(v->values[i]);
    else
        copy->count--;
    return copy;
}

/* The labels then show only the parts that change, and each side has parts that the other lacks. */
TEST_LOOP(dumps_have_the_same_traces_exactly_if_their_values_are_equal, 150) {
    generator.state = (uint64_t)_i;
    const value *start = random_value(DEEPEST), *old[] = {start, edited(start)};
    const value *new[] = {start, _i % 3 ? edited(old[_i % 2]) : old[1]};
    write_file("old.dot", dump_of(old, 2));
    write_file("new.dot", dump_of(new, 2));
    ck_assert_int_eq(shell("specdiff diff old.dot new.dot --equiv traces").code, !are_equal(old[1], new[1]));
}
