/* The moves of a state: each path through an atomic sequence is one, even where paths join. */
#include "lang/promela/reduce/rules.h"
#include "lang/promela/run/stepper.h"
#include "model/unknown.h"

/* Of all the runs from one state: their steps, and the choices that one leaves open on its way. */
enum { MOST_WORK = 10 * 1000 * 1000, MOST_OPEN_CHOICES = 10000 };
enum { RECORDS_PER_STEP = 16 }; /* going over this many writes or steps again counts as one step */

/* How far the run had got. */
typedef struct {
    size_t writes, trail, values;
} mark;

static void go_back(pml_stepper *s, mark to) {
    sd_machine_undo(&s->machine, to.writes);
    for (size_t w = 0; w < to.writes; w++)
        s->machine.slots[s->log.writes.at[w].slot] = s->log.writes.at[w].value;
    s->log.writes.count = to.writes;
    s->trail.count = to.trail;
    s->values.count = to.values;
}

static sd_status add_move(pml_stepper *s, sd_moves *out) {
    const pml_turn first = s->trail.at[0].turn;
    sd_move move = {.first_write = (uint32_t)out->writes.count, .component = (uint16_t)first.instance->number};
    s->work += (s->log.writes.count + s->trail.count) / RECORDS_PER_STEP;
    s->stamp++;
    for (const sd_write *write = s->log.writes.at; write < s->log.writes.at + s->log.writes.count; write++) {
        if (s->seen[write->slot] != s->stamp)
            SD_TRY(SD_PUSH(out->arena, out->writes, (sd_write){write->slot, s->machine.slots[write->slot]}));
        s->seen[write->slot] = s->stamp;
    }
    move.write_count = (uint32_t)out->writes.count - move.first_write;
    for (size_t i = 0; i < s->trail.count; i++)
        move.fails |= s->trail.at[i].fails;
    SD_TRY(sd_pml_rule_of_trail(s, &move.rule));
    SD_TRY(sd_pml_label_of_trail(s, &move.label));
    SD_TRY(sd_pml_origin_of_trail(s, &move.origin));
    return SD_PUSH(out->arena, out->moves, move);
}

static sd_status refuse_endless(const pml_stepper *s, const pml_node *node) {
    const pml_node *sequence = node;
    for (const pml_node *outer = node->parent; outer; outer = outer->parent)
        sequence = outer->kind == PML_ATOMIC || outer->kind == PML_D_STEP ? outer : sequence;
    sd_error_at(s->err, sequence->text.first->span, "this sequence can go on for ever, or has too many paths");
    sd_error_note(s->err, "from one state, all its paths together may take %s steps, and one may leave %s choices open",
                  sd_grouped(MOST_WORK).text, sd_grouped(MOST_OPEN_CHOICES).text);
    return SD_RUN_ERROR;
}

/* Takes a step. *next is the instance that then moves on in the same run, or NULL. */
static sd_status take(pml_stepper *s, pml_choice choice, uint32_t depth, const pml_instance **next) {
    pml_turn last = choice.receiver.instance ? choice.receiver : choice.own;
    if (++s->work > MOST_WORK || depth > MOST_OPEN_CHOICES)
        return refuse_endless(s, choice.own.node);
    if (s->machine.oracle)
        SD_TRY(sd_oracle_count(s->machine.oracle));
    SD_TRY(sd_pml_take(s, &choice));
    *next = last.node->continues ? last.instance : NULL;
    if (!*next || !pml_place_of(*next, s->machine.slots)->node->d_step) /* a whole d_step is one statement */
        s->parameters[PML_TIMEOUT_PARAMETER] = false;
    return SD_OK;
}

/* Adds every move that the run can become, if `instance` goes on. It recurses only where a choice stays open. */
static sd_status go_on(pml_stepper *s, const pml_instance *instance, const pml_step *only, uint32_t depth,
                       sd_moves *out) {
    for (; instance; only = NULL) {
        size_t first = s->choices.count;
        int32_t timeout = s->parameters[PML_TIMEOUT_PARAMETER];
        SD_TRY(sd_pml_add_choices(s, instance, only));
        size_t end = s->choices.count;
        if (end == first)
            break;
        for (size_t i = first; i + 1 < end; i++) {
            mark here = {s->log.writes.count, s->trail.count, s->values.count};
            SD_TRY(take(s, s->choices.at[i], depth, &instance));
            SD_TRY(go_on(s, instance, NULL, depth + 1, out));
            go_back(s, here);
            s->parameters[PML_TIMEOUT_PARAMETER] = timeout;
        }
        s->choices.count = first;
        SD_TRY(take(s, s->choices.at[end - 1], depth, &instance));
    }
    return s->trail.count ? add_move(s, out) : SD_OK;
}

sd_status sd_pml_add_moves(pml_stepper *s, const pml_instance *instance, const pml_step *only, bool timeout,
                           sd_moves *out) {
    s->parameters[PML_TIMEOUT_PARAMETER] = timeout;
    SD_TRY(go_on(s, instance, only, 0, out));
    go_back(s, (mark){0});
    s->parameters[PML_TIMEOUT_PARAMETER] = false;
    return SD_OK;
}

static sd_status add_all_moves(pml_stepper *s, bool timeout, sd_moves *out) {
    const pml_model *m = s->model;
    for (size_t p = 0; p < m->program->processes.count; p++) {
        const pml_instance *instance = m->instances.at + m->instances_of[p].first;
        for (const pml_instance *end = instance + m->instances_of[p].count;
             instance < end && s->machine.state[instance->place.slot]; instance++)
            SD_TRY(sd_pml_add_moves(s, instance, NULL, timeout, out));
    }
    return SD_OK;
}

sd_status sd_pml_moves_by_steps(pml_stepper *s, const int32_t *state, sd_moves *out, sd_error *err) {
    out->moves.count = out->writes.count = 0;
    sd_pml_enter(s, state, err);
    SD_TRY(add_all_moves(s, false, out));
    return out->moves.count || !s->model->program->uses_timeout ? SD_OK : add_all_moves(s, true, out);
}
