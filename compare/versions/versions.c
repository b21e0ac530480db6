#include "compare/versions/versions.h"

#include "compare/auto.h"
#include "compare/verdicts/verdicts.h"
#include "compare/versions/processes.h"
#include "compare/versions/properties.h"
#include "compare/versions/unread.h"
#include "model/warnings.h"

#include <assert.h>

/* The options of each process on each side, which give no warning twice. */
static sd_status options_by_process(sd_arena *arena, const sd_compare_options *options, const sd_scope *scope,
                                    sd_gen_options (**out)[SD_SIDES]) {
    uint32_t count = 0;
    SD_TRY(SD_NEW(arena, *out, scope->processes.count));
    for (const sd_process_pair *p = scope->processes.at; p < scope->processes.at + scope->processes.count; p++) {
        for (uint32_t side = 0; side < SD_SIDES && !p->is_gone; side++) {
            (*out)[count][side] = options->gen[side];
            (*out)[count][side].process = p->name[side] ? p->name[side] : options->gen[side].process;
        }
        count += !p->is_gone;
    }
    assert(count);
    return sd_merge_warnings(arena, **out, count * SD_SIDES);
}

/* The comparison that ranks highest is the one to show. Of those that pass, one with a warning comes first. */
static int rank_of(const sd_comparison *c) {
    static const int failure[] = {[SD_YES] = 0, [SD_UNKNOWN] = 1, [SD_NO] = 2};
    int warning = c->passes != SD_YES ? 0 : c->only[SD_NEW].deadlocks ? 2 : c->unobserved.count > 0;
    return 9 * failure[c->passes] + 3 * warning + failure[sd_not(c->different)];
}

/* A process that is gone has lost all its behaviour, which only some questions allow. */
static sd_answer allows_losses(const sd_compare_options *options, const sd_scope *scope) {
    bool any = false;
    for (size_t i = 0; i < scope->processes.count; i++)
        any |= scope->processes.at[i].is_gone;
    return sd_answer_of(!any || (!options->equivalence && options->includes != SD_INCLUDES_NEW &&
                                 (options->includes || options->check)));
}

/* Keeps only the comparison to show, whose answer is the worst, so that no more than two are ever in memory. */
static sd_status compare_processes(sd_arena *arena, const sd_input inputs[SD_SIDES], sd_compare_options options,
                                   sd_gen_options (*gen)[SD_SIDES], sd_scope *scope, sd_comparison **out,
                                   sd_error *err) {
    SD_SCRATCH(kept);
    *out = NULL;
    options.diff.observer = gen[0][SD_OLD].observer;
    for (size_t i = 0; i < scope->processes.count; i++) {
        SD_SCRATCH(scratch);
        sd_process_pair *process = &scope->processes.at[i];
        sd_comparison *c;
        if (process->is_gone)
            continue;
        memcpy(options.gen, *gen++, sizeof options.gen);
        sd_status status = sd_compare_by_engine(&scratch, inputs, &options, &c, err);
        if (status != SD_OK && status != SD_NO_MEMORY && scope->processes.count > 1)
            sd_error_note(err, "while comparing %s", sd_process_name(process));
        SD_TRY(status);
        process->different = c->different;
        c->scope = scope;
        if (!*out || rank_of(c) > rank_of(*out)) {
            sd_arena_free(&kept);
            sd_arena_adopt(&kept, &scratch);
            *out = c;
            scope->shown = i;
        }
    }
    sd_arena_adopt(arena, &kept);
    return SD_OK;
}

/* Adds the expressions and formulas. The specification of a refinement is compared as a process, or not at all. */
static sd_status add_arguments(sd_arena *arena, const sd_property_pairs *pairs, sd_names out[SD_SIDES]) {
    for (size_t i = 0; i < pairs->count; i++) {
        for (uint32_t side = 0; side < SD_SIDES; side++) {
            const sd_statement *s = pairs->at[i].of[side];
            if (s && s->selected.property.argument && !sd_is_refinement(s->selected.property.kind))
                SD_TRY(SD_PUSH(arena, out[side], s->selected.property.text));
        }
    }
    return SD_OK;
}

/* Decides from the texts alone what to compare and what to check. */
static sd_status plan(sd_arena *arena, const sd_texts *texts, sd_scope *scope, sd_property_pairs *to_check,
                      sd_error *err) {
    sd_property_pairs assertions = {0};
    sd_names arguments[SD_SIDES] = {0};
    SD_TRY(sd_choose_processes(arena, texts, scope));
    SD_TRY(sd_pair_assertions(arena, texts, scope, &assertions, err));
    SD_TRY(sd_choose_properties(arena, texts, &assertions, scope, to_check, err));
    SD_TRY(add_arguments(arena, &assertions, arguments));
    SD_TRY(add_arguments(arena, to_check, arguments));
    return sd_find_uncompared(arena, texts, arguments, scope);
}

static sd_status plan_and_check(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                                sd_scope *scope, sd_gen_options (**gen)[SD_SIDES], sd_verdict_pairs *verdicts,
                                sd_error *err) {
    sd_texts texts;
    sd_property_pairs to_check = {0};
    SD_TRY(sd_texts_read(arena, inputs, options, &texts, err));
    SD_TRY(plan(arena, &texts, scope, &to_check, err));
    SD_TRY(options_by_process(arena, options, scope, gen));
    return sd_check_pairs(arena, &texts, **gen, &to_check, verdicts, err);
}

sd_status sd_compare(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                     sd_comparison **out, sd_error *err) {
    sd_scope *scope;
    sd_gen_options(*gen)[SD_SIDES];
    sd_verdict_pairs verdicts;
    SD_TRY(SD_NEW(arena, scope, 1));
    SD_TRY(plan_and_check(arena, inputs, options, scope, &gen, &verdicts, err));
    SD_TRY(compare_processes(arena, inputs, *options, gen, scope, out, err));
    (*out)->passes = sd_and((*out)->passes, allows_losses(options, scope));
    SD_TRY(sd_add_verdicts(arena, &verdicts, *out));
    if ((*out)->passes == SD_NO && (*out)->different == SD_YES)
        return SD_OK;
    return sd_find_unread(arena, (const sd_lts *[]){inputs[SD_OLD].lts, inputs[SD_NEW].lts}, (*out)->diff, scope);
}

sd_status sd_check_versions(sd_arena *arena, const sd_input inputs[SD_SIDES], sd_compare_options *options,
                            sd_verdict_pairs *out, sd_error *err) {
    sd_scope scope = {0};
    sd_gen_options(*gen)[SD_SIDES];
    SD_TRY(plan_and_check(arena, inputs, options, &scope, &gen, out, err));
    memcpy(options->gen, *gen, sizeof options->gen);
    return SD_OK;
}
