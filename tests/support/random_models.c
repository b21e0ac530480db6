#include "tests/support/random_models.h"

#include "base/hash.h"
#include "base/text.h"
#include "tests/support/test.h"

typedef struct {
    sd_random random;
    sd_text text;
    uint32_t processes, process;
    uint32_t sharing; /* the percentage of variables that are global */
    bool is_dve;
} writer;

static uint32_t below(writer *w, uint32_t limit) {
    return sd_random_below(&w->random, limit);
}

static bool chance(writer *w, uint32_t percent) {
    return below(w, 100) < percent;
}

static void put(writer *w, const char *text) {
    sd_text_add(&w->text, text);
}

#define PUT_ANY(w, ...) put(w, ((const char *[]){__VA_ARGS__})[below(w, SD_LENGTH(((const char *[]){__VA_ARGS__})))])

static void put_variable(writer *w) {
    if (chance(w, w->sharing))
        PUT_ANY(w, "x", "y", "a[0]", "a[1]", "a[x % 2]");
    else
        sd_text_printf(&w->text, "own%u", w->process);
}

static void put_value(writer *w) {
    if (chance(w, 60)) {
        PUT_ANY(w, "0", "1", "2");
        return;
    }
    put(w, "((");
    put_variable(w);
    PUT_ANY(w, " + 1) % 3)", " + 0) % 3)");
}

static void put_condition(writer *w, int depth) {
    if (depth && chance(w, 35)) {
        PUT_ANY(w, "(", "(", "!(");
        put_condition(w, depth - 1);
        PUT_ANY(w, " && ", " || ");
        put_condition(w, depth - 1);
        put(w, ")");
    } else if (w->is_dve && chance(w, w->sharing / 2)) {
        sd_text_printf(&w->text, "P%u.", below(w, w->processes));
        PUT_ANY(w, "s0", "s1");
    } else {
        put_variable(w);
        PUT_ANY(w, " == ", " != ", " != ", " <= ");
        put_value(w);
    }
}

static void put_assignments(writer *w, const char *separator) {
    for (bool more = true; more; put(w, (more = chance(w, 30)) ? separator : "")) {
        put_variable(w);
        put(w, " = ");
        put_value(w);
    }
}

static writer start(uint64_t seed, bool is_dve) {
    writer w = {.random = {seed}, .text = {.arena = arena}, .is_dve = is_dve};
    w.processes = 2 + below(&w, 3);
    w.sharing = 10 + below(&w, 70);
    return w;
}

static const char *finish(const writer *w) {
    const char *text;
    assert_ok(sd_text_finish(&w->text, &text));
    return text;
}

/* ---- DVE ---- */

static void put_sync(writer *w) {
    bool sends = chance(w, 50), valued = chance(w, 50);
    put(w, " sync ");
    if (valued)
        PUT_ANY(w, "data", "data", "queue");
    else
        PUT_ANY(w, "go", "halt");
    put(w, sends ? "!" : "?");
    if (valued)
        (sends ? put_value : put_variable)(w);
    put(w, ";");
}

static void put_rule(writer *w, uint32_t from, uint32_t states, uint32_t syncing) {
    sd_text_printf(&w->text, "\n  s%u -> s%u {", from, chance(w, 60) ? (from + 1) % states : below(w, states));
    if (chance(w, 45)) {
        put(w, " guard ");
        put_condition(w, 2);
        put(w, ";");
    }
    if (chance(w, syncing))
        put_sync(w);
    if (chance(w, 55)) {
        put(w, " effect ");
        put_assignments(w, ", ");
        put(w, ";");
    }
    put(w, " }");
}

const char *random_dve(uint64_t seed) {
    writer w = start(seed, true);
    uint32_t syncing = below(&w, 60), committing = chance(&w, 20) ? 50 : 0;
    put(&w, "byte x, y, a[2];\nchannel go, halt, data;\nchannel {byte} queue[2];\n");
    for (; w.process < w.processes; w.process++) {
        uint32_t states = 2 + below(&w, 3), rules = states - 1 + below(&w, 4);
        sd_text_printf(&w.text, "process P%u { byte own%u; state s0, s1, s2, s3; init s0;", w.process, w.process);
        if (chance(&w, committing))
            sd_text_printf(&w.text, " commit s%u;", below(&w, states));
        for (uint32_t r = 0; r < rules; r++) {
            put(&w, r ? "," : " trans");
            put_rule(&w, r < states ? r : below(&w, states), states, syncing);
        }
        put(&w, "; }\n");
    }
    put(&w, "system async;\n");
    return finish(&w);
}

/* ---- CSP# ---- */

enum { DEFINITIONS = 2 };

static void put_event(writer *w) {
    uint32_t kind = below(w, 10);
    if (kind < 3) {
        sd_text_printf(&w->text, "work%u", w->process);
    } else if (kind < 5) {
        PUT_ANY(w, "e.0", "e.1", "f", "e.i");
    } else if (kind < 7) {
        PUT_ANY(w, "data!1", "data!i", "data?1", "data?v", "queue!x", "queue?v", "data?v{y = v;}");
    } else {
        PUT_ANY(w, "set{", "{");
        put_assignments(w, "; ");
        put(w, ";}");
    }
    put(w, " -> ");
}

/* A reference stands only in last place and after an event, so the terms are finite. */
static void put_process(writer *w, int depth, bool may_call) {
    static const char *const tests[] = {"if", "ifa", "ifb"};
    uint32_t kind = depth ? below(w, 16) : 16;
    put(w, "(");
    if (kind < 5) {
        put_event(w);
        put_process(w, depth - 1, may_call);
    } else if (kind < 8) {
        put_process(w, depth - 1, may_call);
        PUT_ANY(w, " [] ", " [] ", " <> ");
        put_process(w, depth - 1, may_call);
    } else if (kind < 10) {
        put(w, "[");
        put_condition(w, 1);
        put(w, "] ");
        put_process(w, depth - 1, may_call);
    } else if (kind < 12) {
        sd_text_printf(&w->text, "%s (", tests[below(w, SD_LENGTH(tests))]);
        put_condition(w, 1);
        put(w, ") {");
        put_process(w, depth - 1, may_call);
        put(w, "}");
    } else if (kind < 14) {
        put(w, kind == 12 && chance(w, 40) ? "atomic{" : "if (true) {");
        put_process(w, depth - 1, false);
        put(w, "}; ");
        put_process(w, depth - 1, may_call);
    } else if (kind == 14) {
        put_process(w, 0, false);
        PUT_ANY(w, " ||| ", " || ", " interrupt ", " [*] ");
        put_process(w, 0, false);
    } else {
        put_event(w);
        if (may_call && chance(w, 70))
            sd_text_printf(&w->text, "P%u_%u(i)", w->process, below(w, DEFINITIONS));
        else
            PUT_ANY(w, "Skip", "Skip", "Stop");
    }
    put(w, ")");
}

static void put_composition(writer *w, uint32_t first, uint32_t count) {
    if (count == 1) {
        sd_text_printf(&w->text, "P%u_0(%u)", first, below(w, 2));
        return;
    }
    uint32_t left = 1 + below(w, count - 1);
    put(w, "((");
    put_composition(w, first, left);
    PUT_ANY(w, " ||| ", " || ");
    put_composition(w, first + left, count - left);
    PUT_ANY(w, "))", "))", "))", ") \\ {f})");
}

const char *random_csp(uint64_t seed) {
    writer w = start(seed, false);
    w.processes = SD_MIN(w.processes, 3);
    put(&w, "var x = 0; var y = 0; var a[2];\nchannel data 0; channel queue 1;\n");
    for (; w.process < w.processes; w.process++) {
        sd_text_printf(&w.text, "var own%u = 0;\n", w.process);
        for (int d = 0; d < DEFINITIONS; d++) {
            sd_text_printf(&w.text, "P%u_%d(i) = ", w.process, d);
            put_process(&w, 2, true);
            put(&w, ";\n");
        }
    }
    put(&w, "System() = ");
    put_composition(&w, 0, w.processes);
    put(&w, ";\n");
    return finish(&w);
}

/* ---- Promela ---- */

typedef struct {
    uint32_t messaging, grouping; /* percentages: of simple statements that use channels, and of atomic ones */
    bool may_fail;
    uint32_t runs; /* that may still be written */
    bool in_d_step;
} dialect;

/* `mine` is a local variable, `any` a global one, and `box` carries channels. */
static void put_channel(writer *w) {
    PUT_ANY(w, "meet", "meet", "greet", "queue", "queue", "pair[0]", "pair[x % 2]", "mine", "mine", "any");
}

static void put_message(writer *w, const dialect *d) {
    if (chance(w, 15)) {
        PUT_ANY(w, "mine = ", "mine = ", "any = ", "box!");
        put_channel(w);
    } else if (chance(w, 15)) {
        PUT_ANY(w, "box?mine", "box?any", "queue?<x>", "queue??1", "queue!!0", "queue?[1]", "nempty(mine)",
                "empty(queue)", "full(pair[0])", "nfull(any)", "len(queue) == 1");
    } else {
        bool sends = chance(w, 50), matches = chance(w, 30);
        sends && d->in_d_step ? put(w, "queue") : put_channel(w);
        put(w, sends ? "!" : matches ? "?eval(" : "?");
        sends || matches ? put_value(w) : put_variable(w);
        put(w, !sends && matches ? ")" : "");
    }
}

static void put_simple_statement(writer *w, dialect *d) {
    uint32_t kind = below(w, 20);
    if (chance(w, d->messaging)) {
        put_message(w, d);
    } else if (kind < 5) {
        put_condition(w, 2);
    } else if (kind == 5) {
        put(w, "assert(y != 1 || ");
        put_condition(w, 1);
        put(w, ")");
    } else if (kind == 6) {
        PUT_ANY(w, "timeout", "timeout", "(timeout || x == 1)", "!timeout", "_nr_pr < 3", "P0@here", "!P0@here",
                "P0:own0 == 1", "printf(\"%d\", x)");
    } else if (kind == 7 && d->may_fail) {
        PUT_ANY(w, "a[x] == 0 && y == 1", "meet!a[y]", "y = 2 / (2 - x)", "printf(\"%d\", a[y])");
    } else {
        put_assignments(w, "; ");
    }
}

static void put_sequence(writer *w, dialect *d, int depth, bool loops);

static void put_options(writer *w, dialect *d, int depth, bool loops) {
    for (uint32_t count = 1 + below(w, 2); count--;) {
        put(w, " :: ");
        put_sequence(w, d, depth, loops);
    }
}

/* `loops` says that it is in a loop, where it must start no process. */
static void put_statement(writer *w, dialect *d, int depth, bool loops) {
    uint32_t kind = depth ? below(w, 10) : 10;
    if (depth && chance(w, d->grouping)) {
        put(w, "atomic { ");
        put_sequence(w, d, depth - 1, loops);
        put(w, " }");
    } else if (kind < 2) {
        put(w, "if :: ");
        put_simple_statement(w, d);
        put_options(w, d, 0, loops);
        put(w, chance(w, 40) ? " :: else fi" : " fi");
    } else if (kind == 2) {
        put(w, "{ ");
        put_sequence(w, d, depth - 1, loops);
        put(w, " } unless { ");
        put_sequence(w, d, 0, loops);
        put(w, " }");
    } else if (kind == 3) {
        d->in_d_step = true;
        put(w, "d_step { if");
        for (uint32_t count = 1 + below(w, 2); count--; put_assignments(w, "; ")) {
            put(w, " :: ");
            put_simple_statement(w, d);
            put(w, "; ");
        }
        put(w, " fi }");
        d->in_d_step = false;
    } else if (d->runs && !loops && chance(w, 20)) {
        d->runs--;
        sd_text_printf(&w->text, "run P%u(", w->processes - 1);
        put_channel(w);
        put(w, ")");
    } else {
        put_simple_statement(w, d);
    }
}

static void put_sequence(writer *w, dialect *d, int depth, bool loops) {
    for (uint32_t count = 1 + below(w, 3); count--; put(w, count ? "; " : ""))
        put_statement(w, d, depth, loops);
}

const char *random_promela(uint64_t seed, bool may_fail) {
    writer w = start(seed, false);
    dialect d = {.may_fail = may_fail};
    d.messaging = below(&w, 70);
    d.grouping = below(&w, 50);
    d.runs = w.processes > 2 && chance(&w, 50) ? 2 : 0;
    bool starts = d.runs;
    put(&w, "byte x, y, a[2]; chan meet = [0] of {byte}, greet = [0] of {byte}, queue = [2] of {byte},\n"
            "pair[2] = [1] of {byte}, box = [1] of {chan}, any = [1] of {byte};\n");
    for (; w.process < w.processes; w.process++) {
        bool is_started = starts && w.process == w.processes - 1;
        d.runs = is_started ? 0 : d.runs;
        sd_text_printf(&w.text, is_started ? "proctype P%u(chan mine)" : "active proctype P%u()", w.process);
        if (chance(&w, 10))
            PUT_ANY(&w, " provided (x != 1)", " provided (y == a[0])", " provided (!P0@here || timeout)");
        sd_text_printf(&w.text, " {\n  byte own%u%s;\n  ", w.process, chance(&w, 30) ? " = x" : "");
        if (!is_started && may_fail && chance(&w, 30))
            PUT_ANY(&w, "chan mine = [0] of {byte};\n  ", "chan mine = [1] of {byte};\n  ");
        else if (!is_started)
            PUT_ANY(&w, "chan mine = meet;\n  ", "chan mine = queue;\n  ", "chan mine = pair[1];\n  ");
        put_sequence(&w, &d, 2, false);
        put(&w, ";\nhere: ");
        bool loops = chance(&w, 40);
        put(&w, loops ? "do" : "if");
        put_options(&w, &d, 1, loops);
        put(&w, loops ? " od\n}\n" : " fi\n}\n");
    }
    return finish(&w);
}
