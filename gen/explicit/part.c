#include "gen/explicit/part.h"

#include "base/ids.h"
#include "gen/explicit/columns.h"
#include "lts/builder.h"

enum { STUCK = 1, VALID_END = 2, ENTERED = 4, ENTERED_RUNNING = 8 /* by a move that does not terminate */ };

typedef struct {
    sd_arena *arena, *scratch;
    const sd_model *model;
    sd_state_set *given, numbered;
    uint32_t *number;
    sd_ids order;   /* the given states, by number */
    uint8_t *facts; /* by number */
    sd_stepper *stepper;
    sd_moves moves;
    int32_t *source, *target;
    sd_builder builder;
    sd_interner origin_ids;
    SD_VEC(sd_origin) origins;
} part;

static sd_status give_number(part *p, uint32_t state) {
    if (p->number[state] != SD_NONE)
        return SD_OK;
    SD_TRY(sd_state_set_add(&p->numbered, sd_state_set_get(p->given, state), &p->number[state]));
    return SD_PUSH(p->scratch, p->order, state);
}

static sd_status number_vector(part *p, const int32_t *vector, uint32_t *out) {
    uint32_t state;
    SD_TRY(sd_state_set_find(p->given, vector, &state));
    assert(state != SD_NONE);
    SD_TRY(give_number(p, state));
    *out = p->number[state];
    return SD_OK;
}

static sd_status number_origin(part *p, uint32_t origin, uint32_t *out) {
    *out = SD_NONE;
    if (origin != SD_NONE)
        SD_TRY(sd_intern(&p->origin_ids, &origin, sizeof origin, out));
    if (*out != p->origins.count)
        return SD_OK;
    SD_TRY(SD_RESERVE(p->arena, p->origins, 1));
    return p->model->ops->origin(p->model, p->arena, origin, &p->origins.at[p->origins.count++]);
}

static sd_status expand(part *p, uint32_t source, sd_error *err) {
    size_t size = p->model->slot_count * sizeof *p->source;
    bool is_valid_end = false;
    memcpy(p->source, sd_state_set_get(&p->numbered, source), size);
    SD_TRY(p->model->ops->moves(p->stepper, p->source, &p->moves, err));
    for (const sd_move *move = p->moves.moves.at; move != p->moves.moves.at + p->moves.moves.count; move++) {
        sd_edge edge;
        const char *label;
        memcpy(p->target, p->source, size);
        sd_move_apply(&p->moves, move, p->target);
        SD_TRY(number_vector(p, p->target, &edge.target));
        SD_TRY(sd_label_text(p->model, move->label, &label));
        SD_TRY(sd_intern_text(&p->builder.labels, label, &edge.label));
        SD_TRY(number_origin(p, move->origin, &edge.origin));
        SD_TRY(SD_PUSH(p->arena, p->builder.edges, (sd_builder_edge){source, edge}));
        p->facts[edge.target] |= move->terminates ? ENTERED : ENTERED | ENTERED_RUNNING;
    }
    if (p->moves.moves.count)
        return SD_OK;
    SD_TRY(sd_condition_holds(p->stepper, p->model->valid_end, p->source, &is_valid_end, err));
    p->facts[source] |= is_valid_end ? STUCK | VALID_END : STUCK;
    return SD_OK;
}

/* Whether a stuck state is a deadlock may depend on how it is entered, so one that the part does not enter stays open.
 */
static uint8_t flags_of(uint8_t facts, bool is_expanded) {
    if (!is_expanded || facts == STUCK)
        return SD_STATE_OPEN;
    return facts & STUCK && (facts & VALID_END || !(facts & ENTERED_RUNNING)) ? SD_STATE_TERMINATED : 0;
}

static sd_status finish(part *p, const bool *is_expanded, const sd_lts **out) {
    sd_lts *lts;
    uint8_t *flags;
    SD_TRY(sd_builder_finish(&p->builder, p->numbered.count, 0, &lts));
    SD_TRY(SD_NEW(p->arena, flags, lts->state_count));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        flags[s] = flags_of(p->facts[s], is_expanded[p->order.at[s]]);
        lts->complete &= flags[s] != SD_STATE_OPEN;
    }
    lts->name = p->model->name;
    lts->process = p->model->process;
    lts->flags = flags;
    lts->syntax = p->model->syntax;
    lts->origins = p->origins.at;
    lts->origin_count = (uint32_t)p->origins.count;
    *out = lts;
    return sd_state_columns(p->arena, p->model, &p->numbered, 1, UINT64_MAX, lts);
}

sd_status sd_lts_of_part(sd_arena *arena, const sd_model *model, sd_state_set *states, const bool *is_expanded,
                         uint32_t *number, const sd_lts **out, sd_error *err) {
    SD_SCRATCH(scratch);
    part p = {arena,
              &scratch,
              model,
              states,
              .number = number,
              .moves.arena = &scratch,
              .builder = sd_builder_start(arena),
              .origin_ids.arena = &scratch};
    uint32_t initial;
    for (uint32_t s = 0; s < states->count; s++)
        number[s] = SD_NONE;
    SD_TRY(SD_NEW(&scratch, p.facts, states->count));
    SD_TRY(SD_NEW(&scratch, p.source, model->slot_count));
    SD_TRY(SD_NEW(&scratch, p.target, model->slot_count));
    SD_TRY(model->ops->new_stepper(model, &scratch, &p.stepper));
    SD_TRY(sd_state_set_start(&scratch, model->slot_count, 0, model->initial, &p.numbered));
    SD_TRY(number_vector(&p, model->initial, &initial));
    p.facts[initial] = ENTERED | ENTERED_RUNNING;
    for (uint32_t s = 0, unseen = 0; s < states->count; s++) {
        while (s == p.order.count)
            SD_TRY(give_number(&p, unseen++));
        if (is_expanded[p.order.at[s]])
            SD_TRY(expand(&p, s, err));
    }
    return finish(&p, is_expanded, out);
}
