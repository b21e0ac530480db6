/* The laws of the model contract, on every example of every language and on random models. A new language is tested
 * here as soon as it has an example. */
#include "base/hash.h"
#include "base/text.h"
#include "gen/explicit/set.h"
#include "lang/open.h"
#include "model/groups.h"
#include "model/rules.h"
#include "model/unknown.h"
#include "tests/support/random_models.h"
#include "tests/support/test.h"

#include <glob.h>

enum { SCRAMBLES = 2, MOST_ANSWERS = 256 };

/* Check records every assertion that passes, which takes too long for millions. */
#define REQUIRE(s, condition, what) \
    ((condition) ? (void)0 : ck_abort_msg("%s: %s\n%.3000s", (s)->model->name, what, (s)->text))

typedef struct {
    const sd_model *model;
    const char *text; /* to show on failure */
    const sd_groups *groups;
    const sd_rules *rules; /* may be NULL */
    sd_stepper *stepper;
    sd_moves moves;
    sd_participants participants;
    sd_stepper *consulting; /* it takes unknown values; may be NULL */
    sd_oracle oracle;
    sd_moves guessed;
    sd_state_set states;
    sd_random random;
    int32_t *state, *other;
} subject;

/* What a call gave. Its moves are a multiset, so their hashes add up. */
typedef struct {
    bool failed, active;
    uint64_t count, hash;
} result;

static uint64_t hash_of_last_writes(const sd_write *writes, uint32_t count) {
    uint64_t sum = 0;
    for (uint32_t w = 0; w < count; w++) {
        uint32_t later = w + 1;
        while (later < count && writes[later].slot != writes[w].slot)
            later++;
        sum += later == count ? sd_hash_bytes(&writes[w], sizeof *writes) : 0;
    }
    return sum;
}

static result result_of(sd_status status, const sd_moves *moves, bool active) {
    if (status == SD_RUN_ERROR)
        return (result){.failed = true};
    assert_ok(status);
    result r = {.active = active, .count = moves->moves.count};
    for (size_t m = 0; m < moves->moves.count; m++) {
        const sd_move *move = &moves->moves.at[m];
        uint32_t fields[] = {move->label, move->origin, move->rule, move->component, move->terminates, move->fails};
        uint64_t hash = sd_hash_bytes(fields, sizeof fields);
        r.hash += sd_hash_next(hash, hash_of_last_writes(moves->writes.at + move->first_write, move->write_count));
    }
    return r;
}

static bool are_equal(result a, result b) {
    return a.failed == b.failed && a.active == b.active && a.count == b.count && a.hash == b.hash;
}

static bool has(sd_list list, uint32_t id) {
    for (uint32_t i = 0; i < list.count; i++)
        if (list.at[i] == id)
            return true;
    return false;
}

static result run_group(subject *s, uint32_t group, const int32_t *state) {
    bool active = false;
    s->moves.unread.count = 0;
    sd_status status = s->groups->moves(s->groups, group, s->stepper, state, &s->moves, &active, err);
    s->moves.unread.count = status == SD_OK ? s->moves.unread.count : 0;
    return result_of(status, &s->moves, active);
}

static uint64_t hash_of_unread(const subject *s) {
    return s->moves.unread.count ? sd_hash_bytes(s->moves.unread.at, s->moves.unread.count * sizeof(uint32_t)) : 0;
}

/* A state in which each slot that the group does not list has its value from some other state. */
static const int32_t *scrambled(subject *s, const sd_group *group) {
    const sd_model *model = s->model;
    for (uint32_t slot = 0; slot < model->slot_count;) {
        const int32_t *donor = sd_state_set_get(&s->states, sd_random_below(&s->random, s->states.count));
        for (uint32_t run = 1 + sd_random_below(&s->random, model->slot_count / 4 + 1);
             run-- && slot < model->slot_count; slot++)
            s->other[slot] = donor[slot];
    }
    for (uint32_t i = 0; i < group->reads.count; i++)
        s->other[group->reads.at[i]] = s->state[group->reads.at[i]];
    return s->other;
}

/* The same for each slot that the last run named as unread. */
static const int32_t *unread_scrambled(subject *s) {
    memcpy(s->other, s->state, s->model->slot_count * sizeof *s->other);
    const int32_t *donor = sd_state_set_get(&s->states, sd_random_below(&s->random, s->states.count));
    for (size_t i = 0; i < s->moves.unread.count; i++)
        s->other[s->moves.unread.at[i]] = donor[s->moves.unread.at[i]];
    return s->other;
}

/* Whether the run on unknown values gave the same as the last on known ones, but for unknown values in its writes. */
static bool covers(subject *s) {
    const sd_moves *known = &s->moves, *guessed = &s->guessed;
    bool does = known->moves.count == guessed->moves.count;
    for (size_t m = 0; does && m < known->moves.count; m++) {
        const sd_move *real = &known->moves.at[m], *guess = &guessed->moves.at[m];
        uint32_t count = s->model->slot_count;
        int32_t wanted[count + 1], got[count + 1];
        sd_move_apply(known, real, memcpy(wanted, s->state, count * sizeof *wanted));
        sd_move_apply(guessed, guess, memcpy(got, s->state, count * sizeof *got));
        does = real->fails == guess->fails && real->terminates == guess->terminates;
        for (uint32_t slot = 0; slot < count; slot++)
            does &= got[slot] == wanted[slot] || sd_source_of_unknown(got[slot], count) != SD_NONE;
    }
    return does;
}

/* The group has just been run on the state, without an error. */
static void check_unknown_values(subject *s, uint32_t g, bool was_active) {
    memcpy(s->other, s->state, s->model->slot_count * sizeof *s->other);
    for (uint32_t slot = 0; s->model->holds_data && slot < s->model->slot_count; slot++)
        if (s->model->holds_data[slot] && sd_random_below(&s->random, 2))
            s->other[slot] = sd_unknown_from(slot);
    s->oracle.answered = 0;
    for (uint32_t answers = 0; answers < MOST_ANSWERS; answers++) {
        bool active = false;
        s->oracle.branch_count = s->oracle.instructions = 0;
        s->guessed.unread.count = 0;
        sd_status status = s->groups->moves(s->groups, g, s->consulting, s->other, &s->guessed, &active, err);
        if (status == SD_NEEDS_VALUE || (status == SD_OK && active == was_active && covers(s)))
            return;
        REQUIRE(s, sd_oracle_advance(&s->oracle), "no answers of the oracle give the group's moves");
    }
}

static result check_group(subject *s, uint32_t g) {
    const sd_group *group = &s->groups->at[g];
    result r = run_group(s, g, s->state);
    REQUIRE(s, r.active || !r.count, "a group that has moves is not active");
    for (size_t w = 0; !r.failed && w < s->moves.writes.count; w++)
        REQUIRE(s, has(group->writes, s->moves.writes.at[w].slot), "a group writes a slot that it does not list");
    if (s->consulting && !r.failed && (r.active || !sd_random_below(&s->random, 8)))
        check_unknown_values(s, g, r.active);
    uint64_t unread = hash_of_unread(s);
    for (int i = 0; unread && i < SCRAMBLES; i++)
        REQUIRE(s, are_equal(r, run_group(s, g, unread_scrambled(s))) && hash_of_unread(s) == unread,
                "a group depends on a slot that it names as unread");
    for (int i = 0; i < SCRAMBLES; i++)
        REQUIRE(s, are_equal(r, run_group(s, g, scrambled(s, group))),
                "a group depends on a slot that it does not list");
    return r;
}

static void check_groups(subject *s, result wanted) {
    result sum = {0};
    uint32_t highest = 0;
    for (uint32_t g = 0; g < s->groups->count; g++) {
        result r = check_group(s, g);
        uint32_t priority = s->groups->at[g].priority;
        if ((!r.active && !r.failed) || priority < highest)
            continue;
        if (priority > highest)
            sum = (result){0};
        highest = priority;
        sum = (result){sum.failed || r.failed, false, sum.count + r.count, sum.hash + r.hash};
    }
    REQUIRE(s, wanted.failed ? sum.failed : are_equal(sum, wanted), "the groups do not give the moves");
}

/* They are the components whose rules the reductions are told of. */
static void check_participants(subject *s, const sd_move *move) {
    assert_ok(sd_move_participants(s->model, move, &s->participants));
    sd_list all = sd_list_of(&s->participants.components);
    REQUIRE(s, all.count && all.at[0] == move->component, "a move's own component is not its first participant");
    REQUIRE(s, s->participants.owed_count >= 1 && s->participants.owed_count <= all.count, "a move is nobody's turn");
    for (uint32_t i = 0; i < all.count; i++) {
        REQUIRE(s, !has((sd_list){all.at, i}, all.at[i]), "a component takes part twice");
        sd_list parts = s->rules ? s->rules->parts(s->rules, move->rule) : (sd_list){0};
        bool has_rule = !s->rules;
        for (uint32_t p = 0; p < parts.count; p++)
            has_rule |= s->rules->component[s->rules->rules[parts.at[p]].from] == all.at[i];
        REQUIRE(s, has_rule, "a participant follows no rule");
    }
}

static result load_and_expand(subject *s, uint32_t id) {
    memcpy(s->state, sd_state_set_get(&s->states, id), s->model->slot_count * sizeof *s->state);
    return result_of(s->model->ops->moves(s->stepper, s->state, &s->moves, err), &s->moves, false);
}

/* Random walks, which go deeper than a breadth-first search of as many steps. */
static void collect_states(subject *s, uint32_t steps) {
    for (uint32_t id = 0; steps--;) {
        result r = load_and_expand(s, id);
        uint32_t chosen = sd_random_below(&s->random, (uint32_t)r.count);
        if (r.count)
            sd_move_apply(&s->moves, &s->moves.moves.at[chosen], s->state);
        assert_ok(sd_state_set_add(&s->states, s->state, &id));
        if (r.count && s->consulting && s->moves.moves.at[chosen].terminates)
            REQUIRE(s, !load_and_expand(s, id).count, "a move follows a termination");
        if (!r.count || !sd_random_below(&s->random, 50))
            id = sd_random_below(&s->random, s->states.count);
    }
}

static bool is_ascending(sd_list slots, uint32_t limit) {
    for (uint32_t i = 0; i < slots.count; i++)
        if (slots.at[i] >= (i + 1 < slots.count ? slots.at[i + 1] : limit))
            return false;
    return true;
}

static void check_laws(const sd_input *input, const sd_gen_options *options, uint32_t steps) {
    SD_SCRATCH(scratch);
    subject s = {.text = input->source ? input->source->text : "", .moves = {&scratch}, .participants = {&scratch}};
    assert_ok(sd_input_model(&scratch, input, options, &s.model, err));
    const sd_model *model = s.model;
    assert_ok(sd_model_groups(&scratch, model, &s.groups, err));
    if (model->ops->rules)
        assert_ok(model->ops->rules(model, &scratch, &s.rules, err));
    for (const sd_group *group = s.groups->at; group < s.groups->at + s.groups->count; group++)
        REQUIRE(&s, is_ascending(group->reads, model->slot_count) && is_ascending(group->writes, model->slot_count),
                "a group's slots are out of order");
    uint32_t initial;
    assert_ok(model->ops->new_stepper(model, &scratch, &s.stepper));
    if (model->ops->consult) {
        assert_ok(model->ops->new_stepper(model, &scratch, &s.consulting));
        model->ops->consult(s.consulting, &s.oracle);
        s.guessed.arena = &scratch;
    }
    assert_ok(SD_NEW(&scratch, s.state, model->slot_count));
    assert_ok(SD_NEW(&scratch, s.other, model->slot_count));
    assert_ok(sd_state_set_start(&scratch, model->slot_count, 0, model->initial, &s.states));
    assert_ok(sd_state_set_add(&s.states, model->initial, &initial));
    collect_states(&s, steps);
    for (uint32_t id = 0; id < s.states.count; id++) {
        result all = load_and_expand(&s, id);
        for (size_t m = 0; m < all.count; m++)
            check_participants(&s, &s.moves.moves.at[m]);
        check_groups(&s, all);
    }
}

static void check_text(const char *name, const char *text, const sd_gen_options *options, uint32_t steps) {
    SD_SCRATCH(scratch);
    sd_source source = {name, text, strlen(text)};
    sd_input input;
    assert_ok(sd_input_from(&scratch, &source, NULL, &input, err));
    check_laws(&input, options, steps);
}

/* ---- Subjects ---- */

static bool is_included_by_another(const char *path) {
    return strstr(path, "/chiron/clients.") != NULL;
}

TEST(every_example_of_every_language_keeps_the_laws) {
    for (const sd_language *const *language = sd_languages; *language; language++) {
        const char *pattern;
        glob_t found;
        assert_ok(sd_format(arena, &pattern, EXAMPLE("*/*%s"), *(*language)->extensions));
        ck_assert_msg(glob(pattern, 0, NULL, &found) == 0, "%s has no example", (*language)->name);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            sd_input input;
            assert_ok(sd_input_open(arena, found.gl_pathv[i], NULL, &input, err));
            if (!is_included_by_another(input.name))
                check_laws(&input, &(sd_gen_options){0}, 1000);
        }
        globfree(&found);
    }
}

TEST(an_lts_file_keeps_the_laws) {
    sd_input input;
    assert_ok(sd_input_open(arena, EXAMPLE("files/door.fsm"), NULL, &input, err));
    check_laws(&input, &(sd_gen_options){0}, 100);
}

TEST_LOOP(random_models_keep_the_laws, 4) {
    const char *hidden = "*1*", *dropped[] = {"P1.s0.*", "set"};
    sd_gen_options plain = {0}, filtered = {.hide = {&hidden, 1, 1}, .drop = {dropped, 2, 2}};
    for (uint64_t seed = 150 * (uint64_t)_i; seed < 150 * (uint64_t)(_i + 1); seed++) {
        check_text("m.dve", random_dve(seed), seed % 3 ? &plain : &filtered, 100);
        check_text("m.csp", random_csp(seed), seed % 3 ? &plain : &filtered, 100);
        check_text("m.pml", random_promela(seed, seed % 2), seed % 3 ? &plain : &filtered, 100);
    }
}

static const char *const special_cases[][2] = {
    {"stuck-commit.dve", "byte x; process A { state a, b, c; init a; commit b; trans a -> b {}, b -> c { guard x; }; }"
                         "process B { state a; init a; trans a -> a { effect x = 1 - x; }; } system async;"},
    {"errors.dve", "byte i, a[2]; channel c;"
                   "process A { state a, b; init a; commit b; trans a -> b { effect i = i + 1; }, b -> a {}; }"
                   "process B { state a; init a; trans a -> a { guard a[i] == 0; sync c!; }; }"
                   "process C { state a, b; init a; trans a -> b { sync c?; }; } system async;"},
    {"errors.csp", "var i = 0; var a[2]; A() = atomic{ up{i++;} -> rest -> Skip }; A();"
                   "B() = [a[i] == 0] look -> B() [] put{a[i + 1] = 0;} -> B(); S() = A() ||| B();"},
    {"open-choices.csp",
     "channel c 0; A() = c?v -> (a.v -> Skip [] b -> Skip); B() = c?v -> (a.v -> Skip [] b -> Skip);"
     "C() = c?v -> (a.v -> Skip [] b -> Skip [] d -> Skip); T() = c!1 -> T();"
     "S() = C() ||| A() ||| B() ||| T();"},
    {"same-terms.csp", "P(i) = a.i -> b -> c -> Skip; S() = P(0) ||| P(1) ||| (b -> c -> Skip);"},
    {"stop-and-skip.csp", "S() = (a -> Skip) ||| (b -> Stop) ||| Skip ||| (c -> (Skip <> Stop));"},
    {"finished-heads.csp", "S() = (a -> Skip) ||| (b -> atomic{c -> Skip}) ||| (d -> (e -> Skip || f -> Skip));"},
    {"references.csp", "Two(i) = (a.i -> Skip) ||| (b.i -> Stop); S() = Two(0) ||| (Two(1) || a.1 -> Skip);"},
    {"prelude.csp", "var x = 0; P(i) = [x > 0] a.i{x--;} -> Skip; S() = set{x = 2;} -> (P(0) ||| P(1) ||| P(2));"},
    {"three-way.csp", "var x = 0; P(i) = e.x -> own.i{x = 1 - x;} -> P(i); #alphabet P {e.0, e.1};"
                      "S() = ((P(0) ||| P(1)) || (P(2) ||| P(3)) || P(4)) \\ {e.0};"},
    {"counted.csp", "var n = 0; channel c[2] 0; P() = c[n]!1 -> P(); Q(i) = c[i]?v{n = 1 - n;} -> Q(i);"
                    "S() = (|||{3} @ P()) ||| Q(0) ||| Q(1);"},
    {"storage.csp", "hvar h; var a[2]; var b[2]; var w[2]; var<Queue> q; channel c[2] 1; #define put(p) {p = [1, 0];};"
                    "A() = share{w = b; w[0] = h;} -> A() [] local{var t = a; t[1] = 1 - t[1];} -> A();"
                    "B() = [q.Count() < 2] add{q.Enqueue(a[1]); h = 1 - h;} -> B() [] whole{call(put, a);} -> B();"
                    "C() = [q.Count() > 0] c[h]!b[0]{q.Dequeue();} -> C(); D() = [call(cfull, c[0])] c[1]?v -> D();"
                    "S() = A() ||| B() ||| C() ||| D();"},
    {"spawn.csp", "var n; channel c 0; W() = c!n -> Skip; P() = spawn{n = 1 - n;} -> (P() ||| W());"
                  "Q() = (c?v -> e -> Stop) interrupt (f -> Q()); S() = P() || Q() || (|||{..} @ e -> Stop);"},
    /* In these two, B's term fits an open site of A and takes A's slot, though A never reads x or offers e. */
    {"fits-a-value.csp", "var x; var y; channel c 0; A() = c?v -> set{y = v;} -> Stop [] quit -> Stop;"
                         "B() = go -> set{y = x;} -> Stop; T() = flip{x = 1 - x;} -> T(); S() = A() ||| B() ||| T();"},
    {"fits-a-deferred-node.csp", "channel c 0; A() = c?n -> fork -> (|||{n} @ Stop) [] quit -> Stop;"
                                 "B() = go -> fork -> (e -> Stop ||| c!1 -> Stop);"
                                 "S() = (A() ||| B()) || (e -> Stop [] c?v -> Stop);"},
};

TEST_LOOP(the_special_cases_keep_the_laws, SD_LENGTH(special_cases)) {
    for (uint64_t cutoff = 0; cutoff < 2; cutoff++)
        check_text(special_cases[_i][0], special_cases[_i][1], &(sd_gen_options){.cutoff = cutoff}, 1000);
}

/* The laws alone would allow one group that reads everything. */
TEST(a_philosopher_s_groups_touch_only_its_neighbours) {
    const char *define = "N=40";
    sd_input input;
    const sd_model *model;
    const sd_groups *groups;
    assert_ok(sd_input_open(arena, EXAMPLE("philosophers/philosophers.csp"), NULL, &input, err));
    assert_ok(sd_input_model(arena, &input, &(sd_gen_options){.defines = {&define, 1, 1}}, &model, err));
    assert_ok(sd_model_groups(arena, model, &groups, err));
    ck_assert_uint_eq(groups->count, 4 * 40); /* each philosopher and each fork alone, and each with two neighbours */
    for (uint32_t g = 0; g < groups->count; g++)
        ck_assert(groups->at[g].reads.count <= 2 && groups->at[g].writes.count <= 2);
}

/* A list for each move of the initial state. */
static const char *participants_in(const char *name, const char *text) {
    sd_input input;
    const sd_model *model;
    sd_stepper *stepper;
    sd_moves moves = {.arena = arena};
    sd_participants participants = {.arena = arena};
    sd_text listed = {.arena = arena};
    sd_source source = {name, text, strlen(text)};
    assert_ok(sd_input_from(arena, &source, NULL, &input, err));
    assert_ok(sd_input_model(arena, &input, &(sd_gen_options){0}, &model, err));
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    assert_ok(model->ops->moves(stepper, model->initial, &moves, err));
    for (size_t m = 0; m < moves.moves.count; m++) {
        assert_ok(sd_move_participants(model, &moves.moves.at[m], &participants));
        ck_assert_uint_eq(participants.owed_count, participants.components.count);
        for (size_t i = 0; i < participants.components.count; i++)
            sd_text_printf(&listed, "%s%u", i ? "," : m ? " " : "", participants.components.at[i]);
    }
    return listed.at;
}

TEST(all_who_synchronise_take_part_and_are_owed_the_move) {
    ck_assert_str_eq(participants_in("m.dve", "channel c; process A { state a; init a; trans a -> a { sync c?; }; }"
                                              "process B { state a; init a; trans a -> a {}, a -> a { sync c!; }; }"
                                              "system async;"),
                     "1 1,0");
    ck_assert_str_eq(participants_in("m.csp", "channel c 0; A() = e -> A(); B() = c?x -> B() [] e -> B();"
                                              "C() = c!1 -> C() [] own -> C(); S() = A() || B() || C() || e -> Stop;"),
                     "0,1,3 2,1 2");
    ck_assert_str_eq(participants_in("m.csp", "S() = ((e -> Stop || e -> Skip) [] f -> Stop) || e -> Stop;"), "0,1 0");
}
