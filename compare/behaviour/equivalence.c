/* Two sides are bisimilar if their roots are one state of the minimal graph. If they are not, a game on that graph
 * shows why. */
#include "compare/behaviour/equivalence.h"

#include "compare/behaviour/game.h"
#include "compare/behaviour/weak.h"
#include "compare/behaviour/witness.h"

static bool roots_are_equivalent(const sd_minimal *minimal) {
    return minimal->graph.root[SD_OLD] == minimal->graph.root[SD_NEW];
}

static sd_status decide_bisimilarity(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    SD_SCRATCH(scratch);
    sd_minimal minimal;
    if (c->options.equivalence == SD_EQUIV_STRONG) {
        SD_TRY(sd_behaviour_need_graph(b));
        SD_TRY(sd_minimise_strong(&scratch, &b->graph, &minimal));
    } else {
        SD_TRY(sd_behaviour_need_reduced(b));
        minimal = b->reduced;
    }
    if (c->options.equivalence == SD_EQUIV_WEAK && !roots_are_equivalent(&minimal))
        SD_TRY(sd_minimise_weak(&scratch, b, sd_search_bytes(c), &minimal));
    if (!minimal.graph.arcs)
        return SD_OK;
    c->equivalent = roots_are_equivalent(&minimal) ? SD_YES : SD_NO;
    if (c->equivalent == SD_NO)
        return sd_play_game(arena, b, &minimal, c);
    c->only[SD_OLD].has_trace = c->only[SD_NEW].has_trace = SD_NO;
    return SD_OK;
}

static sd_status decide_language(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    c->equivalent = SD_YES;
    for (uint32_t side = SD_SIDES; side-- > 0;) {
        const sd_witness *word = NULL;
        sd_answer has;
        SD_TRY(sd_find_own(arena, b, c, side, SD_SEEK_WORDS, &has, &word));
        c->equivalent = sd_and(c->equivalent, sd_not(has));
        if (word && (!c->word || word->path[side].count < c->word->path[!side].count))
            c->word = word;
    }
    return SD_OK;
}

/* Whether a contents diff has proven that the edit changed nothing, which settles every question. */
static bool is_unchanged(const sd_comparison *c) {
    return c->contents && c->different == SD_NO;
}

static bool have_same_traces(const sd_comparison *c) {
    return c->only[SD_OLD].has_trace == SD_NO && c->only[SD_NEW].has_trace == SD_NO;
}

sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    if (b->compares_words)
        return decide_language(arena, b, c);
    bool by_traces = c->options.equivalence >= SD_EQUIV_TRACES, is_complete = sd_both_complete(b->diff);
    if (c->only[SD_OLD].witness || c->only[SD_NEW].witness)
        c->equivalent = SD_NO; /* each of the other equivalences keeps the traces */
    else if (is_unchanged(c) || (by_traces && have_same_traces(c)) ||
             (is_complete && sd_is_embedded(b, SD_OLD) && sd_is_embedded(b, SD_NEW)))
        c->equivalent = SD_YES;
    else if (is_complete && !by_traces)
        return decide_bisimilarity(arena, b, c);
    else
        c->equivalent = SD_UNKNOWN;
    return SD_OK;
}

sd_status sd_decide_inclusion(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    uint32_t side = sd_included_side(&c->options);
    sd_answer has_more = c->only[side].has_trace;
    if (c->options.by != SD_BY_TRACES && !is_unchanged(c))
        SD_TRY(sd_find_own(arena, b, c, side, c->options.by == SD_BY_FAILURES ? SD_SEEK_FAILURES : SD_SEEK_DIVERGENCES,
                           &has_more, &c->violation));
    c->included = sd_not(has_more);
    return SD_OK;
}
