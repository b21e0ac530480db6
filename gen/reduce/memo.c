/* A hash table with an entry for each combination of points and moves' rules. An entry is a decision tree: an inner
 * node asks a guard, and a leaf is a choice. A choice asks its guards in an order that depends only on the answers so
 * far, so the paths agree.
 *
 * Everything is in one array of words, so that an entry and its first path share their cache lines. */
#include "gen/reduce/memo.h"

#include "base/hash.h"
#include "gen/reduce/stubborn.h"

#include <assert.h>
#include <string.h>

/* Past either limit it starts afresh. */
enum { MAX_WORDS = 1 << 21, TABLE_SIZE = 1 << 18, MAX_ENTRIES = TABLE_SIZE / 3 };

/* The words of an entry, and of a node. A link is the index of a node, or 0 where nothing is known. */
enum { ROOT, KEY_LENGTH, KEY };
enum { GUARD, IF_FALSE, IF_TRUE, NODE_WORDS };
/* A leaf has one of these for a guard; after KEEP_SOME comes a bool for each component. */
#define KEEP_SOME (UINT32_MAX - 1)
#define KEEP_ALL UINT32_MAX

struct sd_memo {
    const sd_rules *model;
    sd_stepper *stepper;
    sd_stubborn *search;
    sd_arena *arena;
    uint32_t *table; /* the indices of entries, by hash; 0 is free */
    uint32_t entries;
    sd_ids words;
};

sd_status sd_memo_new(sd_arena *arena, const sd_analysis *analysis, sd_stepper *stepper, sd_memo **out) {
    sd_memo *m;
    SD_TRY(SD_NEW(arena, m, 1));
    *m = (sd_memo){.model = analysis->model, .stepper = stepper, .arena = arena};
    SD_TRY(SD_NEW(arena, m->table, TABLE_SIZE));
    SD_TRY(SD_PUSH(arena, m->words, 0));
    *out = m;
    return sd_stubborn_new(arena, analysis, stepper, &m->search);
}

/* Writes the entry after the last word, and keeps it there if it is new. */
static sd_status find_entry(sd_memo *m, sd_list points, const sd_moves *moves, uint32_t *out) {
    uint32_t length = points.count + (uint32_t)moves->moves.count;
    SD_TRY(SD_RESERVE(m->arena, m->words, KEY + length));
    uint32_t *fresh = m->words.at + m->words.count, *key = fresh + KEY;
    uint64_t sum = 0;
    for (uint32_t p = 0; p < points.count; p++)
        sum = sum * SD_GOLDEN + (key[p] = points.at[p]);
    for (uint32_t i = 0; i < moves->moves.count; i++)
        sum = sum * SD_GOLDEN + (key[points.count + i] = ~moves->moves.at[i].rule);

    uint64_t at = sd_mix(sum);
    for (; (*out = m->table[at % TABLE_SIZE]); at++) {
        const uint32_t *known = m->words.at + *out;
        if (known[KEY_LENGTH] == length && !memcmp(known + KEY, key, length * sizeof *key))
            return SD_OK;
    }
    fresh[ROOT] = 0;
    fresh[KEY_LENGTH] = length;
    *out = m->table[at % TABLE_SIZE] = (uint32_t)m->words.count;
    m->words.count += KEY + length;
    m->entries++;
    return SD_OK;
}

static sd_status remember(sd_memo *m, uint32_t entry, sd_choice choice) {
    size_t bytes = choice.keeps ? m->model->component_count * sizeof *choice.keeps : 0;
    size_t leaf_words = 1 + (bytes + sizeof(uint32_t) - 1) / sizeof(uint32_t);
    SD_TRY(SD_RESERVE(m->arena, m->words, NODE_WORDS * choice.answer_count + leaf_words));
    uint32_t *words = m->words.at, *link = &words[entry + ROOT];
    for (uint32_t a = 0; a < choice.answer_count; a++) {
        if (!*link) {
            *link = (uint32_t)m->words.count;
            memcpy(words + *link, (uint32_t[NODE_WORDS]){choice.answers[a].guard}, NODE_WORDS * sizeof *words);
            m->words.count += NODE_WORDS;
        }
        assert(words[*link + GUARD] == choice.answers[a].guard);
        link = &words[*link + (choice.answers[a].holds ? IF_TRUE : IF_FALSE)];
    }
    *link = (uint32_t)m->words.count;
    m->words.count += leaf_words;
    words[*link] = choice.keeps ? KEEP_SOME : KEEP_ALL;
    if (choice.keeps)
        memcpy(&words[*link + 1], choice.keeps, bytes);
    return SD_OK;
}

sd_status sd_memo_choose(sd_memo *m, sd_list points, const sd_moves *moves, const bool **keeps) {
    if (m->words.count > MAX_WORDS || m->entries > MAX_ENTRIES) {
        memset(m->table, 0, TABLE_SIZE * sizeof *m->table);
        m->words.count = 1;
        m->entries = 0;
    }
    uint32_t entry;
    SD_TRY(find_entry(m, points, moves, &entry));
    for (uint32_t link = m->words.at[entry + ROOT]; link;) {
        const uint32_t *node = m->words.at + link;
        if (node[GUARD] >= KEEP_SOME) {
            *keeps = node[GUARD] == KEEP_ALL ? NULL : (const bool *)(node + 1);
            return SD_OK;
        }
        link = node[IF_FALSE + m->model->holds(m->model, m->stepper, node[GUARD])];
    }
    sd_choice choice = sd_stubborn_choose(m->search, points, moves);
    *keeps = choice.keeps;
    return remember(m, entry, choice);
}
