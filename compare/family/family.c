#include "compare/family/family.h"

#include "check/select.h"
#include "compare/comparison.h"
#include "compare/family/merge.h"
#include "compare/family/tests.h"
#include "compare/family/tree.h"
#include "compare/family/wording.h"
#include "compare/versions/unread.h"
#include "gen/generate.h"
#include "lts/complete.h"

#include <assert.h>

/* Further witnesses of a pair may serve for other pairs too, and so make the set of tests smaller. */
enum { KINDS_AS_CANDIDATES = 6 };
enum { THOROUGH_PAIRS = 10 }; /* the pairs of a larger family share the time that the matcher would give so many */

typedef struct {
    sd_arena *arena, *scratch;
    sd_family *family;
    const sd_input *inputs;
    sd_compare_options options;
    const sd_lts **plain; /* by member, before its labels show values */
    sd_test_pool candidates;
} classifier;

static sd_status find_uncompared(classifier *c, const sd_input *input, const sd_gen_options *gen, sd_error *err) {
    SD_SCRATCH(scratch);
    const sd_model *model;
    if (!input->language || gen->process || c->family->uncompared)
        return SD_OK;
    SD_TRY(sd_input_model(&scratch, input, gen, &model, err));
    for (const sd_property *p = model->assertions; p != model->assertions + model->assertion_count; p++) {
        const char *other =
            sd_is_refinement(p->kind) && sd_same_wording(p->process, model->process) ? p->argument : p->process;
        if (other && !sd_same_wording(other, model->process))
            return sd_format(c->arena, &c->family->uncompared, "%s", other);
    }
    return SD_OK;
}

static sd_status explore_members(classifier *c, uint32_t count, sd_error *err) {
    const sd_input *inputs = c->inputs;
    sd_gen_options *gen;
    SD_TRY(sd_options_for_each(c->arena, inputs, count, c->options.gen, &gen));
    for (uint32_t m = 0; m < count; m++) {
        sd_input input = inputs[m];
        for (uint32_t other = 0; other < count && input.lts; other++)
            if (inputs[other].lts)
                SD_TRY(sd_complete_file(c->arena, inputs[other].lts, &input.lts));
        gen[m].max_memory = sd_room_for_both(&gen[m]);
        SD_TRY(sd_input_plain_lts(c->arena, &input, &gen[m], &(sd_size){0}, &c->plain[m], err));
        SD_TRY(find_uncompared(c, &input, &gen[m], err));
        SD_TRY(SD_PUSH(c->arena, c->family->members, (sd_member){.name = input.name, .lts = c->plain[m]}));
    }
    return SD_OK;
}

static size_t count_observers(const classifier *c, const char *variable) {
    size_t count = 0;
    for (size_t m = 0; m < c->family->members.count; m++)
        count += c->plain[m]->observed_by_default && sd_lts_attribute(c->plain[m], variable);
    return count;
}

/* A diff of two observes by default what both have. Here that must be what all have, or equivalence would not be
 * transitive. */
static sd_status observe_members(classifier *c, sd_error *err) {
    sd_family *family = c->family;
    family->observed = c->options.gen->observe;
    for (size_t m = 0; m < family->members.count && !c->options.gen->observe.count; m++) {
        const sd_lts *lts = c->plain[m];
        for (const sd_attribute *a = lts->attributes; a != lts->attributes + lts->attribute_count; a++) {
            size_t count = lts->observed_by_default && a->kind == SD_DATA ? count_observers(c, a->name) : 0;
            if (count == family->members.count && !m)
                SD_TRY(SD_PUSH(c->arena, family->observed, a->name));
            if (count > 1 && count < family->members.count && !family->unobserved)
                family->unobserved = a->name;
        }
    }
    for (size_t m = 0; m < family->members.count; m++) {
        sd_lts *copy;
        if (family->observed.count)
            SD_TRY(sd_observe_lts(c->arena, c->plain[m], family->observed, &family->members.at[m].lts, err));
        SD_TRY(sd_lts_copy(c->scratch, c->plain[m], &copy));
        copy->observed_by_default = false;
        c->plain[m] = copy;
    }
    c->options.gen[SD_OLD].observe = c->options.gen[SD_NEW].observe = family->observed;
    return SD_OK;
}

static double distance_of(const sd_diff *diff) {
    uint64_t all = 0, same = diff->state_counts[SD_SAME] + diff->edge_counts[SD_SAME];
    for (uint32_t side = 0; side < SD_SIDES; side++)
        all += (uint64_t)diff->lts[side]->state_count + diff->lts[side]->edge_count;
    return (double)(all - 2 * same) / (double)all;
}

static sd_status add_candidates(classifier *c, const sd_comparison *pair) {
    const sd_witness *witnesses[] = {pair->only[SD_OLD].witness, pair->only[SD_NEW].witness, pair->word};
    for (size_t i = 0; i < SD_LENGTH(witnesses); i++)
        SD_TRY(sd_add_candidate(&c->candidates, witnesses[i]));
    for (size_t i = 0; i < SD_MIN(pair->kinds.count, KINDS_AS_CANDIDATES); i++)
        SD_TRY(sd_add_candidate(&c->candidates, &pair->kinds.at[i]));
    return SD_OK;
}

static sd_status find_unread(classifier *c, uint32_t first, uint32_t member, const sd_diff *diff) {
    SD_SCRATCH(scratch);
    sd_scope scope = {0};
    SD_TRY(sd_find_unread(&scratch, (const sd_lts *[]){c->inputs[first].lts, c->inputs[member].lts}, diff, &scope));
    if (scope.unread.count)
        memcpy(c->family->unread, (uint32_t[]){first, member}, sizeof c->family->unread);
    return SD_OK;
}

/* Finds the member's class. Its distances are entered as those of a new class, in case it has none yet. */
static sd_status classify(classifier *c, uint32_t member, sd_error *err) {
    sd_family *family = c->family;
    size_t row = family->members.count, fresh = family->classes.count;
    uint32_t class = 0;
    for (; class < fresh; class ++) {
        SD_SCRATCH(scratch);
        sd_comparison *pair;
        uint32_t first = family->classes.at[class].members.at[0];
        SD_TRY(sd_compare_lts(&scratch, c->plain[first], c->plain[member], &c->options, &pair, err));
        if (pair->equivalent == SD_YES) {
            SD_TRY(find_unread(c, first, member, pair->diff));
            break;
        }
        family->distances[class * row + fresh] = family->distances[fresh * row + class] = distance_of(pair->diff);
        family->differs[class * row + fresh] = family->differs[fresh * row + class] = sd_not(pair->equivalent);
        family->passes = sd_and(family->passes, pair->equivalent);
        SD_TRY(add_candidates(c, pair));
    }
    if (class == fresh)
        SD_TRY(SD_PUSH(c->arena, family->classes, (sd_class){0}));
    family->members.at[member].class = class;
    return SD_PUSH(c->arena, family->classes.at[class].members, member);
}

sd_status sd_family_new(sd_arena *arena, const sd_input *inputs, uint32_t count, const sd_compare_options *options,
                        sd_family *out, sd_error *err) {
    assert(count && count <= SD_MAX_MEMBERS);
    SD_SCRATCH(scratch);
    classifier c = {arena, &scratch, out, inputs, *options, .candidates = sd_test_pool_start(&scratch)};
    c.options.equivalence = options->equivalence ? options->equivalence : SD_EQUIV_TRACES;
    c.options.diff.observer = NULL;
    c.options.diff.sharers = count * (count - 1) / 2 / (THOROUGH_PAIRS + 1);
    c.options.omits_kinds = c.options.diff.sharers; /* so many pairs have witnesses enough */
    *out = (sd_family){.equivalence = c.options.equivalence, .passes = SD_YES};
    SD_TRY(SD_NEW(&scratch, c.plain, count));
    SD_TRY(SD_NEW(arena, out->distances, (size_t)count * count));
    SD_TRY(SD_NEW(arena, out->differs, (size_t)count * count));
    SD_TRY(explore_members(&c, count, err));
    SD_TRY(observe_members(&c, err));
    for (uint32_t m = 0, states = 0; m < count; m++) {
        sd_progress(options->diff.observer, "comparing", states += c.plain[m]->state_count);
        SD_TRY(classify(&c, m, err));
    }
    SD_TRY(sd_join_classes(arena, out));
    SD_TRY(sd_choose_tests(arena, &c.candidates, out));
    c.options.diff.sharers = count / (THOROUGH_PAIRS + 1);
    SD_TRY(sd_merge_members(arena, &c.options.diff, out, err));
    return sd_word_family(arena, options->gen, out);
}
