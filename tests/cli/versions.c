/* Which processes and properties of two versions a diff compares, and what it says of them. */
#include "tests/support/diffs.h"

typedef struct {
    const char *edit, *options;
    int code;
    const char *says; /* parts of the output, with ";;" between them; one that starts with "~" must not be there */
} scenario;

static void assert_parts(const char *text, const char *parts) {
    for (char *end, *part = sd_copy_text(arena, parts, strlen(parts)); part; part = end ? end + 2 : NULL) {
        bool wanted = *part != '~';
        if ((end = strstr(part, ";;")))
            *end = '\0';
        ck_assert_msg(!strstr(text, part + !wanted) == !wanted, "\"%s\" is untrue of:\n%.1500s", part, text);
    }
}

static void play(const char *model, scenario s) {
    write_file("old", model);
    write_file("new", edited(model, s.edit));
    outcome run = shell("specdiff diff old new %s >all 2>&1; code=$?; tr -s ' \\n' ' ' <all; exit $code", s.options);
    ck_assert_msg(run.code == s.code, "exit %d:\n%.1500s", run.code, run.out);
    assert_parts(run.out, s.says);
}

/* ---- Processes ---- */

static const char processes[] = "#define N 2;\n"
                                "var x;\n"
                                "Step() = b -> Skip;\n"
                                "First() = a -> First();\n"
                                "Second() = go -> Step(); Second();\n"
                                "Count(n) = [x < n] up{x++;} -> Count(n) [] [x == n] reset{x = 0;} -> Count(n);\n"
                                "Spec() = a -> Spec() [] c -> Spec();\n"
                                "Unused() = z -> Stop;\n"
                                "#assert First() refines Spec();\n"
                                "#assert Second() deadlockfree;\n"
                                "#assert Count(N) deadlockfree;\n";

static const scenario about_processes[] = {
    {"\n=>\n\n", "", 0, "No difference. Process: First()"},
    {"#assert First() refines Spec();\n=>;;Count(N) deadlockfree;=>Count(N) deadlockfree; #assert First refines Spec;",
     "", 0, "No difference. Process: First()"},
    /* An edit reaches a process through a call, an argument, a variable, or an event that seems renamed. */
    {"b -> Skip=>b -> b -> Skip", "", 1, "In Second():;;Second() is different; First() is the same;;~Count"},
    {"N 2=>N 3", "", 1, "Count(N) is different;;~Second"},
    {"var x;=>var x = 1;", "--equiv traces", 1, "In Count(N): They are not trace equivalent"},
    {"go=>start", "", 1, "Second() is different"},
    {"c -> Spec=>c -> c -> Spec", "", 1, "Spec() is different;;1 assertion changed"},
    {"\n=>\n", "--new-hide b", 1, "Second() is different;;First(), Spec() and Count(N) are the same;;~warning"},
    /* The screen is about the first that fails the question, though an earlier one differs. */
    {"a -> First()=>a -> a -> First();;b -> Skip=>Skip", "--equiv weak", 1, "In Second(): They are not weakly"},
    {"a -> First()=>a -> a -> First();;b -> Skip=>Skip", "--json", 1, "\"process\": \"First()\", \"processes\""},
    {"b -> Skip=>b -> Stop", "--deadlock", 1, "BROKEN Second() deadlockfree"},
    {"b -> Skip=>b{x++;} -> Skip", "--max-states 50 --equiv traces", 3, "In Second(): They may or may not"},
    {"b -> Skip=>b{x = 1 / x;} -> Skip", "", 2, "while comparing Second()"},
    /* Renames, other arguments, and processes that one side lacks. */
    {"First=>Main", "", 0, "Process: First() -> Main()"},
    {"Second=>Next;;b -> Skip=>Skip", "", 1, "Second() -> Next() is different"},
    {"Count(n)=>Count(n, m);;Count(N)=>Count(N, 0)", "--equiv strong", 0, "Count(N) -> Count(N, 0)"},
    {"Count(N) dead=>Count(3) dead", "", 0, "The text changed;;1 restated;;~No difference"},
    {"Second() = go -> Step(); Second();=>;;#assert Second() deadlockfree;=>", "", 1, "Second() is gone."},
    {"Second() = go -> Step(); Second();=>;;#assert Second() deadlockfree;=>", "--includes old", 0, "is gone."},
    {"Second() = go -> Step(); Second();=>;;#assert Second() deadlockfree;=>", "--includes new", 1, "is gone."},
    {"First() = a -> First();=>;;#assert First() refines Spec();=>", "--check", 0, "First() is gone. In Second():"},
    /* What is left out is named. */
    {"z -> Stop=>z -> z -> Stop", "", 0, "The edit to Unused was not compared.;;Process: First()"},
    {"var x;=>var x; More() = m -> Stop; #assert More() deadlockfree;", "", 0, "edit to More was not;;1 added"},
    {"b -> Skip=>Skip", "--process First", 0, "The edit to Step was not compared."},
    {"\n=>\n", "--old-process Spec --new-process First", 1, "Process: Spec() -> First()"},
};

TEST_LOOP(every_asserted_process_that_an_edit_reaches_is_compared, SD_LENGTH(about_processes)) {
    play(processes, about_processes[_i]);
}

static const scenario about_defaults[] = {
    {"Stop;=>Stop; Third() = c -> Stop;", "", 0, "Process: Last();;The edit to Third"},
    {"Last() = b -> Stop;=>", "", 0, "Process: Main();;The edit to Last;;~gone"},
    {"Last() = b -> Stop;=>Other() = c -> d -> Other();", "", 1, "Process: Last() -> Other()"},
    {"Stop;=>Stop; #assert Main() deadlockfree;", "--check --strict", 0, "Process: Last()"},
    {"Stop;=>Stop; #assert Last() deadlockfree;", "--check --strict", 1, "1 new assertion is invalid."},
};

TEST_LOOP(without_assertions_the_old_default_is_compared, SD_LENGTH(about_defaults)) {
    play("Main() = a -> Main();\nLast() = b -> Stop;\n", about_defaults[_i]);
}

TEST(a_model_may_assert_things_of_any_number_of_processes) {
    shell("for i in $(seq 40); do echo \"P$i() = e$i -> P$i(); #assert P$i() deadlockfree;\"; done > many.csp");
    outcome run = shell("specdiff diff many.csp many.csp --new-drop e40 --hide absent");
    ck_assert_int_eq(run.code, 1);
    assert_contains(run.out, "In P40():");
    ck_assert_str_eq(run.err, "many.csp: warning: --hide 'absent' matches no label\n");
}

/* ---- Properties ---- */

static const char lock[] = "#define LIMIT 1;\n"
                           "var n;\n"
                           "T() = [n == 0] in{n++;} -> out{n--;} -> T() [] [n > 5] crash -> T();\n"
                           "S() = T() ||| T();\n"
                           "Spec() = in -> Spec() [] out -> Spec();\n"
                           "#define safe n <= LIMIT;\n"
                           "#define clash n > 2;\n"
                           "#assert S() |= [] safe;\n"
                           "#assert S() |= []<> in && []<> out && [] !crash;\n"
                           "#assert S() reaches clash;\n"
                           "#assert S() refines Spec();\n";

#define UNGUARDED "[n == 0] =>;;"

static const scenario about_properties[] = {
    /* One meaning. */
    {UNGUARDED "[] safe=>G (( safe ))", "--check", 1, "BROKEN S() |= G (( safe ));;~Spelt out"},
    {UNGUARDED "safe=>mutex", "--check", 1, "BROKEN S() |= [] mutex;;~Spelt out"},
    {UNGUARDED "[] safe=>[] \"n <= 1\"", "--check", 1, "1 property broke.;;~Spelt out;;~asserted"},
    {"[]<> in && []<> out && [] !crash=>[] !crash && ([]<> out && []<> in)", "--strict", 0,
     "Unchanged: 1 invalid, 3 valid"},
    {"crash=>fail;;S()=>System();;var n=>var k;;n ==>k =;;{n=>{k;;n >=>k >;;n <=>k <", "--strict", 0,
     "Unchanged: 1 invalid, 3 valid"},
    {UNGUARDED "#assert S() |= [] safe;=>;;refines Spec();=>refines Spec(); #assert S() |= [] safe;", "--assertion 1",
     1, "BROKEN S() |= [] safe;;~asserted"},
    {"refines Spec();=>refines Spec(); #assert S() deterministic;", "--assertion 5", 0, "Newly asserted: 1 valid"},
    {"\n=>\n", "--assertion 5", 2, "there is no assertion 5"},
    /* Another meaning. */
    {UNGUARDED "LIMIT 1=>LIMIT 2", "--check", 0,
     "1 fails in NEW as OLD stated it;;[] \"n <= 1\";;[] \"n <= 2\";;OLD cannot;;~No property broke"},
    {"LIMIT 1=>LIMIT 2", "--strict", 1, "RESTATED;;As OLD stated it, it holds in NEW."},
    {"LIMIT 1=>LIMIT 0", "--check", 1, "BROKEN;;[] \"n <= 0\""},
    {UNGUARDED "safe n <= LIMIT=>fine n <= 9;;[] safe=>[] fine", "--check --json", 0, "\"change\": \"restated\""},
    {"[] safe=><> safe", "--strict", 1, "- S() |= [] safe;;+ S() |= <> safe"},
    {"Spec() = in=>Spec() = crash -> Stop [] in", "--strict", 1, "The specification was edited"},
    {"refines Spec=>refines <F> Spec", "--check", 1, "BROKEN S() refines <F> Spec();;it holds in NEW"},
    {"n > 2=>n > 9", "--never clash --strict", 1, "RESTATED never clash"},
    {"[n > 5] crash=>[n > 5] fail", "--strict", 1, "It keeps a name that the model seems to have changed."},
    /* One side only. */
    {UNGUARDED "#assert S() |= [] safe;=>", "--check", 0, "1 assertion was dropped. 1 fails in NEW;;DROPPED"},
    {"#assert S() |= [] safe;=>", "--strict", 1, "No longer asserted: 1 valid (S() |= [] safe)"},
    {"#assert S() reaches clash;=>", "--strict", 0, "No longer asserted: 1 invalid"},
    {"var n;=>var n; #assert S() nonterminating;", "--strict", 0, "Newly asserted: 1 valid"},
    {"var n;=>var n; #assert S() |= [] !out;", "--check", 0, "1 new assertion is invalid.;;ADDED S() |= [] !out"},
    {"#assert S() |= [] safe;=>", "--deadlock", 0, "Assertions not checked: 1 dropped"},
    /* Goals, and unknown verdicts. */
    {"{n++;}=>{n = 3;};;{n--;}=>{n = 0;}", "--assertion 3", 0, "1 goal can now be reached.;;REACHED;;~mended;;~MENDED"},
    {"{n++;}=>{n = 3;};;{n--;}=>{n = 0;}", "--assertion 3 --strict", 1, "REACHED"},
    {"\n=>\n", "--assertion 1 --old-max-states 1", 0, "UNKNOWN;;unknown in OLD, valid in NEW;;~Unchanged"},
    {"\n=>\n", "--assertion 3 --new-max-states 1", 0, "1 verdict is unknown.;;~Unchanged"},
    {"\n=>\n", "--assertion 3 --new-max-states 1 --strict", 3, "1 verdict is unknown."},
    /* A plain diff does not read a formula as strictly as a check does. */
    {"[] safe=>[] safe U", "", 0, "1 assertion changed"},
    {"[] safe=>[] safe U", "--check", 2, "new:8:"},
};

TEST_LOOP(assertions_pair_by_meaning, SD_LENGTH(about_properties)) {
    play(lock, about_properties[_i]);
}

static const scenario about_quantifiers[] = {
    {"i:=>k:;;[i]=>[k]", "--strict", 0, "Unchanged: 1 valid"},
    {"a[0] = 1=>a[0] = 2;;< 2=>< 3", "--check", 0, "As OLD stated it, it fails in NEW."},
};

TEST_LOOP(a_bound_variable_may_have_any_name, SD_LENGTH(about_quantifiers)) {
    play("var a[2];\nP() = set{a[0] = 1;} -> P();\n#define low && i:{0..1} @ (a[i] < 2);\n#assert P() |= [] low;\n",
         about_quantifiers[_i]);
}

TEST(replacing_a_bad_event_mends_the_formula_that_forbids_it) {
    play("P() = a -> crash -> P();\n#assert P() |= [] !crash;\n",
         (scenario){"a -> crash=>a -> recover", "--check --strict", 0, "MENDED;;~RESTATED"});
}

static const scenario about_the_last_assertion[] = {
    {"#assert P() deadlockfree;=>;;-> P()=>-> Stop", "--check", 1, "BROKEN"},
    {"#assert P() deadlockfree;=>", "--check", 0, "1 assertion was dropped."},
    {"#assert P() deadlockfree;=>", "--check --strict", 1, "No longer asserted: 1 valid (P() deadlockfree)"},
};

TEST_LOOP(a_model_without_assertions_is_still_checked_for_deadlock, SD_LENGTH(about_the_last_assertion)) {
    play("P() = a -> P();\n#assert P() deadlockfree;\n", about_the_last_assertion[_i]);
}

static const char counter[] = "const byte TOP = 2, ALLOWED[2] = {2, 2};\n"
                              "byte x;\n"
                              "process P { state up, down; init up; assert up: x <= TOP, down: x <= ALLOWED[x % 2];\n"
                              "  trans up -> up { guard x < 2; effect x = x + 1; }, up -> down { guard x == 2; },\n"
                              "  down -> up { effect x = 0; }; }\n"
                              "process Claim { state any, bad; init any; accept bad;\n"
                              "  trans any -> any {}, any -> bad { guard x > 2; }, bad -> bad {}; }\n"
                              "system async property Claim;\n";

#define FURTHER "x < 2=>x < 3;;x == 2=>x == 3;;"

static const scenario about_dve[] = {
    {"x=>count;;P {=>Q {;;up=>rising;;Claim=>Never;;any, bad=>bad, any", "--strict", 0, "Unchanged: 3 valid"},
    {"any -> any {}, =>;;bad -> bad {}=>bad -> bad {}, any -> any {}", "--strict", 0, "Unchanged: 3 valid"},
    {FURTHER "x > 2=>x > 3", "--assertion Claim", 0, "RESTATED property Claim;;0 -> 1* if x > 3;;it fails in NEW"},
    {"accept bad;=>", "--strict", 1, "RESTATED property Claim"},
    {FURTHER "TOP = 2=>TOP = 3", "--assertion 1", 0, "RESTATED assert P.up: x <= 3;;it fails in NEW"},
    {"{2, 2}=>{9, 9}", "--strict", 1, "RESTATED assert P.down"},
    {" property Claim=>", "--strict", 1, "1 assertion was dropped."},
};

TEST_LOOP(assertions_and_claims_of_dve_pair_by_meaning, SD_LENGTH(about_dve)) {
    play(counter, about_dve[_i]);
}
