#include "compare/sweep/sweep.h"

#include "base/text.h"
#include "compare/sweep/properties.h"
#include "compare/verdicts/verdicts.h"
#include "model/warnings.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PATTERNS_PER_STEP = 100 };

typedef struct {
    sd_arena *arena;
    const sd_input *model;
    const sd_compare_options *options;
    sd_gen_options gen[SD_SIDES]; /* for the first value, and for the others */
    sd_sweep *sweep;
    sd_interner hashes; /* by pattern */
} sweeper;

/* What is known of the model at one value. */
typedef struct {
    sd_gen_options gen;
    const sd_lts *lts;
    sd_results results;
} instance;

static bool varies_cutoff(const sd_sweep *sweep) {
    return strcmp(sweep->parameter, "cutoff") == 0;
}

/* Reads a 32-bit number and then `after`. */
static bool read_number(const char **text, const char *after, int64_t *out) {
    char *end;
    *out = strtoll(*text, &end, 10);
    bool good = end != *text && *out >= INT32_MIN && *out <= INT32_MAX && strncmp(end, after, strlen(after)) == 0;
    *text = good ? end + strlen(after) : end;
    return good;
}

static sd_status read_range(sd_arena *arena, const char *vary, sd_sweep *out, sd_error *err) {
    if (!vary)
        return sd_fail(err, SD_BAD_INPUT, NULL, "say what to vary: --vary NAME=A..B, such as N=2..6 or cutoff=1..20");
    size_t length = strcspn(vary, "=");
    const char *rest = vary + length + (vary[length] == '=');
    if (!length || !read_number(&rest, "..", &out->from) || !read_number(&rest, "", &out->to) || *rest)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--vary takes NAME=A..B, such as N=2..6, not '%s'", vary);
    if (out->from >= out->to || out->to - out->from > SD_MOST_SWEEP_STEPS)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--vary %s: the range must go up, by 1 to %d steps", vary,
                       SD_MOST_SWEEP_STEPS);
    if (!(out->parameter = sd_copy_text(arena, vary, length)))
        return SD_NO_MEMORY;
    if (varies_cutoff(out) && out->from < 1)
        return sd_fail(err, SD_BAD_INPUT, NULL, "--vary %s: a cutoff is at least 1", vary);
    return SD_OK;
}

static sd_status check_at(sd_arena *arena, const sweeper *s, int64_t value, const sd_gen_options *gen, sd_results *out,
                          sd_error *err) {
    SD_SCRATCH(owner);
    SD_TRY(sd_check(&owner, s->model, gen, &s->options->checking, out, err));
    SD_TRY(sd_note_verdicts(s->arena, s->sweep, value, out, &owner));
    sd_arena_adopt(arena, &owner);
    return SD_OK;
}

static sd_status explore_at(sd_arena *arena, const sweeper *s, int64_t value, instance *out, sd_error *err) {
    uint32_t side = value == s->sweep->from ? SD_OLD : SD_NEW;
    sd_gen_options gen = s->gen[side];
    const sd_names given = gen.defines;
    const char *setting;
    SD_TRY(sd_format(arena, &setting, "%s=%" PRId64, s->sweep->parameter, value));
    gen.defines = (sd_names){0};
    for (size_t i = 0; i < given.count; i++)
        SD_TRY(SD_PUSH(arena, gen.defines, given.at[i]));
    if (varies_cutoff(s->sweep))
        gen.cutoff = (uint64_t)value;
    else
        SD_TRY(SD_PUSH(arena, gen.defines, setting));
    *out = (instance){.gen = gen};
    sd_status status = s->options->check ? check_at(arena, s, value, &gen, &out->results, err) : SD_OK;
    if (status == SD_OK)
        status = sd_side_lts(arena, s->model, gen, side, &out->lts, err);
    if (status != SD_OK && status != SD_NO_MEMORY)
        sd_error_note(err, "with %s", setting);
    return status;
}

static sd_status note_pattern(sweeper *s, const sd_pattern *pattern) {
    sd_sweep *sweep = s->sweep;
    uint32_t id;
    SD_TRY(sd_intern(&s->hashes, &pattern->hash, sizeof pattern->hash, &id));
    if (id == sweep->patterns.count) {
        sd_recurrence fresh = {.hash = pattern->hash};
        SD_TRY(SD_NEW(s->arena, fresh.fragments, (size_t)(sweep->to - sweep->from)));
        SD_TRY(SD_NEW(s->arena, fresh.states, (size_t)(sweep->to - sweep->from)));
        SD_TRY(SD_PUSH(s->arena, sweep->patterns, fresh));
    }
    sd_recurrence *recurrence = &sweep->patterns.at[id];
    recurrence->steps++;
    recurrence->weight += pattern->states + pattern->fragments;
    recurrence->fragments[sweep->steps.count] = pattern->fragments;
    recurrence->states[sweep->steps.count] = pattern->states;
    sd_release(s->arena, recurrence->description);
    recurrence->description = sd_copy_text(s->arena, pattern->description, strlen(pattern->description));
    return recurrence->description ? SD_OK : SD_NO_MEMORY;
}

static int most_constant_first(const void *left, const void *right) {
    const sd_recurrence *a = left, *b = right;
    if (a->steps != b->steps)
        return a->steps < b->steps ? 1 : -1;
    if (a->weight != b->weight)
        return a->weight < b->weight ? 1 : -1;
    return sd_order_of(a->hash, b->hash);
}

static sd_status conclude(sd_arena *arena, sd_sweep *sweep) {
    if (sweep->patterns.count)
        qsort(sweep->patterns.at, sweep->patterns.count, sizeof *sweep->patterns.at, most_constant_first);
    while (sweep->patterns.count && sweep->patterns.at[sweep->patterns.count - 1].steps < 2)
        sweep->patterns.count--;
    SD_TRY(sd_conclude_verdicts(arena, sweep));
    return sd_find_growth(arena, sweep);
}

static sd_status note_step(sweeper *s, const instance *after, sd_comparison *c, sd_error *err) {
    sd_sweep *sweep = s->sweep;
    sd_sweep_step step = {.size = {c->size[SD_OLD], c->size[SD_NEW]}};
    memcpy(step.states, c->diff->state_counts, sizeof step.states);
    memcpy(step.transitions, c->diff->edge_counts, sizeof step.transitions);
    for (size_t i = 0; i < SD_MIN(c->fragments->patterns.count, PATTERNS_PER_STEP); i++)
        SD_TRY(note_pattern(s, &c->fragments->patterns.at[i]));
    SD_TRY(SD_PUSH(s->arena, sweep->steps, step));
    sweep->complete &= sd_both_complete(c->diff);
    if (sweep->steps.count + 1 < sd_sweep_values(sweep))
        return SD_OK;
    for (size_t i = 0; i < c->observed.names.count; i++)
        SD_TRY(sd_names_printf(s->arena, &sweep->observed, "%s", c->observed.names.at[i]));
    c->sweep = sweep;
    SD_TRY(conclude(s->arena, sweep));
    return sd_forecast_next(s->model, &after->gen, sweep, err);
}

uint32_t sd_first_deadlock(const sd_sweep *sweep) {
    for (uint32_t i = 0; i <= sweep->steps.count; i++)
        if (sd_sweep_size(sweep, i)->deadlocks)
            return i;
    return SD_NONE;
}

sd_status sd_sweep_run(sd_arena *arena, const sd_input *model, const sd_compare_options *options, const char *vary,
                       sd_sweep_visitor *visit, void *context, sd_sweep *out, sd_error *err) {
    SD_SCRATCH(older);
    sweeper s = {arena, model, options, {options->gen[SD_OLD], options->gen[SD_OLD]}, out, {.arena = arena}};
    instance before, after;
    *out = (sd_sweep){.complete = true};
    SD_TRY(read_range(arena, vary, out, err));
    if (model->lts)
        return sd_fail(err, SD_BAD_INPUT, model->name, "an LTS file has nothing to vary: a sweep needs a model");
    SD_TRY(sd_merge_warnings(arena, s.gen, SD_SIDES));
    SD_TRY(explore_at(&older, &s, out->from, &before, err));
    if (before.lts->process)
        SD_TRY(sd_format(arena, &out->process, "%s", before.lts->process));
    for (int64_t value = out->from + 1; value <= out->to; value++, before = after) {
        SD_SCRATCH(newer);
        sd_comparison *comparison;
        SD_TRY(explore_at(&newer, &s, value, &after, err));
        SD_TRY(sd_compare_lts(&older, before.lts, after.lts, options, &comparison, err));
        if (options->check)
            SD_TRY(sd_pair_verdicts(&older, (sd_results[]){before.results, after.results}, comparison));
        SD_TRY(note_step(&s, &after, comparison, err));
        SD_TRY(visit(context, out, comparison, err));
        sd_arena_free(&older);
        sd_arena_adopt(&older, &newer);
    }
    return SD_OK;
}
