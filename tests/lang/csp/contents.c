/* What a model shows of itself: attributes, origins, its configuration graph, assertions and atoms. */
#include "tests/lang/csp/csp.h"

#include "tests/support/diffs.h"
#include "tests/support/shown.h"
#include "tests/support/warnings.h"

static const char *const state_texts[][2] = {
    {"var on = true; var m[2][1] = [4, 5]; var<Set> s; channel c 2; S = c!1.2 -> Stop;",
     "*0{on=true}{m[0][0]=4}{m[1][0]=5}{s=[]}{c=[]}{@0=S()} -c!1.2-> 1; "
     "1{on=true}{m[0][0]=4}{m[1][0]=5}{s=[]}{c=[1.2]}{@0=Stop}"},
    {"var a = [1]; S = {a = [2, 3]} -> Stop;", "*0{a[0]=1}{@0=S()} -tau-> 1; 1{a[0]=2}{a[1]=3}{@0=Stop}"},
    {"P(i) = e.i -> Skip; S = P(1) ||| f -> Stop;",
     "*0{@0=P(1)}{@1=f -> Stop} -e.1-> 1 -f-> 2; 1{@0=Skip}{@1=f -> Stop} -f-> 3; 2{@0=P(1)}{@1=Stop} -e.1-> 3; "
     "3{@0=Stop}{@1=Skip}"},
    {"P = a -> P; Two = P || Stop; S = go -> (Two ||| Stop);",
     "*0{@0=P()}{@1=Stop}{@2=Stop}{@start=S()}{@call0=Two()} -go-> 1; "
     "1{@0=P()}{@1=Stop}{@2=Stop}{@start=begun}{@call0=Two()} -a-> 2; "
     "2{@0=P()}{@1=Stop}{@2=Stop}{@start=begun}{@call0=begun} -a-> 2"},
    {"P = a -> Q; Q = Stop; S = |||{2} @ P;", "*0{#P()=2}{#Q()=0} -a-> 1; 1{#P()=1}{#Q()=1} -a-> 2; 2{#P()=0}{#Q()=2}"},
    {"P = Stop; S = (|||{2} @ P) ||| (|||{..} @ P);", "*0{#P()=2}{#P()@1=-1}"},
};

TEST_LOOP(a_state_shows_its_contents, SD_LENGTH(state_texts)) {
    ck_assert_str_eq(shown(csp_lts(arena, state_texts[_i][0], (sd_gen_options){0})), state_texts[_i][1]);
}

static const char *last_term(const char *process) {
    const char *model;
    assert_ok(sd_format(arena, &model, "var x; var v[2]; channel c 0; P = Stop; S = go -> (%s) [] Stop;", process));
    const sd_lts *lts = csp_lts(arena, model, (sd_gen_options){.max_depth = 1});
    return sd_value_at(&lts->attributes[3], 1)->text;
}

TEST(a_term_reads_as_it_was_written) {
    static const char *const terms[] = {
        "[x > 0 && !(v[1] == 2)] e.1.(x + 1){x = v[x]} -> c!x -> c?[m > 0]m.2 -> P()",
        "(a -> Skip [] b -> Skip); (a -> P() <> Stop); P()",
        "if (x == 0) {a -> Stop} else {ifb (x == 1) {atomic{P()}}}",
        "case {x == 0: assert (x < 1) default: Skip}",
        "a -> P() \\ {a, b.1} interrupt P() [*] Stop",
    };
    for (size_t i = 0; i < SD_LENGTH(terms); i++)
        ck_assert_str_eq(last_term(terms[i]), terms[i]);
}

TEST(long_terms_are_cut_and_still_differ) {
    const char *one = last_term("[] i:{0..500} @ e.i -> Stop"), *other = last_term("[] i:{0..501} @ e.i -> Stop");
    ck_assert_uint_lt(strlen(one), 250);
    assert_contains(one, "e.0 -> Stop [] e.1 -> Stop");
    ck_assert_str_ne(one, other);
}

/* The rule, and the line of each construct, of the first edge with this label. */
static const char *origin_of(const sd_lts *lts, const char *label) {
    uint32_t e = 0;
    while (strcmp(lts->labels[lts->edges[e].label], label) != 0)
        e++;
    const sd_origin *origin = &lts->origins[lts->edges[e].origin];
    sd_text text = {.arena = arena};
    sd_text_add(&text, origin->rule);
    for (uint32_t i = 0; i < origin->count; i++)
        sd_text_printf(&text, " %u", lts->syntax->constructs[origin->constructs[i]].span.line);
    return text.at;
}

TEST(an_origin_names_all_that_was_passed) {
    const sd_lts *lts = csp_lts(arena,
                                "var x; channel c 0;\n"
                                "A = [x == 0]\n"
                                "    ifa (true) {\n"
                                "    c!1 -> done -> Skip};\n"
                                "B = c?m ->\n"
                                "    got.m -> h -> done -> Skip;\n"
                                "S = (A\n"
                                "     ||| B) \\ {h};",
                                (sd_gen_options){0});
    ck_assert_str_eq(origin_of(lts, "c.1"), "A: c! | B: c? 4 5 7 2 3 8");
    ck_assert_str_eq(origin_of(lts, "got.1"), "B: got 6");
    ck_assert_str_eq(origin_of(lts, "done"), "A: done 4");
    ck_assert_str_eq(origin_of(lts, "tau"), "B: hidden h 6");
}

TEST(equal_terms_from_two_places_name_both) {
    const sd_lts *lts = csp_lts(arena, "S = a -> end -> S\n [] b -> end -> S;", (sd_gen_options){0});
    ck_assert_str_eq(origin_of(lts, "end"), "S: end 1 2");
}

TEST(a_term_stands_at_its_node_with_the_values_it_uses) {
    const char *model = "channel c 1; P(i, unused) = c!i + 1 -> c?m ->\n e.(m * 2).i{i == m} -> Stop; S = P(3, 0);";
    const sd_lts *lts = csp_lts(arena, model, (sd_gen_options){0});
    sd_control control = sd_value_at(&lts->attributes[1], 2)->control;
    ck_assert_uint_eq(control.count, 1);
    ck_assert_uint_eq(lts->syntax->constructs[control.constructs[0]].span.line, 2);
    ck_assert_str_eq(control.arguments, " 3 4");
}

TEST(a_construct_says_its_text_expanded_and_as_written) {
    const sd_lts *lts =
        csp_lts(arena, "#define N 2; var x; S = [ (x<N) /* c */ ] e.N{x++;} -> S;", (sd_gen_options){0});
    const sd_syntax *syntax = lts->syntax;
    sd_text text = {.arena = arena};
    for (uint32_t i = 1; i < syntax->graph->state_count; i++) {
        const sd_construct *c = &syntax->constructs[i];
        sd_text_printf(&text, "%s|%s|%s|%s\n", c->kind, c->name, c->text, c->written ? c->written : "");
    }
    ck_assert_str_eq(text.at, "define|N|2|2\nvar|x|= 0|\nprocess|S||\nreference|S: S()|S ( )|S\n"
                              "prefix|S: e|e . 2 { x = x + 1 }|e . N { x ++ ; }\n"
                              "guard|S: guard|[ x < 2 ]|[ ( x < N ) ]\nevent|e||\n");
}

TEST(layout_and_names_make_no_difference) {
    const char *model = "channel c 0; var x; P(i) = c?m -> e.i.m{x = m} -> P(i) [] t -> Skip;\n"
                        "Q = c!0 -> Q [] c!1 -> Q; S = (|||{2} @ P(0)) ||| Q;";
    const sd_diff *diff = diff_of(lts_from("m.csp", model, NULL),
                                  lts_from("m.csp", edited(model, "P(=>Worker(;;x=>y;; -> =>\n->;;m=>v"), NULL), NULL);
    ck_assert_str_eq(edits_of(diff), "");
    const char *expected;
    const sd_lts *lts = diff->lts[SD_OLD];
    assert_ok(sd_format(arena, &expected, "%u/0/0/0/0 %u/0/0/0/0", lts->state_count, lts->edge_count));
    ck_assert_str_eq(counts_of(diff), expected);
}

static const sd_model *model_of(const char *text, const sd_observer *observer) {
    const sd_model *model;
    assert_ok(sd_csp.load(arena, csp_source(arena, text), &(sd_gen_options){.observer = observer}, &model, err));
    return model;
}

TEST(every_form_of_assertion_is_passed_on) {
    const sd_model *model = model_of("var x; #define goal x > 1; P(i) = Stop; Q = Stop;\n"
                                     "#assert P(1) deadlockfree; #assert Q nonterminating; #assert Q() divergencefree;"
                                     "#assert Q deterministic; #assert Q reaches goal with max(x + 1);"
                                     "#assert Q refines P(2); #assert Q refines <F> Q; #assert Q refines<FD> Q;\n"
                                     "#assert Q |= [](goal // why\n  -> <>\"c?1\" /\\ e.1);",
                                     NULL);
    static const sd_property_kind kinds[] = {SD_DEADLOCK_FREE,
                                             SD_NONTERMINATING,
                                             SD_DIVERGENCE_FREE,
                                             SD_DETERMINISTIC,
                                             SD_REACHES,
                                             SD_REFINES_TRACES,
                                             SD_REFINES_FAILURES,
                                             SD_REFINES_DIVERGENCES,
                                             SD_LTL};
    const sd_property *all = model->assertions;
    ck_assert_uint_eq(model->assertion_count, SD_LENGTH(kinds));
    for (size_t i = 0; i < SD_LENGTH(kinds); i++)
        ck_assert_int_eq(all[i].kind, kinds[i]);
    ck_assert_str_eq(all[0].process, "P(1)");
    ck_assert_str_eq(all[4].text, "reaches goal with max(x + 1)");
    ck_assert_str_eq(all[4].argument, "goal");
    ck_assert_str_eq(all[4].objective, "x + 1");
    ck_assert(all[4].maximise);
    ck_assert_str_eq(all[5].argument, "P(2)");
    ck_assert_str_eq(all[8].argument, "[](goal\n  -> <>\"c?1\" /\\ e.1)");
    ck_assert_str_eq(all[8].text, "|= [](goal -> <>\"c?1\" /\\ e.1)");
    ck_assert_uint_eq(all[8].span.line, 3);
}

TEST(an_atom_is_an_event_in_canonical_form_or_an_expression) {
    static const char *const atoms[][2] = {
        {"e.B.(1+1)", "e.1.2"}, {"c[B]!B.true", "c[1]!1.true"}, {"c[0]?2", "c[0]?2"}, {"r.B", "r.1"},
        {"tick", "tick"},       {"terminate", "terminate"},     {"goal", NULL},       {"tick + 1 > 0", NULL},
        {"goall", "goall"}};
    warning_log *log = new_warning_log();
    const sd_model *model = model_of("enum {A, B}; var tick; #define goal tick == 0; channel c[2] 1; channel r 0;"
                                     "P = e.1.2 -> tick -> P;",
                                     &log->observer);
    sd_stepper *stepper;
    assert_ok(model->ops->new_stepper(model, arena, &stepper));
    for (size_t i = 0; i < SD_LENGTH(atoms); i++) {
        sd_atom atom;
        int32_t value = 1;
        ck_assert_str_eq(warnings_in(log), "");
        assert_ok(model->ops->compile(model, arena, csp_source(arena, atoms[i][0]), true, &atom, err));
        ck_assert_pstr_eq(atom.event, atoms[i][1]);
        if (!atom.event)
            assert_ok(model->ops->evaluate(stepper, &atom, model->initial, &value, err));
        ck_assert_int_eq(value, 1);
    }
    assert_contains(warnings_in(log), "did you mean 'goal'?");
    ck_assert_int_eq(model->ops->compile(model, arena, csp_source(arena, "e.1.2"), false, &(sd_atom){0}, err),
                     SD_BAD_INPUT);
}
