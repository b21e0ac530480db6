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

sd_status sd_decide_equivalence(sd_arena *arena, sd_behaviour *b, sd_comparison *c) {
    if (c->only[SD_OLD].witness || c->only[SD_NEW].witness)
        c->equivalent = SD_NO; /* each of the equivalences keeps the traces */
    else if (!sd_both_complete(b->diff))
        c->equivalent = SD_UNKNOWN;
    else if (sd_is_embedded(b->diff, SD_OLD) && sd_is_embedded(b->diff, SD_NEW))
        c->equivalent = SD_YES;
    else if (c->options.equivalence != SD_EQUIV_TRACES)
        return decide_bisimilarity(arena, b, c);
    else
        c->equivalent = c->only[SD_OLD].has_trace == SD_NO && c->only[SD_NEW].has_trace == SD_NO ? SD_YES : SD_UNKNOWN;
    return SD_OK;
}
