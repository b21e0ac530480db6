/* Counts the frontier's transitions in buckets, by origin or label. Then it attributes each bucket to a line, and ranks
 * the lines. */
#include "diff/blame.h"

#include "base/team.h"
#include "base/text.h"
#include "diff/whole.h"

#include <stdlib.h>

enum { MOST_RULES = 100 }; /* that are listed for one line */

/* Transitions of the frontier that have the same cause. */
typedef struct {
    sd_cause cause;
    const char *rule;
    const sd_attribute *component; /* if they are those of a component that only this side has */
    sd_count transitions;
    uint32_t example;
    uint64_t indirect;
    const sd_origin *origin; /* or NULL */
} bucket;

typedef struct {
    sd_blame blame;
    sd_involvement involvement;
    uint32_t group;
    uint32_t id; /* in line_ids */
} blamed_line;

typedef struct {
    sd_arena *arena, *scratch;
    sd_diff *diff;
    const sd_causes *causes;
    sd_cause global_cause;            /* for the rules that no closer edit explains */
    SD_VEC(bucket) buckets[SD_SIDES]; /* one for each label, each origin, and each unshared component */
    sd_interner line_ids;
    SD_VEC(blamed_line) lines; /* by id in `line_ids` */
} blamer;

/* The edit to an attribute's declaration, if there is one. */
static sd_cause cause_of_attribute(const blamer *ctx, uint32_t side, const sd_attribute *attribute) {
    sd_control declared = attribute->declared;
    if (declared.count != 1 || ctx->diff->constructs[side].change[declared.constructs[0]] == SD_SAME)
        return (sd_cause){.involvement = SD_UNTOUCHED};
    return ctx->causes->of[side][declared.constructs[0]];
}

/* Finds an edit that changes what every rule does: to the scheduling, to the initial state, or to a variable that only
 * one side has and that splits states. */
static sd_cause find_global_cause(const blamer *ctx, const sd_contents *contents) {
    const sd_lts *const *lts = ctx->diff->lts;
    sd_cause cause = sd_cause_of_scheduling(ctx->causes);
    for (size_t i = 0; cause.involvement == SD_UNTOUCHED && i < contents->attributes.count; i++)
        if (!sd_values_agree(&contents->attributes.at[i], lts[SD_OLD]->initial, lts[SD_NEW]->initial))
            cause = cause_of_attribute(ctx, SD_NEW, contents->attributes.at[i].attribute[SD_NEW]);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (size_t i = 0; cause.involvement == SD_UNTOUCHED && i < contents->unshared_attributes[side].count; i++) {
            const sd_attribute *unshared = &lts[side]->attributes[contents->unshared_attributes[side].at[i]];
            if (unshared->kind == SD_DATA && unshared->value_count > 1)
                cause = cause_of_attribute(ctx, side, unshared);
        }
    }
    cause.involvement = SD_MIN(cause.involvement, SD_GLOBAL);
    return cause;
}

/* Of the constructs that took part in a move, the one most involved in an edit. On a tie it is the first, which
 * represents the whole move. */
static sd_cause cause_of(const blamer *ctx, uint32_t side, const sd_origin *origin) {
    sd_cause best = {SD_UNTOUCHED, side, origin->count ? origin->constructs[0] : SD_NONE, SD_NONE};
    for (uint32_t i = 0; ctx->causes && i < origin->count; i++)
        if (ctx->causes->of[side][origin->constructs[i]].involvement > best.involvement)
            best = ctx->causes->of[side][origin->constructs[i]];
    return ctx->global_cause.involvement > best.involvement ? ctx->global_cause : best;
}

/* The edit that explains why there is a component at the term that it has in a state. */
static sd_cause cause_of_component(const blamer *ctx, uint32_t side, const sd_attribute *component, uint32_t state) {
    sd_control start = sd_value_at(component, state)->control;
    return ctx->causes && start.count ? sd_cause_of_component(ctx->causes, side, start.constructs[0])
                                      : (sd_cause){SD_UNTOUCHED, side, SD_NONE, SD_NONE};
}

static sd_status make_buckets(blamer *ctx, uint32_t side, sd_ids components) {
    const sd_lts *lts = ctx->diff->lts[side];
    for (uint32_t l = 0; l < lts->label_count; l++) {
        sd_cause none = {SD_UNTOUCHED, side, SD_NONE, SD_NONE};
        SD_TRY(SD_PUSH(ctx->scratch, ctx->buckets[side], (bucket){.cause = none, .rule = lts->labels[l]}));
    }
    for (uint32_t o = 0; o < lts->origin_count; o++) {
        bucket made = {
            .cause = cause_of(ctx, side, &lts->origins[o]), .rule = lts->origins[o].rule, .origin = &lts->origins[o]};
        SD_TRY(SD_PUSH(ctx->scratch, ctx->buckets[side], made));
    }
    for (size_t i = 0; i < components.count; i++) {
        const sd_attribute *component = &lts->attributes[components.at[i]];
        bucket made = {.cause = cause_of_component(ctx, side, component, lts->initial), .component = component};
        if (made.cause.involvement != SD_UNTOUCHED)
            SD_TRY(SD_PUSH(ctx->scratch, ctx->buckets[side], made));
    }
    return SD_OK;
}

static bucket *bucket_of_rule(const blamer *ctx, uint32_t side, uint32_t edge) {
    const sd_lts *lts = ctx->diff->lts[side];
    uint32_t origin = lts->edges[edge].origin;
    return &ctx->buckets[side].at[origin == SD_NONE ? lts->edges[edge].label : lts->label_count + origin];
}

static sd_involvement involvement_at(const blamer *ctx, uint32_t side, uint32_t edge) {
    return bucket_of_rule(ctx, side, edge)->cause.involvement;
}

/* A move of a component that only this side has is attributed to the edit that introduced the component, even if its
 * rule is unedited. */
static bucket *bucket_of(const blamer *ctx, uint32_t side, uint32_t source, uint32_t edge) {
    const sd_lts *lts = ctx->diff->lts[side];
    bucket *own = bucket_of_rule(ctx, side, edge);
    for (size_t i = lts->label_count + lts->origin_count; i < ctx->buckets[side].count; i++) {
        bucket *other = &ctx->buckets[side].at[i];
        if (other->cause.involvement > own->cause.involvement &&
            sd_cell(other->component, source) != sd_cell(other->component, lts->edges[edge].target))
            return other;
    }
    return own;
}

/* For each state that is not `same`: the bucket of the edit at which the path to it diverged, or SD_NONE. A model's
 * states are numbered breadth first, so one pass is enough. */
static sd_status find_divergences(sd_arena *arena, const blamer *ctx, uint32_t side, uint32_t **out) {
    const sd_lts *lts = ctx->diff->lts[side];
    SD_TRY(sd_new_nones(arena, lts->state_count, out));
    uint32_t *divergence = *out;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t target = lts->edges[e].target;
            if (ctx->diff->states[side].change[target] == SD_SAME || divergence[target] != SD_NONE)
                continue;
            const bucket *own = bucket_of(ctx, side, s, e);
            bool diverges_here = divergence[s] == SD_NONE && own->cause.involvement > SD_GLOBAL;
            divergence[target] = diverges_here ? (uint32_t)(own - ctx->buckets[side].at) : divergence[s];
        }
    }
    return SD_OK;
}

/* A matched pair of edges counts once: on the new side, unless the old edge is more involved in an edit. */
static bool is_counted(const blamer *ctx, uint32_t side, uint32_t source, uint32_t edge) {
    if (!sd_diff_on_frontier(ctx->diff, side, source, edge))
        return false;
    uint32_t partner = ctx->diff->edges[side].partner[edge];
    if (partner == SD_NONE)
        return true;
    uint32_t old_edge = side == SD_OLD ? edge : partner, new_edge = side == SD_OLD ? partner : edge;
    return (involvement_at(ctx, SD_OLD, old_edge) > involvement_at(ctx, SD_NEW, new_edge)) == (side == SD_OLD);
}

/* Finds for each of the `wanted` labels the example nearest to the initial state. Only an LTS file needs this search: a
 * model's states are numbered breadth first, so its first example is already a near one. */
static sd_status find_near_examples(const blamer *ctx, uint32_t side, uint32_t wanted) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = ctx->diff->lts[side];
    uint32_t *queue, queued = 0;
    bool *seen, *met;
    SD_TRY(SD_NEW(&scratch, queue, lts->state_count));
    SD_TRY(SD_NEW(&scratch, seen, lts->state_count));
    SD_TRY(SD_NEW(&scratch, met, lts->label_count));
    seen[queue[queued++] = lts->initial] = true;
    for (uint32_t i = 0; wanted && i < queued; i++) {
        for (SD_EACH_EDGE(e, lts, queue[i])) {
            uint32_t label = lts->edges[e].label, target = lts->edges[e].target;
            if (!met[label] && is_counted(ctx, side, queue[i], e)) {
                met[label] = true;
                ctx->buckets[side].at[label].example = e;
                wanted--;
            }
            if (!seen[target])
                seen[queue[queued++] = target] = true;
        }
    }
    return SD_OK;
}

static sd_status count_frontier(void *context, uint32_t side, uint32_t thread) {
    (void)thread;
    const blamer *ctx = context;
    const sd_lts *lts = ctx->diff->lts[side];
    SD_SCRATCH(scratch);
    uint32_t buckets = 0, *divergence = NULL;
    if (ctx->diff->edits.count && ctx->diff->state_counts[SD_CHANGED])
        SD_TRY(find_divergences(&scratch, ctx, side, &divergence));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        if (ctx->diff->states[side].change[s] > SD_CHANGED)
            continue;
        for (SD_EACH_EDGE(e, lts, s)) {
            if (!is_counted(ctx, side, s, e))
                continue;
            bucket *a = bucket_of(ctx, side, s, e);
            /* In a state that differs already, blame the edit that made it differ, and not the rule. */
            if (divergence && divergence[s] != SD_NONE && a->cause.involvement <= SD_GLOBAL) {
                a = &ctx->buckets[side].at[divergence[s]];
                a->indirect++;
            }
            if (!a->transitions.value++) {
                a->example = e;
                buckets++;
            }
        }
    }
    return lts->syntax ? SD_OK : find_near_examples(ctx, side, buckets);
}

/* Adds to the entry for this side, rule and line. Rules that share a line have separate entries. */
static sd_status merge_line(blamer *ctx, blamed_line made, uint32_t *id) {
    sd_span span = made.blame.span;
    uint64_t key = sd_key_text(sd_key_text(made.blame.side, made.blame.rule), span.source ? span.source->name : NULL);
    key = sd_hash_next(sd_hash_next(key, span.line), made.blame.edited);
    SD_TRY(sd_intern(&ctx->line_ids, &key, sizeof key, id));
    made.id = *id;
    if (*id == ctx->lines.count)
        return SD_PUSH(ctx->scratch, ctx->lines, made);
    blamed_line *line = &ctx->lines.at[*id];
    sd_blame sampled = line->blame.example == SD_NONE ? made.blame : line->blame;
    sd_count transitions;
    sd_blame known = line->blame;
    SD_TRY(sd_count_add(ctx->arena, line->blame.transitions, made.blame.transitions, &transitions));
    if (made.involvement != line->involvement
            ? made.involvement > line->involvement
            : made.blame.example_side == line->blame.example_side && made.blame.example < line->blame.example)
        *line = made;
    line->blame.rules = known.rules;
    line->blame.transitions = transitions;
    line->blame.indirect = known.indirect + made.blame.indirect;
    if (line->blame.example == SD_NONE) {
        line->blame.example_side = sampled.example_side;
        line->blame.example = sampled.example;
    }
    return SD_OK;
}

/* A rule by its name, and a declaration with its role: "variable P.k". */
static sd_status name_construct(const blamer *ctx, sd_cause cause, const char **out) {
    const sd_construct *construct = &ctx->diff->lts[cause.side]->syntax->constructs[cause.construct];
    *out = construct->name;
    if (construct->role == SD_ROLE_RULE || !ctx->causes)
        return SD_OK;
    const char *name;
    SD_TRY(sd_outline_full_name(ctx->scratch, &ctx->causes->versions->side[cause.side], cause.construct, &name));
    return sd_format(ctx->arena, out, "%s %s", sd_role_name(construct->role), name);
}

static sd_status add_rule(const blamer *ctx, uint32_t side, const sd_origin *origin, sd_blame *blame) {
    sd_rule_at rule = {side, ctx->diff->lts[side]->syntax->constructs[origin->constructs[0]].span.line, origin->rule};
    for (const sd_rule_at *known = blame->rules.at; known != blame->rules.at + blame->rules.count; known++)
        if (known->side == side && known->line == rule.line && sd_same_text(known->name, rule.name))
            return SD_OK;
    return blame->rules.count < MOST_RULES ? SD_PUSH(ctx->arena, blame->rules, rule) : SD_OK;
}

static sd_status blame_bucket(blamer *ctx, uint32_t side, const bucket *a, uint32_t *line) {
    sd_cause cause = a->cause;
    sd_blame blame = {cause.side,     {0},  a->rule,    cause.involvement != SD_UNTOUCHED,
                      a->transitions, side, a->example, .indirect = a->indirect};
    if (cause.construct != SD_NONE) {
        blame.span = ctx->diff->lts[cause.side]->syntax->constructs[cause.construct].span;
        SD_TRY(name_construct(ctx, cause, &blame.rule));
    }
    SD_TRY(merge_line(ctx, (blamed_line){blame, cause.involvement, .group = cause.group}, line));
    return a->origin && a->origin->count ? add_rule(ctx, side, a->origin, &ctx->lines.at[*line].blame) : SD_OK;
}

static sd_status blame_frontier(blamer *ctx, const sd_contents *contents, uint32_t threads) {
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(make_buckets(ctx, side, contents->unshared_components[side]));
    SD_TRY(sd_parallel(threads, SD_SIDES, count_frontier, ctx));
    for (uint32_t side = 0, line; side < SD_SIDES; side++)
        for (size_t i = 0; i < ctx->buckets[side].count; i++)
            if (ctx->buckets[side].at[i].transitions.value)
                SD_TRY(blame_bucket(ctx, side, &ctx->buckets[side].at[i], &line));
    return SD_OK;
}

/* ---- A frontier that was counted already ---- */

static sd_status intern_origin(sd_interner *origins, const sd_origin *origin, uint32_t *id) {
    return sd_intern(origins, origin->constructs, origin->count * sizeof *origin->constructs, id);
}

/* By id in `origins`: the first edge of a side's sample that is on the frontier and has that origin. */
static sd_status find_examples(const blamer *ctx, uint32_t side, sd_interner *origins, sd_ids *out) {
    const sd_lts *lts = ctx->diff->lts[side];
    for (uint32_t s = 0, id; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            if (ctx->diff->states[side].change[s] != SD_SAME || !sd_diff_on_frontier(ctx->diff, side, s, e))
                continue;
            SD_TRY(intern_origin(origins, &lts->origins[lts->edges[e].origin], &id));
            if (id == out->count)
                SD_TRY(SD_PUSH(ctx->scratch, *out, e));
        }
    }
    return SD_OK;
}

static sd_status blame_rules(blamer *ctx, uint32_t side, const sd_whole *whole) {
    sd_interner origins = {.arena = ctx->scratch};
    sd_ids examples = {0};
    SD_TRY(find_examples(ctx, side, &origins, &examples));
    for (sd_frontier_rule *rule = whole->frontier.at; rule != whole->frontier.at + whole->frontier.count; rule++) {
        uint32_t id;
        if (rule->side != side)
            continue;
        SD_TRY(intern_origin(&origins, &rule->origin, &id));
        bucket made = {cause_of(ctx, side, &rule->origin),
                       rule->origin.rule,
                       NULL,
                       rule->transitions,
                       .origin = &rule->origin,
                       .example = id < examples.count ? examples.at[id] : SD_NONE};
        sd_cause added = rule->component ? cause_of_component(ctx, side, rule->component, 0) : made.cause;
        made.cause = added.involvement > made.cause.involvement ? added : made.cause;
        SD_TRY(blame_bucket(ctx, side, &made, &rule->blame));
    }
    return SD_OK;
}

/* Each start value that differs counts as one transition, the one into the initial state. */
static sd_status blame_start(blamer *ctx, const sd_contents *contents) {
    const sd_lts *const *lts = ctx->diff->lts;
    for (size_t i = 0; ctx->causes && i < contents->attributes.count; i++) {
        const sd_attribute *attribute = contents->attributes.at[i].attribute[SD_NEW];
        if (sd_values_agree(&contents->attributes.at[i], lts[SD_OLD]->initial, lts[SD_NEW]->initial))
            continue;
        bucket made = {cause_of_attribute(ctx, SD_NEW, attribute), .transitions = sd_count_of(1), .example = SD_NONE};
        uint32_t line;
        if (made.cause.involvement == SD_UNTOUCHED)
            made.cause = cause_of_component(ctx, SD_NEW, attribute, lts[SD_NEW]->initial);
        if (made.cause.involvement == SD_UNTOUCHED && attribute->declared.count)
            made.cause = (sd_cause){SD_UNTOUCHED, SD_NEW, attribute->declared.constructs[0], SD_NONE};
        if (made.cause.construct != SD_NONE)
            SD_TRY(blame_bucket(ctx, SD_NEW, &made, &line));
    }
    return SD_OK;
}

static sd_status blame_whole(blamer *ctx, const sd_contents *contents, const sd_whole *whole) {
    if (whole->starts_differ)
        SD_TRY(blame_start(ctx, contents));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(blame_rules(ctx, side, whole));
    return SD_OK;
}

/* ---- Ranking ---- */

/* The totals of the lines that are attributed to one group of edits. */
typedef struct {
    sd_involvement involvement;
    sd_count transitions;
    uint32_t line; /* of its first edit */
    uint32_t group;
} group_total;

static int by_total(const void *first, const void *second) {
    const group_total *a = first, *b = second;
    int sign = sd_order_of(b->involvement, a->involvement);
    sign = sign ? sign : sd_count_order(b->transitions, a->transitions);
    sign = sign ? sign : sd_order_of(a->line, b->line);
    return sign ? sign : sd_order_of(a->group, b->group);
}

static uint32_t line_of(const sd_edit *edit) {
    return edit->span[edit->span[SD_NEW].source ? SD_NEW : SD_OLD].line;
}

static int by_group_and_line(const void *first, const void *second) {
    const sd_edit *a = first, *b = second;
    int sign = sd_order_of(a->group, b->group);
    sign = sign ? sign : sd_order_of(line_of(a), line_of(b));
    sign = sign ? sign : sd_order_of(a->span[SD_NEW].column, b->span[SD_NEW].column);
    sign = sign ? sign : sd_order_of(a->span[SD_OLD].column, b->span[SD_OLD].column);
    return sign ? sign : strcmp(a->what, b->what);
}

/* Renumbers the groups of edits, the most involved first, and then those with the most transitions. */
static sd_status rank_edits(blamer *ctx) {
    sd_edit *edits = ctx->diff->edits.at;
    uint32_t groups = 0, *rank;
    group_total *totals;
    SD_TRY(SD_NEW(ctx->scratch, totals, ctx->diff->edits.count));
    SD_TRY(SD_NEW(ctx->scratch, rank, ctx->diff->edits.count));
    for (size_t i = 0; i < ctx->diff->edits.count; i++)
        if (edits[i].group == groups)
            totals[groups++] = (group_total){.line = line_of(&edits[i]), .group = edits[i].group};
    for (size_t i = 0; i < ctx->lines.count; i++) {
        const blamed_line *line = &ctx->lines.at[i];
        if (line->group == SD_NONE)
            continue;
        group_total *total = &totals[line->group];
        total->involvement = SD_MAX(total->involvement, line->involvement);
        SD_TRY(sd_count_add(ctx->scratch, total->transitions, line->blame.transitions, &total->transitions));
    }
    qsort(totals, groups, sizeof *totals, by_total);
    for (uint32_t i = 0; i < groups; i++)
        rank[totals[i].group] = i;
    for (size_t i = 0; i < ctx->diff->edits.count; i++)
        edits[i].group = rank[edits[i].group];
    for (size_t i = 0; i < ctx->lines.count; i++)
        if (ctx->lines.at[i].group != SD_NONE)
            ctx->lines.at[i].group = rank[ctx->lines.at[i].group];
    qsort(edits, ctx->diff->edits.count, sizeof *edits, by_group_and_line);
    return SD_OK;
}

static int likeliest_first(const void *first, const void *second) {
    const blamed_line *a = first, *b = second;
    int sign = sd_order_of(b->blame.edited, a->blame.edited);
    sign = sign ? sign : sd_order_of(a->group, b->group);
    sign = sign ? sign : sd_order_of(b->involvement, a->involvement);
    sign = sign ? sign : sd_count_order(b->blame.transitions, a->blame.transitions);
    sign = sign ? sign : sd_order_of(b->blame.example_side, a->blame.example_side);
    sign = sign ? sign : sd_order_of(a->blame.example, b->blame.example);
    sign = sign ? sign : sd_order_of(a->blame.span.line, b->blame.span.line);
    return sign ? sign : sd_order_of(a->id, b->id);
}

/* Tells each rule of the whole frontier where its line now stands. */
static sd_status renumber_rules(const blamer *ctx, const sd_whole *whole) {
    uint32_t *rank;
    SD_TRY(SD_NEW(ctx->scratch, rank, ctx->lines.count));
    for (uint32_t i = 0; i < ctx->lines.count; i++)
        rank[ctx->lines.at[i].id] = i;
    for (size_t i = 0; i < whole->frontier.count; i++)
        whole->frontier.at[i].blame = rank[whole->frontier.at[i].blame];
    return SD_OK;
}

sd_status sd_blame_find(sd_arena *arena, sd_diff *diff, const sd_contents *contents, const sd_causes *causes,
                        const sd_diff_options *options) {
    SD_SCRATCH(scratch);
    blamer ctx = {.arena = arena, .scratch = &scratch, .diff = diff, .causes = causes, .line_ids = {.arena = &scratch}};
    if (causes)
        ctx.global_cause = find_global_cause(&ctx, contents);
    SD_TRY(options->whole ? blame_whole(&ctx, contents, options->whole)
                          : blame_frontier(&ctx, contents, options->threads));
    if (diff->edits.count)
        SD_TRY(rank_edits(&ctx));
    if (ctx.lines.count)
        qsort(ctx.lines.at, ctx.lines.count, sizeof *ctx.lines.at, likeliest_first);
    for (size_t i = 0; i < ctx.lines.count; i++)
        SD_TRY(SD_PUSH(arena, diff->blame, ctx.lines.at[i].blame));
    return options->whole ? renumber_rules(&ctx, options->whole) : SD_OK;
}
