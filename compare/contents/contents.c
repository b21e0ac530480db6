/* The sample gets a shortest path to the frontier for each of the first lines of the blame, one to the nearest deadlock
 * that only one side has, and what proves each witness. It is then compared as any two LTSs with open states are. That
 * claims nothing which the sample does not prove, so what the census has proven is added afterwards. */
#include "compare/contents/contents.h"

#include "compare/behaviour/departures.h"
#include "compare/comparison.h"
#include "compare/contents/forced.h"
#include "compare/contents/totals.h"
#include "compare/contents/traces.h"

enum {
    SAMPLED_LINES = 6,
    TRACE_BUDGET = 1 << 25, /* about a third of a second */
    ASKED_FACTOR = 16,      /* how much larger it is if the answer depends on it */
    PATH_SHARE = 8,         /* how much smaller it is from the end of a path to the frontier */
};

typedef struct {
    SD_VEC(sd_state_path) paths; /* to the frontier */
    uint32_t deadlock;           /* in the sample, or SD_NONE */
    sd_answer has_trace;
    uint32_t shortest; /* no witness has fewer visible steps; SD_NONE if no such bound is known */
} side_findings;

typedef struct {
    sd_arena *arena, *scratch;
    const sd_compare_options *options;
    sd_error *err;
    sd_dictionary *dictionary;
    sd_census *census;
    sd_contents_diff *contents;
    sd_whole whole;
    sd_sample sample;
    side_findings found[SD_SIDES];
    bool lacks_path; /* memory ran out in the search for one */
} comparer;

static sd_status diff_sample(sd_arena *arena, comparer *self, const sd_observer *observer, sd_sampled_pair *pair,
                             sd_diff **out) {
    sd_diff_options options = {.whole = &self->whole, .threads = 1, .observer = observer};
    const sd_diff *diff;
    SD_TRY(sd_sample_to_lts(arena, &self->sample, pair, self->err));
    options.given = pair->partner;
    SD_TRY(sd_diff_new(arena, pair->lts[SD_OLD], pair->lts[SD_NEW], &options, &diff, self->err));
    SD_TRY(SD_NEW(arena, *out, 1));
    **out = *diff;
    return sd_find_only_labels(arena, self->dictionary, self->contents, *out);
}

/* ---- Sampling ---- */

static sd_status sample_goal(comparer *self, sd_goal goal, sd_state_path *path, uint32_t *last) {
    sd_status status = self->census->find_path(self->census, self->scratch, &goal, path, self->err);
    if (status == SD_NO_MEMORY) {
        sd_error warning;
        sd_error_set(&warning, NULL, "no memory was left to find a path, so the counts come with fewer traces");
        sd_warn(self->options->diff.observer, SD_WARN_BOUND, &warning);
        *path = (sd_state_path){0};
        self->lacks_path = true;
    }
    return status == SD_OK || status == SD_NO_MEMORY ? sd_sample_add_path(&self->sample, *path, last, self->err)
                                                     : status;
}

/* The rules of one line of the blame; from SAMPLED_LINES on, all lines count as one. */
static sd_status sample_line(comparer *self, uint32_t side, uint32_t line) {
    const sd_overlap *overlap = &self->census->overlap;
    size_t first = side == SD_OLD ? 0 : overlap->frontier[SD_OLD].count;
    sd_ids rules = {0};
    sd_state_path path;
    uint32_t last;
    for (size_t i = 0; i < overlap->frontier[side].count; i++)
        if (SD_MIN(self->whole.frontier.at[first + i].blame, SAMPLED_LINES) == line)
            SD_TRY(SD_PUSH(self->scratch, rules, overlap->frontier[side].at[i].rule));
    if (!rules.count)
        return SD_OK;
    SD_TRY(sample_goal(self, (sd_goal){SD_GOAL_FRONTIER, side, .rules = sd_list_of(&rules)}, &path, &last));
    return path.states ? SD_PUSH(self->scratch, self->found[side].paths, path) : SD_OK;
}

static sd_status sample_frontier(comparer *self) {
    SD_SCRATCH(scratch);
    sd_sampled_pair pair;
    sd_diff *ranking;
    if (self->whole.frontier.count)
        SD_TRY(diff_sample(&scratch, self, NULL, &pair, &ranking));
    for (uint32_t line = 0; line <= SAMPLED_LINES; line++)
        for (uint32_t side = 0; side < SD_SIDES; side++)
            SD_TRY(sample_line(self, side, line));
    return SD_OK;
}

static bool observes(const sd_compare_options *options) {
    return options->gen[SD_OLD].observe.count || options->gen[SD_NEW].observe.count;
}

/* Whether the other side takes every step of this one, to the same states, and shows the same observed values there. */
static bool is_embedded(const comparer *self, uint32_t side) {
    const sd_names old = self->options->gen[SD_OLD].observe, new = self->options->gen[SD_NEW].observe;
    bool same_globs = old.count == new.count;
    for (size_t g = 0; same_globs && g < old.count; g++)
        same_globs = strcmp(old.at[g], new.at[g]) == 0;
    return !self->whole.starts_differ && !self->census->overlap.frontier[side].count && same_globs &&
           sd_observes_alike(self->dictionary, old);
}

/* A witness must cross the frontier. Where all steps are visible, it is so no shorter than the way over that. */
static uint32_t least_over_frontier(const comparer *self, uint32_t side) {
    const sd_ids *labels = &self->census->totals[side].labels;
    uint32_t least = SD_NONE;
    if (self->whole.starts_differ || self->lacks_path || (labels->count && labels->at[0] == SD_LABEL_TAU))
        return SD_NONE;
    for (size_t i = 0; i < self->found[side].paths.count; i++)
        least = SD_MIN(least, self->found[side].paths.at[i].length + 1);
    return least;
}

/* The search on the fly does not see observed values. So with --observe, it only puts traces into the sample. */
static sd_status sample_traces(comparer *self, uint32_t side) {
    const sd_compare_options *options = self->options;
    side_findings *found = &self->found[side];
    bool is_asked = options->equivalence || (options->includes && side == sd_included_side(options));
    sd_trace_query query = {side, .wanted = 1, .budget = (uint64_t)TRACE_BUDGET * (is_asked ? ASKED_FACTOR : 1)};
    sd_trace_result result;
    SD_TRY(sd_sample_traces(&self->sample, &query, &result, self->err));
    found->has_trace = observes(options) ? SD_UNKNOWN : result.has_trace;
    if (!observes(options))
        found->shortest = result.has_trace == SD_YES ? result.length : least_over_frontier(self, side);
    if (result.has_trace == SD_YES && options->witnesses > 1) {
        query.wanted = options->witnesses;
        return sd_sample_traces(&self->sample, &query, &result, self->err);
    }
    bool is_hopeless = result.has_trace == SD_NO;
    query.budget /= PATH_SHARE;
    for (size_t i = 0; i < found->paths.count && result.has_trace != SD_YES && !is_hopeless; i++) {
        query.from = found->paths.at[i];
        SD_TRY(sd_sample_traces(&self->sample, &query, &result, self->err));
    }
    return SD_OK;
}

static sd_status sample_side(comparer *self, uint32_t side) {
    side_findings *found = &self->found[side];
    sd_state_path path;
    found->deadlock = found->shortest = SD_NONE;
    found->has_trace = SD_NO;
    if (self->contents->counts.own_deadlocks[side].value)
        SD_TRY(sample_goal(self, (sd_goal){SD_GOAL_OWN_DEADLOCK, .side = side}, &path, &found->deadlock));
    return is_embedded(self, side) ? SD_OK : sample_traces(self, side);
}

/* ---- Adding what the census has proven ---- */

static uint32_t visible_steps(const sd_trace *trace) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < trace->count; i++)
        count += strcmp(trace->steps[i].label, SD_TAU) != 0;
    return count;
}

static sd_status complete_side(comparer *self, const sd_sampled_pair *pair, uint32_t side, sd_comparison *c) {
    SD_SCRATCH(scratch);
    const side_findings *found = &self->found[side];
    const sd_extent *size = &self->contents->counts.size[side];
    sd_side_only *only = &c->only[side];
    c->size[side] = (sd_size){size->states.value, size->transitions.value, size->labels, size->deadlocks.value, true};
    assert(found->has_trace == SD_UNKNOWN || (found->has_trace == SD_YES) == (only->witness != NULL));
    if (found->has_trace == SD_NO)
        only->has_trace = SD_NO;
    if (only->witness && visible_steps(&only->witness->path[side]) == found->shortest) {
        sd_witness *shortest;
        SD_TRY(SD_NEW(self->arena, shortest, 1));
        *shortest = *only->witness;
        shortest->shortest = true;
        only->witness = shortest;
    }
    SD_TRY(sd_list_own_variables(self->arena, self->dictionary, side, &only->variables));
    only->deadlocks = self->contents->counts.own_deadlocks[side].value;
    const sd_trace *sampled = only->deadlock_trace;
    only->deadlock_trace = NULL;
    if (found->deadlock == SD_NONE)
        return SD_OK;
    uint32_t deadlock = pair->number[side][found->deadlock];
    if (sampled && sampled->count && sampled->steps[sampled->count - 1].state == deadlock) {
        only->deadlock_trace = sampled; /* it may be long */
        return SD_OK;
    }
    sd_tree tree;
    SD_TRY(sd_lts_tree(&scratch, pair->lts[side], &tree));
    return sd_trace_to(self->arena, c->diff, side, &tree, deadlock, SD_NONE, &only->deadlock_trace);
}

static bool have_same_totals(const sd_totals *old, const sd_totals *new) {
    return !sd_count_order(old->states, new->states) && !sd_count_order(old->transitions, new->transitions) &&
           !sd_count_order(old->deadlocks, new->deadlocks) && old->labels.count == new->labels.count &&
           (!old->labels.count || memcmp(old->labels.at, new->labels.at, old->labels.count * sizeof(uint32_t)) == 0);
}

/* A frontier alone proves no difference: a new variable may only mirror a location. */
static sd_status decide_difference(const comparer *self, sd_comparison *c) {
    const sd_census *census = self->census;
    bool differs = c->only[SD_OLD].witness || c->only[SD_NEW].witness ||
                   !have_same_totals(&census->totals[SD_OLD], &census->totals[SD_NEW]);
    bool is_unchanged = is_embedded(self, SD_OLD) && is_embedded(self, SD_NEW) && !census->overlap.flags_differ &&
                        !c->only[SD_OLD].deadlocks && !c->only[SD_NEW].deadlocks;
    if (!differs && !is_unchanged)
        SD_TRY(sd_differs_when_forced(c->diff, &differs));
    c->different = differs ? SD_YES : is_unchanged ? SD_NO : SD_UNKNOWN;
    return SD_OK;
}

sd_status sd_compare_contents(sd_arena *arena, const sd_contender *winner, sd_dictionary *dictionary,
                              const sd_compare_options *options, sd_comparison **out, sd_error *err) {
    SD_SCRATCH(scratch);
    comparer self = {arena, &scratch, options, err, dictionary, .census = winner->census};
    SD_TRY(SD_NEW(arena, self.contents, 1));
    SD_TRY(sd_contents_totals(arena, dictionary, self.census, winner->engine, self.contents));
    SD_TRY(sd_whole_of(arena, dictionary, self.census, &self.whole));
    SD_TRY(sd_sample_start(&scratch, dictionary, winner->task.models, self.census, &self.sample, err));
    SD_TRY(sample_frontier(&self));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sample_side(&self, side));

    sd_sampled_pair pair;
    sd_diff *diff;
    SD_TRY(diff_sample(arena, &self, options->diff.observer, &pair, &diff));
    sd_behaviour behaviour = {.arena = &scratch, .diff = diff};
    SD_TRY(sd_comparison_new(arena, &behaviour, options, (bool[]){true, true}, out, err));
    (*out)->contents = self.contents;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(complete_side(&self, &pair, side, *out));
    SD_TRY(decide_difference(&self, *out));
    return sd_answer_questions(arena, &behaviour, *out);
}
