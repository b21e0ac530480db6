#include "check/select.h"

#include "base/hash.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    sd_arena *arena;
    const sd_input *input;
    const sd_gen_options *gen;
    const sd_model *model; /* loaded once an assertion is asked for */
    sd_selection *out;
    sd_error *err;
} selector;

static const char *skip_padding(const char *text) {
    for (text += strspn(text, " \t\r\n"); strncmp(text, "()", 2) == 0; text += strspn(text, " \t\r\n"))
        text += 2;
    return text;
}

uint64_t sd_wording_key(const char *text) {
    uint64_t key = text != NULL;
    for (; text && *(text = skip_padding(text)); text++)
        key = sd_hash_next(key, (unsigned char)*text);
    return key;
}

/* Adds a property that has no argument, unless it is there already. */
static sd_status add_plain(selector *s, sd_property_kind kind) {
    static const char *const texts[] = {[SD_DEADLOCK_FREE] = "deadlockfree",
                                        [SD_ASSERTS] = "asserts",
                                        [SD_ACCEPTANCE] = "acceptance",
                                        [SD_PROGRESS] = "progress"};
    for (size_t i = 0; i < s->out->properties.count; i++)
        if (s->out->properties.at[i].property.kind == kind && !s->out->properties.at[i].assertion)
            return SD_OK;
    return SD_PUSH(s->arena, s->out->properties, (sd_selected){{.kind = kind, .text = texts[kind]}, 0});
}

static sd_status add_given(selector *s, sd_property_kind kind, const char *option, const char *word,
                           const char *argument) {
    sd_selected given = {{.kind = kind, .argument = argument, .span = {NULL, 1, 1, 1}}, 0};
    SD_TRY(sd_source_of_text(s->arena, option, argument, &given.property.span.source));
    SD_TRY(sd_format(s->arena, &given.property.text, "%s%s", word, argument));
    return SD_PUSH(s->arena, s->out->properties, given);
}

static sd_status add_formula(selector *s, const char *formula) {
    const sd_language *language = s->input->language;
    SD_TRY(add_given(s, SD_LTL, "--ltl", "", formula));
    if (!language || !language->translate_formula)
        return SD_OK;
    sd_property *added = &s->out->properties.at[s->out->properties.count - 1].property;
    sd_gen_options quiet = *s->gen;
    const sd_model *model;
    quiet.observer = NULL;
    SD_TRY(language->load(s->arena, s->input->source, &quiet, &model, s->err));
    return language->translate_formula(model, s->arena, added->span.source, &added->argument, s->err);
}

static sd_status add_assertion(selector *s, uint32_t number) {
    for (size_t i = 0; i < s->out->properties.count; i++)
        if (s->out->properties.at[i].assertion == number)
            return SD_OK;
    return SD_PUSH(s->arena, s->out->properties, (sd_selected){s->model->assertions[number - 1], number});
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

static sd_status refuse_assertion(const selector *s, const char *wanted) {
    uint32_t count = s->model->assertion_count;
    if (is_number(wanted) || !count)
        return sd_fail(s->err, SD_BAD_INPUT, s->input->name, "there is no assertion %s: the model has %u", wanted,
                       count);
    sd_suggestion suggestion = {.typed = wanted};
    for (const sd_property *p = s->model->assertions; p < s->model->assertions + count; p++)
        sd_suggest(&suggestion, p->name ? p->name : p->text);
    sd_error_set(s->err, s->input->name, "there is no assertion '%s'; give its name, its text or its number, 1 to %u",
                 wanted, count);
    sd_error_suggest(s->err, &suggestion);
    return SD_BAD_INPUT;
}

sd_status sd_require_assertions(const sd_input *input, sd_error *err) {
    if (!input->is_tla)
        return SD_OK;
    sd_error_set(err, input->name, "specdiff cannot check the invariants and properties of a TLC configuration");
    sd_error_note(err, "run TLC for those, or say what to check with --deadlock, --never, --reach or --ltl");
    return SD_BAD_INPUT;
}

/* All of them if `wanted` is NULL. */
static sd_status add_assertions(selector *s, const char *wanted) {
    SD_TRY(sd_require_assertions(s->input, s->err));
    if (!s->model)
        SD_TRY(sd_input_model(s->arena, s->input, s->gen, &s->model, s->err));
    const char *process = s->gen->process, *elsewhere = NULL, *title;
    bool found = !wanted;
    if (!wanted && s->model->moves_assert) {
        SD_TRY(add_plain(s, SD_DEADLOCK_FREE));
        SD_TRY(add_plain(s, SD_ASSERTS));
    }
    for (uint32_t number = 1; number <= s->model->assertion_count; number++) {
        const sd_property *p = &s->model->assertions[number - 1];
        SD_TRY(sd_property_title(s->arena, p, &title));
        if (wanted && (is_number(wanted) ? strtoull(wanted, NULL, 10) != number
                                         : !sd_same_wording(wanted, p->name) && !sd_same_wording(wanted, p->text) &&
                                               !sd_same_wording(wanted, title)))
            continue;
        if (process && p->process && !sd_same_wording(process, p->process)) {
            elsewhere = p->process;
            continue;
        }
        found = true;
        SD_TRY(add_assertion(s, number));
    }
    if (!found && elsewhere)
        return sd_fail(s->err, SD_BAD_INPUT, s->input->name, "assertion %s is about %s, not %s", wanted, elsewhere,
                       process);
    return found ? SD_OK : refuse_assertion(s, wanted);
}

static sd_status add_asked(selector *s, sd_asked asked) {
    switch (asked.kind) {
    case SD_ASK_DEADLOCK:
        return add_plain(s, SD_DEADLOCK_FREE);
    case SD_ASK_ASSERTS:
        return add_plain(s, SD_ASSERTS);
    case SD_ASK_ACCEPTANCE:
        return add_plain(s, SD_ACCEPTANCE);
    case SD_ASK_PROGRESS:
        return add_plain(s, SD_PROGRESS);
    case SD_ASK_NEVER:
        return add_given(s, SD_NEVER, "--never", "never ", asked.argument);
    case SD_ASK_REACH:
        return add_given(s, SD_REACHES, "--reach", "reaches ", asked.argument);
    case SD_ASK_LTL:
        return add_formula(s, asked.argument);
    default:
        return add_assertions(s, asked.argument);
    }
}

sd_status sd_select(sd_arena *arena, const sd_input *input, const sd_gen_options *gen, const sd_asked_list *asked,
                    sd_selection *out, sd_error *err) {
    *out = (sd_selection){0};
    selector s = {.arena = arena, .input = input, .gen = gen, .out = out, .err = err};
    for (size_t i = 0; i < asked->count; i++)
        SD_TRY(add_asked(&s, asked->at[i]));
    if (!asked->count)
        SD_TRY(add_assertions(&s, NULL));
    return out->properties.count ? SD_OK : add_plain(&s, SD_DEADLOCK_FREE);
}
