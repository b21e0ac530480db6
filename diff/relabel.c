/* Matches the two sides as if all the labels that might have been renamed were equal. A label was renamed if most of
 * its transitions are then paired with most of those of one new label, its image. */
#include "diff/relabel.h"

#include "base/intern.h"
#include "base/text.h"
#include "diff/edges.h"
#include "diff/match/match.h"

typedef struct {
    const sd_labels *labels;
    bool *candidate[SD_SIDES]; /* by label: it might have been renamed */
    uint32_t candidate_count[SD_SIDES];
    uint32_t *code[SD_SIDES], *event[SD_SIDES]; /* by label, with the candidates anonymised */
    uint32_t *image, *votes;                    /* by old label: its image, and how many transitions the two pair */
} detector;

/* A label is a candidate only if the other side lacks its event. Otherwise its arguments changed, and not its name. */
static sd_status find_candidates(sd_arena *arena, detector *d, const sd_overrides *overrides, uint32_t side) {
    const sd_alphabet *stated = &d->labels->stated;
    const sd_lts *lts = d->labels->lts[side];
    uint32_t other = sd_other_side(side);
    bool *shared;
    SD_TRY(SD_NEW(arena, shared, stated->event_count));
    SD_TRY(SD_NEW(arena, d->candidate[side], lts->label_count));
    for (uint32_t l = 0; l < d->labels->lts[other]->label_count; l++)
        shared[stated->event[other][l]] = true;
    for (uint32_t l = 0; l < lts->label_count; l++) {
        const char *text = stated->text[side][l];
        d->candidate[side][l] = !shared[stated->event[side][l]] && *text && strcmp(text, SD_TAU) != 0 &&
                                !sd_overrides_mention(overrides, side, lts->labels[l]);
        d->candidate_count[side] += d->candidate[side][l];
    }
    return SD_OK;
}

/* Whether the candidates of the two sides occur equally often, as they do if only names changed. */
static bool counts_agree(const detector *d) {
    uint64_t sum[SD_SIDES] = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (uint32_t l = 0; l < d->labels->lts[side]->label_count; l++)
            sum[side] += d->candidate[side][l] ? sd_mix(d->labels->uses[side][l]) : 0;
    return sum[SD_OLD] == sum[SD_NEW];
}

/* Gives all candidates one new event. As a hint to the matcher, their codes still tell apart how often they occur, if
 * the counts agree, or else their arguments. */
static sd_status anonymise(sd_arena *arena, detector *d, sd_match_problem *problem) {
    const sd_alphabet *stated = &d->labels->stated;
    sd_interner hints = {.arena = arena};
    bool by_count = counts_agree(d);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint32_t count = d->labels->lts[side]->label_count;
        SD_TRY(SD_NEW(arena, d->code[side], count));
        SD_TRY(SD_NEW(arena, d->event[side], count));
        for (uint32_t l = 0; l < count; l++) {
            d->code[side][l] = stated->code[side][l];
            d->event[side][l] = stated->event[side][l];
            if (!d->candidate[side][l])
                continue;
            uint32_t hint;
            if (by_count)
                SD_TRY(sd_intern(&hints, &d->labels->uses[side][l], sizeof(uint32_t), &hint));
            else
                SD_TRY(sd_intern_text(&hints, sd_labels_split(d->labels, stated, side, l).arguments, &hint));
            d->code[side][l] = stated->code_count + hint;
            d->event[side][l] = stated->event_count;
        }
        problem->label_code[side] = d->code[side];
        problem->label_event[side] = d->event[side];
    }
    problem->code_count = stated->code_count + sd_interner_count(&hints);
    problem->event_count = stated->event_count + 1;
    return SD_OK;
}

/* Boyer and Moore's majority vote finds the only possible image of each label, and a second pass counts its votes. */
static sd_status find_images(sd_arena *arena, detector *d, const uint32_t *partner) {
    const sd_lts *old_lts = d->labels->lts[SD_OLD], *new_lts = d->labels->lts[SD_NEW];
    uint32_t *lead;
    SD_TRY(SD_NEW(arena, lead, old_lts->label_count));
    SD_TRY(SD_NEW(arena, d->image, old_lts->label_count));
    SD_TRY(SD_NEW(arena, d->votes, old_lts->label_count));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t e = 0; e < old_lts->edge_count; e++) {
            uint32_t label = old_lts->edges[e].label;
            if (!d->candidate[SD_OLD][label] || partner[e] == SD_NONE)
                continue;
            uint32_t theirs = new_lts->edges[partner[e]].label;
            if (pass) {
                d->votes[label] += d->image[label] == theirs;
                continue;
            }
            if (!lead[label])
                d->image[label] = theirs;
            lead[label] = d->image[label] == theirs ? lead[label] + 1 : lead[label] - 1;
        }
    }
    return SD_OK;
}

/* A rename must pair two thirds of the transitions of both labels, so no two labels are renamed to the same one. */
static bool is_renamed(const detector *d, uint32_t label) {
    if (!d->votes[label])
        return false;
    uint64_t most = SD_MAX(d->labels->uses[SD_OLD][label], d->labels->uses[SD_NEW][d->image[label]]);
    return 3 * (uint64_t)d->votes[label] >= 2 * most;
}

/* By old event: the new event that all its renamed labels went to with their arguments, else SD_NONE. */
static sd_status find_event_images(sd_arena *arena, const detector *d, uint32_t **out) {
    const sd_alphabet *stated = &d->labels->stated;
    bool *seen;
    SD_TRY(SD_NEW(arena, seen, stated->event_count));
    SD_TRY(sd_new_nones(arena, stated->event_count, out));
    for (uint32_t l = 0; l < d->labels->lts[SD_OLD]->label_count; l++) {
        if (!is_renamed(d, l))
            continue;
        uint32_t event = stated->event[SD_OLD][l], image = stated->event[SD_NEW][d->image[l]];
        const char *arguments = sd_labels_split(d->labels, stated, SD_OLD, l).arguments;
        bool kept = *arguments && !strcmp(arguments, sd_labels_split(d->labels, stated, SD_NEW, d->image[l]).arguments);
        (*out)[event] = kept && (!seen[event] || (*out)[event] == image) ? image : SD_NONE;
        seen[event] = true;
    }
    return SD_OK;
}

static sd_status report_event(sd_arena *arena, const detector *d, uint32_t label, sd_diff *diff) {
    const sd_alphabet *stated = &d->labels->stated;
    sd_rename rename = {.kind = "event"};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint32_t l = side == SD_OLD ? label : d->image[label];
        int length = (int)sd_labels_split(d->labels, stated, side, l).event_length;
        SD_TRY(sd_format(arena, &rename.name[side], "%.*s", length, stated->text[side][l]));
    }
    return SD_PUSH(arena, diff->renames, rename);
}

static sd_status report(sd_arena *arena, const detector *d, sd_labels *labels, sd_diff *diff) {
    SD_SCRATCH(scratch);
    const sd_alphabet *stated = &labels->stated;
    const char **spelling;
    uint32_t *event_image;
    bool *reported;
    SD_TRY(SD_NEW(arena, spelling, labels->lts[SD_OLD]->label_count));
    SD_TRY(SD_NEW(&scratch, reported, stated->event_count));
    SD_TRY(find_event_images(&scratch, d, &event_image));
    for (uint32_t l = 0; l < labels->lts[SD_OLD]->label_count; l++) {
        if (!is_renamed(d, l))
            continue;
        uint32_t event = stated->event[SD_OLD][l];
        spelling[l] = stated->text[SD_NEW][d->image[l]];
        if (event_image[event] == SD_NONE)
            SD_TRY(SD_PUSH(arena, diff->renames, (sd_rename){{stated->text[SD_OLD][l], spelling[l]}, "label"}));
        else if (!reported[event])
            SD_TRY(report_event(arena, d, l, diff));
        reported[event] = true;
    }
    return sd_labels_respell(arena, labels, spelling);
}

sd_status sd_detect_relabelling(sd_arena *arena, sd_match_problem problem, const sd_overrides *overrides,
                                sd_labels *labels, sd_diff *diff) {
    SD_SCRATCH(scratch);
    detector d = {.labels = labels};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(find_candidates(&scratch, &d, overrides, side));
    if (!d.candidate_count[SD_OLD] || !d.candidate_count[SD_NEW])
        return SD_OK;
    sd_matching states;
    sd_pairing edges;
    SD_TRY(anonymise(&scratch, &d, &problem));
    SD_TRY(sd_match(&scratch, &problem, &states));
    sd_edge_problem pairing = {labels->lts, states.partner, {{d.code, NULL}, {d.event, NULL}}, 2, problem.threads};
    SD_TRY(sd_pair_edges(&scratch, &pairing, &edges));
    SD_TRY(find_images(&scratch, &d, edges.partner[SD_OLD]));
    return report(arena, &d, labels, diff);
}
