#include "compare/comparison.h"

#include "base/text.h"
#include "compare/behaviour/departures.h"
#include "compare/behaviour/equivalence.h"
#include "compare/behaviour/insertions.h"
#include "compare/behaviour/mealy.h"
#include "compare/behaviour/values.h"
#include "compare/behaviour/witness.h"
#include "compare/cache.h"
#include "lts/complete.h"

enum { DIFF_TO_LTS = 3 }; /* how many times the memory of its two LTSs a diff takes */

const char *sd_equivalence_name(sd_equivalence equivalence) {
    static const char *const names[] = {NULL, "strong", "branching", "weak", "traces", "language"};
    return names[equivalence];
}

const char *sd_semantics_name(sd_semantics semantics) {
    static const char *const names[] = {"traces", "failures", "divergences"};
    return names[semantics];
}

uint64_t sd_room_for_both(const sd_gen_options *options) {
    return options->max_memory ? options->max_memory : sd_memory_bound(options) / DIFF_TO_LTS;
}

sd_status sd_side_lts(sd_arena *arena, const sd_input *input, sd_gen_options options, uint32_t side, const sd_lts **out,
                      sd_error *err) {
    /* The bound is on the whole process, so that of the new side includes the memory of the old side. */
    uint64_t both = sd_room_for_both(&options);
    options.max_memory = side == SD_OLD ? (both + 1) / 2 : both;
    return sd_cached_lts(arena, input, &options, out, err);
}

sd_status sd_pair_lts(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_gen_options gen[SD_SIDES],
                      const sd_lts *out[SD_SIDES], sd_error *err) {
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        sd_input input = inputs[side];
        const sd_lts *other = inputs[!side].lts;
        if (input.lts && other && !sd_input_is_absent(&input))
            SD_TRY(sd_complete_file(arena, other, &input.lts));
        SD_TRY(sd_side_lts(arena, &input, gen[side], side, &out[side], err));
    }
    return SD_OK;
}

/* Two models with equal state spaces still differ if being stuck is a valid end in only one. A file cannot say that. */
static bool differ_in_ends(const sd_comparison *c) {
    return c->diff->different == SD_NO && c->diff->lts[SD_OLD]->syntax && c->diff->lts[SD_NEW]->syntax &&
           (c->only[SD_OLD].deadlocks || c->only[SD_NEW].deadlocks);
}

sd_status sd_comparison_new(sd_arena *arena, sd_behaviour *behaviour, const sd_compare_options *options,
                            const bool exact[SD_SIDES], sd_comparison **out, sd_error *err) {
    const sd_diff *diff = behaviour->diff;
    sd_comparison *c;
    SD_TRY(SD_NEW(arena, c, 1));
    *c = (sd_comparison){.diff = diff, .options = *options};
    SD_TRY(sd_choose_observed(arena, c, err));
    behaviour->observed = &c->observed;
    SD_TRY(sd_fragments_new(arena, diff, &c->fragments));
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        SD_TRY(sd_lts_size(diff->lts[side], &c->size[side]));
        SD_TRY(sd_find_witness(arena, behaviour, side, exact[side], c));
    }
    if (!options->omits_kinds) {
        SD_TRY(sd_find_kinds(arena, behaviour, c));
        SD_TRY(sd_find_unreachable_disagreements(c));
    }
    SD_TRY(sd_find_departures(arena, c));
    c->different = c->only[SD_OLD].witness || c->only[SD_NEW].witness || differ_in_ends(c) ? SD_YES : diff->different;
    *out = c;
    return SD_OK;
}

bool sd_needs_exact_traces(const sd_diff *diff, const sd_compare_options *options, uint32_t side) {
    return (options->equivalence >= SD_EQUIV_TRACES && !sd_compares_words(diff, options)) ||
           (options->includes && options->by == SD_BY_TRACES && side == sd_included_side(options));
}

sd_status sd_answer_questions(sd_arena *arena, sd_behaviour *behaviour, sd_comparison *c) {
    const sd_compare_options *options = &c->options;
    c->passes = options->equivalence || options->includes || options->check ? SD_YES : sd_not(c->different);
    if (options->equivalence) {
        SD_TRY(sd_decide_equivalence(arena, behaviour, c));
        c->different = c->equivalent == SD_NO ? SD_YES : c->different;
        c->passes = sd_and(c->passes, c->equivalent);
    }
    if (options->includes) {
        SD_TRY(sd_decide_inclusion(arena, behaviour, c));
        c->different = c->included == SD_NO ? SD_YES : c->different;
        c->passes = sd_and(c->passes, c->included);
    }
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(sd_find_insertions(behaviour, side, c));
    return c->equivalent == SD_YES || c->included == SD_YES ? sd_find_unobserved(arena, c) : SD_OK;
}

sd_status sd_compare_lts(sd_arena *arena, const sd_lts *old_lts, const sd_lts *new_lts,
                         const sd_compare_options *options, sd_comparison **out, sd_error *err) {
    SD_SCRATCH(scratch);
    sd_behaviour behaviour = {.arena = &scratch};
    SD_TRY(sd_diff_new(arena, old_lts, new_lts, &options->diff, &behaviour.diff, err));
    behaviour.compares_words = sd_compares_words(behaviour.diff, options);
    bool exact[SD_SIDES];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        exact[side] = sd_needs_exact_traces(behaviour.diff, options, side);
    SD_TRY(sd_comparison_new(arena, &behaviour, options, exact, out, err));
    return sd_answer_questions(arena, &behaviour, *out);
}

/* Warns that the answer is about reduced LTSs, since its exit code would be taken for a fact about the models. */
static void warn_of_reductions(const sd_compare_options *options) {
    const sd_gen_options *old = &options->gen[SD_OLD], *new = &options->gen[SD_NEW];
    sd_error warning = {0};
    if (!(options->equivalence || options->includes) || !(old->por || new->por || old->cutoff || new->cutoff))
        return;
    sd_error_set(&warning, NULL, "%s changes the traces, so the answer to %s need not hold of the models",
                 old->por || new->por ? "--por" : "--cutoff", options->equivalence ? "--equiv" : "--includes");
    sd_warn(options->diff.observer, SD_WARN_ABSTRACTION, &warning);
}

/* The globs of the variables that exploring must keep track of. One that is observed may be so under the other side's
 * name for it, so they also cover every name that holds either half of a --rename. */
static sd_status add_renamed(sd_arena *arena, sd_names renames, sd_names *globs) {
    const sd_names given = *globs;
    *globs = (sd_names){0};
    for (size_t i = 0; i < given.count; i++)
        SD_TRY(SD_PUSH(arena, *globs, given.at[i]));
    for (size_t i = 0; i < renames.count && given.count; i++) {
        const char *rename = renames.at[i], *equals = strchr(rename, '=');
        if (!equals)
            continue;
        SD_TRY(sd_names_printf(arena, globs, "*%.*s*", (int)(equals - rename), rename));
        SD_TRY(sd_names_printf(arena, globs, "*%s*", equals + 1));
    }
    return SD_OK;
}

sd_status sd_compare_pair(sd_arena *arena, const sd_input inputs[SD_SIDES], const sd_compare_options *options,
                          sd_comparison **out, sd_error *err) {
    const sd_lts *lts[SD_SIDES];
    sd_gen_options gen[SD_SIDES] = {options->gen[SD_OLD], options->gen[SD_NEW]};
    warn_of_reductions(options);
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(add_renamed(arena, options->diff.renames, &gen[side].observe));
    SD_TRY(sd_pair_lts(arena, inputs, gen, lts, err));
    return sd_compare_lts(arena, lts[SD_OLD], lts[SD_NEW], options, out, err);
}
