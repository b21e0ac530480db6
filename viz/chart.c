#include "viz/chart.h"

#include "viz/describe.h"

#include <stdlib.h>

enum { MOST_ROWS = 36, RUN = 10, MOST_LIFELINES = 12 };

static const char OTHERS[] = "others";

/* The index of each side's step in a row, or SD_NONE. */
typedef struct {
    uint32_t step[SD_SIDES];
} step_pair;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_trail *trail;
    const json_t *steps[SD_SIDES];
    SD_VEC(step_pair) pairs;
    size_t parting; /* the pair in which the sides part, or the last */
    sd_chart *chart;
} charter;

static const json_t *step_at(const charter *c, uint32_t side, uint32_t index) {
    return json_array_get(c->steps[side], index);
}

/* ---- Which steps share a row ---- */

static const char *mover_field(const json_t *step, size_t mover, size_t field) {
    return json_string_value(json_array_get(json_array_get(json_object_get(step, "movers"), mover), field));
}

/* Both sides take the same visible steps, in the same rows. Internal ones share a row if one process takes both. */
static sd_status pair_steps(charter *c) {
    uint32_t own = c->trail->side, next[SD_SIDES] = {0, 0};
    while (step_at(c, own, next[own]) || step_at(c, !own, next[!own])) {
        const json_t *mine = step_at(c, own, next[own]), *other = step_at(c, !own, next[!own]);
        bool is_mine_internal = sd_is_internal_step(mine), is_other_internal = sd_is_internal_step(other);
        bool share = mine && other && is_mine_internal == is_other_internal &&
                     (!is_mine_internal || sd_same_text(mover_field(mine, 0, 0), mover_field(other, 0, 0)));
        bool takes_own = share || (mine && (is_mine_internal || !other)), takes_other = share || !takes_own;
        step_pair pair;
        pair.step[own] = takes_own ? next[own]++ : SD_NONE;
        pair.step[!own] = takes_other ? next[!own]++ : SD_NONE;
        if (!c->trail->parting || (takes_own && pair.step[own] <= c->trail->parts))
            c->parting = c->pairs.count;
        SD_TRY(SD_PUSH(c->scratch, c->pairs, pair));
    }
    return SD_OK;
}

static bool is_shown(const charter *c, size_t pair) {
    return c->pairs.count <= MOST_ROWS || pair < RUN || c->pairs.count - pair <= RUN ||
           (pair <= c->parting && c->parting - pair < RUN);
}

/* ---- Lifelines ---- */

static int in_natural_order(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *process_of(const json_t *step, size_t mover) {
    return mover_field(step, mover, 0) ? mover_field(step, mover, 0) : "";
}

static size_t mover_count(const json_t *step) {
    return SD_MAX(json_array_size(json_object_get(step, "movers")), 1);
}

/* The last stands for all that have none. */
static uint32_t lifeline_of(const sd_names *lifelines, const char *process) {
    uint32_t lifeline = 0;
    while (lifeline + 1 < lifelines->count && strcmp(lifelines->at[lifeline], process) != 0)
        lifeline++;
    return lifeline;
}

/* Those that move last come first, since they matter most. */
static sd_status find_lifelines(charter *c, uint32_t side, const json_t *initial_values) {
    sd_interner processes = {.arena = c->scratch};
    sd_names *lifelines = &c->chart->lifelines[side];
    for (size_t pair = c->pairs.count; pair-- > 0;) {
        const json_t *step = step_at(c, side, c->pairs.at[pair].step[side]);
        for (size_t i = 0; step && is_shown(c, pair) && i < mover_count(step); i++)
            SD_TRY(sd_intern_text(&processes, process_of(step, i), &(uint32_t){0}));
    }
    uint32_t count = sd_interner_count(&processes), named = count > MOST_LIFELINES ? MOST_LIFELINES - 1 : count;
    for (uint32_t id = 0; id < named; id++)
        SD_TRY(sd_names_printf(c->arena, lifelines, "%s", (const char *)sd_interned(&processes, id)));
    if (named)
        qsort(lifelines->at, named, sizeof *lifelines->at, in_natural_order);
    if (named < count || !count)
        SD_TRY(SD_PUSH(c->arena, *lifelines, count ? OTHERS : ""));
    for (size_t i = 0; i < lifelines->count; i++) {
        const char *start = lifelines->at[i][0] == '@' ? sd_field_text(initial_values, lifelines->at[i]) : NULL;
        SD_TRY(SD_PUSH(c->arena, c->chart->starts[side], start ? start : ""));
    }
    return SD_OK;
}

/* ---- Cells ---- */

static sd_status add_event(charter *c, uint32_t side, const json_t *step, size_t mover, sd_chart_cell *cell) {
    const sd_names *lifelines = &c->chart->lifelines[side];
    const char *process = process_of(step, mover), *does = mover_field(step, mover, 1);
    sd_chart_event event = {.lifeline = lifeline_of(lifelines, process)};
    sd_text words = {.arena = c->scratch};
    for (size_t i = 0; i < cell->events.count; i++)
        if (cell->events.at[i].lifeline == event.lifeline)
            return SD_OK;
    if (does)
        sd_text_add(&words, does);
    else if (!mover)
        sd_describe_step(&words, step);
    SD_TRY(sd_text_finish(&words, &does));
    bool is_shared = lifelines->at[event.lifeline] == OTHERS;
    SD_TRY(sd_format(c->arena, &event.text, "%s%s%s", is_shared ? process : "", is_shared && *does ? ": " : "", does));
    return SD_PUSH(c->arena, cell->events, event);
}

static sd_status describe_cell(charter *c, uint32_t side, uint32_t index, sd_chart_cell *cell) {
    const json_t *step = step_at(c, side, index);
    sd_text effect = {.arena = c->arena};
    if (!step)
        return SD_OK;
    *cell = (sd_chart_cell){index + 1, .is_message = mover_field(step, 1, 1)};
    for (size_t i = 0; i < mover_count(step); i++)
        SD_TRY(add_event(c, side, step, i, cell));
    sd_describe_effect(&effect, step);
    if (sd_field_text(step, "failure"))
        sd_text_printf(&effect, "%sfails %s", effect.length ? "\n" : "", sd_field_text(step, "failure"));
    return sd_text_finish(&effect, &cell->effect);
}

static sd_status add_remark(charter *c, uint32_t side, sd_chart_cell remark) {
    sd_chart_row row = {0};
    row.on[side] = remark;
    return SD_PUSH(c->arena, c->chart->rows, row);
}

static bool read_alike(const sd_chart_cell *a, const sd_chart_cell *b) {
    return !strcmp(a->effect, b->effect) && !strcmp(a->events.at->text, b->events.at->text);
}

static sd_status add_row(charter *c, size_t pair) {
    const sd_trail *trail = c->trail;
    sd_chart_row row = {0};
    sd_chart_cell *own = &row.on[trail->side], *other = &row.on[!trail->side];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(describe_cell(c, side, c->pairs.at[pair].step[side], &row.on[side]));
    if (trail->loop && own->step == (uint64_t)json_integer_value(trail->loop) + 1)
        SD_TRY(add_remark(c, trail->side, (sd_chart_cell){.remark = "and then, for ever:"}));
    if (own->step && other->step && !read_alike(own, other))
        own->change = other->change = SD_CHANGED;
    if (trail->parting && own->step > trail->parts)
        own->change = trail->side == SD_OLD ? SD_REMOVED : SD_ADDED;
    if (trail->parting && own->step == trail->parts + 1)
        *other = (sd_chart_cell){.remark = trail->parting, .change = trail->side == SD_OLD ? SD_ADDED : SD_REMOVED};
    return SD_PUSH(c->arena, c->chart->rows, row);
}

static sd_status add_rows(charter *c) {
    uint32_t own = c->trail->side;
    uint64_t skipped = 0;
    for (size_t pair = 0; pair < c->pairs.count; pair++) {
        sd_chart_cell gap = {.change = SD_UNDECIDED};
        if (!is_shown(c, pair)) {
            skipped += c->pairs.at[pair].step[own] != SD_NONE;
            continue;
        }
        if (skipped) {
            SD_TRY(sd_format(c->arena, &gap.remark, "… %s step%s", sd_grouped(skipped).text, sd_plural(skipped)));
            SD_TRY(add_remark(c, own, gap));
        }
        skipped = 0;
        SD_TRY(add_row(c, pair));
    }
    return c->trail->outcome ? add_remark(c, own, (sd_chart_cell){.remark = c->trail->outcome, .is_outcome = true})
                             : SD_OK;
}

sd_status sd_chart_of(sd_arena *arena, const sd_trail *trail, const char *const sides[SD_SIDES], const json_t *summary,
                      const sd_chart **out) {
    SD_SCRATCH(scratch);
    charter c = {arena, &scratch, .trail = trail};
    c.steps[trail->side] = trail->steps;
    c.steps[!trail->side] = trail->other_steps;
    SD_TRY(SD_NEW(arena, c.chart, 1));
    SD_TRY(pair_steps(&c));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const json_t *input = trail->is_outside ? NULL : json_object_get(summary, sd_side_name(side));
        if (side != trail->side && !json_array_size(trail->other_steps) && !trail->parting)
            continue;
        c.chart->sides[side] = sides[side];
        SD_TRY(find_lifelines(&c, side, json_object_get(input, "initial_values")));
    }
    *out = c.chart;
    return add_rows(&c);
}
