#include "compare/behaviour/subsets.h"

sd_status sd_subsets_start(sd_arena *arena, const sd_automaton *graph, sd_subsets *out) {
    *out = (sd_subsets){.arena = arena, .graph = graph, .sets = {.arena = arena}, .questions = {.arena = arena}};
    SD_TRY(SD_NEW(arena, out->closure, graph->state_count));
    return SD_NEW(arena, out->gathered, graph->state_count);
}

sd_arrow_range sd_subsets_members(const sd_subsets *subsets, uint32_t set, sd_arrow *buffer) {
    if (set < subsets->graph->state_count) {
        *buffer = set;
        return (sd_arrow_range){buffer, buffer + 1};
    }
    uint32_t id = set - subsets->graph->state_count;
    const sd_arrow *members = sd_interned(&subsets->sets, id);
    return (sd_arrow_range){members, members + subsets->sets.sizes.at[id] / sizeof *members};
}

bool sd_subsets_within(sd_subsets *subsets, uint32_t part, uint32_t whole) {
    sd_arrow buffers[2];
    sd_arrow_range a = sd_subsets_members(subsets, part, &buffers[0]),
                   b = sd_subsets_members(subsets, whole, &buffers[1]);
    size_t part_count = (size_t)(a.end - a.at), whole_count = (size_t)(b.end - b.at);
    subsets->cost.steps++;
    if (part_count >= whole_count)
        return part == whole;
    bool within = sd_arrows_within(a.at, part_count, b.at, whole_count);
    subsets->cost.steps += within ? part_count : 1; /* most that fail do so at once */
    return within;
}

static sd_status gather(sd_subsets *subsets, uint32_t state) {
    subsets->cost.steps++;
    if (subsets->gathered[state])
        return SD_OK;
    subsets->gathered[state] = true;
    return SD_PUSH(subsets->arena, subsets->members, state);
}

static sd_status gather_targets(sd_subsets *subsets, uint32_t state, uint32_t action) {
    subsets->cost.steps++;
    for (SD_EACH_ARROW(arrow, sd_arrows_with(subsets->graph, state, action)))
        SD_TRY(gather(subsets, sd_arrow_target(*arrow.at)));
    return SD_OK;
}

/* Closes and numbers what was gathered, and starts afresh. */
static sd_status finish_set(sd_subsets *subsets, uint32_t *out) {
    for (size_t i = 0; i < subsets->members.count; i++)
        SD_TRY(gather_targets(subsets, (uint32_t)subsets->members.at[i], SD_ACTION_TAU));
    sd_arrow *members = subsets->members.at;
    size_t count = sd_arrows_normalise(members, subsets->members.count);
    subsets->members.count = 0;
    for (size_t i = 0; i < count; i++)
        subsets->gathered[members[i]] = false;
    if (count <= 1) {
        *out = count ? (uint32_t)members[0] : SD_NONE;
        return SD_OK;
    }
    uint32_t known = sd_interner_count(&subsets->sets);
    SD_TRY(sd_intern(&subsets->sets, members, count * sizeof *members, out));
    subsets->cost.steps += SD_KEY_STEPS + 2 * count;
    subsets->cost.bytes += *out == known ? SD_KEY_BYTES + count * sizeof *members : 0;
    *out += subsets->graph->state_count;
    return SD_OK;
}

sd_status sd_subsets_closure(sd_subsets *subsets, uint32_t state, uint32_t *out) {
    if (!subsets->closure[state]) {
        SD_TRY(gather(subsets, state));
        SD_TRY(finish_set(subsets, out));
        subsets->closure[state] = *out + 1;
    }
    *out = subsets->closure[state] - 1;
    return SD_OK;
}

sd_status sd_subsets_after(sd_subsets *subsets, uint32_t set, uint32_t action, uint32_t *out) {
    if (set < subsets->graph->state_count) {
        sd_arrow_range arrows = sd_arrows_with(subsets->graph, set, action);
        if (arrows.end - arrows.at == 1)
            return sd_subsets_closure(subsets, sd_arrow_target(*arrows.at), out);
    }
    sd_arrow question = sd_arrow_of(action, set), buffer;
    uint32_t id;
    SD_TRY(sd_intern(&subsets->questions, &question, sizeof question, &id));
    subsets->cost.steps += SD_KEY_STEPS;
    if (id < subsets->answers.count) {
        *out = subsets->answers.at[id];
        return SD_OK;
    }
    subsets->cost.bytes += SD_KEY_BYTES + sizeof question + sizeof id;
    for (SD_EACH_ARROW(member, sd_subsets_members(subsets, set, &buffer)))
        SD_TRY(gather_targets(subsets, (uint32_t)*member.at, action));
    SD_TRY(finish_set(subsets, out));
    return SD_PUSH(subsets->arena, subsets->answers, *out);
}
