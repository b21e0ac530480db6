/* Random finite processes behave as a plain interpreter of the rules says, which knows no slots, caches or counters. */
#include "tests/lang/csp/csp.h"

typedef enum {
    STOP,
    SKIP,
    PREFIX,
    GUARD,
    IF,
    CHOICE,
    INTERNAL,
    EXTERNAL,
    SEQUENCE,
    INTERRUPT,
    PARALLEL,
    INTERLEAVE,
    HIDE,
    ATOMIC
} kind;

/* The first three are plain events, and have a bit in alphabets. */
typedef enum { A, B, C, FLIP, SEND, RECEIVE, TAU, MET, TERMINATE } action;
static const char *const written[] = {"a", "b", "c", "flip{x = 1 - x}", "r!0", "r?0", "tau"};
static const char *const labels[] = {"a", "b", "c", "flip", NULL, NULL, "tau", "r.0", "terminate"};

typedef struct term {
    kind kind;
    action action;   /* of a prefix, or what is hidden */
    unsigned shared; /* the events in both alphabets of a parallel composition */
    const struct term *left, *right;
} term;

typedef struct {
    action action;
    bool atomic, flips;
    const term *target;
} step;

typedef SD_VEC(step) steps;

static const term stop = {.kind = STOP}, skip = {.kind = SKIP};

static const term *make(sd_arena *memory, term t) {
    if (t.kind == SEQUENCE && t.left->kind <= SKIP)
        return t.left->kind == SKIP ? t.right : &stop;
    if (t.kind == INTERLEAVE && t.left->kind <= SKIP && t.left->kind == t.right->kind)
        return t.left;
    return memcpy(sd_alloc(memory, 1, sizeof t), &t, sizeof t);
}

static unsigned alphabet(const term *t) {
    if (!t)
        return 0;
    unsigned inner = alphabet(t->left) | alphabet(t->right);
    return t->kind == HIDE ? inner & ~(1U << t->action)
                           : inner | (t->kind == PREFIX && t->action <= C ? 1U << t->action : 0);
}

static const term *random_term(sd_arena *memory, sd_random *random, int size, sd_text *text) {
    static const char *const symbols[] = {[CHOICE] = "[]", "<>", "[*]", ";", "interrupt", "||", "|||"};
    static const kind kinds[] = {PREFIX,   PREFIX,    PREFIX,   PREFIX,   GUARD,      IF,
                                 HIDE,     ATOMIC,    CHOICE,   INTERNAL, EXTERNAL,   SEQUENCE,
                                 SEQUENCE, INTERRUPT, PARALLEL, PARALLEL, INTERLEAVE, INTERLEAVE};
    term t = {.kind = size > 1 ? kinds[sd_random_below(random, SD_LENGTH(kinds))] : PREFIX};
    t.action = sd_random_below(random, TAU + 1);
    if (size <= 0) {
        sd_text_add(text, t.action < B ? "Stop" : "Skip");
        return t.action < B ? &stop : &skip;
    }
    bool is_binary = t.kind >= CHOICE && t.kind <= INTERLEAVE;
    int right_size = is_binary ? size / 2 : 0;
    sd_text_add(text, t.kind == GUARD    ? "([x == 0] "
                      : t.kind == IF     ? "(if (x == 1) {"
                      : t.kind == ATOMIC ? "(atomic{"
                                         : "(");
    if (t.kind == PREFIX)
        sd_text_printf(text, "%s -> ", written[t.action]);
    t.left = random_term(memory, random, is_binary ? size - right_size : size - 1, text);
    if (is_binary) {
        sd_text_printf(text, " %s ", symbols[t.kind]);
        t.right = random_term(memory, random, right_size, text);
        t.shared = t.kind == PARALLEL ? alphabet(t.left) & alphabet(t.right) : 0;
    } else if (t.kind == HIDE) {
        t.action = t.action <= FLIP ? t.action : MET;
        sd_text_printf(text, " \\ {%s}", labels[t.action]);
    }
    sd_text_add(text, t.kind == IF || t.kind == ATOMIC ? "})" : ")");
    return make(memory, t);
}

static void add(sd_arena *memory, steps *out, step s) {
    ck_assert(SD_PUSH(memory, *out, s) == SD_OK);
}

static steps steps_of(sd_arena *memory, const term *t, bool x);

/* What becomes of one operand's step, if the other takes no part. */
static void lift(sd_arena *memory, const term *t, bool is_left, step s, steps *out) {
    term next = *t;
    *(is_left ? &next.left : &next.right) = s.target;
    bool is_side_by_side = t->kind == PARALLEL || t->kind == INTERLEAVE;
    if (is_side_by_side && (s.action == TERMINATE || t->shared >> s.action & 1))
        return;
    if (t->kind == SEQUENCE && s.action == TERMINATE)
        s = (step){TAU, s.atomic, false, t->right};
    else if (t->kind != CHOICE && t->kind != GUARD && s.action != TERMINATE &&
             (s.action == TAU || (t->kind != EXTERNAL && (t->kind != INTERRUPT || is_left))))
        s.target = make(memory, next);
    s.action = t->kind == HIDE && s.action == t->action ? TAU : s.action;
    s.atomic |= t->kind == ATOMIC;
    add(memory, out, s);
}

static void pair(sd_arena *memory, const term *t, step l, step r, steps *out) {
    bool meets = (l.action == SEND && r.action == RECEIVE) || (l.action == RECEIVE && r.action == SEND);
    term next = *t;
    next.left = l.target;
    next.right = r.target;
    if (meets || (l.action == r.action && (l.action == TERMINATE || t->shared >> l.action & 1)))
        add(memory, out,
            (step){meets ? MET : l.action, l.atomic || r.atomic, false,
                   l.action == TERMINATE ? &stop : make(memory, next)});
}

static steps steps_of(sd_arena *memory, const term *t, bool x) {
    steps out = {0};
    if (t->kind == SKIP)
        add(memory, &out, (step){TERMINATE, .target = &stop});
    if (t->kind == PREFIX)
        add(memory, &out, (step){t->action, .flips = t->action == FLIP, .target = t->left});
    if (t->kind == IF || t->kind == INTERNAL)
        add(memory, &out, (step){TAU, .target = t->kind == INTERNAL || x ? t->left : &skip});
    if (t->kind == INTERNAL)
        add(memory, &out, (step){TAU, .target = t->right});
    if (t->kind <= PREFIX || t->kind == IF || t->kind == INTERNAL || (t->kind == GUARD && x))
        return out;
    steps left = steps_of(memory, t->left, x),
          right = t->right && t->kind != SEQUENCE ? steps_of(memory, t->right, x) : (steps){0};
    for (size_t i = 0; i < left.count + right.count; i++)
        lift(memory, t, i < left.count, i < left.count ? left.at[i] : right.at[i - left.count], &out);
    for (size_t i = 0; (t->kind == PARALLEL || t->kind == INTERLEAVE) && i < left.count * right.count; i++)
        pair(memory, t, left.at[i / right.count], right.at[i % right.count], &out);
    return out;
}

static uint64_t behaviour(const term *t, bool x) {
    SD_SCRATCH(scratch);
    steps all = steps_of(&scratch, t, x);
    uint64_t *hashes = sd_alloc(&scratch, all.count, sizeof *hashes);
    size_t count = 0;
    bool atomic = false;
    for (size_t i = 0; i < all.count; i++)
        atomic |= all.at[i].atomic && labels[all.at[i].action];
    for (size_t i = 0; i < all.count; i++)
        if (labels[all.at[i].action] && all.at[i].atomic >= atomic)
            hashes[count++] =
                csp_step_hash(labels[all.at[i].action], behaviour(all.at[i].target, x != all.at[i].flips));
    return csp_set_hash(hashes, count);
}

TEST_LOOP(a_random_process_behaves_as_the_rules_say, 3) {
    uint64_t states = 0;
    for (uint64_t seed = 300 * (uint64_t)_i; seed < 300 * ((uint64_t)_i + 1); seed++) {
        SD_SCRATCH(scratch);
        sd_text text = {.arena = &scratch};
        sd_text_add(&text, "var x; channel r 0; S = ");
        const term *t = random_term(&scratch, &(sd_random){seed}, 8, &text);
        const sd_lts *lts = csp_lts(&scratch, text.at, (sd_gen_options){0});
        ck_assert_msg(csp_behaviour(lts) == behaviour(t, false), "%s", text.at);
        states += lts->state_count;
    }
    ck_assert_uint_gt(states, 2000);
}

TEST_LOOP(a_random_process_steps_alike_whole_and_by_leaves, 3) {
    for (uint64_t seed = 150 * (uint64_t)_i; seed < 150 * ((uint64_t)_i + 1); seed++) {
        SD_SCRATCH(scratch);
        sd_text text = {.arena = &scratch};
        sd_text_add(&text, "var x; channel r 0; S = (r?0 -> r!0 -> Skip) ||| [true] ");
        random_term(&scratch, &(sd_random){seed}, 12, &text);
        csp_assert_leaves_agree(&scratch, text.at, (sd_gen_options){0});
    }
}
