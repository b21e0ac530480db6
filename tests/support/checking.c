#include "tests/support/checking.h"

#include "gen/generate.h"
#include "lang/open.h"

const sd_input *input_named(const char *name, const char *text) {
    sd_source *source;
    sd_input *input;
    assert_ok(SD_NEW(arena, source, 1));
    assert_ok(SD_NEW(arena, input, 1));
    *source = (sd_source){name, text, strlen(text)};
    assert_ok(sd_input_from(arena, source, NULL, input, err));
    return input;
}

const sd_lts *explored(const sd_input *input) {
    sd_size size;
    const sd_lts *lts;
    assert_ok(sd_input_lts(arena, input, &(sd_gen_options){.threads = 1}, &size, &lts, err));
    return lts;
}

sd_result checked(const sd_input *input, sd_gen_options gen, sd_check_options options) {
    sd_results results = {0};
    gen.max_memory = gen.max_memory ? gen.max_memory : 1 << 30;
    assert_ok(sd_check(arena, input, &gen, &options, &results, err));
    return results.at[0];
}

static const char *finished(const sd_text *text) {
    const char *string;
    assert_ok(sd_text_finish(text, &string));
    return string;
}

const char *notes_of(sd_result result) {
    sd_text text = {.arena = arena};
    for (size_t i = 0; i < result.notes.count; i++)
        sd_text_printf(&text, "%s\n", result.notes.at[i]);
    return finished(&text);
}

const char *spelled(const sd_trace *trace) {
    sd_text text = {.arena = arena};
    ck_assert_ptr_nonnull(trace);
    for (uint32_t i = 0; i < trace->count; i++)
        sd_text_printf(&text, "%s%s%s", i ? " " : "", i == trace->loop ? "(" : "", trace->steps[i].label);
    sd_text_add(&text, trace->loop == SD_NONE ? "" : ")");
    return finished(&text);
}

static void add_rule(sd_text *text, sd_random *random, uint32_t from, uint32_t to) {
    char variable = "xy"[sd_random_below(random, 2)];
    sd_text_printf(text, "s%u -> s%u {", from, to);
    if (!sd_random_below(random, 4))
        sd_text_printf(text, "guard %c != %u;", variable, sd_random_below(random, 3));
    if (!sd_random_below(random, 4))
        sd_text_printf(text, "effect %c = (%c + %u) %% 3;", variable, "xy"[sd_random_below(random, 2)],
                       sd_random_below(random, 3));
    else if (!sd_random_below(random, 4))
        sd_text_add(text, "effect own = 1 - own;");
    sd_text_add(text, "}");
}

const char *random_system(sd_random *random) {
    sd_text text = {.arena = arena};
    sd_text_add(&text, "byte x, y;\n");
    for (int process = 0; process < 3; process++) {
        sd_text_printf(&text, "process P%d { byte own; state s0, s1, s2, s3; init s0; trans\n", process);
        add_rule(&text, random, 0, 1);
        for (uint32_t from = 0; from < 4; from++)
            for (uint32_t to = 0; to < 4; to++)
                if ((from || to != 1) && sd_random_below(random, 12) < (to == (from + 1) % 4 ? 9U : 1U)) {
                    sd_text_add(&text, ",\n");
                    add_rule(&text, random, from, to);
                }
        sd_text_add(&text, "; }\n");
    }
    sd_text_add(&text, "system async;\n");
    return finished(&text);
}

const uint32_t *states_along(const sd_lts *lts, const sd_trace *trace) {
    uint32_t *states;
    ck_assert_ptr_nonnull(trace);
    assert_ok(sd_new_nones(arena, trace->count + 1, &states));
    states[0] = lts->initial;
    for (uint32_t i = 0; i < trace->count; i++) {
        for (SD_EACH_EDGE(e, lts, states[i]))
            if (strcmp(lts->labels[lts->edges[e].label], trace->steps[i].label) == 0)
                states[i + 1] = lts->edges[e].target;
        if (states[i + 1] == SD_NONE)
            ck_abort_msg("step %u of %s cannot be taken", i, spelled(trace));
    }
    if (trace->loop != SD_NONE)
        ck_assert_uint_eq(states[trace->loop], states[trace->count]);
    return states;
}

const sd_value *value_in(const sd_lts *lts, uint32_t state, const char *attribute) {
    for (uint32_t a = 0; a < lts->attribute_count; a++)
        if (strcmp(lts->attributes[a].name, attribute) == 0)
            return sd_value_at(&lts->attributes[a], state);
    ck_abort_msg("there is no attribute %s", attribute);
}
