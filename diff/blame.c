/* Counts the frontier's transitions by origin or label, then charges each count to a line, and ranks the lines. */
#include "diff/blame.h"

#include "base/parallel.h"
#include "base/text.h"

#include <stdlib.h>

/* Some of the frontier's transitions, which have one cause. */
typedef struct {
    sd_cause cause;
    const char *rule;
    const sd_attribute *component; /* if they are those of a component that only this side has */
    uint64_t transitions;
    uint32_t example;
} account;

typedef struct {
    sd_blame blame;
    sd_involvement involvement;
    uint32_t group;
} charge;

typedef struct {
    sd_arena *arena, *scratch;
    sd_diff *diff;
    const sd_causes *causes;
    sd_cause afar;                      /* for the rules that no nearer edit explains */
    SD_VEC(account) accounts[SD_SIDES]; /* one for each label, then each origin, then each such component */
    sd_interner lines;
    SD_VEC(charge) charges; /* by line */
} court;

/* The edit to an attribute's declaration, if there is one. */
static sd_cause cause_of_attribute(const court *c, uint32_t side, const sd_attribute *attribute) {
    sd_control declared = attribute->declared;
    if (declared.count != 1 || c->diff->constructs[side].change[declared.constructs[0]] == SD_SAME)
        return (sd_cause){.involvement = SD_UNTOUCHED};
    return c->causes->of[side][declared.constructs[0]];
}

/* Some edits change what every rule does: by scheduling, by another start, or by a variable that splits states. */
static sd_cause find_cause_from_afar(const court *c, const sd_contents *contents) {
    const sd_lts *const *lts = c->diff->lts;
    sd_cause cause = sd_cause_of_scheduling(c->causes);
    for (size_t i = 0; cause.involvement == SD_UNTOUCHED && i < contents->attributes.count; i++)
        if (!sd_values_agree(&contents->attributes.at[i], lts[SD_OLD]->initial, lts[SD_NEW]->initial))
            cause = cause_of_attribute(c, SD_NEW, contents->attributes.at[i].attribute[SD_NEW]);
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        for (size_t i = 0; cause.involvement == SD_UNTOUCHED && i < contents->lone_attributes[side].count; i++) {
            const sd_attribute *lone = &lts[side]->attributes[contents->lone_attributes[side].at[i]];
            if (lone->kind == SD_DATA && lone->value_count > 1)
                cause = cause_of_attribute(c, side, lone);
        }
    }
    cause.involvement = SD_MIN(cause.involvement, SD_AFAR);
    return cause;
}

/* Of all that took part, the construct most involved in an edit; on a tie the first, which stands for the whole. */
static sd_cause cause_of(const court *c, uint32_t side, const sd_origin *origin) {
    sd_cause best = {SD_UNTOUCHED, side, origin->count ? origin->constructs[0] : SD_NONE, SD_NONE};
    for (uint32_t i = 0; c->causes && i < origin->count; i++)
        if (c->causes->of[side][origin->constructs[i]].involvement > best.involvement)
            best = c->causes->of[side][origin->constructs[i]];
    return c->afar.involvement > best.involvement ? c->afar : best;
}

static sd_status open_accounts(court *c, uint32_t side, sd_ids components) {
    const sd_lts *lts = c->diff->lts[side];
    for (uint32_t l = 0; l < lts->label_count; l++) {
        sd_cause none = {SD_UNTOUCHED, side, SD_NONE, SD_NONE};
        SD_TRY(SD_PUSH(c->scratch, c->accounts[side], (account){.cause = none, .rule = lts->labels[l]}));
    }
    for (uint32_t o = 0; o < lts->origin_count; o++) {
        account opened = {.cause = cause_of(c, side, &lts->origins[o]), .rule = lts->origins[o].rule};
        SD_TRY(SD_PUSH(c->scratch, c->accounts[side], opened));
    }
    for (size_t i = 0; c->causes && i < components.count; i++) {
        const sd_attribute *component = &lts->attributes[components.at[i]];
        sd_control start = sd_value_at(component, lts->initial)->control;
        if (!start.count)
            continue;
        account opened = {.cause = sd_cause_of_component(c->causes, side, start.constructs[0]), .component = component};
        if (opened.cause.involvement != SD_UNTOUCHED)
            SD_TRY(SD_PUSH(c->scratch, c->accounts[side], opened));
    }
    return SD_OK;
}

static account *rule_account(const court *c, uint32_t side, uint32_t edge) {
    const sd_lts *lts = c->diff->lts[side];
    uint32_t origin = lts->edges[edge].origin;
    return &c->accounts[side].at[origin == SD_NONE ? lts->edges[edge].label : lts->label_count + origin];
}

static sd_involvement involvement_at(const court *c, uint32_t side, uint32_t edge) {
    return rule_account(c, side, edge)->cause.involvement;
}

/* What a new component does by an old rule is owed to the edit that brought it in. */
static account *account_of(const court *c, uint32_t side, uint32_t source, uint32_t edge) {
    const sd_lts *lts = c->diff->lts[side];
    account *own = rule_account(c, side, edge);
    for (size_t i = lts->label_count + lts->origin_count; i < c->accounts[side].count; i++) {
        account *other = &c->accounts[side].at[i];
        if (other->cause.involvement > own->cause.involvement &&
            sd_cell(other->component, source) != sd_cell(other->component, lts->edges[edge].target))
            return other;
    }
    return own;
}

/* By state that is not the same on both sides: the account of the edit at which the way to it parted, or SD_NONE.
 * A model's states are numbered breadth first, so one pass will do. */
static sd_status find_partings(sd_arena *arena, const court *c, uint32_t side, uint32_t **out) {
    const sd_lts *lts = c->diff->lts[side];
    SD_TRY(sd_new_nones(arena, lts->state_count, out));
    uint32_t *parting = *out;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        for (SD_EACH_EDGE(e, lts, s)) {
            uint32_t target = lts->edges[e].target;
            if (c->diff->states[side].change[target] == SD_SAME || parting[target] != SD_NONE)
                continue;
            const account *own = account_of(c, side, s, e);
            bool parts_here = parting[s] == SD_NONE && own->cause.involvement > SD_AFAR;
            parting[target] = parts_here ? (uint32_t)(own - c->accounts[side].at) : parting[s];
        }
    }
    return SD_OK;
}

/* A matched pair counts once: on the new side, unless the old is nearer to an edit. */
static bool is_charged(const court *c, uint32_t side, uint32_t source, uint32_t edge) {
    if (!sd_diff_on_frontier(c->diff, side, source, edge))
        return false;
    uint32_t partner = c->diff->edges[side].partner[edge];
    if (partner == SD_NONE)
        return true;
    uint32_t old_edge = side == SD_OLD ? edge : partner, new_edge = side == SD_OLD ? partner : edge;
    return (involvement_at(c, SD_OLD, old_edge) > involvement_at(c, SD_NEW, new_edge)) == (side == SD_OLD);
}

/* A model's states are numbered breadth first, so the first example is a near one. A file's need a search, which
 * ends when every label has been met. */
static sd_status find_near_examples(const court *c, uint32_t side, uint32_t wanted) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = c->diff->lts[side];
    uint32_t *queue, queued = 0;
    bool *seen, *met;
    SD_TRY(SD_NEW(&scratch, queue, lts->state_count));
    SD_TRY(SD_NEW(&scratch, seen, lts->state_count));
    SD_TRY(SD_NEW(&scratch, met, lts->label_count));
    seen[queue[queued++] = lts->initial] = true;
    for (uint32_t i = 0; wanted && i < queued; i++) {
        for (SD_EACH_EDGE(e, lts, queue[i])) {
            uint32_t label = lts->edges[e].label, target = lts->edges[e].target;
            if (!met[label] && is_charged(c, side, queue[i], e)) {
                met[label] = true;
                c->accounts[side].at[label].example = e;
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
    const court *c = context;
    const sd_lts *lts = c->diff->lts[side];
    SD_SCRATCH(scratch);
    uint32_t accounts = 0, *parting = NULL;
    if (c->diff->edits.count && c->diff->state_counts[SD_CHANGED])
        SD_TRY(find_partings(&scratch, c, side, &parting));
    for (uint32_t s = 0; s < lts->state_count; s++) {
        if (c->diff->states[side].change[s] > SD_CHANGED)
            continue;
        for (SD_EACH_EDGE(e, lts, s)) {
            if (!is_charged(c, side, s, e))
                continue;
            account *a = account_of(c, side, s, e);
            /* A rule is not at fault for doing something else in a state that differs already. */
            if (parting && parting[s] != SD_NONE && a->cause.involvement <= SD_AFAR)
                a = &c->accounts[side].at[parting[s]];
            if (!a->transitions++) {
                a->example = e;
                accounts++;
            }
        }
    }
    return lts->syntax ? SD_OK : find_near_examples(c, side, accounts);
}

/* A rule does not answer for others that share its line. */
static sd_status add_charge(court *c, charge made) {
    sd_span span = made.blame.span;
    uint64_t key = sd_key_text(sd_key_text(made.blame.side, made.blame.rule), span.source ? span.source->name : NULL);
    key = sd_hash_next(sd_hash_next(key, span.line), made.blame.edited);
    uint32_t id;
    SD_TRY(sd_intern(&c->lines, &key, sizeof key, &id));
    if (id == c->charges.count)
        return SD_PUSH(c->scratch, c->charges, made);
    charge *line = &c->charges.at[id];
    uint64_t transitions = line->blame.transitions + made.blame.transitions;
    if (made.involvement != line->involvement
            ? made.involvement > line->involvement
            : made.blame.example_side == line->blame.example_side && made.blame.example < line->blame.example)
        *line = made;
    line->blame.transitions = transitions;
    return SD_OK;
}

/* A rule by its name, and a declaration with its role: "variable P.k". */
static sd_status name_culprit(const court *c, sd_cause cause, const char **out) {
    const sd_construct *culprit = &c->diff->lts[cause.side]->syntax->constructs[cause.construct];
    *out = culprit->name;
    if (culprit->role == SD_ROLE_RULE || !c->causes)
        return SD_OK;
    const char *name;
    SD_TRY(sd_outline_full_name(c->scratch, &c->causes->versions->side[cause.side], cause.construct, &name));
    return sd_format(c->arena, out, "%s %s", sd_role_name(culprit->role), name);
}

static sd_status settle(court *c, uint32_t side, const account *a) {
    sd_cause cause = a->cause;
    sd_blame blame = {cause.side, {0}, a->rule, cause.involvement != SD_UNTOUCHED, a->transitions, side, a->example};
    if (cause.construct != SD_NONE) {
        blame.span = c->diff->lts[cause.side]->syntax->constructs[cause.construct].span;
        SD_TRY(name_culprit(c, cause, &blame.rule));
    }
    return add_charge(c, (charge){blame, cause.involvement, cause.group});
}

/* What the edits of one group account for. */
typedef struct {
    sd_involvement involvement;
    uint64_t transitions;
    uint32_t line; /* its first */
    uint32_t group;
} standing;

static int by_standing(const void *first, const void *second) {
    const standing *a = first, *b = second;
    int sign = sd_order_of(b->involvement, a->involvement);
    sign = sign ? sign : sd_order_of(b->transitions, a->transitions);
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

/* Numbers the groups of edits by what they account for. */
static sd_status rank_edits(court *c) {
    sd_edit *edits = c->diff->edits.at;
    uint32_t groups = 0, *rank;
    standing *standings;
    SD_TRY(SD_NEW(c->scratch, standings, c->diff->edits.count));
    SD_TRY(SD_NEW(c->scratch, rank, c->diff->edits.count));
    for (size_t i = 0; i < c->diff->edits.count; i++)
        if (edits[i].group == groups)
            standings[groups++] = (standing){.line = line_of(&edits[i]), .group = edits[i].group};
    for (size_t i = 0; i < c->charges.count; i++) {
        const charge *line = &c->charges.at[i];
        if (line->group == SD_NONE)
            continue;
        standings[line->group].involvement = SD_MAX(standings[line->group].involvement, line->involvement);
        standings[line->group].transitions += line->blame.transitions;
    }
    qsort(standings, groups, sizeof *standings, by_standing);
    for (uint32_t i = 0; i < groups; i++)
        rank[standings[i].group] = i;
    for (size_t i = 0; i < c->diff->edits.count; i++)
        edits[i].group = rank[edits[i].group];
    for (size_t i = 0; i < c->charges.count; i++)
        if (c->charges.at[i].group != SD_NONE)
            c->charges.at[i].group = rank[c->charges.at[i].group];
    qsort(edits, c->diff->edits.count, sizeof *edits, by_group_and_line);
    return SD_OK;
}

static int likeliest_first(const void *first, const void *second) {
    const charge *a = first, *b = second;
    int sign = sd_order_of(b->blame.edited, a->blame.edited);
    sign = sign ? sign : sd_order_of(a->group, b->group);
    sign = sign ? sign : sd_order_of(b->involvement, a->involvement);
    sign = sign ? sign : sd_order_of(b->blame.transitions, a->blame.transitions);
    sign = sign ? sign : sd_order_of(b->blame.example_side, a->blame.example_side);
    return sign ? sign : sd_order_of(a->blame.example, b->blame.example);
}

sd_status sd_blame_find(sd_arena *arena, sd_diff *diff, const sd_contents *contents, const sd_causes *causes,
                        uint32_t threads) {
    SD_SCRATCH(scratch);
    court c = {.arena = arena, .scratch = &scratch, .diff = diff, .causes = causes, .lines = {.arena = &scratch}};
    if (causes)
        c.afar = find_cause_from_afar(&c, contents);
    for (uint32_t side = 0; side < SD_SIDES; side++)
        SD_TRY(open_accounts(&c, side, contents->lone_components[side]));
    SD_TRY(sd_parallel(threads, SD_SIDES, count_frontier, &c));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (size_t i = 0; i < c.accounts[side].count; i++)
            if (c.accounts[side].at[i].transitions)
                SD_TRY(settle(&c, side, &c.accounts[side].at[i]));
    if (diff->edits.count)
        SD_TRY(rank_edits(&c));
    if (c.charges.count)
        qsort(c.charges.at, c.charges.count, sizeof *c.charges.at, likeliest_first);
    for (size_t i = 0; i < c.charges.count; i++)
        SD_TRY(SD_PUSH(arena, diff->blame, c.charges.at[i].blame));
    return SD_OK;
}
