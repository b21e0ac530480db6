/* The stages of a diff, in their order. */
#include "diff/diff.h"

#include "diff/blame.h"
#include "diff/edges.h"
#include "diff/match/match.h"
#include "diff/relabel.h"
#include "diff/statuses.h"
#include "diff/syntax/match.h"
#include "diff/whole.h"
#include "lts/parts.h"

typedef struct {
    sd_arena *arena, *scratch;
    const sd_diff_options *options;
    sd_diff *diff;
    sd_overrides overrides;
    sd_labels labels;
    const sd_versions *versions; /* NULL unless both sides are models in one language */
    sd_contents contents;
    sd_matching matching;
} differ;

/* Matches the texts of two models, and applies the renames that this finds to the old side's labels. */
static sd_status compare_texts(differ *d) {
    SD_TRY(sd_versions_new(d->arena, d->scratch, d->diff->lts, &d->overrides, &d->versions));
    if (d->versions)
        SD_TRY(sd_versions_report(d->arena, d->versions, d->diff));
    if (!d->diff->renames.count)
        return SD_OK;
    const sd_lts *old_lts = d->diff->lts[SD_OLD];
    const char **spelling;
    SD_TRY(SD_NEW(d->scratch, spelling, old_lts->label_count));
    for (uint32_t l = 0; l < old_lts->label_count; l++) {
        SD_TRY(sd_versions_rename(d->scratch, d->versions, SD_NEW, old_lts->labels[l], &spelling[l]));
        if (spelling[l] == old_lts->labels[l])
            spelling[l] = NULL;
        else
            SD_TRY(sd_overrides_apply(d->scratch, &d->overrides, SD_NEW, spelling[l], &spelling[l]));
    }
    return sd_labels_respell(d->arena, &d->labels, spelling);
}

static uint64_t state_name_key(const void *context, uint32_t side, uint32_t state) {
    const sd_diff *diff = context;
    char buffer[SD_STATE_NAME_SIZE];
    return sd_key_text(0, sd_lts_state_name(diff->lts[side], state, buffer));
}

/* The matching that the caller gave, or that of equal names. */
static sd_status take_matching(differ *d) {
    const sd_lts *old_lts = d->diff->lts[SD_OLD], *new_lts = d->diff->lts[SD_NEW];
    const uint32_t *given = d->options->given;
    sd_pairing states;
    SD_TRY(sd_pairing_new(d->arena, old_lts->state_count, new_lts->state_count, &states));
    sd_pair_up(&states, SD_OLD, old_lts->initial, new_lts->initial);
    for (uint32_t s = 0; given && s < old_lts->state_count; s++)
        if (given[s] != SD_NONE && s != old_lts->initial && given[s] != new_lts->initial)
            sd_pair_up(&states, SD_OLD, s, given[s]);
    if (!given)
        SD_TRY(sd_pair_by_key(&states, state_name_key, d->diff, SD_IF_UNIQUE));
    d->matching = (sd_matching){{states.partner[SD_OLD], states.partner[SD_NEW]}, UINT64_MAX, SD_UNKNOWN, 0};
    return SD_OK;
}

static sd_status find_matching(differ *d) {
    SD_SCRATCH(scratch);
    sd_diff *diff = d->diff;
    const sd_diff_options *options = d->options;
    uint32_t *anchors;
    SD_TRY(sd_contents_anchor(&scratch, &d->contents, options->threads, &anchors, &diff->anchored));
    sd_match_problem problem = {.lts = {diff->lts[SD_OLD], diff->lts[SD_NEW]},
                                .attributes = d->contents.attributes.at,
                                .attribute_count = (uint32_t)d->contents.attributes.count,
                                .anchors = anchors,
                                .sharers = options->sharers,
                                .threads = options->threads,
                                .seed = options->seed,
                                .observer = options->observer};
    if (!d->versions)
        SD_TRY(sd_detect_relabelling(d->arena, problem, &d->overrides, &d->labels, diff));
    const sd_alphabet *alphabet = &d->labels.renamed;
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        problem.label_code[side] = alphabet->code[side];
        problem.label_event[side] = alphabet->event[side];
    }
    problem.code_count = alphabet->code_count;
    problem.event_count = alphabet->event_count;
    return sd_match(d->arena, &problem, &d->matching);
}

/* Numbers the origins of one side so that the origins of corresponding rules get equal numbers. */
static sd_status number_origins(const differ *d, uint32_t side, uint32_t **out) {
    const sd_lts *lts = d->diff->lts[side];
    SD_TRY(SD_NEW(d->scratch, *out, lts->origin_count));
    for (uint32_t o = 0; o < lts->origin_count; o++)
        for (uint32_t i = 0; i < lts->origins[o].count; i++)
            (*out)[o] += (uint32_t)sd_mix(sd_versions_pair(d->versions, side, lts->origins[o].constructs[i]));
    return SD_OK;
}

/* Of several transitions with one label and one target, those of corresponding rules pair first. The one that is left
 * over is then the right one to blame. */
static sd_status pair_edges(differ *d) {
    const sd_labels *labels = &d->labels;
    sd_edge_problem problem = {
        .lts = d->diff->lts, .state_partner = d->matching.partner, .threads = d->options->threads};
    uint32_t *origins[SD_SIDES];
    if (d->versions) {
        for (uint32_t side = 0; side < SD_SIDES; side++)
            SD_TRY(number_origins(d, side, &origins[side]));
        problem.criteria[problem.criterion_count++] = (sd_edge_criterion){labels->stated.code, origins};
    }
    problem.criteria[problem.criterion_count++] = (sd_edge_criterion){labels->stated.code, NULL};
    bool may_change = !d->options->whole; /* a contents diff has no `changed` transitions */
    if (may_change && labels->renamed.code_count < labels->stated.code_count)
        problem.criteria[problem.criterion_count++] = (sd_edge_criterion){labels->renamed.code, NULL};
    if (may_change && labels->renamed.event_count < labels->renamed.code_count)
        problem.criteria[problem.criterion_count++] = (sd_edge_criterion){labels->renamed.event, NULL};
    sd_pairing edges;
    SD_TRY(sd_pair_edges(d->arena, &problem, &edges));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        d->diff->states[side].partner = d->matching.partner[side];
        d->diff->edges[side].partner = edges.partner[side];
    }
    return SD_OK;
}

static sd_status list_labels(differ *d) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_SCRATCH(scratch);
        const sd_alphabet *stated = &d->labels.stated;
        bool *listed;
        SD_TRY(SD_NEW(&scratch, listed, stated->code_count));
        d->diff->labels[side] = stated->text[side];
        d->diff->label_code[side] = d->labels.renamed.code[side];
        for (uint32_t l = 0; l < d->diff->lts[side]->label_count; l++) {
            if (!listed[stated->code[side][l]] && sd_alphabet_lacks(&d->labels.renamed, side, l))
                SD_TRY(SD_PUSH(d->arena, d->diff->only_labels[side], stated->text[side][l]));
            listed[stated->code[side][l]] = true;
        }
    }
    return SD_OK;
}

/* A difference in this matching proves nothing by itself, since a better matching might show none. If a bound cut
 * either side short, only a witness can prove a difference. */
static sd_answer is_different(const differ *d) {
    const sd_diff *diff = d->diff;
    const sd_lts *old_lts = diff->lts[SD_OLD], *new_lts = diff->lts[SD_NEW];
    if (!old_lts->complete || !new_lts->complete)
        return SD_UNKNOWN;
    if (old_lts->state_count != new_lts->state_count || diff->bound < SD_MAX(old_lts->edge_count, new_lts->edge_count))
        return SD_YES;
    if (diff->state_counts[SD_SAME] == old_lts->state_count && diff->edge_counts[SD_SAME] == old_lts->edge_count)
        return SD_NO;
    /* Where names or contents identify every state, there is no other matching to try. */
    bool forced = d->options->match == SD_MATCH_IDS || diff->anchored == old_lts->state_count;
    bool starts_differ = diff->states[SD_OLD].change[old_lts->initial] != SD_SAME;
    return forced || starts_differ || d->matching.isomorphic == SD_NO ? SD_YES : SD_UNKNOWN;
}

static sd_status classify(differ *d) {
    sd_diff *diff = d->diff;
    if (!d->versions && !d->options->whole)
        SD_TRY(sd_contents_find_aliases(d->arena, &d->contents, &d->overrides, diff));
    diff->attributes = d->contents.attributes.at;
    diff->attribute_count = (uint32_t)d->contents.attributes.count;
    SD_TRY(sd_statuses_assign(d->arena, diff, &d->labels, &d->contents, d->options->threads));
    diff->bound = SD_MIN(d->matching.bound, sd_labels_bound(&d->labels));
    diff->different = is_different(d);
    return list_labels(d);
}

static sd_status explain(const differ *d) {
    sd_causes causes;
    if (d->versions)
        SD_TRY(sd_edits_find(d->arena, d->scratch, d->versions, d->diff, &causes));
    return sd_blame_find(d->arena, d->diff, &d->contents, d->versions ? &causes : NULL, d->options);
}

/* The matched states of two samples are equal, but for initial states that differ. */
static sd_status mark_equal_states(differ *d) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(SD_NEW(d->scratch, d->contents.fingerprint[side], d->diff->lts[side]->state_count));
    d->contents.fingerprint[SD_NEW][d->diff->lts[SD_NEW]->initial] = d->options->whole->starts_differ;
    return SD_OK;
}

sd_status sd_diff_new(sd_arena *arena, const sd_lts *old_lts, const sd_lts *new_lts, const sd_diff_options *options,
                      const sd_diff **out, sd_error *err) {
    SD_SCRATCH(scratch);
    differ d = {.arena = arena, .scratch = &scratch, .options = options};
    SD_TRY(SD_NEW(arena, d.diff, 1));
    *d.diff = (sd_diff){.lts = {old_lts, new_lts}};
    *out = d.diff;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_ignore_parts(arena, options->ignore, &d.diff->lts[side]));
    if (options->whole)
        d.overrides = options->whole->renames;
    else
        SD_TRY(sd_overrides_parse(&scratch, options->renames, d.diff->lts, &d.overrides, err));
    SD_TRY(sd_labels_new(arena, d.diff->lts, &d.overrides, &d.labels));
    SD_TRY(compare_texts(&d));
    SD_TRY(sd_contents_align(arena, d.diff->lts, d.versions, &d.overrides, options, &d.contents));
    SD_TRY(options->whole ? mark_equal_states(&d) : sd_contents_hash(&scratch, &d.contents, options->threads));
    sd_overrides_warn(&d.overrides, options->observer);
    SD_TRY(options->given || options->match == SD_MATCH_IDS ? take_matching(&d) : find_matching(&d));
    SD_TRY(pair_edges(&d));
    SD_TRY(classify(&d));
    return explain(&d);
}
