/* Making, reading and storing a diff. */
#include "api/context.h"
#include "base/team.h"
#include "store/store.h"

static sd_status compare(sd_api_call *call, const sd_lts *old_lts, const sd_lts *new_lts, specdiff_diff **out) {
    sd_compare_options options = {.diff.threads = sd_processor_count()};
    SD_TRY(SD_NEW(&call->arena, *out, 1));
    SD_TRY(sd_compare_lts(&call->arena, old_lts, new_lts, &options, &(*out)->comparison, &call->err));
    return sd_summary_text(&call->arena, (*out)->comparison, &(*out)->summary);
}

specdiff_status specdiff_compare(specdiff_context *context, const specdiff_lts *old_lts, const specdiff_lts *new_lts,
                                 const specdiff_diff **out) {
    sd_api_call call = {.context = context};
    specdiff_diff *diff = NULL;
    sd_status status = compare(&call, (const sd_lts *)old_lts, (const sd_lts *)new_lts, &diff);
    *out = status == SD_OK ? diff : NULL;
    return sd_call_end(&call, status);
}

specdiff_verdict specdiff_verdict_of(const specdiff_diff *diff) {
    sd_answer passes = diff->comparison->passes;
    return passes == SD_YES ? SPECDIFF_EQUAL : passes == SD_NO ? SPECDIFF_DIFFERENT : SPECDIFF_UNDECIDED;
}

const char *specdiff_summary(const specdiff_diff *diff) {
    return diff->summary;
}

static sd_status store(const specdiff_diff *diff, const char *path, sd_error *err) {
    SD_SCRATCH(scratch);
    sqlite3 *db;
    int64_t id;
    SD_TRY(sd_database_append(&scratch, path, &db, err));
    return sd_store(db, diff->comparison, &(sd_provenance){.options = ""}, &id, err);
}

specdiff_status specdiff_store(specdiff_context *context, const specdiff_diff *diff, const char *path) {
    sd_api_call call = {.context = context};
    return sd_call_end(&call, store(diff, path, &call.err));
}

_Static_assert((int)SPECDIFF_CHANGED == SD_CHANGED && (int)SPECDIFF_REMOVED == SD_REMOVED &&
                   (int)SPECDIFF_ADDED == SD_ADDED && (int)SPECDIFF_UNKNOWN == SD_UNDECIDED &&
                   SPECDIFF_ABSENT == SD_NONE,
               "the public numbers are the inner ones");

static specdiff_state state_of(const sd_diff *diff, uint32_t side, uint32_t state) {
    uint32_t partner = diff->states[side].partner[state];
    return (specdiff_state){diff->states[side].change[state], side == SD_OLD ? state : partner,
                            side == SD_OLD ? partner : state};
}

void specdiff_each_state(const specdiff_diff *diff, bool (*visit)(void *user, const specdiff_state *state),
                         void *user) {
    const sd_diff *inner = diff->comparison->diff;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (uint32_t s = 0; s < inner->lts[side]->state_count; s++) {
            specdiff_state state = state_of(inner, side, s);
            if ((side == SD_OLD || state.old_state == SPECDIFF_ABSENT) && !visit(user, &state))
                return;
        }
    }
}

static void describe_edge(const sd_lts *lts, uint32_t edge, const char **label, uint32_t *line) {
    if (edge == SD_NONE)
        return;
    *label = lts->labels[lts->edges[edge].label];
    *line = sd_lts_span(lts, edge).line;
}

void specdiff_each_transition(const specdiff_diff *diff,
                              bool (*visit)(void *user, const specdiff_transition *transition), void *user) {
    const sd_diff *inner = diff->comparison->diff;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = inner->lts[side];
        for (uint32_t s = 0; s < lts->state_count; s++) {
            for (SD_EACH_EDGE(e, lts, s)) {
                uint32_t partner = inner->edges[side].partner[e];
                if (side == SD_NEW && partner != SD_NONE)
                    continue;
                specdiff_state source = state_of(inner, side, s), target = state_of(inner, side, lts->edges[e].target);
                specdiff_transition t = {.change = inner->edges[side].change[e], .source = &source, .target = &target};
                describe_edge(inner->lts[SD_OLD], side == SD_OLD ? e : partner, &t.old_label, &t.old_line);
                describe_edge(inner->lts[SD_NEW], side == SD_OLD ? partner : e, &t.new_label, &t.new_line);
                if (!visit(user, &t))
                    return;
            }
        }
    }
}
