#include "compare/verdicts/verdicts.h"

#include "base/text.h"
#include "check/select.h"
#include "compare/verdicts/locate.h"
#include "diff/overrides.h"

/* ---- Checking ---- */

/* Whether this stands for the missing side of an added or deleted model: an LTS that starts terminated. */
static bool is_absent(const sd_input *input) {
    return input->lts && !input->lts->edge_count && input->lts->flags[input->lts->initial] & SD_STATE_TERMINATED;
}

/* Rewrites a property in the names of `side`. It is taken to be written for the old side if it uses an old name of a
 * rename, and otherwise for the new side. */
static sd_status translate(sd_arena *arena, sd_overrides renames, uint32_t side, const char **property) {
    if (!*property || sd_overrides_mention(&renames, SD_OLD, *property) == (side == SD_OLD))
        return SD_OK;
    return sd_overrides_translate(arena, &renames, side, *property, property);
}

sd_status sd_check_side(sd_arena *arena, const sd_input inputs[SD_SIDES], uint32_t side, const sd_gen_options *gen,
                        const sd_compare_options *options, sd_results *out, sd_error *err) {
    const sd_lts unexplored = {0}, *lts[SD_SIDES];
    for (uint32_t i = 0; i < SD_SIDES; i++)
        lts[i] = inputs[i].lts ? inputs[i].lts : &unexplored;
    sd_check_options checking = options->checking;
    sd_overrides renames;
    if (is_absent(&inputs[side]))
        return SD_OK;
    SD_TRY(sd_overrides_parse(arena, options->diff.renames, lts, &renames, err));
    checking.asked = (sd_asked_list){0};
    for (size_t i = 0; i < options->checking.asked.count; i++) {
        SD_TRY(SD_PUSH(arena, checking.asked, options->checking.asked.at[i]));
        SD_TRY(translate(arena, renames, side, &checking.asked.at[i].argument));
    }
    sd_status status = sd_check(arena, &inputs[side], gen, &checking, out, err);
    if (status == SD_BAD_INPUT && sd_starts_with(err->place, "--")) /* the place is an option, which names no side */
        sd_error_note(err, "while checking %s", inputs[side].name);
    return status;
}

/* ---- Pairing ---- */

typedef struct {
    sd_arena *arena;
    sd_overrides renames;
    const sd_results *news;
    bool *taken; /* by new result */
} pairing;

/* Deadlock freedom goes by its kind: it is also checked where no model asserts it, and so in no language's words. */
static bool is_same_property(const sd_property *old, const char *renamed_text, const sd_property *new) {
    return (old->kind == SD_DEADLOCK_FREE && new->kind == SD_DEADLOCK_FREE) ||
           sd_same_wording(renamed_text, new->text) || sd_same_wording(old->text, new->text);
}

/* Gives an old result without a partner the first new one that says the same, before or after the user's renames. */
static sd_status pair_up(pairing *p, sd_verdict_pair *pair, bool any_process) {
    const sd_property *old = &pair->result[SD_OLD]->property;
    const char *text, *process = NULL;
    SD_TRY(sd_overrides_apply(p->arena, &p->renames, SD_OLD, old->text, &text));
    if (old->process)
        SD_TRY(sd_overrides_apply(p->arena, &p->renames, SD_OLD, old->process, &process));
    for (size_t j = 0; j < p->news->count && !pair->result[SD_NEW]; j++) {
        const sd_property *new = &p->news->at[j].property;
        if (!p->taken[j] && is_same_property(old, text, new) &&
            (any_process || sd_same_wording(process, new->process))) {
            p->taken[j] = true;
            pair->result[SD_NEW] = &p->news->at[j];
        }
    }
    return SD_OK;
}

static sd_verdict_change change_of(const sd_result *before, const sd_result *after) {
    if (!before || !after)
        return before ? SD_NO_LONGER_ASSERTED : SD_NEWLY_ASSERTED;
    if (before->verdict == SD_VALID && after->verdict == SD_INVALID)
        return SD_BROKEN;
    if (before->verdict != SD_INVALID && after->verdict != SD_VALID)
        return SD_MAYBE_BROKEN;
    return before->verdict == SD_INVALID && after->verdict == SD_VALID ? SD_MENDED : SD_NOT_BROKEN;
}

static sd_answer nothing_broke(const sd_comparison *c) {
    sd_verdict_change worst = c->checks.count ? c->checks.at[0].change : SD_NOT_BROKEN;
    return worst == SD_BROKEN ? SD_NO : worst == SD_MAYBE_BROKEN ? SD_UNKNOWN : SD_YES;
}

sd_status sd_pair_verdicts(sd_arena *arena, const sd_results results[SD_SIDES], sd_comparison *c, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_behaviour b = {.arena = &scratch, .diff = c->diff};
    size_t count = results[SD_OLD].count;
    sd_verdict_pair *pairs;
    pairing p = {.arena = &scratch, .news = &results[SD_NEW]};
    SD_TRY(sd_overrides_parse(&scratch, c->options.diff.renames, c->diff->lts, &p.renames, err));
    SD_TRY(SD_NEW(&scratch, pairs, count + results[SD_NEW].count));
    SD_TRY(SD_NEW(&scratch, p.taken, results[SD_NEW].count));
    for (size_t i = 0; i < count; i++)
        pairs[i].result[SD_OLD] = &results[SD_OLD].at[i];
    for (int any_process = 0; any_process <= 1; any_process++)
        for (size_t i = 0; i < count; i++)
            SD_TRY(pair_up(&p, &pairs[i], any_process));
    for (size_t j = 0; j < results[SD_NEW].count; j++)
        if (!p.taken[j])
            pairs[count++].result[SD_NEW] = &results[SD_NEW].at[j];
    for (size_t i = 0; i < count; i++) {
        const sd_result *before = pairs[i].result[SD_OLD], *after = pairs[i].result[SD_NEW];
        pairs[i].change = change_of(before, after);
        pairs[i].side = !before || (after && after->trace) ? SD_NEW : SD_OLD;
        bool comparable = !c->options.gen[!pairs[i].side].por; /* a reduced LTS lacks steps that its model has */
        SD_TRY(sd_locate_trace(arena, &b, comparable, &pairs[i]));
    }
    for (sd_verdict_change change = 0; change <= SD_NOT_BROKEN; change++)
        for (size_t i = 0; i < count; i++)
            if (pairs[i].change == change)
                SD_TRY(SD_PUSH(arena, c->checks, pairs[i]));
    c->passes = sd_and(c->passes, nothing_broke(c));
    return SD_OK;
}
