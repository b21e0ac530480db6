#include "tests/support/random_edits.h"

#include "gen/count.h"
#include "tests/support/checking.h"
#include "tests/support/diffs.h"
#include "tests/support/random_models.h"

enum { MOST_STATES = 3000 };

/* Each is "from=>to", at one place; with a star before it, everywhere. */
static const char *const any_edits[] = {"== =>!= ",     "<= =>< ", " = 1=> = 2",   " = 0=> = 1",
                                        " + 1)=> + 2)", "&&=>||",  "*own1=>mine1", "*a[=>cells["};
static const char *const dve_edits[] = {
    "byte x,=>byte x = 1,",
    "byte own1;=>int own1;",
    "byte own0;=>byte own0, idle = 2;",
    "init s0;=>init s1;",
    "init s0; trans=>init s0; commit s1; trans",
    " commit s1;=>",
    "-> s1=>-> s0",
    "-> s0=>-> s3",
    "queue[2]=>queue[1]",
    " sync go!;=>",
    "trans=>trans s0 -> s1 {},",
    "*s1=>busy",
    "*P1=>Q",
    "system=>process Z { state a, b; init a; trans a -> b { guard x == 1; }; } system"};
static const char *const csp_edits[] = {"var x = 0=>var x = 1", "ifa=>if",          "if (true) {=>atomic{",
                                        "atomic{=>if (true) {", " [] => <> ",       "Stop=>Skip",
                                        "queue 1=>queue 2",     "(f -> =>(e.0 -> ", "(work0 -> =>(work0 -> f -> ",
                                        " || => ||| ",          "*P0_1=>Other",     "*work1=>toil"};
static const char *const promela_edits[] = {"byte x,=>byte x = 1,",
                                            "byte own0=>bit own0",
                                            "byte own1=>short own1",
                                            "atomic {=>{",
                                            "d_step=>atomic",
                                            " :: else fi=> fi",
                                            " fi\n=> :: else fi\n",
                                            " od=> :: timeout; x = 0 od",
                                            "timeout=>true",
                                            "here:=>end: here:",
                                            "here:=>progress: here:",
                                            "here:=>here: skip;",
                                            "queue = [2]=>queue = [1]",
                                            "*queue=>line",
                                            "*P1=>Q"};

static const char *promela(uint64_t seed) {
    return random_promela(seed, false);
}

typedef struct {
    const char *name;
    const char *(*model)(uint64_t seed);
    const char *const *edits;
    uint32_t edit_count;
    const char *constant; /* declares THREE */
} language;

static const language languages[] = {{"m.dve", random_dve, dve_edits, SD_LENGTH(dve_edits), "const byte THREE = 3;\n"},
                                     {"m.csp", random_csp, csp_edits, SD_LENGTH(csp_edits), "#define THREE 3;\n"},
                                     {"m.pml", promela, promela_edits, SD_LENGTH(promela_edits), "#define THREE 3\n"}};

static const char *edited_once(const char *text, const char *edit, sd_random *random) {
    const char *arrow = strstr(edit, "=>");
    size_t length = (size_t)(arrow - edit);
    const char *from = sd_copy_text(arena, edit + (*edit == '*'), length - (*edit == '*')), *chosen = NULL;
    uint32_t count = 0;
    for (const char *at = text; (at = strstr(at, from)); at++)
        chosen = sd_random_below(random, ++count) ? chosen : at;
    if (!chosen || *edit == '*')
        return chosen ? edited(text, edit + 1) : NULL;
    assert_ok(sd_format(arena, &text, "%.*s%s%s", (int)(chosen - text), text, arrow + 2, chosen + length));
    return text;
}

static const char *random_edit(const language *l, const char *text, sd_random *random) {
    for (;;) {
        uint32_t kind = sd_random_below(random, 12);
        const char *edit = !kind      ? (strstr(text, "THREE =") ? "THREE = 3=>THREE = 2" : "THREE 3=>THREE 2")
                           : kind < 5 ? any_edits[sd_random_below(random, SD_LENGTH(any_edits))]
                                      : l->edits[sd_random_below(random, l->edit_count)];
        const char *result = edited_once(text, edit, random);
        if (result)
            return result;
    }
}

static bool is_small(const sd_input *input) {
    sd_extent size;
    sd_status status =
        sd_count_input(arena, input, &(sd_gen_options){.max_states = MOST_STATES, .threads = 1}, &size, err);
    return status == SD_OK && size.complete;
}

void random_pair(int number, sd_random *random, sd_input out[SD_SIDES]) {
    const language *l = &languages[number % (int)SD_LENGTH(languages)];
    do {
        const char *old;
        assert_ok(sd_format(arena, &old, "%s%s", l->constant, l->model(sd_random_next(random))));
        old = strstr(old, "% 3") ? edited(old, "% 3=>% THREE") : old;
        const char *new = random_edit(l, old, random);
        new = sd_random_below(random, 4) ? new : random_edit(l, new, random);
        bool is_reversed = sd_random_below(random, 2);
        out[is_reversed] = *input_named(l->name, old);
        out[!is_reversed] = *input_named(l->name, new);
    } while (!is_small(&out[SD_OLD]) || !is_small(&out[SD_NEW]));
}
