/* Matches the two sides with the labels that might be renamed made alike. A label was renamed if most of its
 * transitions are then paired with most of those of one other label. */
#include "diff/relabel.h"

#include "base/intern.h"
#include "base/text.h"
#include "diff/edges.h"

typedef struct {
    const sd_labels *labels;
    bool *suspect[SD_SIDES]; /* by label */
    uint32_t suspect_count[SD_SIDES];
    uint32_t *code[SD_SIDES], *event[SD_SIDES]; /* by label, with suspects made alike */
    uint32_t *heir, *votes;                     /* by old label: a new label, and how many transitions they pair */
} probe;

/* Where the other side has the event, a label of one side has other arguments rather than another name. */
static sd_status find_suspects(sd_arena *arena, probe *p, const sd_overrides *overrides, uint32_t side) {
    const sd_alphabet *stated = &p->labels->stated;
    const sd_lts *lts = p->labels->lts[side];
    uint32_t other = sd_other_side(side);
    bool *shared;
    SD_TRY(SD_NEW(arena, shared, stated->event_count));
    SD_TRY(SD_NEW(arena, p->suspect[side], lts->label_count));
    for (uint32_t l = 0; l < p->labels->lts[other]->label_count; l++)
        shared[stated->event[other][l]] = true;
    for (uint32_t l = 0; l < lts->label_count; l++) {
        const char *text = stated->text[side][l];
        p->suspect[side][l] = !shared[stated->event[side][l]] && *text && strcmp(text, SD_TAU) != 0 &&
                              !sd_overrides_settle(overrides, side, lts->labels[l]);
        p->suspect_count[side] += p->suspect[side][l];
    }
    return SD_OK;
}

/* Whether the suspects of the two sides occur equally often, as they do if nothing but names changed. */
static bool counts_agree(const probe *p) {
    uint64_t sum[SD_SIDES] = {0};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (uint32_t l = 0; l < p->labels->lts[side]->label_count; l++)
            sum[side] += p->suspect[side][l] ? sd_mix(p->labels->uses[side][l]) : 0;
    return sum[SD_OLD] == sum[SD_NEW];
}

/* All suspects get one new event. Their codes keep what hints there are: their counts, or else their arguments. */
static sd_status blur(sd_arena *arena, probe *p, sd_match_problem *problem) {
    const sd_alphabet *stated = &p->labels->stated;
    sd_interner hints = {.arena = arena};
    bool by_count = counts_agree(p);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint32_t count = p->labels->lts[side]->label_count;
        SD_TRY(SD_NEW(arena, p->code[side], count));
        SD_TRY(SD_NEW(arena, p->event[side], count));
        for (uint32_t l = 0; l < count; l++) {
            p->code[side][l] = stated->code[side][l];
            p->event[side][l] = stated->event[side][l];
            if (!p->suspect[side][l])
                continue;
            uint32_t hint;
            if (by_count)
                SD_TRY(sd_intern(&hints, &p->labels->uses[side][l], sizeof(uint32_t), &hint));
            else
                SD_TRY(sd_intern_text(&hints, sd_labels_split(p->labels, stated, side, l).arguments, &hint));
            p->code[side][l] = stated->code_count + hint;
            p->event[side][l] = stated->event_count;
        }
        problem->label_code[side] = p->code[side];
        problem->label_event[side] = p->event[side];
    }
    problem->code_count = stated->code_count + sd_interner_count(&hints);
    problem->event_count = stated->event_count + 1;
    return SD_OK;
}

/* Boyer and Moore's majority vote finds the only possible heir, and a second pass counts its votes. */
static sd_status elect(sd_arena *arena, probe *p, const uint32_t *partner) {
    const sd_lts *old_lts = p->labels->lts[SD_OLD], *new_lts = p->labels->lts[SD_NEW];
    uint32_t *lead;
    SD_TRY(SD_NEW(arena, lead, old_lts->label_count));
    SD_TRY(SD_NEW(arena, p->heir, old_lts->label_count));
    SD_TRY(SD_NEW(arena, p->votes, old_lts->label_count));
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t e = 0; e < old_lts->edge_count; e++) {
            uint32_t label = old_lts->edges[e].label;
            if (!p->suspect[SD_OLD][label] || partner[e] == SD_NONE)
                continue;
            uint32_t theirs = new_lts->edges[partner[e]].label;
            if (pass) {
                p->votes[label] += p->heir[label] == theirs;
                continue;
            }
            if (!lead[label])
                p->heir[label] = theirs;
            lead[label] = p->heir[label] == theirs ? lead[label] + 1 : lead[label] - 1;
        }
    }
    return SD_OK;
}

/* Two thirds of the transitions of each, so no two labels have the same heir. */
static bool is_renamed(const probe *p, uint32_t label) {
    if (!p->votes[label])
        return false;
    uint64_t most = SD_MAX(p->labels->uses[SD_OLD][label], p->labels->uses[SD_NEW][p->heir[label]]);
    return 3 * (uint64_t)p->votes[label] >= 2 * most;
}

/* By old event: the new event that all its renamed labels went to with their arguments, else SD_NONE. */
static sd_status find_event_heirs(sd_arena *arena, const probe *p, uint32_t **out) {
    const sd_alphabet *stated = &p->labels->stated;
    bool *seen;
    SD_TRY(SD_NEW(arena, seen, stated->event_count));
    SD_TRY(sd_new_nones(arena, stated->event_count, out));
    for (uint32_t l = 0; l < p->labels->lts[SD_OLD]->label_count; l++) {
        if (!is_renamed(p, l))
            continue;
        uint32_t event = stated->event[SD_OLD][l], heir = stated->event[SD_NEW][p->heir[l]];
        const char *arguments = sd_labels_split(p->labels, stated, SD_OLD, l).arguments;
        bool kept = *arguments && !strcmp(arguments, sd_labels_split(p->labels, stated, SD_NEW, p->heir[l]).arguments);
        (*out)[event] = kept && (!seen[event] || (*out)[event] == heir) ? heir : SD_NONE;
        seen[event] = true;
    }
    return SD_OK;
}

static sd_status report_event(sd_arena *arena, const probe *p, uint32_t label, sd_diff *diff) {
    const sd_alphabet *stated = &p->labels->stated;
    sd_rename rename = {.kind = "event"};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        uint32_t l = side == SD_OLD ? label : p->heir[label];
        int length = (int)sd_labels_split(p->labels, stated, side, l).event_length;
        SD_TRY(sd_format(arena, &rename.name[side], "%.*s", length, stated->text[side][l]));
    }
    return SD_PUSH(arena, diff->renames, rename);
}

static sd_status report(sd_arena *arena, const probe *p, sd_labels *labels, sd_diff *diff) {
    SD_SCRATCH(scratch);
    const sd_alphabet *stated = &labels->stated;
    const char **spelling;
    uint32_t *event_heir;
    bool *reported;
    SD_TRY(SD_NEW(arena, spelling, labels->lts[SD_OLD]->label_count));
    SD_TRY(SD_NEW(&scratch, reported, stated->event_count));
    SD_TRY(find_event_heirs(&scratch, p, &event_heir));
    for (uint32_t l = 0; l < labels->lts[SD_OLD]->label_count; l++) {
        if (!is_renamed(p, l))
            continue;
        uint32_t event = stated->event[SD_OLD][l];
        spelling[l] = stated->text[SD_NEW][p->heir[l]];
        if (event_heir[event] == SD_NONE)
            SD_TRY(SD_PUSH(arena, diff->renames, (sd_rename){{stated->text[SD_OLD][l], spelling[l]}, "label"}));
        else if (!reported[event])
            SD_TRY(report_event(arena, p, l, diff));
        reported[event] = true;
    }
    return sd_labels_respell(arena, labels, spelling);
}

sd_status sd_detect_relabelling(sd_arena *arena, sd_match_problem problem, const sd_overrides *overrides,
                                sd_labels *labels, sd_diff *diff) {
    SD_SCRATCH(scratch);
    probe p = {.labels = labels};
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(find_suspects(&scratch, &p, overrides, side));
    if (!p.suspect_count[SD_OLD] || !p.suspect_count[SD_NEW])
        return SD_OK;
    sd_matching states;
    sd_pairing edges;
    SD_TRY(blur(&scratch, &p, &problem));
    SD_TRY(sd_match(&scratch, &problem, &states));
    sd_edge_problem pairing = {labels->lts, states.partner, {{p.code, NULL}, {p.event, NULL}}, 2, problem.threads};
    SD_TRY(sd_pair_edges(&scratch, &pairing, &edges));
    SD_TRY(elect(&scratch, &p, edges.partner[SD_OLD]));
    return report(arena, &p, labels, diff);
}
