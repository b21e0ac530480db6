#include "check/search/strategy.h"

#include "check/search/record.h"

enum {
    SHORTEST_WALK = 64,
    WALK_LENGTHS = 8, /* walks take these many lengths in turn, each twice the one before */
    RESTART_PICKS = 8,
    FIRST_BIT_COUNT = 1 << 16,
    BITS_PER_NODE = 3,
    SPARSE = 1024, /* with this many bits for each node, another hash would hardly find more */
    HISTORY = 8,   /* how many recent steps the interleaving heuristic looks at */
    DEPTHS = 1 << 28,
};

static sd_search_node *node_at(const sd_search *search, uint32_t node) {
    return &search->region.nodes.at[node];
}

static uint64_t visits_in_round(const sd_search *search) {
    return search->finding->states - search->round_start;
}

static sd_status begin_at(sd_search *search, uint32_t node) {
    search->rounds++;
    search->round_start = search->finding->states;
    search->left_out = false;
    return sd_queue_put(&search->queue, node, 0);
}

static sd_status begin_with_empty_region(sd_search *search) {
    SD_TRY(sd_search_record_pending(search));
    SD_TRY(sd_region_start(&search->region, search->region_arena, search->product, search->root));
    return begin_at(search, 0);
}

static sd_status begin_once(sd_search *search) {
    return search->rounds ? SD_OK : begin_at(search, 0);
}

static void shuffle(sd_search *search) {
    sd_successor *all = search->successors.at;
    for (uint32_t i = (uint32_t)search->successors.count; i > 1; i--) {
        uint32_t j = sd_random_below(&search->random, i);
        sd_successor last = all[i - 1];
        all[i - 1] = all[j];
        all[j] = last;
    }
}

/* ---- Walks ---- */

static void keep_one(sd_search *search) {
    uint64_t length = (uint64_t)SHORTEST_WALK << (search->rounds - 1) % WALK_LENGTHS;
    bool goes_on = search->options.trial || visits_in_round(search) < length;
    search->successors.count = search->successors.count && goes_on;
}

static void pick_any(sd_search *search) {
    shuffle(search);
    keep_one(search);
}

static sd_status begin_walk(sd_search *search) {
    return search->rounds && search->options.trial ? sd_search_give_up(search, SD_GAP_METHOD) : begin_at(search, 0);
}

static void pick_least_visited(sd_search *search) {
    sd_successor *all = search->successors.at;
    shuffle(search);
    for (size_t i = 1; i < search->successors.count; i++)
        if (node_at(search, all[i].node)->visits < node_at(search, all[0].node)->visits)
            all[0] = all[i];
    keep_one(search);
}

static bool is_fringe(const sd_search *search, uint32_t node) {
    return !node_at(search, node)->expanded && !node_at(search, node)->too_deep;
}

/* Restarts from a stored node that no walk has visited. If there is none, the search is complete. */
static sd_status begin_at_fringe(sd_search *search) {
    uint32_t count = (uint32_t)search->region.nodes.count;
    while (search->fringe < count && !is_fringe(search, search->fringe))
        search->fringe++;
    for (int pick = 0; pick < RESTART_PICKS && search->fringe < count; pick++) {
        uint32_t node = search->fringe + sd_random_below(&search->random, count - search->fringe);
        if (is_fringe(search, node))
            return begin_at(search, node);
    }
    return search->fringe < count ? begin_at(search, search->fringe) : SD_OK;
}

/* ---- Bitstate hashing ---- */

bool sd_search_test_bits(sd_search *search, const int32_t *vector, bool set) {
    size_t size = (search->region.width - search->region.hidden_count) * sizeof *vector;
    sd_random places = {sd_hash_bytes(vector, size) ^ search->salt};
    bool all = true;
    for (int i = 0; i < BITS_PER_NODE; i++) {
        uint64_t place = sd_random_next(&places) & (search->bit_count - 1), bit = UINT64_C(1) << place % 64;
        all = all && (search->bits[place / 64] & bit);
        if (set)
            search->bits[place / 64] |= bit;
    }
    return all;
}

/* Each round has a new hash and a larger table, up to half of the memory. Small tables come first because they
 * sample the whole space quickly. */
static sd_status begin_with_new_hash(sd_search *search) {
    if (search->rounds > 1 && visits_in_round(search) * SPARSE < search->bit_count)
        return sd_search_give_up(search, SD_GAP_METHOD);
    if (!search->rounds)
        search->bit_count = FIRST_BIT_COUNT;
    else if (search->bit_count * 4 / 8 <= search->options.max_memory / 2)
        search->bit_count *= 4;
    search->salt = sd_random_next(&search->random);
    sd_release(search->arena, search->bits);
    SD_TRY(SD_NEW(search->arena, search->bits, search->bit_count / 64));
    return begin_with_empty_region(search);
}

/* ---- Best first ---- */

/* Ranks a node by how often the process that moved last has moved recently, which favours interleaving. Among equal
 * ranks the deepest node comes first. */
static sd_status rank_by_interleaving(sd_search *search, uint32_t node, uint32_t *out) {
    uint16_t mover = node_at(search, node)->component;
    *out = DEPTHS - 1 - SD_MIN(node_at(search, node)->depth, DEPTHS - 1);
    for (int i = 0; i < HISTORY && (node = node_at(search, node)->parent) != 0; i++)
        *out += node_at(search, node)->component == mover ? DEPTHS : 0;
    return SD_OK;
}

/* A node at which the model fails gets rank 0, like a goal. It is then taken next, and the failure is reported. */
static sd_status rank_by_distance(sd_search *search, uint32_t node, uint32_t *out) {
    sd_product *product = search->product;
    *out = 0;
    if (!product->monitor->distance)
        return SD_OK;
    sd_status status = product->monitor->distance(product, sd_state_set_get(&search->region.vectors, node), out);
    if (status != SD_RUN_ERROR)
        return status;
    *out = 0;
    return SD_OK;
}

/* ---- Partial-order under-approximations ---- */

/* Round r keeps only the moves of the first 2^(r-1) processes that have an unvisited successor, as though the other
 * moves were independent of those. The successors are ordered by process. */
static void keep_few_processes(sd_search *search) {
    const sd_successor *all = search->successors.at;
    uint64_t processes = 0, allowed = UINT64_C(1) << (search->rounds - 1);
    size_t kept = 0;
    while (kept < search->successors.count &&
           (processes += !kept || all[kept].component != all[kept - 1].component) <= allowed)
        kept++;
    search->left_out = search->left_out || kept < search->successors.count;
    search->successors.count = kept;
}

static sd_status begin_wider(sd_search *search) {
    if (search->rounds && !search->left_out)
        return SD_OK;
    search->finding->gap = SD_GAP_NONE; /* only the last round decides whether the search was complete */
    return begin_with_empty_region(search);
}

// clang-format off
const sd_strategy sd_strategies[SD_SEARCH_PORTFOLIO] = {
    [SD_SEARCH_BFS]           = {"bfs", SD_OLDEST_FIRST, .begin_round = begin_once},
    [SD_SEARCH_DFS]           = {"dfs", SD_NEWEST_FIRST, .begin_round = begin_once},
    [SD_SEARCH_RDFS]          = {"rdfs", SD_NEWEST_FIRST, .filter = shuffle, .begin_round = begin_once},
    [SD_SEARCH_WALK]          = {"walk", SD_NEWEST_FIRST, SD_VISITED_NEVER, .forgets = true, .budget = 1000000,
                                 .filter = pick_any, .begin_round = begin_walk},
    [SD_SEARCH_ENHANCED_WALK] = {"enhanced-walk", SD_NEWEST_FIRST, SD_VISITED_NEVER, .budget = 1000000,
                                 .filter = pick_least_visited, .begin_round = begin_at_fringe},
    [SD_SEARCH_BITSTATE]      = {"bitstate", SD_NEWEST_FIRST, SD_VISITED_BY_BITS, .forgets = true, .budget = 10000000,
                                 .filter = shuffle, .begin_round = begin_with_new_hash},
    [SD_SEARCH_STRUCTURAL]    = {"structural", SD_LOWEST_FIRST, .rank = rank_by_interleaving, .begin_round = begin_once},
    [SD_SEARCH_DIRECTED]      = {"directed", SD_LOWEST_FIRST, .rank = rank_by_distance, .begin_round = begin_once},
    [SD_SEARCH_UPOR]          = {"upor", SD_OLDEST_FIRST, .filter = keep_few_processes, .begin_round = begin_wider},
};
// clang-format on

const char *sd_search_name(sd_search_kind kind) {
    return kind == SD_SEARCH_PORTFOLIO ? "portfolio" : sd_strategies[kind].name;
}
