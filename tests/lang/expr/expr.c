/* Tokens, the grammar, canonical texts, typed values and their errors. */
#include "base/team.h"
#include "lang/expr/atom.h"
#include "lang/expr/footprint.h"
#include "lang/expr/parse.h"
#include "tests/support/test.h"

static const sd_source *source_of(const char *text) {
    sd_source *source = sd_alloc(arena, 1, sizeof *source);
    *source = (sd_source){"text", text, strlen(text)};
    return source;
}

static const sd_variable x = {"x", NULL, 0, 0, SD_TYPE_INT, 0, 255}, a = {"a", NULL, 1, 3, SD_TYPE_INT, 0, 255};

static sd_status resolve(sd_parser *p, const sd_expr **out) {
    sd_span span = p->tokens.next->span;
    const sd_expr *index;
    if (sd_accept(&p->tokens, "x"))
        return sd_expr_variable(&p->factory, &x, span, out);
    SD_TRY(sd_expect(&p->tokens, "a"));
    SD_TRY(sd_expect(&p->tokens, "["));
    SD_TRY(sd_parse_expression(p, &index));
    SD_TRY(sd_expect(&p->tokens, "]"));
    SD_TRY(sd_expr_variable(&p->factory, &a, span, out));
    return sd_expr_apply(&p->factory, SD_OP_INDEX, *out, index, span, out);
}

#define PLAIN (&(sd_expr_factory){arena, NULL, err})

static sd_status parse(const char *text, const sd_expr **out) {
    return sd_parse_source(&(sd_parser){.factory = *PLAIN, .resolve = resolve}, source_of(text), out);
}

static const sd_expr *tree_of(const char *text) {
    const sd_expr *expr;
    assert_ok(parse(text, &expr));
    return expr;
}

static const char *printed(const sd_expr *expr) {
    sd_text text = {.arena = arena};
    sd_expr_print(NULL, expr, NULL, &text);
    return text.at;
}

TEST(tokens_know_their_places) {
    sd_tokens tokens;
    const char *const symbols[] = {".", "..", "|", "|||", NULL};
    assert_ok(sd_lex(arena, source_of("é1 /* ü\n */ 1..2 // no\n\xc2\xa0||||\"a b\"\n\n"),
                     &(sd_lexicon){.symbols = symbols}, &tokens, err));
    sd_text all = {.arena = arena};
    for (const sd_token *t = tokens.next; t == tokens.next || t[-1].kind != SD_TOKEN_END; t++)
        sd_text_printf(&all, "%s@%u:%u ", t->text, t->span.line, t->span.column);
    ck_assert_str_eq(all.at, "é1@1:1 1@2:5 ..@2:6 2@2:8 |||@3:2 |@3:5 a b@3:6 @3:11 ");
}

static const char *const bad_texts[][3] = {
    {"1 + /* no end", "text:1:5", "this comment is never closed"},
    {"\"no end\n\"", "text:1:1", "this string is never closed"},
    {"1 \xe2\x80\x93 2", "text:1:3", "unexpected character '\xe2\x80\x93'"},
    {"1\xcd\xbe", "text:1:2", "unexpected character '\xcd\xbe'"}, /* the Greek question mark looks like a semicolon */
    {"2 \xc3\x97 3", "text:1:3", "unexpected character '\xc3\x97'"},
    {"2147483648", "text:1:1", "this number does not fit in 32 bits"},
    {"99999999999999999999999", "text:1:1", "this number does not fit in 32 bits"},
    {"(1 + 2", "text:1:7", "expected ')', found the end of the text"},
    {"1 2", "text:1:3", "expected an operator, found '2'"},
};

TEST_LOOP(a_bad_text_is_refused_at_its_place, SD_LENGTH(bad_texts)) {
    const sd_expr *expr;
    ck_assert_int_eq(parse(bad_texts[_i][0], &expr), SD_BAD_INPUT);
    ck_assert_str_eq(err->place, bad_texts[_i][1]);
    ck_assert_str_eq(err->message, bad_texts[_i][2]);
}

static const char *repeated(const char *part, int times, const char *end) {
    sd_text text = {.arena = arena};
    while (times--)
        sd_text_add(&text, part);
    sd_text_add(&text, end);
    return text.at;
}

TEST(depth_is_limited_but_not_the_length_of_a_conjunction) {
    const sd_expr *expr;
    const sd_code *code;
    ck_assert_int_eq(parse(repeated("(", 100000, "1"), &expr), SD_BAD_INPUT);
    assert_contains(err->message, "nested more than 1000 deep");
    ck_assert_int_eq(parse(repeated("x + ", 100000, "1"), &expr), SD_BAD_INPUT);
    assert_contains(err->message, "more than 2,000 operators deep");
    assert_ok(sd_compile(PLAIN, tree_of(repeated("x + ", 1990, "1")), SD_TYPE_INT, &code));
    assert_ok(sd_compile(PLAIN, tree_of(repeated("x && ", 20000, "1")), SD_TYPE_INT, &code));
}

TEST(sharing_cannot_make_a_tree_huge) {
    const sd_expr *expr = tree_of("x");
    sd_status status = SD_OK;
    for (int doublings = 0; doublings < 64 && status == SD_OK; doublings++)
        status = sd_expr_apply(PLAIN, SD_OP_ADD, expr, expr, expr->span, &expr);
    ck_assert_int_eq(status, SD_BAD_INPUT);
    assert_contains(err->message, "more than 1,048,576 parts");
}

static const char *const spellings[][2] = {
    {"((x))+(1*2)", "x + 1 * 2"},
    {"x-(1-2)-3", "x - ( 1 - 2 ) - 3"},
    {"x or 1 and not 2", "( x || 1 ) && ! 2"},
    {"x && (1 && 2)", "x && 1 && 2"},
    {"x | 1 & 2 == 3", "( x | 1 ) & 2 == 3"},
    {"x imply 1 imply 2 || 3", "( x imply 1 ) imply ( 2 || 3 )"},
    {"-(-a[x<<1]) < true", "- - a [ x << 1 ] < 1"},
};

TEST_LOOP(the_canonical_text_reads_back_as_itself, SD_LENGTH(spellings)) {
    ck_assert_str_eq(printed(tree_of(spellings[_i][0])), spellings[_i][1]);
    ck_assert_str_eq(printed(tree_of(spellings[_i][1])), spellings[_i][1]);
}

TEST(folding_makes_a_footprint_exact_and_keeps_failures) {
    const sd_expr *expr;
    sd_footprint footprint = {0};
    assert_ok(sd_expr_fold(PLAIN, tree_of("1 < 2 && a[4 - 2] > 1 / 0 && (1 || x)"), NULL, &expr));
    ck_assert_str_eq(printed(expr), "a [ 2 ] > 1 / 0");
    assert_ok(sd_expr_footprint(arena, expr, &footprint));
    ck_assert_uint_eq(footprint.reads.count, 1);
    ck_assert_uint_eq(footprint.reads.at[0], 3);
}

/* With x = 3 and a = [7, 0, 1]. */
static const struct {
    const char *text;
    uint32_t distance;
} distances[] = {
    {"x == 3", 0},
    {"x == 10", 7},
    {"x > 10", 8},
    {"!(x < 10)", 7},
    {"x != 3", 1},
    {"x == 0 && a[0] == 9", 5},
    {"x == 0 || a[0] == 9", 2},
    {"x < 3 && a[x] == 5", 2},
    {"(x == 9) + (a[1] == 2) + (a[2] == 5) > 1", 6},
};

TEST_LOOP(distance_says_how_far_the_values_must_move, SD_LENGTH(distances)) {
    sd_atom atom;
    sd_machine machine;
    uint32_t distance;
    assert_ok(sd_atom_compile(PLAIN, tree_of(distances[_i].text), &atom));
    assert_ok(sd_machine_new(arena, NULL, 4, &machine));
    assert_ok(sd_atom_distance(&machine, &atom, (int32_t[]){3, 7, 0, 1}, &distance, err));
    ck_assert_uint_eq(distance, distances[_i].distance);
}

static const char *const failures[][3] = {
    {"1 + a[x]", "index 3 is out of range: a has 3 cells", "where a = [7, 0, 1], x = 3"},
    {"x % a[1]", "division by zero: 3 % 0", "where x = 3, a = [7, 0, 1]"},
    {"x + 2147483647", "overflow: 3 + 2147483647 does not fit in 32 bits", "where x = 3"},
    {"1 << -x", "a shift must be by 0 to 31 bits: 1 << -3", "where x = 3"},
};

TEST_LOOP(a_failure_names_the_values_involved, SD_LENGTH(failures)) {
    sd_atom atom;
    sd_machine machine;
    int32_t value;
    assert_ok(sd_atom_compile(PLAIN, tree_of(failures[_i][0]), &atom));
    assert_ok(sd_machine_new(arena, NULL, 4, &machine));
    ck_assert_int_eq(sd_atom_evaluate(&machine, &atom, (int32_t[]){3, 7, 0, 1}, &value, err), SD_RUN_ERROR);
    ck_assert_str_eq(err->message, failures[_i][1]);
    assert_contains(err->notes, failures[_i][2]);
}

TEST(an_endless_loop_is_stopped) {
    const sd_expr *loop;
    int32_t value;
    assert_ok(sd_expr_apply(PLAIN, SD_OP_WHILE, tree_of("1"), tree_of("2"), (sd_span){0}, &loop));
    ck_assert_int_eq(sd_expr_value(PLAIN, loop, NULL, SD_TYPE_NONE, &value), SD_BAD_INPUT);
    ck_assert_str_eq(err->message, "this loop has not ended after 10,000,000 rounds");
}

/* Puts its second argument in place of its first, and gives back what was there. */
static sd_status exchange(sd_call *call) {
    if (call->arguments[0] == call->arguments[1])
        return sd_fail(call->err, SD_RUN_ERROR, NULL, "nothing to exchange");
    call->result = call->arguments[0];
    call->arguments[0] = call->arguments[1];
    return SD_OK;
}

TEST(a_native_can_update_a_place_or_fail) {
    static const sd_native native = {"exchange", exchange, true};
    static const sd_variable cells = {"cells", NULL, 0, 2, SD_TYPE_ANY, 0, 0};
    sd_expr_factory factory = {arena, NULL, err};
    const sd_expr *operands[2], *call;
    const sd_code *code;
    sd_machine machine;
    sd_any result;
    assert_ok(sd_pool_new(arena, &factory.pool));
    assert_ok(sd_expr_variable(&factory, &cells, (sd_span){0}, &operands[0]));
    assert_ok(sd_expr_apply(&factory, SD_OP_INDEX, operands[0], tree_of("1"), (sd_span){0}, &operands[0]));
    assert_ok(sd_expr_constant(&factory, SD_TYPE_BOOL, true, (sd_span){0}, &operands[1]));
    sd_expr shape = {.op = SD_OP_CALL, .native = &native, .operands = operands, .count = 2, .span = tree_of("1")->span};
    assert_ok(sd_expr_new(&factory, shape, &call));
    assert_ok(sd_compile(&factory, call, SD_TYPE_ANY, &code));
    assert_ok(sd_machine_new(arena, factory.pool, 2, &machine));
    sd_machine_enter(&machine, (sd_any[]){0, SD_FALSE}, NULL);
    assert_ok(sd_machine_run(&machine, code, &result, err));
    ck_assert_int_eq(result, SD_FALSE);
    ck_assert_int_eq(machine.slots[1], SD_TRUE);
    ck_assert_int_eq(sd_machine_run(&machine, code, &result, err), SD_RUN_ERROR);
    ck_assert_str_eq(err->place, "text:1:1");
    ck_assert_str_eq(err->message, "nothing to exchange");
    assert_contains(err->notes, "where cells = [0, true]");
}

enum { SHARED_TUPLES = 20000, FILLERS = 4 };

typedef struct {
    sd_pool *pool;
    uint32_t ids[FILLERS][SHARED_TUPLES];
} filling;

static sd_status fill(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    filling *f = context;
    for (int32_t n = 0; n < SHARED_TUPLES; n++) {
        SD_TRY(sd_pool_add(f->pool, (uint32_t)n % 2, (int32_t[]){n / 2, 7}, 2, &f->ids[task][n]));
        if (sd_pool_at(f->pool, f->ids[task][n])->items[0] != n / 2)
            return SD_RUN_ERROR;
    }
    return SD_OK;
}

TEST(threads_agree_on_the_ids_in_a_pool) {
    filling *f = sd_alloc(arena, 1, sizeof *f);
    uint32_t next;
    assert_ok(sd_pool_new(arena, &f->pool));
    assert_ok(sd_parallel(FILLERS, FILLERS, fill, f));
    for (int task = 1; task < FILLERS; task++)
        ck_assert(!memcmp(f->ids[0], f->ids[task], sizeof f->ids[0]));
    assert_ok(sd_pool_add(f->pool, 0, NULL, 0, &next));
    ck_assert_uint_eq(next, SHARED_TUPLES);
}
