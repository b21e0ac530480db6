#include "compare/versions/properties.h"

#include "compare/cache.h"
#include "compare/versions/files.h"

#include <assert.h>

/* ---- Choosing ---- */

typedef struct {
    sd_arena *arena;
    const sd_texts *texts;
    const sd_property_pairs *assertions;
    const sd_scope *scope;
    bool *is_chosen;       /* by pair of assertions */
    uint32_t plain_chosen; /* a bit for each kind of option without an argument */
    sd_property_pairs *out;
    sd_error *err;
} chooser;

static sd_status select_one(const chooser *c, uint32_t side, sd_asked asked, sd_selection *out) {
    return sd_select(c->arena, &c->texts->inputs[side], &c->texts->options.gen[side], &(sd_asked_list){&asked, 1, 1},
                     out, c->err);
}

/* The property is taken to be written for OLD if it uses one of OLD's names in the user's renames, and else for NEW. */
static sd_status state_given(const chooser *c, uint32_t side, sd_asked asked, const char *process,
                             const sd_statement **out) {
    const sd_overrides *renames = &c->texts->renames;
    sd_selection one;
    if (asked.argument && sd_overrides_mention(renames, SD_OLD, asked.argument) != (side == SD_OLD))
        SD_TRY(sd_overrides_translate(c->arena, renames, side, asked.argument, &asked.argument));
    SD_TRY(select_one(c, side, asked, &one));
    one.properties.at->property.process = process;
    return sd_state_property(c->arena, c->texts, c->scope, side, *one.properties.at, out);
}

static sd_status choose_given(chooser *c, sd_asked asked) {
    const sd_scope *scope = c->scope;
    if (c->plain_chosen >> asked.kind & 1)
        return SD_OK;
    c->plain_chosen |= (uint32_t)!asked.argument << asked.kind;
    for (const sd_process_pair *p = scope->processes.at; p < scope->processes.at + scope->processes.count; p++) {
        sd_property_pair pair = {0};
        if (p->is_gone)
            continue;
        for (uint32_t side = 0; side < SD_SIDES; side++)
            if (!sd_input_is_absent(&c->texts->inputs[side]))
                SD_TRY(state_given(c, side, asked, scope->processes.count > 1 ? p->name[side] : NULL, &pair.of[side]));
        SD_TRY(sd_relate(c->texts, &pair));
        if (pair.of[SD_OLD] || pair.of[SD_NEW])
            SD_TRY(SD_PUSH(c->arena, *c->out, pair));
    }
    return SD_OK;
}

static uint32_t number_on(const sd_property_pair *pair, uint32_t side) {
    return pair->of[side] ? pair->of[side]->selected.assertion : 0;
}

static bool is_asserted(const sd_property_pair *pair) {
    return number_on(pair, SD_OLD) || number_on(pair, SD_NEW);
}

static sd_property_kind kind_of(const sd_property_pair *pair) {
    return pair->of[pair->of[SD_OLD] ? SD_OLD : SD_NEW]->selected.property.kind;
}

static sd_status choose_assertion(chooser *c, size_t i) {
    const sd_property_pair *pair = &c->assertions->at[i];
    if (c->is_chosen[i])
        return SD_OK;
    c->is_chosen[i] = true;
    if (!is_asserted(pair) && kind_of(pair) == SD_DEADLOCK_FREE)
        return choose_given(c, (sd_asked){.kind = SD_ASK_DEADLOCK});
    if (kind_of(pair) == SD_ASSERTS && pair->of[SD_OLD] && pair->of[SD_NEW])
        return choose_given(c, (sd_asked){.kind = SD_ASK_ASSERTS});
    return SD_PUSH(c->arena, *c->out, *pair);
}

/* Numbers may have shifted, so this takes what either side has under the number or name. One side is enough. */
static sd_status choose_named(chooser *c, sd_asked asked) {
    sd_status outcome = SD_OK;
    bool found = false;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_selection named;
        if (sd_input_is_absent(&c->texts->inputs[side]))
            continue;
        outcome = select_one(c, side, asked, &named);
        if (outcome == SD_BAD_INPUT)
            continue;
        SD_TRY(outcome);
        found = true;
        for (size_t k = 0; k < named.properties.count; k++)
            for (size_t i = 0; i < c->assertions->count; i++)
                if (number_on(&c->assertions->at[i], side) == named.properties.at[k].assertion)
                    SD_TRY(choose_assertion(c, i));
    }
    return found ? SD_OK : outcome;
}

static sd_status choose(chooser *c, sd_asked asked) {
    if (asked.kind == SD_ASK_ASSERTION)
        return choose_named(c, asked);
    if (asked.kind != SD_ASK_ALL_ASSERTIONS)
        return choose_given(c, asked);
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_require_assertions(&c->texts->inputs[side], c->err));
    for (size_t i = 0; i < c->assertions->count; i++)
        SD_TRY(choose_assertion(c, i));
    return SD_OK;
}

sd_status sd_choose_properties(sd_arena *arena, const sd_texts *texts, const sd_property_pairs *assertions,
                               sd_scope *scope, sd_property_pairs *out, sd_error *err) {
    const sd_asked_list *asked = &texts->options.checking.asked;
    chooser c = {.arena = arena, .texts = texts, .assertions = assertions, .scope = scope, .out = out, .err = err};
    SD_TRY(SD_NEW(arena, c.is_chosen, assertions->count));
    for (size_t i = 0; i < asked->count; i++)
        SD_TRY(choose(&c, asked->at[i]));
    if (texts->options.check && !asked->count)
        SD_TRY(choose(&c, (sd_asked){.kind = SD_ASK_ALL_ASSERTIONS}));
    for (size_t i = 0; i < assertions->count && texts->versions; i++) {
        const sd_property_pair *pair = &assertions->at[i];
        sd_asked plain = {kind_of(pair) == SD_ASSERTS ? SD_ASK_ASSERTS : SD_ASK_DEADLOCK, NULL};
        scope->unchecked[pair->relation] +=
            is_asserted(pair) ? !c.is_chosen[i] : pair->marker[SD_OLD] && !(c.plain_chosen >> plain.kind & 1);
    }
    return SD_OK;
}

/* ---- Checking ---- */

static sd_status check(sd_arena *arena, const sd_texts *texts, uint32_t side, const sd_gen_options *gen,
                       const sd_selection *selection, sd_results *out, sd_error *err) {
    sd_check_options options = texts->options.checking;
    options.selection = selection;
    sd_input input = texts->inputs[side];
    if (input.lts)
        SD_TRY(sd_prepare_file(arena, texts, side, selection, &input, err));
    sd_status status = sd_cached_check(arena, &input, gen, &options, out, err);
    if (status == SD_BAD_INPUT && sd_starts_with(err->place, "--")) /* the place is an option, which names no side */
        sd_error_note(err, "while checking %s", texts->inputs[side].name);
    return status;
}

static sd_status check_side(sd_arena *arena, const sd_texts *texts, uint32_t side, const sd_gen_options *gen,
                            const sd_property_pairs *pairs, sd_verdict_pair *verdicts, sd_error *err) {
    sd_selection selection = {0};
    sd_results results = {0};
    for (size_t i = 0; i < pairs->count; i++)
        if (pairs->at[i].of[side])
            SD_TRY(SD_PUSH(arena, selection.properties, pairs->at[i].of[side]->selected));
    if (selection.properties.count)
        SD_TRY(check(arena, texts, side, gen, &selection, &results, err));
    assert(results.count == selection.properties.count);
    for (size_t i = 0, next = 0; i < pairs->count; i++) {
        if (pairs->at[i].of[side]) {
            verdicts[i].result[side] = &results.at[next++];
            verdicts[i].meaning[side] = pairs->at[i].of[side]->meaning.property.argument;
        }
    }
    return SD_OK;
}

/* Checks on NEW what OLD said. Gives NULL if NEW cannot read that, or fails on it. */
static sd_status carry_over(sd_arena *arena, const sd_texts *texts, sd_gen_options gen, const sd_statement *old,
                            const sd_result **out) {
    sd_selected carried = {.property = old->meaning.property};
    sd_results results = {0};
    sd_error ignored = {0};
    gen.observer = NULL;
    carried.property.process = old->selected.property.process ? old->process : NULL;
    sd_status status = check(arena, texts, SD_NEW, &gen, &(sd_selection){{&carried, 1, 1}}, &results, &ignored);
    *out = status == SD_OK ? results.at : NULL;
    return status == SD_NO_MEMORY ? status : SD_OK;
}

/* A definition that was edited is no longer there for OLD's meaning to use. */
static sd_status can_carry(const sd_texts *texts, const sd_property_pair *pair, const sd_verdict_pair *verdict,
                           bool *out) {
    bool is_edited = false;
    *out = texts->versions &&
           (pair->relation == SD_OTHER_MEANING ||
            ((pair->relation == SD_OLD_NAMES || !pair->of[SD_NEW]) && verdict->result[SD_OLD]->verdict == SD_VALID));
    if (*out)
        SD_TRY(sd_has_edited_definition(texts, pair, &is_edited));
    *out &= !is_edited;
    return SD_OK;
}

sd_status sd_check_pairs(sd_arena *arena, const sd_texts *texts, const sd_gen_options gen[SD_SIDES],
                         const sd_property_pairs *pairs, sd_verdict_pairs *out, sd_error *err) {
    *out = (sd_verdict_pairs){0};
    for (size_t i = 0; i < pairs->count; i++)
        SD_TRY(SD_PUSH(arena, *out,
                       (sd_verdict_pair){.relation = pairs->at[i].relation,
                                         .marker = {pairs->at[i].marker[SD_OLD], pairs->at[i].marker[SD_NEW]}}));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(check_side(arena, texts, side, &gen[side], pairs, out->at, err));
    for (size_t i = 0; i < pairs->count; i++) {
        bool carries;
        SD_TRY(can_carry(texts, &pairs->at[i], &out->at[i], &carries));
        if (carries)
            SD_TRY(carry_over(arena, texts, gen[SD_NEW], pairs->at[i].of[SD_OLD], &out->at[i].carried));
    }
    return SD_OK;
}
