/* What the writers of the tables share while one diff is stored. */
#ifndef SD_STORE_WRITE_WRITER_H
#define SD_STORE_WRITE_WRITER_H

#include "diff/fragments.h"
#include "store/write/rows.h"

#include <assert.h>

/* One numbering for the states, or the constructs, of both sides. The old ones keep their numbers, a matched new one
 * has the number of its partner, and the unmatched new ones follow. */
typedef struct {
    int64_t first; /* the id of number 0 */
    uint32_t count, old_count;
    const uint32_t *old_partner;
    uint32_t *number_of_new, *unmatched_new;
} sd_union;

typedef struct {
    sd_arena *arena;
    sqlite3 *db;
    int64_t id;
    const sd_diff *diff;
    const sd_fragments *fragments;
    sd_union states;
    int64_t last_transition;

    /* From sd_write_names. */
    int64_t first_label, first_rule[SD_SIDES];
    uint32_t *label_number[SD_SIDES];
} sd_writer;

/* The id of the next row of a table. */
sd_status sd_next_id(const sd_writer *writer, const char *table, int64_t *out, sd_error *err);
sd_status sd_union_new(const sd_writer *writer, const char *table, const sd_statuses *statuses, uint32_t old_count,
                       uint32_t new_count, sd_union *out, sd_error *err);

static inline uint32_t sd_union_number(const sd_union *both, uint32_t side, uint32_t member) {
    return side == SD_OLD || member == SD_NONE ? member : both->number_of_new[member];
}

static inline sd_datum sd_union_id(const sd_union *both, uint32_t side, uint32_t member) {
    return sd_reference(both->first, sd_union_number(both, side, member));
}

/* What a number stands for on each side, or SD_NONE. Returns the first side that has it. */
static inline uint32_t sd_union_members(const sd_union *both, uint32_t number, uint32_t members[SD_SIDES]) {
    assert(number < both->count);
    bool old = number < both->old_count;
    members[SD_OLD] = old ? number : SD_NONE;
    members[SD_NEW] = old ? both->old_partner[number] : both->unmatched_new[number - both->old_count];
    return old ? SD_OLD : SD_NEW;
}

static inline sd_datum sd_side_datum(uint32_t side) {
    return sd_string(sd_side_name(side));
}

/* Both NULL if the span has no source. */
#define SD_FILE_AND_LINE(span) \
    sd_string((span).source ? (span).source->name : NULL), sd_reference(0, (span).source ? (span).line : SD_NONE)

sd_status sd_write_names(sd_writer *writer, sd_error *err);      /* label, rule */
sd_status sd_write_attributes(sd_writer *writer, sd_error *err); /* attribute, value */
sd_status sd_write_graph(sd_writer *writer, sd_error *err);      /* state, transition, fragment, pattern */
sd_status sd_write_syntax(sd_writer *writer, sd_error *err);     /* source, construct, construct_link */

/* A state's `cells`; with `out` NULL, only their size. */
size_t sd_pack_cells(const sd_lts *lts, uint32_t state, uint8_t *out);

#endif
