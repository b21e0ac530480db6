#include "compare/audit/omissions.h"

#include "base/ids.h"
#include "compare/behaviour/behaviour.h"
#include "compare/behaviour/departures.h"
#include "lts/label.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_DEFERRALS = 1000 };

/* By label, one of its edges that is nearest to the initial state, or SD_NONE if it never fires. */
static sd_status nearest_edges(sd_arena *arena, const sd_lts *lts, const sd_tree *tree, uint32_t **out) {
    uint32_t *depth;
    SD_TRY(sd_new_nones(arena, lts->label_count, out));
    SD_TRY(sd_new_nones(arena, lts->label_count, &depth));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            if (tree->depth[s] < depth[lts->edges[e].label]) {
                depth[lts->edges[e].label] = tree->depth[s];
                (*out)[lts->edges[e].label] = e;
            }
        }
    }
    return SD_OK;
}

sd_status sd_find_lost_labels(sd_arena *arena, const sd_diff *diff, const sd_tree *trees, sd_audit *audit) {
    SD_SCRATCH(scratch);
    sd_interner seen = {.arena = &scratch};
    const sd_lts *full = diff->lts[SD_OLD];
    uint32_t *edges[SD_SIDES], id, nearest = SD_NONE, source = SD_NONE;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(nearest_edges(&scratch, diff->lts[side], &trees[side], &edges[side]));
    for (uint32_t l = 0; l < diff->lts[SD_NEW]->label_count; l++)
        if (edges[SD_NEW][l] != SD_NONE)
            SD_TRY(sd_intern_text(&seen, diff->labels[SD_NEW][l], &id));
    for (uint32_t l = 0; l < full->label_count; l++) {
        if (edges[SD_OLD][l] == SD_NONE || sd_interner_find_text(&seen, diff->labels[SD_OLD][l]) != SD_NONE)
            continue;
        SD_TRY(sd_intern_text(&seen, diff->labels[SD_OLD][l], &id));
        SD_TRY(SD_PUSH(arena, audit->labels_lost, diff->labels[SD_OLD][l]));
        uint32_t from = sd_lts_source(full, edges[SD_OLD][l]);
        if (nearest == SD_NONE || trees[SD_OLD].depth[from] < trees[SD_OLD].depth[source]) {
            nearest = edges[SD_OLD][l];
            source = from;
        }
    }
    return nearest == SD_NONE ? SD_OK
                              : sd_trace_to(arena, diff, SD_OLD, &trees[SD_OLD], source, nearest, &audit->label_trace);
}

bool sd_is_kept(const sd_diff *diff, const sd_tree *trees, uint32_t state) {
    uint32_t partner = diff->states[SD_OLD].partner[state];
    return partner != SD_NONE && trees[SD_NEW].depth[partner] != SD_NONE;
}

sd_status sd_find_lost_states(sd_arena *arena, const sd_diff *diff, const sd_tree *trees, sd_audit *audit) {
    const uint32_t *depth = trees[SD_OLD].depth;
    uint32_t nearest = SD_NONE;
    for (uint32_t s = 0; s < diff->lts[SD_OLD]->state_count; s++) {
        if (depth[s] == SD_NONE || sd_is_kept(diff, trees, s))
            continue;
        audit->states_lost++;
        if (nearest == SD_NONE || depth[s] < depth[nearest])
            nearest = s;
    }
    return nearest == SD_NONE ? SD_OK
                              : sd_trace_to(arena, diff, SD_OLD, &trees[SD_OLD], nearest, SD_NONE, &audit->state_trace);
}

/* ---- Deferrals ---- */

typedef struct {
    sd_arena *arena;
    sd_interner events; /* whose texts the deferrals keep */
    uint32_t *event_of; /* by label */
    sd_interner pairs;  /* of events, by deferral */
    sd_ids kept;        /* the events kept at one state */
} tally;

static sd_status count_state(sd_arena *arena, tally *t, const sd_diff *diff, uint32_t state, sd_audit *audit) {
    const sd_lts *full = diff->lts[SD_OLD];
    const uint8_t *change = diff->edges[SD_OLD].change;
    t->kept.count = 0;
    for (SD_EACH_EDGE(e, full, state))
        if (change[e] == SD_SAME)
            SD_TRY(SD_PUSH(t->arena, t->kept, t->event_of[full->edges[e].label]));
    sd_ids_sort_distinct(&t->kept);
    for (SD_EACH_EDGE(e, full, state)) {
        for (size_t i = 0; change[e] != SD_SAME && i < t->kept.count; i++) {
            uint32_t pair[] = {t->event_of[full->edges[e].label], t->kept.at[i]}, id;
            SD_TRY(sd_intern(&t->pairs, pair, sizeof pair, &id));
            if (id == audit->deferrals.count)
                SD_TRY(SD_PUSH(arena, audit->deferrals,
                               (sd_deferral){sd_interned(&t->events, pair[0]), sd_interned(&t->events, pair[1]), 0}));
            audit->deferrals.at[id].transitions++;
        }
    }
    return SD_OK;
}

static int commonest_first(const void *left, const void *right) {
    const sd_deferral *a = left, *b = right;
    if (a->transitions != b->transitions)
        return a->transitions < b->transitions ? 1 : -1;
    return a->event != b->event ? strcmp(a->event, b->event) : strcmp(a->in_favour_of, b->in_favour_of);
}

sd_status sd_find_deferrals(sd_arena *arena, const sd_diff *diff, const sd_tree *trees, sd_audit *audit) {
    SD_SCRATCH(scratch);
    sd_lts full = sd_renamed_side(diff, SD_OLD);
    tally t = {.arena = &scratch, .events = {.arena = arena}, .pairs = {.arena = &scratch}};
    SD_TRY(SD_NEW(&scratch, t.event_of, full.label_count));
    for (uint32_t l = 0; l < full.label_count; l++)
        SD_TRY(sd_intern(&t.events, full.labels[l], sd_label_split(&full, l).event_length, &t.event_of[l]));
    for (uint32_t s = 0; s < full.state_count; s++)
        if (sd_is_kept(diff, trees, s))
            SD_TRY(count_state(arena, &t, diff, s, audit));
    if (audit->deferrals.count)
        qsort(audit->deferrals.at, audit->deferrals.count, sizeof *audit->deferrals.at, commonest_first);
    audit->deferrals.count = SD_MIN(audit->deferrals.count, MOST_DEFERRALS);
    return SD_OK;
}
