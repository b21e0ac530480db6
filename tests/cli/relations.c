/* The screens and the JSON of --observe, --by and --equiv language, and what the headline and the hints must say. */
#include "base/text.h"
#include "tests/support/test.h"

static void write_inputs(void) {
    const char *dump = "strict digraph DiskGraph { 1 [label=\"/\\\\ n = 0\\n/\\\\ q = 0\",style=filled]; "
                       "2 [label=\"/\\\\ n = 1\\n/\\\\ q = %d\"]; 1 -> 2 [label=Next]; 2 -> 1 [label=%s]; }";
    for (int i = 0; i < 4; i++) {
        const char *name, *text;
        assert_ok(sd_format(arena, &name, "%s%d.dot", i / 2 ? "named" : "next", i % 2));
        assert_ok(sd_format(arena, &text, dump, i % 2, i / 2 ? "Reset" : "Next"));
        write_file(name, text);
    }
    write_file("one.csp", "var total = 0; P() = put{total = 1;} -> get{total = 0;} -> P();");
    write_file("many.csp", "var total = 0; P() = put{total = 200;} -> get{total = 0;} -> P();");
    write_file("start.csp", "var total = 7; P() = put{total = 1;} -> get{total = 0;} -> P();");
    write_file("sum.csp", "var sum = 0; P() = put{sum = 1;} -> get{sum = 0;} -> P();");
    write_file("sized.csp", "#define N 1; var x; P() = put{x = N;} -> P();");
    write_file("plain.csp", "P() = put -> get -> P();");
    write_file("stuck.csp", "P() = put -> Stop;");
    write_file("spins.csp", "Q() = tau -> Q() [] get -> P(); P() = put -> Q();");
    write_file("logs.csp", "P() = put -> log.1 -> note -> get -> P();");
    write_file("extra.csp", "P() = put -> (get -> P() [] undo -> P());");
    write_file("direct.dve", "process P { state a, b; init a; trans a -> b {}, b -> a {}; } system async;");
    write_file("split.dve",
               "process P { state a, b, l; init a; trans a -> b {}, b -> l {}, l -> a {}; } system async;");
    write_file("up.fsm", "n(3) Nat \"0\" \"1\" \"2\"\n---\n0\n1\n2\n---\n1 2 \"a\"\n2 3 \"a\"\n3 1 \"a\"\n");
    write_file("down.fsm", "n(3) Nat \"0\" \"1\" \"2\"\n---\n0\n1\n2\n---\n1 3 \"a\"\n3 2 \"a\"\n2 1 \"a\"\n");
    write_file("two.aut", "des (0, 3, 3)\n(0, a, 1)\n(0, b, 2)\n(2, c, 0)\n");
    write_file("worse.aut", "des (0, 2, 3)\n(0, a, 1)\n(0, b, 2)\n");
    const char *both = "var x = 0; A() = a -> %s; B() = b{x = %d;} -> %s; C() = c -> C() [] %s -> C();"
                       "#assert C() deadlockfree; #assert A() nonterminating; #assert B() deadlockfree;",
               *text;
    for (int i = 0; i < 3; i++) {
        assert_ok(sd_format(arena, &text, both, i == 1 ? "Stop" : "A()", i == 2 ? 5 : 1, "B()", i ? "c" : "d"));
        write_file((const char *[]){"all.csp", "all-stuck.csp", "all-values.csp"}[i], text);
    }
    write_file("a.dot", "digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label=a]; }");
    write_file("trap.dot", "digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label=a]; p -> r [label=b]; }");
    write_file("ab.dot", "digraph { __start0 -> p; q [shape=doublecircle]; p -> q [label=a]; q -> q [label=b]; }");
    write_file("starts.dot",
               "digraph { __start0 -> p; __start1 -> r; q [shape=doublecircle]; p -> q [label=a]; r -> q [label=a]; }");
    write_file("inits.dot",
               "strict digraph DiskGraph { 1 [label=\"/\\\\ n = 0\\n/\\\\ q = 0\",style=filled]; "
               "2 [label=\"/\\\\ n = 1\\n/\\\\ q = 0\",style=filled]; 1 -> 2 [label=Next]; 2 -> 1 [label=Next]; }");
    for (int i = 0; i < 3; i++) {
        assert_ok(sd_format(arena, &text,
                            "digraph { __start0 -> p; p -> p [label=\"a/%d\"]; q -> p [label=\"a/%d\"]; }", i == 2,
                            5 + (i == 1)));
        write_file((const char *[]){"mealy.dot", "mealy-far.dot", "mealy-near.dot"}[i], text);
    }
    write_file("none.dot", "digraph { __start0 -> p; p -> q [label=a]; }");
}

static const struct {
    const char *command;
    int code;
    const char *says;
} runs[] = {
    {"diff one.csp many.csp --equiv strong", 0,
     "values of total differ, which this answer does not cover; --observe total"},
    {"diff up.fsm down.fsm --equiv strong --match ids", 0, "The values of n differ"},
    {"diff up.fsm down.fsm --includes old", 0, "The values of n differ"},
    {"diff one.csp many.csp --includes old --json", 0, "\"unobserved\": [\"total\"]"},
    {"diff one.csp many.csp --equiv strong --observe total", 1, "+ 1 put total=200"},
    {"diff one.csp many.csp --equiv weak --observe total --hide '*' --json", 1, "\"new_only\": [\"tau;total=200\"]"},
    {"diff one.csp many.csp --observe total --hide '*' -o r.db >/dev/null; specdiff query r.db witnesses", 0,
     "tau;total=200"},
    {"diff one.csp start.csp --equiv traces --observe total -o r.html", 1,
     "- OLD starts with total=0 + NEW starts with total=7"},
    {"diff one.csp start.csp --observe total --witnesses 3", 1, "They start with other values."},
    {"diff one.csp many.csp --observe totl", 2, "did you mean 'total'?"},
    {"diff one.csp plain.csp --observe total", 2, "plain.csp: error: --observe 'total' matches no variable"},
    {"diff one.csp sum.csp --observe total", 2, "give --rename total=sum"},
    {"diff one.csp sum.csp --observe total --rename total=sum --equiv strong", 0, "Observed: sum."},
    {"diff one.csp many.csp --observe 't*' --ignore total", 2, "matches only variables that --ignore leaves out"},
    {"diff one.csp many.csp --observe total --ltl 'G (put -> X get)'", 0, "No property broke."},
    {"check one.csp --observe total --ltl 'G (put -> X get)'", 0, "--observe has no effect on properties"},
    {"gen many.csp --observe total --hide get -o m.aut; cat m.aut", 0, "(0,\"put;total=200\",1) (1,\"tau;total=0\",0)"},
    {"gen many.csp --observe total -o m.fsm; specdiff diff m.fsm many.csp --observe total --equiv strong", 0,
     "Observed"},
    {"gen many.csp --observe sum", 2, "its states have total"},
    {"audit one.csp --observe total --preserve traces", 0, "Observed: total."},
    {"diff next0.dot next1.dot --includes old", 1, "Observed: n and q, since the labels tell no steps apart"},
    {"diff next0.dot next1.dot --includes old --observe n", 0, "The values of q differ"},
    {"diff next0.dot next1.dot --includes old --ignore q", 0, "Observed: n,"},
    {"diff named0.dot named1.dot --includes old", 0, "--observe q"},

    /* One initial state against several. */
    {"check inits.dot --never 'n < 0'", 0, "valid"},
    {"check inits.dot --ltl '\"q == 0\" && G \"n >= 0\"'", 0, "valid"},
    {"check inits.dot --ltl '\"n == 0\"'", 1, "1 init n=1"},
    {"diff next0.dot inits.dot --includes new", 0, "NEW does all that OLD did, and more."},
    {"diff next0.dot inits.dot --includes old --json", 1, "\"new_only\": [\"init;n=1;q=0\"]"},
    {"diff inits.dot next0.dot --includes old --hide init --never 'n == 1' -o r.html", 0,
     "OLD has every trace of NEW."},
    {"audit inits.dot next0.dot", 0, "Sound"},
    {"diff a.dot starts.dot --equiv language", 0, "They are language equivalent."},
    {"diff ab.dot starts.dot --equiv language", 1, "Only OLD accepts"},
    {"gen starts.dot -o s.aut; specdiff diff s.aut starts.dot --equiv strong --json", 0, "\"different\": false"},

    {"diff mealy.dot mealy-far.dot", 1, "Cannot be reached: 1 disagreement, a/5 at q against a/6 at q."},
    {"diff mealy.dot mealy-near.dot --json", 1, "\"unreachable_disagreements\": 0"},

    /* A property means the same on both sides, or the run says that it does not. */
    {"gen direct.dve --drop P.a.b -o cut.fsm; specdiff audit direct.dve cut.fsm --never P.b --preserve verdicts", 1,
     "CHANGED never P.b: invalid in FULL, valid in REDUCED"},
    {"gen direct.dve -o all.fsm; specdiff audit direct.dve all.fsm --never P.c", 2, "no state 'c'"},
    {"gen direct.dve -o all.aut; specdiff audit direct.dve all.aut --never P.b", 2, "do not say whether 'P.b' holds"},
    {"gen direct.dve -o all.aut; specdiff diff direct.dve all.aut --ltl 'G !P.b'", 2, "do not say whether 'P.b' holds"},
    {"gen plain.csp -o all.aut; specdiff diff plain.csp all.aut --ltl 'G F get'", 0, "No property broke."},
    {"diff plain.csp logs.csp --hide note --ltl 'G !note'", 0, "a property names 'note', which is hidden or dropped"},
    {"diff plain.csp logs.csp --drop note --ltl 'G !note'", 0, "The properties do not see the labels that were"},
    {"diff one.csp many.csp --check", 0, "Unchanged: 1 valid (deadlockfree)"},
    {"sweep sized.csp --vary N=1..2 --observe x", 0, "Observed: x."},

    {"diff plain.csp stuck.csp", 1, "and nothing new. NEW can deadlock, and OLD could not."},
    {"diff plain.csp stuck.csp --includes old", 0, "OLD has every trace of NEW. NEW can deadlock"},
    {"diff all.csp all-stuck.csp --includes old", 0, "NEW can deadlock"},
    {"diff all.csp all-values.csp --includes old", 0, "--observe x"},
    {"diff two.aut worse.aut --includes old", 0, "OLD has every trace of NEW. NEW gained 1 deadlock."},
    {"diff plain.csp stuck.csp --includes old --by failures -o r.html", 1,
     "There NEW refuses everything. After the same trace, OLD always offers get."},
    {"diff extra.csp plain.csp --includes old --by failures --json", 1, "\"refused\": [\"undo\"]"},
    {"diff plain.csp spins.csp --includes old --by divergences --equiv weak", 1, "Only NEW can diverge:"},
    {"diff plain.csp spins.csp --includes old --by failures", 0, "--by divergences does."},
    {"diff spins.csp extra.csp --includes old --by divergences", 0,
     "OLD can diverge, and after that everything is allowed"},
    {"diff plain.csp stuck.csp --includes old --by failures --max-depth 1", 3, "may or may not have"},

    {"diff a.dot trap.dot --equiv language", 0, "Their traces differ in words that neither accepts."},
    {"diff a.dot ab.dot --equiv language -o r.html", 1, "Only NEW accepts: a shortest trace, 2 steps"},
    {"diff none.dot none.dot --equiv language", 0, "both languages are empty"},
    {"diff one.csp plain.csp --equiv language", 0, "so every state there accepts"},

    {"diff plain.csp logs.csp", 1, "To see past it: --hide 'log.*' --hide 'note'"},
    {"diff logs.csp plain.csp", 1, "To see past it: --hide 'log.*' --hide 'note'"},
    {"diff direct.dve split.dve", 1, "To see past it: --hide 'P.b.a' --hide 'P.b.l' --hide 'P.l.a'"},
    {"diff extra.csp logs.csp", 1, "To see past it: --drop 'undo' --hide 'log.*' --hide 'note'"},
    {"diff plain.csp extra.csp", 1, "To see past it: --drop 'undo'"},
};

TEST_LOOP(the_answer_says_what_was_compared, SD_LENGTH(runs)) {
    write_inputs();
    outcome run = shell("exec >all 2>&1; specdiff %s", runs[_i].command);
    assert_contains(shell("tr -s ' \\n' ' ' <all").out, runs[_i].says);
    ck_assert_int_eq(run.code, runs[_i].code);
}
