#include "lang/promela/text/preprocess.h"

#include "base/hash.h"
#include "base/locate.h"
#include "base/text.h"
#include "tests/support/diffs.h"

static sd_status preprocess_observed(const char *text, const char *defines, const sd_observer *observer,
                                     pml_text *out) {
    const sd_source *source;
    assert_ok(sd_source_of_text(arena, "m.pml", text, &source));
    return sd_pml_preprocess(arena, source, names_of(defines), observer, out, err);
}

static sd_status preprocess(const char *text, const char *defines, pml_text *out) {
    return preprocess_observed(text, defines, NULL, out);
}

/* The tokens, with a line end or else a blank between them. */
static const char *spelled(const pml_tokens *tokens) {
    sd_text text = {.arena = arena};
    for (size_t i = 0; tokens->tokens.at[i].kind != SD_TOKEN_END; i++) {
        const sd_token *token = &tokens->tokens.at[i];
        sd_text_add(&text, !i ? "" : tokens->provenance.at[i].after_newline ? "\n" : " ");
        if (token->kind == SD_TOKEN_NUMBER)
            sd_text_printf(&text, "%lld", (long long)token->number);
        else
            sd_text_printf(&text, token->kind == SD_TOKEN_STRING ? "\"%s\"" : "%s", token->text);
    }
    const char *whole;
    assert_ok(sd_text_finish(&text, &whole));
    return whole;
}

static const char *expanded(const char *text, const char *defines) {
    pml_text out;
    assert_ok(preprocess(text, defines, &out));
    return spelled(&out.expanded);
}

static const struct {
    const char *text, *tokens, *defines;
} texts[] = {
    {"", "", ""},
    {"#define\u00a0N\u00a01\nN", "1", ""},
    {"a[0].b=1..2;c!!x??y<->z", "a [ 0 ] . b = 1 .. 2 ; c !! x ?? y <-> z", ""},
    {"#define N 3\n1..N 1 .. N N..4", "1 .. N 1 .. 3 3 .. 4", ""},
    {"'a' '\\n' '\\0' '\\'' \"a\\\"b//\" 010 4294967295 2147483648", "97 10 48 39 \"a\\\"b//\" 10 -1 2147483648", ""},
    {"#define M -\n#define NOT !\n-M c!NOT M>", "- - c !! - >", ""},
    {"#define F(a, b) a b\nF(1,\n2) 3\n4", "1 2\n3\n4", ""},
    {"a /* \n */ b // c \\\n d\ne\\\nf", "a\nb\nef", ""},
    {"#define B a; \\\n b\nB", "a ; b", ""},
    {"#define F(x) x\nF\n(1) F\nG", "1\nF\nG", ""},
    {"#define x x y\n#define y x\n#define F(a) a F\nx F(1)(2)", "x x 1 F ( 2 )", ""},
    {"#define S(a) #a\n#define J(a, b) a##b\nS( x  +\"\\n\" ) J(p,1) J(,q) J(,)", "\"x +\\\"\\\\n\\\"\" p1 q", ""},
    {"#define P(f, ...) p(f, ## __VA_ARGS__)\nP(1) P(1, 2, 3)", "p ( 1 ) p ( 1 , 2 , 3 )", ""},
    {"#define F(a) a\nF(\n#if 1\nx\n#else\ny\n#endif\n)", "x", ""},
    {"#if 0\nit's ≠ \" /*\n#bogus\n#if 1/0\n#else\nno\n#endif\n#elif defined A || !defined(B)\nyes\n#endif", "yes", ""},
    {"#if -1 < 0u || 0 && 1/0 || '\\x41' != 'A'\nno\n#endif", "", ""},
    {"#pragma what\n#\n__LINE__\n#line 70\n__LINE__ __COUNTER__ __COUNTER__ __FILE__", "3\n70 0 1 \"m.pml\"", ""},
    {"#define N 2\nN\n#undef N\nN\n#define N 4\nN", "5\nN\n5", "N=3 N=5"},
    {"#ifdef FAST\nFAST F(2)\n#endif", "1 2 + 1", "FAST F(x)=x+1"},
};

TEST_LOOP(text_is_preprocessed_as_for_spin, SD_LENGTH(texts)) {
    ck_assert_str_eq(expanded(texts[_i].text, texts[_i].defines), texts[_i].tokens);
}

static const struct {
    const char *text, *place, *message;
} mistakes[] = {
    {"a\n/* b", "m.pml:2:1", "this comment is never closed"},
    {"a \"b\nc\"", "m.pml:1:3", "this string is never closed"},
    {"it's", "m.pml:1:3", "expected one character between apostrophes"},
    {"a ≠ b", "m.pml:1:3", "unexpected character '≠'"},
    {"99999999999999999999", "m.pml:1:1", "does not fit"},
    {"#ifdef A\n", "m.pml:1:1", "this #ifdef has no #endif"},
    {"#endif", "m.pml:1:1", "this #endif belongs to no #if"},
    {"#if 1\n#else\n#elif 1\n#endif", "m.pml:3:1", "the #if of line 1 already has an #else"},
    {"#if 1 +\n#endif", "m.pml:1:2", "expected a value"},
    {"#if 1 2\n#endif", "m.pml:1:7", "expected an operator"},
    {"#if 1.5\n#endif", "m.pml:1:5", "expected an integer"},
    {"#if 1 % 0\n#endif", "m.pml:1:7", "divides by zero"},
    {"#if defined(\n#endif", "m.pml:1:5", "expected 'defined NAME'"},
    {"#error N is too  large", "m.pml:1:1", "#error N is too large"},
    {"#defin A", "m.pml:1:1", "there is no directive '#defin'"},
    {"#define", "m.pml:1:1", "expected a macro's name"},
    {"#define F(a, a)", "m.pml:1:14", "two parameters"},
    {"#define F(a", "m.pml:1:11", "expected ')'"},
    {"#define F(a) #b", "m.pml:1:14", "must follow this '#'"},
    {"#define A a ##", "m.pml:1:11", "needs a token on each side"},
    {"#define F(a) a\n F(1, 2)", "m.pml:2:2", "takes 1 argument, not 2"},
    {"#define F(a) a\n F(1", "m.pml:2:2", "is never closed"},
    {"#define F(a) a##+\n F(1)", "m.pml:2:2", "joins '1' and '+'"},
    {"#include \"none.h\"", "m.pml:1:10", "cannot include 'none.h'"},
    {"#include \"..\"", "m.pml:1:10", "not a regular file"},
    {"#include <stdio.h>", "m.pml:1:1", "own headers are not read"},
    {"#include \"m.pml\"", "m.pml:1:1", "includes are nested more than 200 deep"},
};

TEST_LOOP(a_mistake_in_the_text_has_a_place_and_a_cause, SD_LENGTH(mistakes)) {
    pml_text out;
    ck_assert_int_eq(preprocess(mistakes[_i].text, "", &out), SD_BAD_INPUT);
    assert_contains(err->message, mistakes[_i].message);
    ck_assert_str_eq(err->place, mistakes[_i].place);
}

TEST(a_define_that_the_text_never_mentions_is_refused) {
    pml_text out;
    ck_assert_int_eq(preprocess("#ifdef FAST\n#endif", "FATS", &out), SD_BAD_INPUT);
    assert_contains(err->message, "never mentions 'FATS'");
    assert_contains(err->notes, "FAST");
    ck_assert_int_eq(preprocess("", "=1", &out), SD_BAD_INPUT);
    assert_contains(err->message, "expected NAME or NAME=VALUE");
}

static void keep_warning(void *context, const sd_warning *warning) {
    sd_text_printf(context, "%s: %s\n", warning->text->place, warning->text->message);
}

TEST(the_preprocessor_warns_of_what_may_not_be_meant) {
    sd_text warnings = {.arena = arena};
    pml_text out;
    assert_ok(preprocess_observed("#define N 1\n#define N 1\n#define N 2\n#warning slow\n0..N", "",
                                  &(sd_observer){.warn = keep_warning, .context = &warnings}, &out));
    ck_assert_str_eq(
        warnings.at,
        "m.pml:3:9: the macro 'N' is defined again, differently\n"
        "m.pml:4:1: #warning slow\n"
        "m.pml:5:4: the macro 'N' is not replaced here, since the C preprocessor takes '0..N' for a number\n");
}

TEST(tokens_lead_back_through_macros) {
    pml_text out;
    assert_ok(preprocess("#define N 2\n#define SET(v) \\\n v = N\nSET(\n  x) y", "N=3", &out));
    ck_assert_str_eq(spelled(&out.expanded), "x = 3\ny");
    const sd_token *tokens = out.expanded.tokens.at;
    const pml_provenance *from = out.expanded.provenance.at;
    ck_assert(tokens[0].span.line == 5 && tokens[0].span.column == 3 && from[0].macro == 1);
    ck_assert(tokens[1].span.line == 4 && tokens[1].span.last_line == 5 && from[1].macro == 1);
    ck_assert(from[1].written.line == 3 && from[1].written.column == 4);
    ck_assert(from[2].macro == 1 && from[3].macro == SD_NONE);
    const pml_macro *macros = out.macros.at;
    ck_assert(out.macros.count == 2 && macros[0].span.line == 1 && macros[1].span.last_line == 3);
    ck_assert_str_eq(macros[0].body, "3");
    ck_assert_str_eq(macros[1].body, "v = N");

    const sd_source *property;
    pml_tokens tokens_of_property;
    assert_ok(sd_source_of_text(arena, "--never", "x > N", &property));
    assert_ok(sd_pml_expand(arena, &out, property, &tokens_of_property, err));
    ck_assert_str_eq(spelled(&tokens_of_property), "x > 3");
}

TEST(files_are_included_from_the_same_revision_as_often_as_asked) {
    ck_assert_int_eq(shell("mkdir lib").code, 0);
    write_file("m.pml", "#define H \"lib/a.h\"\n#include H\n#include H\nend");
    write_file("lib/a.h", "#include \"b.h\"\nold");
    write_file("lib/b.h", "#pragma once\nonce");
    ck_assert_int_eq(shell("git init -q && git add . && " GIT "commit -qm first").code, 0);
    write_file("lib/a.h", "new");
    const sd_source *source;
    pml_text out;
    assert_ok(sd_source_fetch(arena, "HEAD:m.pml", NULL, &source, err));
    assert_ok(sd_pml_preprocess(arena, source, (sd_names){0}, NULL, &out, err));
    ck_assert_str_eq(spelled(&out.expanded), "once\nold\nold\nend");
    ck_assert_uint_eq(out.sources.count, 3);
    ck_assert_str_eq(out.expanded.tokens.at[0].span.source->name, "HEAD:lib/b.h");
}

TEST_LOOP(macros_that_grow_or_nest_without_bound_are_refused, 5) {
    static const struct {
        const char *start, *open, *close, *message;
        int depth;
    } shapes[] = {
        {"#define F(a) a a\n", "F(", ")", "more than 2,000,000 tokens", 60},
        {"#define J(a) a##a\n#define F(a) J(a)\n", "F(", ")", "more than 2,000,000 tokens", 60},
        {"#define S(a) #a\n#define F(a) S(a)\n", "F(", ")", "more than 2,000,000 tokens", 60},
        {"#define F(a) a\n", "F(", ")", "nested more than 1,000 deep", 1001},
        {"#if ", "(", ")", "nested more than 1,000 deep", 1001},
    };
    sd_text text = {.arena = arena};
    sd_text_add(&text, shapes[_i].start);
    for (int i = -shapes[_i].depth; i <= shapes[_i].depth; i++)
        sd_text_add(&text, i < 0 ? shapes[_i].open : i ? shapes[_i].close : "x");
    pml_text out;
    ck_assert_int_eq(preprocess(text.at, "", &out), SD_BAD_INPUT);
    assert_contains(err->message, shapes[_i].message);
}

/* ---- Against GCC ---- */

#define PICK(random, ...) \
    ((const char *[]){__VA_ARGS__}[sd_random_below(random, SD_LENGTH(((const char *[]){__VA_ARGS__})))])

static void add_gap(sd_text *text, sd_random *r, bool is_directive) {
    sd_text_add(text,
                PICK(r, "", "", " ", " ", " ", " ", " ", "/**/", "\\\n", " \\\n", "/*\n*/", is_directive ? " " : "\n"));
}

static void add_words(sd_text *text, sd_random *r, int depth, bool is_directive) {
    for (uint32_t n = sd_random_below(r, 5); n--;) {
        if (depth && !sd_random_below(r, 3)) {
            const char *name = PICK(r, " F", " G", " V", " J", " ");
            sd_text_add(text, name);
            add_gap(text, r, is_directive);
            for (int argument = 0; argument < (strpbrk(name, "GVJ") ? 2 : 1); argument++) {
                sd_text_add(text, argument ? "," : "(");
                if (name[1] == 'J')
                    sd_text_add(text, PICK(r, "", "A", "x", "z"));
                else
                    add_words(text, r, depth - 1, is_directive);
            }
            sd_text_add(text, ")");
        } else {
            sd_text_add(text,
                        PICK(r, "A", "B", "F", "x", "y", "z", "1", "-", "+", "!", "?", ".", ":", "<", ">", "=", "&"));
        }
        add_gap(text, r, is_directive);
    }
}

static void add_condition(sd_text *text, sd_random *r, int depth) {
    if (!depth) {
        sd_text_add(text, PICK(r, "0", "1", "2", "-3", "7u", "0x40", "017", "'a'", "defined A", "defined(B)", "other"));
        return;
    }
    bool is_bracketed = sd_random_below(r, 2);
    sd_text_add(text, is_bracketed ? PICK(r, "(", "!(", "~(", "-(") : "");
    add_condition(text, r, depth - 1);
    sd_text_printf(text, " %s ",
                   PICK(r, "+", "-", "*", "/ 3 +", "% -5 -", "<<", ">>", "<", "<=", ">", ">=", "==", "!=", "&", "|",
                        "^", "&&", "||", "? -1 :"));
    add_condition(text, r, depth - 1);
    sd_text_add(text, is_bracketed ? ")" : "");
}

static const char *random_text(sd_random *r) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "#define J(x, y) x ## y\n");
    for (int part = 0; part < 12; part++) {
        const char *head = PICK(r, "A ", "B ", "F(x)", "G(x, y)", "V(x, y...)");
        sd_text_printf(&text, "#undef %c\n#define %s", head[0], head);
        add_words(&text, r, 1, true);
        sd_text_add(&text, " \n#if ");
        add_condition(&text, r, 3);
        sd_text_add(&text, "\nyes\n#endif\n");
        add_words(&text, r, 2, false);
        sd_text_add(&text, " ;\n");
    }
    const char *whole;
    assert_ok(sd_text_finish(&text, &whole));
    return whole;
}

/* What GCC prints has no macros left, so preprocessing it only splits it. */
TEST_LOOP(random_texts_give_the_tokens_and_line_ends_of_cpp, 60) {
    const char *text = random_text(&(sd_random){(uint64_t)_i});
    write_file("m.pml", text);
    outcome printed = shell("cpp -std=gnu99 -w -x c m.pml");
    pml_text out;
    if (printed.code)
        ck_assert_int_eq(preprocess(text, "", &out), SD_BAD_INPUT);
    else
        ck_assert_str_eq(expanded(text, ""), expanded(printed.out, ""));
}
