#include "check/inequalities/net.h"

typedef struct {
    sd_arena *arena;
    sd_proof_task *task;
    sd_net *net;
    sd_interner seen, escapes; /* the transitions' arcs; the places outside the ranges */
    SD_VEC(sd_net_arc) arcs;
} builder;

static sd_status add_place(builder *b, sd_write value, bool is_escape) {
    sd_net *net = b->net;
    bool has_range = net->ranges->of[value.slot].count;
    if (has_range)
        SD_TRY(SD_PUSH(b->arena, net->places_of[value.slot], (uint32_t)net->places.count));
    return SD_PUSH(b->arena, net->places,
                   (sd_place){value, is_escape,
                              .is_initial = has_range && !is_escape && b->task->start[value.slot] == value.value});
}

static sd_status find_target(builder *b, sd_write write, uint32_t *out) {
    *out = sd_find_place(b->net->ranges, write);
    if (*out != SD_NONE)
        return SD_OK;
    SD_TRY(sd_intern(&b->escapes, &write, sizeof write, out));
    *out += sd_interner_count(&b->net->ranges->places);
    return *out < b->net->places.count ? SD_OK : add_place(b, write, true);
}

static sd_status add_transition(builder *b, const sd_cases *cases, const sd_case *one, const sd_move *move) {
    const sd_write *reads = sd_reads_of(cases, one), *writes = sd_writes_of(&cases->moves, move);
    bool changes = false;
    uint32_t id;
    b->arcs.count = 0;
    for (uint32_t r = 0; r < one->read_count; r++) {
        uint32_t place = sd_find_place(b->net->ranges, reads[r]);
        SD_TRY(SD_PUSH(b->arena, b->arcs, (sd_net_arc){reads[r].slot, place, place}));
    }
    for (const sd_write *write = writes; write < writes + move->write_count; write++) {
        uint32_t r = 0;
        if (!b->net->ranges->of[write->slot].count)
            continue;
        while (r < one->read_count && reads[r].slot != write->slot)
            r++;
        if (r == one->read_count)
            SD_TRY(SD_PUSH(b->arena, b->arcs, (sd_net_arc){write->slot, SD_NONE, SD_NONE}));
        sd_net_arc *arc = &b->arcs.at[r < one->read_count ? r : b->arcs.count - 1];
        SD_TRY(find_target(b, *write, &arc->to));
        changes |= arc->from != arc->to;
    }
    if (!changes)
        return SD_OK;
    qsort(b->arcs.at, b->arcs.count, sizeof *b->arcs.at, sd_ids_order);
    SD_TRY(sd_task_spend(b->task, 2 + b->arcs.count));
    SD_TRY(sd_intern(&b->seen, b->arcs.at, b->arcs.count * sizeof *b->arcs.at, &id));
    if (id < b->net->transitions.count)
        return SD_OK;
    return SD_PUSH(b->arena, b->net->transitions, (sd_transition){sd_interned(&b->seen, id), (uint32_t)b->arcs.count});
}

static sd_status link_arc(builder *b, uint32_t transition, sd_net_arc arc) {
    sd_place *places = b->net->places.at;
    sd_list sources = arc.from == SD_NONE ? sd_list_of(&b->net->places_of[arc.slot]) : (sd_list){&arc.from, 1};
    if (arc.from != SD_NONE)
        SD_TRY(SD_PUSH(b->arena, places[arc.from].readers, transition));
    if (arc.from != arc.to)
        SD_TRY(SD_PUSH(b->arena, places[arc.to].givers, transition));
    for (uint32_t i = 0; i < sources.count; i++)
        if (sources.at[i] != arc.to)
            SD_TRY(SD_PUSH(b->arena, places[sources.at[i]].takers, transition));
    return sd_task_spend(b->task, sources.count / 8);
}

static sd_status drop_dead_transitions(builder *b) {
    sd_net *net = b->net;
    sd_ids initial = {0};
    size_t kept = 0;
    for (uint32_t place = 0; place < net->places.count; place++)
        if (net->places.at[place].is_initial)
            SD_TRY(SD_PUSH(b->arena, initial, place));
    SD_TRY(sd_place_pairs_new(b->arena, b->task, (uint32_t)net->places.count, net->places_of, sd_list_of(&initial),
                              &net->transitions, &net->pairs));
    for (size_t t = 0; t < net->transitions.count; t++)
        if (sd_may_be_enabled(&net->pairs, &net->transitions.at[t]))
            net->transitions.at[kept++] = net->transitions.at[t];
    net->transitions.count = kept;
    return SD_OK;
}

sd_status sd_net_new(sd_arena *arena, sd_proof_task *task, const sd_ranges *ranges, sd_net *out) {
    builder b = {arena, task, out, .seen.arena = arena, .escapes.arena = arena};
    bool takes_terminations = task->problem->property.kind != SD_DEADLOCK_FREE;
    *out = (sd_net){.ranges = ranges};
    SD_TRY(SD_NEW(arena, out->places_of, task->model->slot_count));
    for (uint32_t place = 0; place < sd_interner_count(&ranges->places); place++)
        SD_TRY(add_place(&b, *(const sd_write *)sd_interned(&ranges->places, place), false));
    for (const sd_cases *cases = ranges->cases; cases < ranges->cases + task->groups->count; cases++)
        for (const sd_case *one = cases->cases.at; one < cases->cases.at + cases->cases.count; one++)
            for (uint32_t m = 0; m < one->move_count; m++)
                if (takes_terminations || !sd_moves_of(cases, one)[m].terminates)
                    SD_TRY(add_transition(&b, cases, one, &sd_moves_of(cases, one)[m]));
    SD_TRY(drop_dead_transitions(&b));
    for (uint32_t t = 0; t < out->transitions.count; t++)
        for (uint32_t i = 0; i < out->transitions.at[t].count; i++)
            SD_TRY(link_arc(&b, t, out->transitions.at[t].at[i]));
    return SD_OK;
}
