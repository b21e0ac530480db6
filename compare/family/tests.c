#include "compare/family/tests.h"

#include "compare/family/answers.h"

sd_status sd_add_candidate(sd_test_pool *candidates, const sd_witness *witness) {
    SD_SCRATCH(scratch);
    sd_ids labels = {0};
    uint32_t id;
    if (!witness)
        return SD_OK;
    const sd_trace *path = &witness->path[witness->side];
    SD_TRY(SD_RESERVE(&scratch, labels, path->count + 1));
    for (const sd_step *step = path->steps; step != path->steps + path->count; step++) {
        const char *label = sd_shown_label(step);
        if (strcmp(label, SD_TAU) != 0)
            SD_TRY(sd_intern_text(&candidates->labels, label, &labels.at[labels.count++]));
    }
    return sd_intern(&candidates->traces, labels.at, labels.count * sizeof *labels.at, &id);
}

typedef struct {
    sd_arena *scratch;
    sd_family *family;
    sd_test_alphabet alphabet;
    sd_responder *responders; /* by class */
    sd_interner traces;       /* of actions */
    uint32_t *answers;        /* by trace, then by class: equal for equal answers, and 0 for one that is hidden */
    bool *is_unfit;           /* by trace: it has an input that some class does not take */
} chooser;

static sd_list list_at(const sd_interner *lists, uint32_t id) {
    return (sd_list){sd_interned(lists, id), lists->sizes.at[id] / (uint32_t)sizeof(uint32_t)};
}

/* Several candidates may have the same inputs. */
static sd_status translate(chooser *c, const sd_test_pool *candidates) {
    sd_ids actions = {0};
    for (uint32_t t = 0, id; t < sd_interner_count(&candidates->traces); t++) {
        sd_list labels = list_at(&candidates->traces, t);
        SD_TRY(SD_RESERVE(c->scratch, actions, labels.count + 1));
        for (uint32_t i = 0; i < labels.count; i++)
            SD_TRY(sd_action_of_text(&c->alphabet, candidates->labels.keys.at[labels.at[i]], &actions.at[i]));
        SD_TRY(sd_intern(&c->traces, actions.at, labels.count * sizeof *actions.at, &id));
    }
    return SD_OK;
}

static sd_status ask_all(chooser *c) {
    size_t classes = c->family->classes.count;
    sd_interner texts = {.arena = c->scratch};
    sd_text answer = {.arena = c->scratch};
    SD_TRY(sd_intern_text(&texts, "", &(uint32_t){0}));
    SD_TRY(SD_NEW(c->scratch, c->responders, classes));
    SD_TRY(SD_NEW(c->scratch, c->answers, sd_interner_count(&c->traces) * classes));
    SD_TRY(SD_NEW(c->scratch, c->is_unfit, sd_interner_count(&c->traces)));
    for (uint32_t class = 0; class < classes; class ++) {
        SD_TRY(sd_responder_start(c->scratch, &c->alphabet, sd_first_of(c->family, class)->lts, &c->responders[class]));
        for (uint32_t t = 0; t < sd_interner_count(&c->traces); t++) {
            SD_TRY(sd_respond(&c->responders[class], list_at(&c->traces, t), &answer, NULL));
            c->is_unfit[t] |= c->alphabet.takes_inputs && c->responders[class].has_refused;
            SD_TRY(sd_intern_text(&texts, answer.length ? answer.at : "", &c->answers[t * classes + class]));
        }
    }
    return SD_OK;
}

static bool tells_apart(const chooser *c, uint32_t trace, const uint32_t pair[2]) {
    const uint32_t *answers = c->answers + trace * c->family->classes.count;
    return answers[pair[0]] && answers[pair[1]] && answers[pair[0]] != answers[pair[1]];
}

/* The shortest of those that tell most of the remaining pairs apart; SD_NONE if none tells any. That a machine lacks an
 * input may say only how it was learned, so a trace that all can take comes before any other. */
static uint32_t best_trace(const chooser *c) {
    const sd_ids *pairs = &c->family->untold;
    uint32_t best = SD_NONE;
    size_t most = 0;
    for (uint32_t t = 0; t < sd_interner_count(&c->traces); t++) {
        size_t score = 0;
        for (size_t i = 0; i < pairs->count; i += 2)
            score += tells_apart(c, t, &pairs->at[i]);
        score += score && !c->is_unfit[t] ? pairs->count : 0;
        if (score > most || (score && score == most && c->traces.sizes.at[t] < c->traces.sizes.at[best])) {
            best = t;
            most = score;
        }
    }
    return best;
}

static sd_status add_test(sd_arena *arena, chooser *c, uint32_t trace) {
    sd_family *family = c->family;
    sd_list actions = list_at(&c->traces, trace);
    sd_test test = {0};
    SD_TRY(SD_NEW(arena, test.answers, family->classes.count));
    if (family->tests_are_inputs)
        SD_TRY(SD_NEW(arena, test.runs, family->classes.count));
    for (uint32_t i = 0; i < actions.count; i++)
        SD_TRY(SD_PUSH(arena, test.steps, c->alphabet.steps.keys.at[actions.at[i]]));
    for (size_t class = 0; class < family->classes.count; class ++) {
        sd_text answer = {.arena = arena};
        SD_TRY(sd_respond(&c->responders[class], actions, &answer, test.runs ? &test.runs[class] : NULL));
        test.answers[class] = answer.length ? answer.at : NULL;
    }
    return SD_PUSH(arena, family->tests, test);
}

sd_status sd_choose_tests(sd_arena *arena, const sd_test_pool *candidates, sd_family *family) {
    SD_SCRATCH(scratch);
    chooser c = {&scratch, family, .traces = {.arena = &scratch}};
    sd_ids *pairs = &family->untold;
    SD_TRY(sd_test_alphabet_new(arena, family, &c.alphabet));
    family->tests_are_inputs = c.alphabet.takes_inputs;
    SD_TRY(translate(&c, candidates));
    SD_TRY(ask_all(&c));
    for (uint32_t a = 0; a < family->classes.count; a++)
        for (uint32_t b = a + 1; b < family->classes.count; b++)
            SD_TRY(sd_ids_append(arena, pairs, (sd_list){(uint32_t[]){a, b}, 2}));
    for (uint32_t trace; (trace = best_trace(&c)) != SD_NONE;) {
        size_t kept = 0;
        SD_TRY(add_test(arena, &c, trace));
        for (size_t i = 0; i < pairs->count; i += 2) {
            if (tells_apart(&c, trace, &pairs->at[i]))
                continue;
            pairs->at[kept++] = pairs->at[i];
            pairs->at[kept++] = pairs->at[i + 1];
        }
        pairs->count = kept;
    }
    return SD_OK;
}
