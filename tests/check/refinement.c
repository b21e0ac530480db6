/* The three refinements, divergence and determinism against their definitions, on small random LTSs in CSP#. */
#include "tests/support/checking.h"

enum { STATES = 5, TAU = 0, LABELS = 3 };

/* Sets of states are bits. */
typedef struct {
    unsigned to[STATES][LABELS];
} machine;

static const char *const labels[LABELS] = {"tau", "a", "b"};

static void mutate(machine *m, sd_random *random, int changes) {
    while (changes--) {
        uint32_t state = sd_random_below(random, STATES), label = sd_random_below(random, LABELS);
        m->to[state][label] ^= 1U << sd_random_below(random, STATES);
    }
}

/* `[]` lets any step, tau too, pick the side. The event that never happens keeps equal states apart. */
static void write_machine(sd_text *text, char name, const machine *m) {
    for (int s = 0; s < STATES; s++) {
        sd_text_printf(text, "%c%d() = [false] never.%d -> Stop", name, s, s);
        for (int label = 0; label < LABELS; label++)
            for (int t = 0; t < STATES; t++)
                if (m->to[s][label] >> t & 1)
                    sd_text_printf(text, " [] %s -> %c%d()", labels[label], name, t);
        sd_text_add(text, ";\n");
    }
}

static unsigned step(const machine *m, unsigned set, int label) {
    unsigned next = 0;
    for (int s = 0; s < STATES; s++)
        next |= set >> s & 1 ? m->to[s][label] : 0;
    return next;
}

static unsigned closed(const machine *m, unsigned set) {
    for (int i = 0; i < STATES; i++)
        set |= step(m, set, TAU);
    return set;
}

static bool diverges(const machine *m, unsigned set) {
    for (int i = 0; i <= STATES; i++)
        set = step(m, set, TAU);
    return set != 0;
}

static bool refuses(const machine *m, unsigned set, unsigned refusal) {
    for (int s = 0; s < STATES; s++)
        if (set >> s & 1 && !m->to[s][TAU] && !(refusal & 1 && m->to[s][1]) && !(refusal & 2 && m->to[s][2]))
            return true;
    return false;
}

typedef bool seen_pairs[1 << STATES][1 << STATES];

/* `mine` and `theirs` are what each side can be in after one trace. */
static bool refines(const machine *p, const machine *q, unsigned mine, unsigned theirs, sd_property_kind kind,
                    seen_pairs seen) {
    if (!mine || seen[mine][theirs] || (kind == SD_REFINES_DIVERGENCES && diverges(q, theirs)))
        return true;
    seen[mine][theirs] = true;
    bool holds = theirs && !(kind == SD_REFINES_DIVERGENCES && diverges(p, mine));
    for (unsigned refusal = 0; refusal < 4 && kind != SD_REFINES_TRACES; refusal++)
        holds = holds && (!refuses(p, mine, refusal) || refuses(q, theirs, refusal));
    for (int label = 1; label < LABELS; label++)
        holds = holds && refines(p, q, closed(p, step(p, mine, label)), closed(q, step(q, theirs, label)), kind, seen);
    return holds;
}

static bool expected(const machine *p, const machine *q, sd_property_kind kind) {
    unsigned reached = 1;
    bool forks = false;
    for (int i = 0; i < STATES * LABELS; i++)
        reached |= step(p, reached, i % LABELS);
    for (int i = 0; i < STATES * LABELS; i++)
        forks = forks || (reached >> i / LABELS & 1 && __builtin_popcount(p->to[i / LABELS][i % LABELS]) > 1);
    if (kind == SD_DIVERGENCE_FREE || kind == SD_DETERMINISTIC)
        return kind == SD_DETERMINISTIC ? !forks : !diverges(p, reached);
    return refines(p, q, closed(p, 1), closed(q, 1), kind, (seen_pairs){{false}});
}

TEST_LOOP(assertions_mean_what_their_definitions_say, 3) {
    sd_random random = {(uint64_t)_i};
    unsigned verdicts_met[5] = {0};
    for (int round = 0; round < 120; round++) {
        machine p = {0}, q;
        mutate(&p, &random, 6 + round % 6);
        q = p;
        mutate(&q, &random, 1 + round % 4);
        sd_text text = {.arena = arena};
        write_machine(&text, 'P', &p);
        write_machine(&text, 'Q', &q);
        sd_text_add(&text, "#assert P0 refines Q0; #assert P0 refines <F> Q0; #assert P0 refines <FD> Q0;\n"
                           "#assert P0 divergencefree; #assert P0 deterministic;");
        sd_results results = {0};
        sd_check_options options = {.search = round % 2 ? SD_SEARCH_BFS : SD_SEARCH_RDFS};
        assert_ok(sd_check(arena, input_named("m.csp", text.at), &(sd_gen_options){.max_memory = 1 << 30}, &options,
                           &results, err));
        for (size_t i = 0; i < SD_LENGTH(verdicts_met); i++) {
            sd_result r = results.at[i];
            if (r.verdict != (expected(&p, &q, r.property.kind) ? SD_VALID : SD_INVALID))
                ck_abort_msg("%s is called %s:\n%s", r.property.text, sd_verdict_name(r.verdict), text.at);
            verdicts_met[i] |= 1U << r.verdict;
        }
    }
    for (size_t i = 0; i < SD_LENGTH(verdicts_met); i++)
        ck_assert_uint_eq(verdicts_met[i], 1U << SD_VALID | 1U << SD_INVALID);
}

/* Q guesses the twelfth event from the end, so its normal form has 4,096 sets, each of which holds the first. */
TEST(a_refinement_skips_the_sets_that_hold_an_earlier_one) {
    const char *model = "P = a -> P [] b -> P;\nQ = a -> Q [] b -> Q [] a -> R(11);\n"
                        "R(n) = [n > 0] (a -> R(n - 1) [] b -> R(n - 1));\n#assert P refines Q;\n";
    sd_results results = {0};
    assert_ok(
        sd_check(arena, input_named("m.csp", model), &(sd_gen_options){0}, &(sd_check_options){0}, &results, err));
    ck_assert_int_eq(results.at->verdict, SD_VALID);
    ck_assert_uint_le(results.at->states.value, 10);
}
