/* Counts the frontier's transitions by origin or label, then charges each count to a line, and ranks the lines. */
#include "diff/blame.h"

#include "base/parallel.h"

#include <stdlib.h>

typedef struct {
    uint64_t transitions;
    uint32_t example;
} tally;

typedef struct {
    sd_blame blame;
    sd_involvement involvement;
    uint32_t group;
} charge;

typedef struct {
    sd_arena *scratch;
    sd_diff *diff;
    sd_cause *const *causes;
    SD_VEC(sd_cause) origin_causes[SD_SIDES];
    tally *tallies[SD_SIDES]; /* by origin, or in a file by label */
    sd_interner lines;
    SD_VEC(charge) charges; /* by line */
} court;

static uint32_t account_count(const sd_lts *lts) {
    return lts->label_count + lts->origin_count;
}

static uint32_t account_of(const sd_lts *lts, uint32_t edge) {
    return lts->edges[edge].origin == SD_NONE ? lts->edges[edge].label : lts->label_count + lts->edges[edge].origin;
}

/* Of all that took part, the construct most involved in an edit; on a tie the first, which stands for the whole. */
static sd_cause cause_of(const court *c, uint32_t side, const sd_origin *origin) {
    sd_cause best = {SD_UNTOUCHED, side, origin->count ? origin->constructs[0] : SD_NONE, SD_NONE};
    for (uint32_t i = 0; c->causes[side] && i < origin->count; i++)
        if (c->causes[side][origin->constructs[i]].involvement > best.involvement)
            best = c->causes[side][origin->constructs[i]];
    return best;
}

static sd_involvement involvement_at(const court *c, uint32_t side, uint32_t edge) {
    uint32_t origin = c->diff->lts[side]->edges[edge].origin;
    return origin == SD_NONE ? SD_UNTOUCHED : c->origin_causes[side].at[origin].involvement;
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
 * ends when every account has been met. */
static sd_status find_near_examples(const court *c, uint32_t side, uint32_t wanted) {
    SD_SCRATCH(scratch);
    const sd_lts *lts = c->diff->lts[side];
    uint32_t *queue, queued = 0;
    bool *seen, *met;
    SD_TRY(SD_NEW(&scratch, queue, lts->state_count));
    SD_TRY(SD_NEW(&scratch, seen, lts->state_count));
    SD_TRY(SD_NEW(&scratch, met, account_count(lts)));
    seen[queue[queued++] = lts->initial] = true;
    for (uint32_t i = 0; wanted && i < queued; i++) {
        for (SD_EACH_EDGE(e, lts, queue[i])) {
            uint32_t account = account_of(lts, e), target = lts->edges[e].target;
            if (!met[account] && is_charged(c, side, queue[i], e)) {
                met[account] = true;
                c->tallies[side][account].example = e;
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
    uint32_t accounts = 0;
    for (uint32_t s = 0; s < lts->state_count; s++) {
        if (c->diff->states[side].change[s] > SD_CHANGED)
            continue;
        for (SD_EACH_EDGE(e, lts, s)) {
            if (!is_charged(c, side, s, e))
                continue;
            tally *t = &c->tallies[side][account_of(lts, e)];
            if (!t->transitions++) {
                t->example = e;
                accounts++;
            }
        }
    }
    return lts->syntax ? SD_OK : find_near_examples(c, side, accounts);
}

static charge charge_of(const court *c, uint32_t side, uint32_t account) {
    const sd_lts *lts = c->diff->lts[side];
    tally t = c->tallies[side][account];
    charge made = {{.side = side, .transitions = t.transitions, .example_side = side, .example = t.example},
                   SD_UNTOUCHED,
                   SD_NONE};
    if (account < lts->label_count) {
        made.blame.rule = lts->labels[account];
        return made;
    }
    const sd_origin *origin = &lts->origins[account - lts->label_count];
    sd_cause cause = c->origin_causes[side].at[account - lts->label_count];
    made.blame.rule = origin->rule;
    if (cause.construct == SD_NONE)
        return made;
    const sd_construct *culprit = &c->diff->lts[cause.side]->syntax->constructs[cause.construct];
    made.blame.side = cause.side;
    made.blame.span = culprit->span;
    made.blame.rule = culprit->name ? culprit->name : origin->rule;
    made.blame.edited = cause.involvement != SD_UNTOUCHED;
    made.involvement = cause.involvement;
    made.group = cause.group;
    return made;
}

/* An edited rule does not answer for others that share its line. */
static sd_status add_charge(court *c, charge made) {
    sd_span span = made.blame.span;
    uint64_t key = sd_key_text(made.blame.side, span.source ? span.source->name : made.blame.rule);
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

/* What the edits of one group account for. */
typedef struct {
    sd_involvement involvement;
    uint64_t transitions;
    uint32_t line; /* its first */
    uint32_t group;
} standing;

static int order(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_standing(const void *first, const void *second) {
    const standing *a = first, *b = second;
    int sign = order(b->involvement, a->involvement);
    sign = sign ? sign : order(b->transitions, a->transitions);
    sign = sign ? sign : order(a->line, b->line);
    return sign ? sign : order(a->group, b->group);
}

static uint32_t line_of(const sd_edit *edit) {
    return edit->span[edit->span[SD_NEW].source ? SD_NEW : SD_OLD].line;
}

static int by_group_and_line(const void *first, const void *second) {
    const sd_edit *a = first, *b = second;
    int sign = order(a->group, b->group);
    sign = sign ? sign : order(line_of(a), line_of(b));
    sign = sign ? sign : order(a->span[SD_NEW].column, b->span[SD_NEW].column);
    sign = sign ? sign : order(a->span[SD_OLD].column, b->span[SD_OLD].column);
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
    int sign = order(b->blame.edited, a->blame.edited);
    sign = sign ? sign : order(a->group, b->group);
    sign = sign ? sign : order(b->involvement, a->involvement);
    sign = sign ? sign : order(b->blame.transitions, a->blame.transitions);
    sign = sign ? sign : order(b->blame.example_side, a->blame.example_side);
    return sign ? sign : order(a->blame.example, b->blame.example);
}

sd_status sd_blame_find(sd_arena *arena, sd_diff *diff, sd_cause *const causes[SD_SIDES], uint32_t threads) {
    SD_SCRATCH(scratch);
    court c = {.scratch = &scratch, .diff = diff, .causes = causes, .lines = {.arena = &scratch}};
    for (uint32_t side = 0; side < SD_SIDES; side++) {
        const sd_lts *lts = diff->lts[side];
        SD_TRY(SD_NEW(&scratch, c.tallies[side], account_count(lts)));
        for (uint32_t o = 0; o < lts->origin_count; o++)
            SD_TRY(SD_PUSH(&scratch, c.origin_causes[side], cause_of(&c, side, &lts->origins[o])));
    }
    SD_TRY(sd_parallel(threads, SD_SIDES, count_frontier, &c));
    for (uint32_t side = 0; side < SD_SIDES; side++)
        for (uint32_t account = 0; account < account_count(diff->lts[side]); account++)
            if (c.tallies[side][account].transitions)
                SD_TRY(add_charge(&c, charge_of(&c, side, account)));
    if (diff->edits.count)
        SD_TRY(rank_edits(&c));
    if (c.charges.count)
        qsort(c.charges.at, c.charges.count, sizeof *c.charges.at, likeliest_first);
    for (size_t i = 0; i < c.charges.count; i++)
        SD_TRY(SD_PUSH(arena, diff->blame, c.charges.at[i].blame));
    return SD_OK;
}
