#include "model/replay.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    sd_arena *arena;
    const sd_model *model;
    sd_stepper *stepper;
    sd_moves moves;
    int32_t *state, *next;
    size_t state_size;
    sd_changes changes;
    sd_step *steps;
} replayer;

static sd_status start(replayer *p, sd_arena *scratch, const int32_t *state, uint32_t count, sd_trace *out) {
    p->moves.arena = scratch;
    p->changes = (sd_changes){p->arena, .model = p->model};
    p->state_size = p->model->slot_count * sizeof *state;
    SD_TRY(p->model->ops->new_stepper(p->model, scratch, &p->stepper));
    SD_TRY(SD_NEW(scratch, p->state, p->model->slot_count));
    SD_TRY(SD_NEW(scratch, p->next, p->model->slot_count));
    SD_TRY(SD_NEW(p->arena, p->steps, count));
    if (p->state_size)
        memcpy(p->state, state, p->state_size);
    *out = (sd_trace){p->steps, count, SD_NONE};
    return SD_OK;
}

static const sd_reading *named(const sd_readings *readings, const char *name) {
    for (size_t r = 0; r < readings->count; r++)
        if (strcmp(readings->at[r].name, name) == 0)
            return &readings->at[r];
    return NULL;
}

sd_status sd_describe_slot(sd_arena *arena, const sd_model *model, const int32_t *state, uint32_t slot,
                           sd_readings *out) {
    return sd_slot_is_shown(model, state, slot) ? model->ops->describe(model, arena, slot, state[slot], out) : SD_OK;
}

static sd_status add_change(sd_changes *c, const sd_reading *reading, sd_value value, bool is_new) {
    sd_value *kept;
    SD_TRY(SD_NEW(c->arena, kept, 1));
    *kept = value;
    return SD_PUSH(c->arena, c->list, (sd_assignment){reading->name, kept, reading->kind, is_new});
}

static sd_status add_changes(sd_changes *c, const int32_t *before, const int32_t *after, uint32_t slot) {
    c->before.count = c->after.count = 0;
    SD_TRY(sd_describe_slot(c->arena, c->model, before, slot, &c->before));
    SD_TRY(sd_describe_slot(c->arena, c->model, after, slot, &c->after));
    for (size_t r = 0; r < c->before.count; r++) {
        const sd_reading *old = &c->before.at[r];
        if (!named(&c->after, old->name))
            SD_TRY(add_change(c, old, sd_value_unseen(old->kind), false));
    }
    for (size_t r = 0; r < c->after.count; r++) {
        const sd_reading *new = &c->after.at[r], *old = named(&c->before, new->name);
        if (!old || !sd_same_text(old->value.text, new->value.text))
            SD_TRY(add_change(c, new, new->value, !old));
    }
    return SD_OK;
}

sd_status sd_find_changes(sd_changes *changes, const int32_t *before, const int32_t *after) {
    const sd_model *model = changes->model;
    changes->list.count = 0;
    for (uint32_t slot = 0; slot < model->slot_count; slot++)
        if (before[slot] != after[slot] ||
            sd_slot_is_shown(model, before, slot) != sd_slot_is_shown(model, after, slot))
            SD_TRY(add_changes(changes, before, after, slot));
    return SD_OK;
}

/* Sets p->next to where a move leads. */
static void try_move(replayer *p, size_t choice) {
    memcpy(p->next, p->state, p->state_size);
    sd_move_apply(&p->moves, &p->moves.moves.at[choice], p->next);
}

static sd_status make_move(replayer *p, size_t choice, sd_step *step, sd_error *err) {
    const sd_model *model = p->model;
    if (choice >= p->moves.moves.count)
        return sd_fail(err, SD_RUN_ERROR, model->name, "the trace takes a step that the model cannot");
    const sd_move *move = &p->moves.moves.at[choice];
    try_move(p, choice);
    sd_origin *origin = NULL;
    if (move->origin != SD_NONE) {
        SD_TRY(SD_NEW(p->arena, origin, 1));
        SD_TRY(model->ops->origin(model, p->arena, move->origin, origin));
    }
    const char *label;
    SD_TRY(sd_label_text(model, move->label, &label));
    *step = sd_step_of(label, origin, model->syntax);
    SD_TRY(sd_find_changes(&p->changes, p->state, p->next));
    memcpy(p->state, p->next, p->state_size);
    return sd_step_set_changes(p->arena, step, &p->changes.list);
}

sd_status sd_replay(sd_arena *arena, const sd_model *model, const uint32_t *choices, uint32_t count, sd_trace *out,
                    sd_error *err) {
    SD_SCRATCH(scratch);
    replayer p = {.arena = arena, .model = model};
    SD_TRY(start(&p, &scratch, model->initial, count, out));
    for (uint32_t i = 0; i < count; i++) {
        SD_TRY(model->ops->moves(p.stepper, p.state, &p.moves, err));
        SD_TRY(make_move(&p, choices[i], &p.steps[i], err));
    }
    return SD_OK;
}

sd_status sd_replay_states(sd_arena *arena, const sd_model *model, const int32_t *states, uint32_t count, sd_trace *out,
                           sd_error *err) {
    SD_SCRATCH(scratch);
    replayer p = {.arena = arena, .model = model};
    SD_TRY(start(&p, &scratch, states, count, out));
    for (uint32_t i = 0; i < count; i++) {
        SD_TRY(model->ops->moves(p.stepper, p.state, &p.moves, err));
        states += model->slot_count;
        size_t choice = 0;
        for (; choice < p.moves.moves.count; choice++) {
            try_move(&p, choice);
            if (memcmp(p.next, states, p.state_size) == 0)
                break;
        }
        SD_TRY(make_move(&p, choice, &p.steps[i], err));
    }
    return SD_OK;
}

enum { LONGEST_PART = 40, LONGEST_CHANGES = 80 };

static const char *heading_of(const sd_step *step) {
    return step->origin->actor ? step->origin->actor : step->label;
}

/* Notes a step and the data that it changed. */
static void note_step(sd_error *err, const sd_step *step, uint32_t number, int label_width) {
    char line[sizeof(sd_step_place) + sizeof(sd_clipping) + 4] = "",
                                                            changes[LONGEST_CHANGES + 3 * sizeof(sd_clipping)] = "";
    if (sd_step_span(step).source)
        snprintf(line, sizeof line, "  %s%s%s", sd_place_of(step).text, step->origin->statement ? "  " : "",
                 sd_clip(step->origin->statement ? step->origin->statement : "", LONGEST_PART).text);
    size_t used = 0;
    for (uint32_t c = 0; c < step->change_count; c++) {
        const sd_assignment *change = &step->changes[c];
        if (!sd_is_worth_showing(step, change) || !change->value->text)
            continue;
        if (used > LONGEST_CHANGES) {
            snprintf(changes + used, sizeof changes - used, ", ...");
            break;
        }
        used +=
            (size_t)snprintf(changes + used, sizeof changes - used, "%s %s = %s", used ? "," : " ",
                             sd_clip(change->name, LONGEST_PART).text, sd_clip(change->value->text, LONGEST_PART).text);
    }
    sd_error_note(err, "%5u  %-*s%s%s", number, *line || used ? label_width : 0,
                  sd_clip(heading_of(step), LONGEST_PART).text, line, changes);
    if (step->origin->partner)
        sd_error_note(err, "       with %s", sd_clip(step->origin->partner, LONGEST_CHANGES).text);
    for (const char *rest = step->origin->output; rest && *rest; rest += *rest == '\n') {
        size_t length = strcspn(rest, "\n");
        sd_error_note(err, "       printed: %.*s", (int)sd_utf8_fit(rest, SD_MIN(length, LONGEST_CHANGES)), rest);
        rest += length;
    }
    if (step->origin->failure)
        sd_error_note(err, "       failed: %s", step->origin->failure);
}

void sd_error_add_trace_end(sd_error *err, const sd_trace *end, uint32_t earlier) {
    uint32_t total = earlier + end->count, first = end->count - SD_MIN(end->count, SD_STEPS_IN_ERROR);
    if (!total)
        sd_error_note(err, "this happens in the initial state");
    else if (earlier + first)
        sd_error_note(err, "this happens after %s steps, of which the last are:", sd_grouped(total).text);
    else
        sd_error_note(err, "this happens after %u step%s:", total, sd_plural(total));
    size_t label_width = 0;
    for (uint32_t i = first; i < end->count; i++)
        label_width = SD_MAX(label_width, strnlen(heading_of(&end->steps[i]), LONGEST_PART));
    for (uint32_t i = first; i < end->count; i++)
        note_step(err, &end->steps[i], earlier + i + 1, (int)label_width);
}

void sd_error_add_trace(sd_error *err, const sd_trace *trace) {
    sd_error_add_trace_end(err, trace, 0);
}
