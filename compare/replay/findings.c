#include "compare/replay/findings.h"

#include "base/text.h"
#include "check/select.h"
#include "compare/family/wording.h"

/* None if the sides call it differently, since a trace should replay on both. */
static const char *process_of(const sd_comparison *c) {
    const char *old = c->diff->lts[SD_OLD]->process, *new = c->diff->lts[SD_NEW]->process;
    return !old || !new || sd_same_wording(old, new) ? (new ? new : old) : NULL;
}

static sd_status add_witness(sd_arena *arena, const sd_comparison *c, const sd_witness *witness, sd_label_traces *out) {
    static const char *const claims[] = {
        [SD_ENDS_REFUSED] = "can do this",
        [SD_ENDS_ANSWERED] = "can do this",
        [SD_ENDS_OBSERVED] = "shows its output after this, which both can do",
        [SD_ENDS_ACCEPTED] = "accepts this word",
        [SD_ENDS_INITIAL] = "starts as it does",
        [SD_ENDS_STABLE] = "can refuse what it refuses after this, which both can do",
        [SD_ENDS_DIVERGENT] = "can diverge after this, which both can do",
    };
    const char *about;
    if (!witness)
        return SD_OK;
    SD_TRY(sd_format(arena, &about, "Only %s (%s) %s.", c->diff->lts[witness->side]->name, sd_side_name(witness->side),
                     claims[witness->ending]));
    return sd_add_label_trace(arena, out, &witness->path[witness->side], process_of(c), about);
}

static sd_status add_result(sd_arena *arena, const sd_result *result, sd_label_traces *out) {
    const char *title, *about;
    if (!result->trace)
        return SD_OK;
    SD_TRY(sd_property_title(arena, &result->property, &title));
    SD_TRY(sd_format(arena, &about, "%s: %s", sd_verdict_name(result->verdict), title));
    return sd_add_label_trace(arena, out, result->trace, result->property.process, about);
}

sd_status sd_traces_of_comparison(sd_arena *arena, const sd_comparison *c, sd_label_traces *out) {
    bool has_kinds = c->options.witnesses && c->kinds.count;
    for (size_t i = 0; has_kinds && i < SD_MIN(c->kinds.count, c->options.witnesses); i++)
        SD_TRY(add_witness(arena, c, &c->kinds.at[i], out));
    for (uint32_t side = SD_SIDES; !has_kinds && side-- > 0;)
        SD_TRY(add_witness(arena, c, c->only[side].witness, out));
    if (!out->count)
        SD_TRY(add_witness(arena, c, c->word ? c->word : c->violation, out));
    for (const sd_verdict_pair *pair = c->checks.at; pair != c->checks.at + c->checks.count; pair++)
        if (pair->change == SD_BROKEN && pair->shown)
            SD_TRY(add_result(arena, pair->shown, out));
    for (uint32_t side = SD_SIDES, is_empty = !out->count; is_empty && side-- > 0;) {
        const char *about;
        SD_TRY(sd_format(arena, &about, "This leads to a deadlock that only %s (%s) has.", c->diff->lts[side]->name,
                         sd_side_name(side)));
        if (c->only[side].deadlock_trace)
            SD_TRY(sd_add_label_trace(arena, out, c->only[side].deadlock_trace, process_of(c), about));
    }
    return SD_OK;
}

sd_status sd_traces_of_results(sd_arena *arena, const sd_results *results, sd_label_traces *out) {
    for (size_t i = 0; i < results->count; i++)
        SD_TRY(add_result(arena, &results->at[i], out));
    return SD_OK;
}

static void add_answerers(sd_text *text, const sd_family *family, const sd_test *test, uint32_t class) {
    const char *separator = "";
    for (const sd_member *m = family->members.at; m != family->members.at + family->members.count; m++) {
        if (!sd_same_text(test->answers[m->class], test->answers[class]))
            continue;
        sd_text_printf(text, "%s%s", separator, m->title);
        separator = ", ";
    }
    sd_text_printf(text, ": %s.", sd_answer_text(test, class));
}

static sd_status add_test(sd_arena *arena, sd_text *about, sd_names labels, sd_label_traces *out) {
    sd_label_trace trace = {labels, .loop = SD_NONE};
    SD_TRY(sd_text_finish(about, &trace.about));
    *about = (sd_text){.arena = arena};
    return labels.count ? SD_PUSH(arena, *out, trace) : SD_OK;
}

sd_status sd_traces_of_family(sd_arena *arena, const sd_family *family, sd_label_traces *out) {
    sd_text about = {.arena = arena};
    for (const sd_test *test = family->tests.at; test != family->tests.at + family->tests.count; test++) {
        for (uint32_t class = 0; class < family->classes.count; class ++) {
            if (!sd_answers_first(test, class) || (test->runs && test->runs[class].count < test->steps.count))
                continue;
            if (!about.length)
                sd_text_printf(&about, "Test %td.", test - family->tests.at + 1);
            sd_text_add(&about, " ");
            add_answerers(&about, family, test, class);
            if (test->runs)
                SD_TRY(add_test(arena, &about, test->runs[class], out));
        }
        if (!test->runs)
            SD_TRY(add_test(arena, &about, test->steps, out));
    }
    return SD_OK;
}
