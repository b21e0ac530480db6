#include "gen/symbolic/nodes.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

enum { HEADER = sizeof(sd_dd_node) / sizeof(sd_dd_edge), FIRST_NODE = SD_DD_UNIT + HEADER, FIRST_TABLE = 1 << 10 };

/* A collection also empties much of the cache, so it waits until the heap has this size, or has grown by this factor.
 * Each element of the heap is reckoned with its share of the tables. */
enum { FIRST_COLLECTION = 1 << 23, GROWTH = 3, BYTES_PER_ELEMENT = 24 };

/* Few nodes may be at the root of much work, which is redone whenever the cache loses its results. So as the work goes
 * on, the cache grows and collections get rarer, until each of the two costs this share of the bound. */
enum { WORK_PER_ENTRY = 32, SHARE_FOR_SPEED = 32 };

/* A gap in the heap is small if it is below this size, and then serves only small nodes. Its first element holds its
 * size and the next gap of its list. */
enum { SMALL_GAPS, LARGE_GAPS, LARGE = 32 };

/* A node is copied whenever it gains an edge, so a slot with endless values would never fill the memory. A node may
 * therefore have an edge for so many bytes of the bound, or else this many. */
enum { BOUND_PER_EDGE = 1 << 16, EDGES_ALWAYS_ALLOWED = 1 << 13 };

static sd_dd_node *node_at(sd_dd_store *d, size_t node) {
    return (sd_dd_node *)(d->heap.at + node);
}

bool sd_dd_has_room(const sd_dd_store *d, size_t bytes) {
    return bytes < 1 << 20 || sd_memory_used() + bytes <= d->memory_bound;
}

/* ---- The tables ---- */

static uint32_t hash_of(uint32_t level, sd_dd any, const sd_dd_edge *edges, size_t count) {
    uint64_t hash = (uint64_t)level << 32 | any;
    for (size_t i = 0; i < count; i++) {
        hash *= SD_GOLDEN;
        hash = (hash ^ hash >> 31) + ((uint64_t)edges[i].child << 32 | (uint32_t)edges[i].value);
    }
    return (uint32_t)sd_mix(hash);
}

static void enter(uint64_t *table, size_t mask, uint64_t cell) {
    size_t i = cell >> 32 & mask;
    while (table[i])
        i = (i + 1) & mask;
    table[i] = cell;
}

static sd_status grow_table(sd_dd_store *d) {
    size_t size = 2 * (d->table_mask + 1);
    uint64_t *table;
    if (!sd_dd_has_room(d, size * sizeof *table))
        return SD_NO_MEMORY;
    SD_TRY(SD_NEW(d->arena, table, size));
    for (size_t i = 0; i <= d->table_mask; i++)
        if (d->table[i])
            enter(table, size - 1, d->table[i]);
    sd_release(d->arena, d->table);
    d->table = table;
    d->table_mask = size - 1;
    return SD_OK;
}

/* The cache keeps up with the table and the work, as long as memory is plentiful. */
static sd_status grow_cache(sd_dd_store *d) {
    size_t size = d->cache_mask + 1;
    uint64_t for_work = SD_MIN(d->work / WORK_PER_ENTRY, d->memory_bound / SHARE_FOR_SPEED / 2 / sizeof *d->cache);
    if (size > SD_MAX(d->table_mask, for_work) || d->is_cache_final)
        return SD_OK;
    d->is_cache_final = !sd_dd_has_room(d, 4 * size * sizeof *d->cache);
    if (d->is_cache_final)
        return SD_OK;
    sd_dd_entry *cache = sd_resize(d->arena, d->cache, 2 * size, sizeof *cache);
    if (!cache)
        return SD_NO_MEMORY;
    memcpy(cache + size, cache, size * sizeof *cache); /* each entry belongs in one of the two halves */
    d->cache = cache;
    d->cache_mask = 2 * size - 1;
    return SD_OK;
}

uint32_t sd_dd_temporary_operation(sd_dd_store *d) {
    if (d->last_temporary == UINT32_MAX) {
        memset(d->cache, 0, (d->cache_mask + 1) * sizeof *d->cache);
        d->last_temporary = SD_DD_FIRST_TEMPORARY;
    }
    return ++d->last_temporary;
}

/* ---- Making nodes ---- */

static void add_gap(sd_dd_store *d, int list, size_t at, size_t size) {
    for (size_t part; size > HEADER; size -= part, at += part) {
        part = SD_MIN(size, INT32_MAX);
        d->heap.at[at] = (sd_dd_edge){(int32_t)part, d->gaps[list]};
        d->gaps[list] = (sd_dd)at;
    }
}

/* Takes the end of the first gap that is large enough, or gives SD_DD_EMPTY. The gaps before it are demoted. */
static sd_dd take_from_gap(sd_dd_store *d, int list, size_t size) {
    while (d->gaps[list]) {
        sd_dd at = d->gaps[list];
        size_t room = (size_t)d->heap.at[at].value;
        d->gaps[list] = d->heap.at[at].child;
        if (room >= size) {
            add_gap(d, list, at, room - size);
            return (sd_dd)(at + room - size);
        }
        if (list == LARGE_GAPS)
            add_gap(d, SMALL_GAPS, at, room);
    }
    return SD_DD_EMPTY;
}

static sd_status allocate(sd_dd_store *d, size_t size, sd_dd *out) {
    d->used += size;
    *out = size < LARGE ? take_from_gap(d, SMALL_GAPS, size) : SD_DD_EMPTY;
    *out = *out ? *out : take_from_gap(d, LARGE_GAPS, size);
    if (*out)
        return SD_OK;
    if (d->heap.count + size > UINT32_MAX)
        return SD_NO_MEMORY;
    SD_TRY(SD_RESERVE(d->arena, d->heap, size));
    *out = (sd_dd)d->heap.count;
    d->heap.count += size;
    return SD_OK;
}

static sd_status add_node(sd_dd_store *d, const sd_dd_node *header, const sd_dd_edge *edges, uint32_t hash,
                          sd_dd *out) {
    if (header->count > SD_MAX(EDGES_ALWAYS_ALLOWED, d->memory_bound / BOUND_PER_EDGE))
        return SD_NO_MEMORY;
    if (d->node_count > d->table_mask / 8 * 5) {
        SD_TRY(grow_table(d));
        SD_TRY(grow_cache(d));
    }
    SD_TRY(allocate(d, HEADER + (size_t)header->count, out));
    sd_dd_node *node = node_at(d, *out);
    *node = *header;
    memcpy(node->edges, edges, header->count * sizeof *edges);
    enter(d->table, d->table_mask, (uint64_t)hash << 32 | *out);
    d->node_count++;
    return SD_OK;
}

static bool has_edges(const sd_dd_node *node, const sd_dd_edge *edges) {
    for (uint32_t i = 0; i < node->count; i++)
        if (node->edges[i].value != edges[i].value || node->edges[i].child != edges[i].child)
            return false;
    return true;
}

sd_dd sd_dd_make(sd_dd_store *d, uint32_t level, size_t first, sd_dd any) {
    uint32_t count = (uint32_t)(d->stack.count - first);
    d->stack.count = first;
    if (!count || d->status != SD_OK)
        return any;
    const sd_dd_edge *edges = d->stack.at + first;
    for (uint32_t i = 0; i < count; i++)
        assert((!i || edges[i - 1].value < edges[i].value) && sd_dd_at(d, edges[i].child)->level > level);
    assert(sd_dd_at(d, any)->level > level);
    d->work += 3 + count / 2;
    uint32_t hash = hash_of(level, any, edges, count);
    for (size_t i = hash & d->table_mask; d->table[i]; i = (i + 1) & d->table_mask) {
        const sd_dd_node *node = sd_dd_at(d, (sd_dd)d->table[i]);
        if (d->table[i] >> 32 == hash && node->level == level && node->count == count && node->any == any &&
            has_edges(node, edges))
            return (sd_dd)d->table[i];
    }
    sd_dd made = SD_DD_EMPTY;
    sd_dd_fail(d, add_node(d, &(sd_dd_node){.level = level, .count = count, .any = any}, edges, hash, &made));
    return made;
}

/* ---- Collecting garbage ---- */

sd_status sd_dd_add_root(sd_dd_store *d, const sd_dd *variable) {
    return SD_PUSH(d->arena, d->variables, variable);
}

sd_status sd_dd_add_roots(sd_dd_store *d, const sd_ids *vector) {
    return SD_PUSH(d->arena, d->vectors, vector);
}

void sd_dd_link(sd_dd_store *d, const sd_dd *variable, sd_dd_local *local) {
    *local = (sd_dd_local){d, variable, d->locals};
    d->locals = local;
}

void sd_dd_unlink(sd_dd_local *local) {
    assert(local->store->locals == local);
    local->store->locals = local->outer;
}

static bool is_marked(const uint8_t *marks, size_t node) {
    return marks[node / 8] >> node % 8 & 1;
}

static void mark(const sd_dd_store *d, uint8_t *marks, sd_dd node) {
    for (; !is_marked(marks, node); node = sd_dd_at(d, node)->any) {
        marks[node / 8] |= (uint8_t)(1 << node % 8);
        for (uint32_t i = 0; i < sd_dd_at(d, node)->count; i++)
            mark(d, marks, sd_dd_at(d, node)->edges[i].child);
    }
}

static void mark_roots(const sd_dd_store *d, uint8_t *marks) {
    mark(d, marks, SD_DD_UNIT);
    for (size_t i = 0; i < d->stack.count; i++)
        mark(d, marks, d->stack.at[i].child);
    for (const sd_dd_local *local = d->locals; local; local = local->outer)
        mark(d, marks, *local->variable);
    for (size_t i = 0; i < d->variables.count; i++)
        mark(d, marks, *d->variables.at[i]);
    for (size_t v = 0; v < d->vectors.count; v++)
        for (size_t i = 0; i < d->vectors.at[v]->count; i++)
            mark(d, marks, d->vectors.at[v]->at[i]);
}

static void sweep(sd_dd_store *d, const uint8_t *marks) {
    memset(d->table, 0, (d->table_mask + 1) * sizeof *d->table);
    d->gaps[SMALL_GAPS] = d->gaps[LARGE_GAPS] = SD_DD_EMPTY;
    d->node_count = d->used = 0;
    size_t end = FIRST_NODE; /* of the last node that was kept */
    for (size_t at = end; at < d->heap.count; at = SD_MAX(at + 1, end)) {
        if (!is_marked(marks, at))
            continue;
        const sd_dd_node *node = node_at(d, at);
        add_gap(d, at - end < LARGE ? SMALL_GAPS : LARGE_GAPS, end, at - end);
        enter(d->table, d->table_mask, (uint64_t)hash_of(node->level, node->any, node->edges, node->count) << 32 | at);
        d->node_count++;
        d->used += HEADER + node->count;
        end = at + HEADER + node->count;
    }
    add_gap(d, LARGE_GAPS, end, d->heap.count - end);
    for (sd_dd_entry *e = d->cache; e <= d->cache + d->cache_mask; e++)
        if (e->operation >= SD_DD_FIRST_TEMPORARY || !is_marked(marks, e->a) || !is_marked(marks, e->b) ||
            !is_marked(marks, e->result))
            *e = (sd_dd_entry){0};
}

/* It fails if so little room is left that the time would go to collections. */
static sd_status plan_collection(sd_dd_store *d) {
    uint64_t taken = sd_memory_used(), room = d->memory_bound - SD_MIN(taken, d->memory_bound);
    size_t most = d->heap.count + room / BYTES_PER_ELEMENT;
    size_t fitting = d->memory_bound / BYTES_PER_ELEMENT;
    size_t least =
        SD_MAX(SD_MIN(FIRST_COLLECTION, fitting / 2), SD_MIN(2 * d->next_collection, fitting / SHARE_FOR_SPEED));
    d->next_collection = SD_MIN(SD_MAX(GROWTH * d->used, least), most);
    return d->next_collection > d->used + d->used / 4 ? SD_OK : SD_NO_MEMORY;
}

static sd_status collect(sd_dd_store *d) {
    SD_SCRATCH(scratch);
    uint8_t *marks;
    SD_TRY(SD_NEW(&scratch, marks, d->heap.count / 8 + 1));
    mark_roots(d, marks);
    sweep(d, marks);
    d->work += d->heap.count / 4 + 4 * d->node_count;
    return plan_collection(d);
}

void sd_dd_collect_if_due(sd_dd_store *d) {
    sd_dd_fail(d, grow_cache(d));
    if (d->used >= d->next_collection && d->status == SD_OK)
        d->status = collect(d);
}

sd_status sd_dd_store_new(sd_arena *arena, uint64_t memory_bound, sd_dd_store **out) {
    sd_dd_store *d;
    SD_TRY(SD_NEW(arena, d, 1));
    *d = (sd_dd_store){.arena = arena,
                       .memory_bound = memory_bound,
                       .table_mask = FIRST_TABLE - 1,
                       .cache_mask = FIRST_TABLE - 1,
                       .operation_count = SD_DD_FIXED_OPERATIONS,
                       .last_temporary = SD_DD_FIRST_TEMPORARY};
    SD_TRY(SD_NEW(arena, d->table, FIRST_TABLE));
    SD_TRY(SD_NEW(arena, d->cache, FIRST_TABLE));
    SD_TRY(SD_RESERVE(arena, d->heap, FIRST_TABLE));
    *node_at(d, SD_DD_EMPTY) = *node_at(d, SD_DD_UNIT) = (sd_dd_node){.level = SD_NONE};
    d->heap.count = FIRST_NODE;
    *out = d;
    return SD_OK;
}
