/* This is done by deterministic reservations (Blelloch et al., 2012), in four steps that each run on all lists at once.
 *
 * 1. A visit to a state that is new, or not visited in this pass, claims its cell by compare-and-swap. It writes a
 *    ticket in place of the id: a number above all ids, in the order of the visits. A lower ticket displaces a higher.
 * 2. The claims that are left are the first visits. Each list counts its new states, which says where its ids begin.
 * 3. First visits store their states, and put the ids in their cells.
 * 4. The other visits to those states read the ids there. */
#include "gen/explicit/visits.h"

typedef struct {
    sd_state_set *set;
    sd_visits *const *lists;
    uint32_t shift; /* a ticket is the set's count, plus the list's number shifted by this, plus the index in it */
} job;

static uint32_t first_ticket(const job *j, uint32_t list) {
    return j->set->count + (list << j->shift);
}

/* Whether a full cell stands for this state. If so, *id is its id, which is SD_NONE if it has none yet. */
__attribute__((always_inline)) static inline bool is_occupant(const job *j, const sd_state_set *set, uint64_t cell,
                                                              const uint64_t *packed, uint32_t *id) {
    *id = sd_table_id(cell);
    if (*id < set->count)
        return sd_state_set_is(set, *id, packed);
    uint32_t place = *id - set->count, index = place & ((UINT32_C(1) << j->shift) - 1);
    const sd_visits *list = j->lists[place >> j->shift];
    *id = list->ids.at[index];
    return sd_packer_same(&set->packer, list->packed.at + index * set->packer.words.count, packed);
}

typedef enum { KNOWN, CLAIMED, REPEATED } claim_outcome;

/* `*id` is written before the claim is published, and not after. */
__attribute__((always_inline)) static inline claim_outcome
claim(const job *j, const sd_state_set *set, const uint64_t *packed, uint64_t mine, uint32_t *id, size_t *at) {
    for (*at = sd_table_home(set->table, (uint32_t)(mine >> 32));; *at = sd_table_after(set->table, *at)) {
        uint64_t *place = &set->table.cells[*at], cell = __atomic_load_n(place, __ATOMIC_ACQUIRE);
        while (!cell || cell >> 32 == mine >> 32) {
            *id = SD_NONE;
            if (cell && !is_occupant(j, set, cell, packed, id))
                break;
            if (cell && !(set->mark & ~cell) && cell < mine)
                return sd_table_id(cell) < set->count ? KNOWN : REPEATED;
            if (__atomic_compare_exchange_n(place, &cell, mine, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
                return CLAIMED;
        }
    }
}

__attribute__((always_inline)) static inline void claim_all(const job j, uint32_t task, size_t words) {
    const sd_state_set set = sd_state_set_view(j.set, words);
    sd_visits *list = j.lists[task];
    const uint64_t *packed = list->packed.at;
    uint32_t *ids = list->ids.at, ticket = first_ticket(&j, task);
    sd_pending_visit *claims = list->claims.at, *repeats = list->repeats.at;
    for (uint32_t i = 0, count = (uint32_t)list->ids.count; i < count; i++, packed += set.packer.words.count) {
        sd_state_set_prefetch(&set, ids, i, count);
        size_t cell;
        claim_outcome outcome = claim(&j, &set, packed, sd_table_cell(ids[i], set.mark, ticket + i), &ids[i], &cell);
        *claims = *repeats = (sd_pending_visit){i, (uint32_t)cell};
        claims += outcome == CLAIMED;
        repeats += outcome == REPEATED;
    }
    list->claims.count = (size_t)(claims - list->claims.at);
    list->repeats.count = (size_t)(repeats - list->repeats.at);
}

static void claim_cells(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const job *j = context;
    if (j->set->packer.words.count == 1)
        claim_all(*j, task, 1);
    else
        claim_all(*j, task, j->set->packer.words.count);
}

static void find_firsts(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const job *j = context;
    const uint64_t *cells = j->set->table.cells;
    sd_visits list = *j->lists[task];
    uint32_t ticket = first_ticket(j, task);
    list.firsts.count = list.new_count = 0;
    for (size_t c = 0; c < list.claims.count; c++) {
        sd_pending_visit visit = list.claims.at[c];
        bool is_first = sd_table_id(cells[visit.cell]) == ticket + visit.index;
        list.claims.at[list.firsts.count] = list.repeats.at[list.repeats.count] = visit;
        list.firsts.at[list.firsts.count] = visit.index;
        list.firsts.count += is_first;
        list.repeats.count += !is_first;
        list.new_count += is_first & (list.ids.at[visit.index] == SD_NONE);
    }
    list.claims.count = list.firsts.count;
    *j->lists[task] = list;
}

static void store_states(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const job *j = context;
    const sd_state_set set = *j->set;
    const sd_visits list = *j->lists[task];
    size_t words = set.packer.words.count;
    uint32_t next = list.first_new_id;
    for (const sd_pending_visit *visit = list.claims.at; visit < list.claims.at + list.claims.count; visit++) {
        uint32_t *id = &list.ids.at[visit->index];
        if (*id == SD_NONE) {
            for (size_t w = 0; w < words; w++)
                sd_state_set_plain(&set, next)[w] = list.packed.at[visit->index * words + w];
            *id = next++;
        }
        uint64_t *cell = &set.table.cells[visit->cell];
        *cell = sd_table_cell((uint32_t)(*cell >> 32), set.mark, *id);
    }
}

static void read_ids(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    const job *j = context;
    const uint64_t *cells = j->set->table.cells;
    const sd_visits list = *j->lists[task];
    for (const sd_pending_visit *visit = list.repeats.at; visit < list.repeats.at + list.repeats.count; visit++)
        list.ids.at[visit->index] = sd_table_id(cells[visit->cell]);
}

static void visit_side_by_side(job *j, uint32_t count) {
    sd_state_set *set = j->set;
    sd_team_run(set->team, count, claim_cells, j);
    sd_team_run(set->team, count, find_firsts, j);
    for (uint32_t l = 0; l < count; l++) {
        j->lists[l]->first_new_id = set->count;
        set->count += j->lists[l]->new_count;
    }
    set->packed.count = (set->count - set->first_plain) * set->packer.words.count;
    sd_team_run(set->team, count, store_states, j);
    sd_team_run(set->team, count, read_ids, j);
}

static sd_status reserve_results(sd_visits *list, bool with_claims) {
    list->firsts.count = list->claims.count = list->repeats.count = 0;
    SD_TRY(SD_RESERVE(list->arena, list->firsts, list->ids.count));
    if (!with_claims)
        return SD_OK;
    SD_TRY(SD_RESERVE(list->arena, list->claims, list->ids.count + 1));
    return SD_RESERVE(list->arena, list->repeats, list->ids.count + 1);
}

sd_status sd_state_set_visit(sd_state_set *set, sd_visits *const *lists, uint32_t count) {
    job j = {set, lists, 0};
    size_t total = 0;
    for (uint32_t l = 0; l < count; l++) {
        SD_TRY(reserve_results(lists[l], count > 1));
        total += lists[l]->ids.count;
        while (count > 1 && lists[l]->ids.count >> j.shift)
            j.shift++;
    }
    SD_TRY(sd_state_set_reserve(set, total));
    if (count > 1 && set->count + ((uint64_t)count << j.shift) <= SD_MAX_SET_SIZE) {
        visit_side_by_side(&j, count);
        return SD_OK;
    }
    for (sd_visits *const *list = lists; list < lists + count; list++)
        (*list)->firsts.count =
            sd_state_set_visit_packed(set, (*list)->packed.at, (*list)->ids.at, (*list)->ids.count, (*list)->firsts.at);
    return SD_OK;
}
