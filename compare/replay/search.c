#include "compare/replay/search.h"

#include "base/memory.h"
#include "lts/label.h"
#include "lts/observed.h"
#include "model/replay.h"

#include <stdlib.h>

#define NOBODY SD_NONE
#define SEVERAL (SD_NONE - 1)

enum { PAIRS_PER_CHECK = 1 << 12 }; /* of the memory */

/* ---- Labels ---- */

bool sd_is_start_label(const char *label) {
    return !strcmp(label, SD_INIT) || sd_starts_with(label, SD_INIT ";");
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const sd_assignment *)a)->name, ((const sd_assignment *)b)->name);
}

static sd_status show_values(sd_trace_search *s, const char **label) {
    SD_SCRATCH(scratch);
    const sd_names *globs = &s->subject->observe;
    sd_changes changes = {&scratch, .model = s->subject->model};
    sd_text values = {.arena = &scratch};
    SD_TRY(sd_find_changes(&changes, s->source + 1, s->target + 1));
    if (changes.list.count)
        qsort(changes.list.at, changes.list.count, sizeof *changes.list.at, by_name);
    for (const sd_assignment *c = changes.list.at; c != changes.list.at + changes.list.count; c++) {
        bool is_observed = false;
        for (size_t g = 0; g < globs->count; g++)
            is_observed |= sd_glob_observes(globs->at[g], c->name, c->kind);
        if (is_observed)
            sd_text_printf(&values, ";%s=%s", c->name, sd_observed_text(c->value));
    }
    const char *text;
    SD_TRY(sd_text_finish(&values, &text));
    sd_text_cut(&s->shown, 0);
    sd_text_printf(&s->shown, "%s%s", *label, sd_ends_with(*label, text) ? "" : text);
    return sd_text_finish(&s->shown, label);
}

sd_status sd_try_move(sd_trace_search *s, const sd_move *move, const char **label) {
    const sd_model *model = s->subject->model;
    memcpy(s->target, s->source, (model->slot_count + 1) * sizeof *s->source);
    sd_move_apply(&s->moves, move, s->target + 1);
    SD_TRY(sd_label_text(model, move->label, label));
    if (s->subject->observe.count)
        SD_TRY(show_values(s, label));
    if (!strcmp(*label, SD_TAU) || (sd_is_added_start(model, s->source + 1) && !sd_is_start_label(s->labels->at[0])))
        *label = NULL;
    return SD_OK;
}

/* Blanks around a Mealy label's slash do not count. */
static bool matches(const sd_subject *subject, const char *line, const char *label) {
    if (!subject->mealy || !strcmp(line, label))
        return !strcmp(line, label);
    sd_label_parts has = sd_mealy_split(label), wanted = sd_mealy_split(line);
    if (strncmp(line, label, has.event_length) != 0)
        return false;
    return !line[has.event_length] || (wanted.event_length == has.event_length && sd_labels_are_mealy(&line, 1) &&
                                       !strcmp(wanted.arguments, has.arguments));
}

/* ---- The search ---- */

typedef struct {
    uint32_t first, last;
} queue;

/* Each position has two queues. The pairs that one component reaches alone go first, since a label seldom needs more,
 * and there are few of them. */
typedef struct {
    sd_trace_search *search;
    queue *queues;
    size_t top; /* those from here on are empty */
    sd_replayed *out;
} frontier;

static sd_status reach(frontier *f, sd_pair_link link) {
    sd_trace_search *s = f->search;
    uint32_t pair, position = (uint32_t)s->target[0];
    SD_TRY(sd_state_set_add(&s->pairs, s->target, &pair));
    if (pair < s->links.count)
        return SD_OK;
    SD_TRY(SD_PUSH(s->arena, s->links, link));
    size_t rank = 2 * (size_t)position + (link.mover != SEVERAL);
    queue *q = &f->queues[rank];
    *(q->first == SD_NONE ? &q->first : &s->links.at[q->last].next) = pair;
    q->last = pair;
    f->top = SD_MAX(f->top, rank + 1);
    if (position > f->out->followed) {
        f->out->followed = position;
        s->furthest = pair;
    }
    return SD_OK;
}

static uint32_t take(frontier *f) {
    while (f->top && f->queues[f->top - 1].first == SD_NONE)
        f->top--;
    if (!f->top)
        return SD_NONE;
    uint32_t pair = f->queues[f->top - 1].first;
    f->queues[f->top - 1].first = f->search->links.at[pair].next;
    return pair;
}

static sd_status run_to(sd_arena *arena, const sd_trace_search *s, uint32_t pair, sd_trace *out, sd_error *err) {
    SD_SCRATCH(scratch);
    uint32_t *choices, count = 0;
    for (uint32_t at = pair; at; at = s->links.at[at].parent)
        count++;
    SD_TRY(SD_NEW(&scratch, choices, count));
    for (uint32_t at = pair, i = count; at; at = s->links.at[at].parent)
        choices[--i] = s->links.at[at].choice;
    return sd_replay(arena, s->subject->model, choices, count, out, err);
}

sd_status sd_enter_pair(sd_trace_search *s, uint32_t pair, sd_error *err) {
    const sd_model *model = s->subject->model;
    memcpy(s->source, sd_state_set_get(&s->pairs, pair), (model->slot_count + 1) * sizeof *s->source);
    sd_status status = model->ops->moves(s->stepper, s->source + 1, &s->moves, err);
    sd_trace run;
    if (status == SD_RUN_ERROR && run_to(s->arena, s, pair, &run, &(sd_error){0}) == SD_OK)
        sd_error_add_trace(err, &run);
    return status;
}

static sd_status expand(frontier *f, uint32_t pair, sd_error *err) {
    sd_trace_search *s = f->search;
    uint32_t mover = s->links.at[pair].mover, ways = 0;
    SD_TRY(sd_enter_pair(s, pair, err));
    for (uint32_t choice = 0; choice < s->moves.moves.count; choice++) {
        const sd_move *move = &s->moves.moves.at[choice];
        const char *label;
        SD_TRY(sd_try_move(s, move, &label));
        if (label && !matches(s->subject, s->labels->at[s->source[0]], label))
            continue;
        s->target[0] += label != NULL;
        ways++;
        uint32_t alone = mover == NOBODY || mover == move->component ? move->component : SEVERAL;
        SD_TRY(reach(f, (sd_pair_link){pair, choice, SD_NONE, label ? NOBODY : alone}));
    }
    f->out->has_choice |= ways > 1;
    return SD_OK;
}

static sd_status start(sd_trace_search *s, frontier *f) {
    const sd_model *model = s->subject->model;
    size_t queue_count = 2 * (s->labels->count + 1);
    SD_TRY(model->ops->new_stepper(model, s->arena, &s->stepper));
    SD_TRY(SD_NEW(s->arena, s->source, model->slot_count + 1));
    SD_TRY(SD_NEW(s->arena, s->target, model->slot_count + 1));
    SD_TRY(SD_NEW(s->arena, f->queues, queue_count));
    for (size_t q = 0; q < queue_count; q++)
        f->queues[q].first = SD_NONE;
    for (uint32_t slot = 0; slot < model->slot_count; slot++)
        s->target[slot + 1] = model->initial[slot];
    SD_TRY(sd_state_set_start(s->arena, model->slot_count + 1, model->hidden_count, s->target, &s->pairs));
    return reach(f, (sd_pair_link){SD_NONE, 0, SD_NONE, NOBODY});
}

static bool passes_omega(sd_trace_search *s) {
    const sd_model *model = s->subject->model;
    for (uint32_t at = s->furthest; model->can_be_abstract && at != SD_NONE; at = s->links.at[at].parent)
        if (model->ops->is_abstract(s->stepper, sd_state_set_get(&s->pairs, at) + 1))
            return true;
    return false;
}

sd_status sd_search_trace(sd_arena *arena, sd_arena *scratch, const sd_subject *subject, const sd_names *labels,
                          sd_trace_search *s, sd_replayed *out, sd_error *err) {
    const sd_gen_options *options = subject->options;
    uint64_t most_pairs = SD_MIN(options->max_states ? options->max_states : UINT64_MAX, SD_MAX_SET_SIZE / 2);
    *s = (sd_trace_search){scratch, subject, labels, .moves = {.arena = scratch}, .shown = {.arena = scratch}};
    frontier f = {s, .out = out};
    SD_TRY(start(s, &f));
    for (uint32_t pair, expanded = 1; out->followed < labels->count && (pair = take(&f)) != SD_NONE; expanded++) {
        bool checks = expanded % PAIRS_PER_CHECK == 0;
        if (checks)
            sd_progress(options->observer, "replaying", s->pairs.count);
        out->doubt = s->pairs.count > most_pairs ? SD_OUT_OF_STATES
                     : checks && sd_memory_used() + sd_state_set_bytes(&s->pairs) > sd_memory_bound(options)
                         ? SD_OUT_OF_MEMORY
                         : SD_SETTLED;
        if (out->doubt)
            break;
        SD_TRY(expand(&f, pair, err));
    }
    if (out->followed == labels->count && passes_omega(s))
        out->doubt = SD_THROUGH_OMEGA;
    out->follows = out->doubt ? SD_UNKNOWN : out->followed == labels->count ? SD_YES : SD_NO;
    out->states = s->pairs.count;
    return run_to(arena, s, s->furthest, &out->run, err);
}
