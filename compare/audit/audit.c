#include "compare/audit/audit.h"

#include "compare/audit/culprit.h"
#include "compare/audit/embedding.h"
#include "compare/audit/omissions.h"
#include "compare/verdicts/verdicts.h"
#include "compare/versions/versions.h"

#include <stdio.h>
#include <string.h>

enum { SPURIOUS_KINDS = 3 };

const char *const sd_preserved_names[SD_KEEP_COUNT] = {"deadlocks", "labels", "states", "traces", "verdicts"};

bool sd_audit_covers(const sd_audit *audit, sd_preserved what) {
    if (what == SD_KEEP_VERDICTS)
        return audit->asked[what];
    return !audit->abstraction || what == SD_KEEP_LABELS || what == SD_KEEP_TRACES;
}

static sd_status ask_for(const char *name, sd_audit *audit, sd_error *err) {
    sd_suggestion suggestion = {.typed = name};
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++) {
        sd_suggest(&suggestion, sd_preserved_names[what]);
        if (strcmp(name, sd_preserved_names[what]) != 0)
            continue;
        audit->asked[what] = true;
        if (!sd_audit_covers(audit, what))
            return sd_fail(err, SD_BAD_INPUT, NULL,
                           "a cutoff merges states, so it can be asked for traces and labels, but not for %s", name);
        return SD_OK;
    }
    sd_error_set(err, NULL, "--preserve takes deadlocks, labels, states, traces and verdicts, not '%s'", name);
    sd_error_suggest(err, &suggestion);
    return SD_BAD_INPUT;
}

/* Properties ask for the verdicts, and asking for the verdicts alone checks the model's assertions. */
static sd_status read_preserve(const char *list, sd_compare_options *options, sd_audit *audit, sd_error *err) {
    audit->asked[SD_KEEP_VERDICTS] = options->check;
    audit->asked[SD_KEEP_TRACES] = audit->abstraction;
    if (!list)
        list = audit->abstraction ? "traces" : "deadlocks";
    do {
        char name[64];
        list += strspn(list, " ");
        int length = (int)strcspn(list, ",");
        snprintf(name, sizeof name, "%.*s", length, list);
        SD_TRY(ask_for(name, audit, err));
        list += length;
    } while (*list++);
    options->check = audit->asked[SD_KEEP_VERDICTS];
    return SD_OK;
}

/* Makes the matching of the problem's diff an embedding, if there is one. */
static sd_status embed(sd_arena *arena, sd_embedding_problem *problem, sd_diff_options options, sd_answer *exists,
                       sd_error *err) {
    SD_SCRATCH(scratch);
    uint32_t *partner;
    *exists = sd_answer_of(sd_matching_embeds(problem));
    if (*exists == SD_YES || options.match == SD_MATCH_IDS)
        return SD_OK;
    SD_TRY(sd_find_embedding(&scratch, problem, exists, &partner));
    if (*exists != SD_YES)
        return SD_OK;
    options.given = partner;
    return sd_diff_new(arena, problem->diff->lts[SD_OLD], problem->diff->lts[SD_NEW], &options, &problem->diff, err);
}

/* Prefers an embedding that invents no deadlock, and falls back on any other. All those that invent none lose
 * equally many deadlocks, so it does not matter which is found. */
static sd_status find_subgraph(sd_arena *arena, sd_embedding_problem *problem, const sd_diff_options *options,
                               sd_audit *audit, sd_error *err) {
    sd_size reduced;
    SD_TRY(sd_lts_size(problem->diff->lts[SD_NEW], &reduced));
    problem->keep_values = options->match != SD_MATCH_STRUCTURE;
    problem->keep_deadlocks = true;
    SD_TRY(embed(arena, problem, *options, &audit->subgraph, err));
    audit->kept[SD_KEEP_DEADLOCKS] = reduced.deadlocks ? audit->subgraph : SD_YES;
    problem->keep_deadlocks = false;
    if (audit->subgraph != SD_YES && reduced.deadlocks)
        SD_TRY(embed(arena, problem, *options, &audit->subgraph, err));
    return SD_OK;
}

/* Two LTSs of a model are matched by the contents of their states, which gives an embedding. For two files, the
 * search for an embedding goes first, since it is usually far quicker than the matcher. The matcher then runs only
 * to guide a second search, or to show where an embedding fails. */
static sd_status match_sides(sd_arena *arena, const sd_lts *const lts[SD_SIDES], sd_diff_options options,
                             sd_embedding_problem *problem, sd_audit *audit, sd_error *err) {
    SD_SCRATCH(scratch);
    bool embeddable = lts[SD_OLD]->complete && lts[SD_NEW]->complete && !audit->abstraction;
    if (embeddable && !audit->reduction && options.match != SD_MATCH_IDS) {
        sd_diff_options blank = options;
        uint32_t *nothing;
        SD_TRY(sd_new_nones(&scratch, lts[SD_OLD]->state_count, &nothing));
        blank.given = nothing;
        SD_TRY(sd_diff_new(&scratch, lts[SD_OLD], lts[SD_NEW], &blank, &problem->diff, err));
        const sd_diff *unmatched = problem->diff;
        options.observer = NULL; /* the first diff gave the warnings */
        SD_TRY(find_subgraph(arena, problem, &options, audit, err));
        if (problem->diff != unmatched && audit->kept[SD_KEEP_DEADLOCKS] != SD_UNKNOWN)
            return SD_OK;
        embeddable = audit->subgraph != SD_NO;
    }
    SD_TRY(sd_diff_new(arena, lts[SD_OLD], lts[SD_NEW], &options, &problem->diff, err));
    options.observer = NULL;
    return embeddable ? find_subgraph(arena, problem, &options, audit, err) : SD_OK;
}

static uint64_t reachable_states(const sd_lts *lts, const sd_tree *tree) {
    uint64_t count = 0;
    for (uint32_t s = 0; s < lts->state_count; s++)
        count += tree->depth[s] != SD_NONE;
    return count;
}

/* Counts can show that deadlocks or states were lost, though only an embedding can show that they were kept. The
 * counts of an incomplete side are lower bounds. */
static void refute_by_counts(const sd_comparison *c, const sd_tree *trees, sd_audit *audit) {
    const sd_lts *const *lts = c->diff->lts;
    for (uint32_t side = 0; side < SD_SIDES; side++)
        if (lts[side]->complete && c->size[side].deadlocks < c->size[!side].deadlocks)
            audit->kept[SD_KEEP_DEADLOCKS] = SD_NO;
    if (lts[SD_NEW]->complete &&
        reachable_states(lts[SD_NEW], &trees[SD_NEW]) < reachable_states(lts[SD_OLD], &trees[SD_OLD]))
        audit->kept[SD_KEEP_STATES] = SD_NO;
}

static sd_status audit_subgraph(sd_arena *arena, const sd_comparison *c, const sd_tree *trees, sd_audit *audit) {
    const sd_diff *diff = c->diff;
    const sd_side_only *reduced = &c->only[SD_NEW];
    if (audit->subgraph == SD_YES)
        audit->kept[SD_KEEP_STATES] = SD_YES; /* unless the counts refute it */
    else if (c->size[SD_OLD].deadlocks)
        audit->kept[SD_KEEP_DEADLOCKS] = SD_UNKNOWN;
    if (audit->subgraph == SD_NO && !reduced->witness)
        audit->invented = reduced->departure;
    if (audit->subgraph != SD_YES)
        return SD_OK;
    SD_TRY(sd_find_lost_states(arena, diff, trees, audit));
    return sd_find_deferrals(arena, diff, trees, audit);
}

/* A deadlock without a partner may have one beyond the bound, so it counts only if the counts prove a fault. */
static void withdraw_unproven_deadlocks(sd_comparison *c) {
    for (uint32_t side = 0; side < SD_SIDES && !sd_both_complete(c->diff); side++) {
        if (!c->size[!side].complete || c->size[side].deadlocks <= c->size[!side].deadlocks) {
            c->only[side].deadlocks = 0;
            c->only[side].deadlock_trace = NULL;
        }
    }
}

/* All but the verdicts. */
static sd_status audit_graphs(sd_arena *arena, sd_comparison *c, const sd_tree *trees, sd_audit *audit) {
    withdraw_unproven_deadlocks(c);
    if (sd_both_complete(c->diff) && !audit->abstraction)
        SD_TRY(audit_subgraph(arena, c, trees, audit));
    if (!audit->abstraction)
        refute_by_counts(c, trees, audit);
    if (c->only[SD_NEW].witness && !audit->abstraction) {
        audit->subgraph = SD_NO;
        audit->invented = &c->only[SD_NEW].witness->path[SD_NEW];
    }
    if (c->size[SD_NEW].complete)
        SD_TRY(sd_find_lost_labels(arena, c->diff, trees, audit));
    if (audit->labels_lost.count || sd_both_complete(c->diff))
        audit->kept[SD_KEEP_LABELS] = sd_answer_of(!audit->labels_lost.count);
    audit->kept[SD_KEEP_TRACES] = sd_not(c->only[SD_OLD].has_trace);
    return SD_OK;
}

/* Where the reduced model restates or lacks an assertion, it answers for what the full one asserts, if it can. */
static sd_status audit_verdicts(sd_arena *arena, sd_verdict_pairs *verdicts, sd_comparison *c, sd_audit *audit) {
    for (sd_verdict_pair *pair = verdicts->at; pair != verdicts->at + verdicts->count; pair++)
        if (pair->carried)
            *pair = (sd_verdict_pair){.result = {pair->result[SD_OLD], pair->carried}};
    SD_TRY(sd_add_verdicts(arena, verdicts, c));
    audit->kept[SD_KEEP_VERDICTS] = SD_YES;
    for (size_t i = 0; i < c->checks.count; i++)
        audit->kept[SD_KEEP_VERDICTS] = sd_and(audit->kept[SD_KEEP_VERDICTS], sd_keeps_verdict(&c->checks.at[i]));
    return SD_OK;
}

static sd_status run_audit(sd_arena *arena, const sd_input inputs[SD_SIDES], sd_compare_options *options,
                           sd_audit *audit, sd_comparison **out, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_lts *lts[SD_SIDES];
    sd_tree trees[SD_SIDES];
    sd_verdict_pairs verdicts;
    sd_embedding_problem problem = {.trees = trees};
    SD_TRY(sd_check_versions(arena, inputs, options, &verdicts, err));
    SD_TRY(sd_pair_lts(arena, inputs, options->gen, lts, err));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_lts_tree(&scratch, lts[side], &trees[side]));
    SD_TRY(match_sides(arena, lts, options->diff, &problem, audit, err));

    sd_behaviour behaviour = {.arena = &scratch, .diff = problem.diff};
    SD_TRY(sd_comparison_new(arena, &behaviour, options, (bool[]){audit->asked[SD_KEEP_TRACES], false}, out, err));
    sd_comparison *c = *out;
    SD_TRY(audit_graphs(arena, c, trees, audit));
    if (options->check)
        SD_TRY(audit_verdicts(arena, &verdicts, c, audit));

    audit->sound = audit->abstraction ? SD_YES : audit->subgraph;
    for (sd_preserved what = 0; what < SD_KEEP_COUNT; what++)
        audit->sound = sd_and(audit->sound, audit->asked[what] ? audit->kept[what] : SD_YES);
    c->audit = audit;
    c->passes = audit->sound;
    return audit->subgraph == SD_YES ? sd_find_culprit(arena, &inputs[SD_OLD], c, trees, audit, err) : SD_OK;
}

sd_status sd_audit_pair(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                        const char *preserve, sd_comparison **out, sd_error *err) {
    sd_audit *audit;
    SD_TRY(SD_NEW(arena, audit, 1));
    sd_compare_options sides = *options;
    SD_TRY(read_preserve(preserve, &sides, audit, err));
    sides.gen[SD_OLD].por = SD_POR_NONE;
    return run_audit(arena, inputs, &sides, audit, out, err);
}

sd_status sd_audit_model(sd_arena *arena, const sd_input *model, const sd_compare_options *options,
                         const char *preserve, sd_comparison **out, sd_error *err) {
    static const char *const reductions[] = {"cutoff", "local", "stubborn", "sleep"};
    sd_compare_options sides = *options;
    sd_gen_options *full = &sides.gen[SD_OLD], *reduced = &sides.gen[SD_NEW];
    sd_audit *audit;
    if (model->lts)
        return sd_fail(err, SD_BAD_INPUT, model->name, "an LTS file cannot be reduced here: give the reduced one too");
    if (!reduced->por && !reduced->cutoff)
        reduced->por = SD_POR_STUBBORN;
    *full = *reduced;
    full->por = SD_POR_NONE;
    SD_TRY(SD_NEW(arena, audit, 1));
    *audit = (sd_audit){.reduction = reductions[reduced->por], .abstraction = !reduced->por};
    if (audit->abstraction) {
        full->unbounded = reduced->cutoff + 1;
        full->cutoff = 0;
        sides.witnesses = SPURIOUS_KINDS;
    }
    SD_TRY(read_preserve(preserve, &sides, audit, err));
    return run_audit(arena, (sd_input[]){*model, *model}, &sides, audit, out, err);
}
