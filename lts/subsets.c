#include "lts/subsets.h"

#include "base/hash.h"

#include <string.h>

enum {
    MEMBER_BYTES = 8,    /* what a budget is charged for a state of a stored set: twice its size */
    INTERNER_BYTES = 40, /* what a key takes beside its own bytes */
    LARGE_SET = 16,      /* with fewer members, a set is always scanned */
    DENSE_SET = 1024,    /* a set is dense if it has one in so many of the states */
    READS_PER_ARC = 16,  /* the members that scans read, for each arc of their set, before it gets an index */
};

/* Makes room in the tables by state. Fresh blocks are zeroed, and cost nothing until they are touched. */
static sd_status grow_tables(sd_subsets *subsets, size_t capacity) {
    uint32_t *closure;
    bool *is_pending;
    SD_TRY(SD_NEW(subsets->arena, closure, capacity));
    SD_TRY(SD_NEW(subsets->arena, is_pending, capacity));
    if (subsets->state_capacity) {
        memcpy(closure, subsets->closure, subsets->state_capacity * sizeof *closure);
        memcpy(is_pending, subsets->is_pending, subsets->state_capacity * sizeof *is_pending);
    }
    sd_release(subsets->arena, subsets->closure);
    sd_release(subsets->arena, subsets->is_pending);
    subsets->closure = closure;
    subsets->is_pending = is_pending;
    subsets->state_capacity = capacity;
    return SD_OK;
}

static inline sd_status make_room_for(sd_subsets *subsets, uint32_t state) {
    assert(state <= INT32_MAX - 1);
    return state < subsets->state_capacity ? SD_OK : grow_tables(subsets, 2 * (size_t)state + 2);
}

sd_status sd_subsets_start(sd_arena *arena, void *graph, sd_row_source *row, uint32_t state_count, sd_subsets *out) {
    *out = (sd_subsets){.arena = arena, .graph = graph, .row = row, .sets.arena = arena, .transitions.arena = arena};
    return grow_tables(out, state_count);
}

uint64_t sd_subsets_bytes(const sd_subsets *subsets) {
    uint64_t keys = (uint64_t)sd_interner_count(&subsets->sets) + sd_interner_count(&subsets->transitions);
    return keys * INTERNER_BYTES + (subsets->member_count + 2 * subsets->targets.count) * sizeof(uint32_t) +
           subsets->state_capacity * (sizeof *subsets->closure + sizeof *subsets->is_pending) +
           (subsets->targets.capacity + subsets->pending.capacity + subsets->diverges.capacity +
            subsets->in_degree.capacity + subsets->sorted.capacity) *
               sizeof(uint32_t) +
           subsets->indexes.capacity * sizeof(sd_set_index) + subsets->offer_count * sizeof(sd_arc);
}

/* ---- Inclusion ---- */

/* The first member that is not below `state`. A galloping search, as it may be the very next or far ahead. */
static const uint32_t *seek(const uint32_t *at, const uint32_t *end, uint32_t state) {
    for (ptrdiff_t stride = 1; at < end && *at < state;) {
        bool skips = stride < end - at && at[stride] < state;
        at += skips ? stride : 1;
        stride = skips ? 2 * stride : 1;
    }
    return at;
}

static bool has_all(sd_subsets *subsets, sd_members part, sd_members whole) {
    for (; part.begin < part.end; part.begin++, whole.begin++) {
        subsets->cost.steps++;
        whole.begin = seek(whole.begin, whole.end, *part.begin);
        if (whole.begin == whole.end || *whole.begin != *part.begin)
            return false;
    }
    return true;
}

bool sd_subsets_within(sd_subsets *subsets, uint32_t part, uint32_t whole) {
    uint32_t buffers[2];
    sd_members a = sd_subsets_members(subsets, part, &buffers[0]), b = sd_subsets_members(subsets, whole, &buffers[1]);
    subsets->cost.steps++;
    if (a.end - a.begin >= b.end - b.begin)
        return part == whole;
    if (a.end - a.begin < LARGE_SET)
        return has_all(subsets, a, b);
    /* A search asks about the same two sets once for each state that it pairs them with. */
    sd_known_inclusion *known = &subsets->known[sd_hash_next(part, whole) % SD_LENGTH(subsets->known)];
    if (known->part != part || known->whole != whole)
        *known = (sd_known_inclusion){part, whole, has_all(subsets, a, b)};
    return known->holds;
}

/* ---- Indexes ---- */

/* The graph gave this row when the state's set was closed, so no bound can withhold it now. */
static inline sd_status row_of_member(sd_subsets *subsets, uint32_t state, sd_arcs *out) {
    SD_TRY(subsets->row(subsets->graph, state, out));
    assert(out->begin);
    return SD_OK;
}

static sd_status count_arcs(sd_subsets *subsets, uint32_t set, uint64_t *count) {
    sd_arcs row;
    *count = 0;
    for (SD_EACH_MEMBER(member, subsets, set)) {
        SD_TRY(row_of_member(subsets, *member, &row));
        *count += SD_MAX(sd_arcs_count(row), 1);
    }
    return SD_OK;
}

static sd_status make_index(sd_subsets *subsets, uint32_t set, sd_arcs *out) {
    uint64_t count;
    sd_arc *offers;
    SD_TRY(count_arcs(subsets, set, &count));
    SD_TRY(SD_NEW(subsets->arena, offers, count));
    subsets->offer_count += count;
    subsets->cost.steps += count;
    subsets->cost.bytes += count * sizeof *offers;
    count = 0;
    for (SD_EACH_MEMBER(member, subsets, set)) {
        sd_arcs row;
        SD_TRY(row_of_member(subsets, *member, &row));
        if (!sd_arcs_count(row))
            offers[count++] = sd_arc_of(SD_ACTION_TAU, *member);
        for (SD_EACH_ARC(arc, sd_arcs_between(row, SD_ACTION_TAU + 1, SD_NONE)))
            offers[count++] = sd_arc_of(sd_arc_key(*arc), *member);
    }
    *out = (sd_arcs){offers, offers + sd_arcs_sort_distinct(offers, count)};
    return SD_OK;
}

/* Gives the offers of a set's index. If it has none, `out->begin` is NULL, and the caller is to scan the set. */
static sd_status offers_of(sd_subsets *subsets, uint32_t set, sd_arcs *out) {
    uint32_t buffer;
    sd_members members = sd_subsets_members(subsets, set, &buffer);
    uint64_t size = (uint64_t)(members.end - members.begin), arcs;
    *out = (sd_arcs){0};
    if (size < LARGE_SET)
        return SD_OK;
    while (subsets->indexes.count <= set / 2)
        SD_TRY(SD_PUSH(subsets->arena, subsets->indexes, (sd_set_index){0}));
    sd_set_index *index = &subsets->indexes.at[set / 2];
    if (!index->scans) {
        SD_TRY(count_arcs(subsets, set, &arcs));
        index->scans = READS_PER_ARC * arcs / size;
    } else if (index->scans > 1) {
        index->scans--;
    } else if (!index->offers.begin) {
        SD_TRY(make_index(subsets, set, &index->offers));
    }
    *out = index->offers;
    return SD_OK;
}

/* ---- Making sets ---- */

static inline sd_status add_pending(sd_subsets *subsets, uint32_t state) {
    subsets->cost.steps++;
    SD_TRY(make_room_for(subsets, state));
    if (subsets->is_pending[state])
        return SD_OK;
    SD_TRY(SD_PUSH(subsets->arena, subsets->pending, state));
    subsets->is_pending[state] = true;
    return SD_OK;
}

/* Drops the states of the set that was made last, or was left unfinished by a bound or a failure. */
static void clear_pending(sd_subsets *subsets) {
    bool *is_pending = subsets->is_pending;
    const uint32_t *states = subsets->pending.at;
    for (size_t i = subsets->pending.count; i-- > 0;)
        is_pending[states[i]] = false;
    subsets->pending.count = 0;
}

/* Where they are dense among the states, reading them off in order is quicker than comparing them. */
static void sort_pending(sd_subsets *subsets) {
    if (subsets->pending.count < subsets->state_capacity / DENSE_SET) {
        sd_ids_sort_distinct(&subsets->pending);
        return;
    }
    const bool *first = subsets->is_pending, *at = first;
    for (size_t i = 0; i < subsets->pending.count; i++, at++) {
        at = memchr(at, true, subsets->state_capacity - (size_t)(at - first));
        subsets->pending.at[i] = (uint32_t)(at - first);
    }
}

/* Closes the pending states under tau, and numbers their set. */
static sd_status close_pending(sd_subsets *subsets, uint32_t *out) {
    *out = SD_UNKNOWN_SET;
    for (size_t i = 0; i < subsets->pending.count; i++) {
        sd_arcs row;
        SD_TRY(subsets->row(subsets->graph, subsets->pending.at[i], &row));
        if (!row.begin)
            return SD_OK;
        subsets->cost.steps++;
        for (; row.begin < row.end && sd_arc_key(*row.begin) == SD_ACTION_TAU; row.begin++) /* these come first */
            SD_TRY(add_pending(subsets, sd_arc_target(*row.begin)));
    }
    size_t count = subsets->pending.count;
    if (count <= 1) {
        *out = count ? sd_singleton(subsets->pending.at[0]) : SD_EMPTY_SET;
        return SD_OK;
    }
    uint32_t known = sd_interner_count(&subsets->sets), id;
    sort_pending(subsets);
    SD_TRY(sd_intern(&subsets->sets, subsets->pending.at, count * sizeof(uint32_t), &id));
    subsets->cost.steps += SD_KEY_STEPS + 2 * count;
    if (id == known) {
        subsets->cost.bytes += SD_KEY_BYTES + count * MEMBER_BYTES;
        subsets->member_count += count;
    }
    *out = 2 * id + 1;
    return SD_OK;
}

sd_status sd_subsets_closure(sd_subsets *subsets, uint32_t state, uint32_t *out) {
    SD_TRY(make_room_for(subsets, state));
    if (!subsets->closure[state]) {
        clear_pending(subsets);
        SD_TRY(add_pending(subsets, state));
        SD_TRY(close_pending(subsets, out));
        subsets->closure[state] = *out + 1;
    }
    *out = subsets->closure[state] - 1;
    return SD_OK;
}

static inline sd_status add_targets(sd_subsets *subsets, uint32_t member, uint32_t action) {
    sd_arcs row;
    SD_TRY(row_of_member(subsets, member, &row));
    subsets->cost.steps++;
    for (SD_EACH_ARC(arc, sd_arcs_with_key(row, action)))
        SD_TRY(add_pending(subsets, sd_arc_target(*arc)));
    return SD_OK;
}

static sd_status find_successor(sd_subsets *subsets, uint32_t set, uint32_t action, uint32_t *out) {
    sd_arcs offers;
    SD_TRY(offers_of(subsets, set, &offers));
    clear_pending(subsets);
    if (offers.begin)
        for (SD_EACH_ARC(offer, sd_arcs_with_key(offers, action)))
            SD_TRY(add_targets(subsets, sd_arc_target(*offer), action));
    else
        for (SD_EACH_MEMBER(member, subsets, set))
            SD_TRY(add_targets(subsets, *member, action));
    /* Many actions may lead to one state with a large closure, which is then found only once. */
    return subsets->pending.count == 1 ? sd_subsets_closure(subsets, subsets->pending.at[0], out)
                                       : close_pending(subsets, out);
}

sd_status sd_subsets_after(sd_subsets *subsets, uint32_t set, uint32_t action, uint32_t *out) {
    assert(action != SD_ACTION_TAU);
    sd_arcs row;
    if (set % 2 == 0) { /* a single arc from a single state needs no entry in `transitions` */
        SD_TRY(row_of_member(subsets, set / 2, &row));
        row = sd_arcs_with_key(row, action);
        if (sd_arcs_count(row) == 1)
            return sd_subsets_closure(subsets, sd_arc_target(*row.begin), out);
    }
    uint32_t transition[] = {set, action}, id;
    SD_TRY(sd_intern(&subsets->transitions, transition, sizeof transition, &id));
    subsets->cost.steps += SD_KEY_STEPS;
    if (id == subsets->targets.count) {
        SD_TRY(SD_PUSH(subsets->arena, subsets->targets, SD_UNKNOWN_SET));
        subsets->cost.bytes += SD_KEY_BYTES + sizeof transition + sizeof id;
        SD_TRY(find_successor(subsets, set, action, &subsets->targets.at[id]));
    }
    *out = subsets->targets.at[id];
    return SD_OK;
}

/* ---- Divergence ---- */

static sd_status tau_arcs(sd_subsets *subsets, uint32_t state, sd_arcs *out) {
    SD_TRY(row_of_member(subsets, state, out));
    *out = sd_arcs_with_key(*out, SD_ACTION_TAU);
    subsets->cost.steps += 1 + sd_arcs_count(*out);
    return SD_OK;
}

/* Sorts the set topologically by its tau arcs, which all stay inside it (Kahn's algorithm). That leaves states over
 * exactly if there is a cycle. Unlike sd_scc, it needs no renumbering and no allocation for each set. */
static sd_status find_tau_cycle(sd_subsets *subsets, uint32_t set, uint32_t *found) {
    sd_ids *in_degree = &subsets->in_degree, *sorted = &subsets->sorted;
    sd_arcs arcs;
    size_t count = 0;
    for (SD_EACH_MEMBER(member, subsets, set), count++) {
        SD_TRY(sd_ids_cover(subsets->arena, in_degree, *member));
        in_degree->at[*member] = 0;
    }
    for (SD_EACH_MEMBER(member, subsets, set)) {
        SD_TRY(tau_arcs(subsets, *member, &arcs));
        for (SD_EACH_ARC(arc, arcs))
            in_degree->at[sd_arc_target(*arc)]++;
    }
    sorted->count = 0;
    for (SD_EACH_MEMBER(member, subsets, set))
        if (!in_degree->at[*member])
            SD_TRY(SD_PUSH(subsets->arena, *sorted, *member));
    for (size_t i = 0; i < sorted->count; i++) {
        SD_TRY(tau_arcs(subsets, sorted->at[i], &arcs));
        for (SD_EACH_ARC(arc, arcs))
            if (!--in_degree->at[sd_arc_target(*arc)])
                SD_TRY(SD_PUSH(subsets->arena, *sorted, sd_arc_target(*arc)));
    }
    *found = sorted->count < count;
    return SD_OK;
}

sd_status sd_subsets_diverges(sd_subsets *subsets, uint32_t set, bool *out) {
    assert(set < SD_UNKNOWN_SET);
    SD_TRY(sd_ids_cover(subsets->arena, &subsets->diverges, set));
    if (subsets->diverges.at[set] == SD_NONE)
        SD_TRY(find_tau_cycle(subsets, set, &subsets->diverges.at[set]));
    *out = subsets->diverges.at[set];
    return SD_OK;
}

/* ---- Refusals ---- */

/* The first action of these arcs that is not in the list, or SD_NONE. For an unstable state that is tau. */
static uint32_t first_other_action(sd_arcs arcs, sd_list actions) {
    const uint32_t *action = actions.at, *end = actions.count ? action + actions.count : action;
    for (SD_EACH_ARC(arc, arcs)) {
        action = seek(action, end, sd_arc_key(*arc));
        if (action == end || *action != sd_arc_key(*arc))
            return sd_arc_key(*arc);
    }
    return SD_NONE;
}

/* Such a state has no arcs, or one of these actions, so the index lists it. */
static sd_status index_offers_only(sd_subsets *subsets, sd_arcs offers, sd_list actions, bool *out) {
    *out = sd_arcs_count(sd_arcs_with_key(offers, SD_ACTION_TAU));
    for (uint32_t i = 0; i < actions.count && !*out; i++)
        for (sd_arcs with = sd_arcs_with_key(offers, actions.at[i]); with.begin < with.end && !*out; with.begin++) {
            sd_arcs row;
            SD_TRY(row_of_member(subsets, sd_arc_target(*with.begin), &row));
            subsets->cost.steps++;
            *out = first_other_action(row, actions) == SD_NONE;
        }
    return SD_OK;
}

sd_status sd_subsets_can_offer_only(sd_subsets *subsets, uint32_t set, sd_list actions, bool *out, sd_ids *refused) {
    assert(!actions.count || actions.at[0] != SD_ACTION_TAU);
    sd_arcs offers;
    SD_TRY(offers_of(subsets, set, &offers));
    if (offers.begin && !refused)
        return index_offers_only(subsets, offers, actions, out);
    *out = true;
    for (SD_EACH_MEMBER(member, subsets, set)) {
        sd_arcs row;
        SD_TRY(row_of_member(subsets, *member, &row));
        subsets->cost.steps++;
        uint32_t other = first_other_action(row, actions);
        if (other == SD_NONE)
            return SD_OK;
        if (refused && other != SD_ACTION_TAU)
            SD_TRY(SD_PUSH(subsets->arena, *refused, other));
    }
    *out = false;
    if (refused)
        sd_ids_sort_distinct(refused);
    return SD_OK;
}
