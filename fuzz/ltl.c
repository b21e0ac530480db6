/* The parser of LTL formulas, and the first steps of their tableaux. */
#include "base/hash.h"
#include "check/ltl/tableau.h"
#include "fuzz/fuzz.h"

enum { STEPS = 8 };

FUZZ_SOURCE {
    sd_formula formula;
    SD_TRY(sd_ltl_parse(arena, source->text, (sd_span){source, 1, 1, 1}, &formula, err));
    REQUIRE(formula.negation < formula.node_count && formula.atom_count <= SD_LTL_MAX_ATOMS);
    for (uint32_t n = 0; n < formula.node_count; n++) {
        sd_ltl_node node = formula.nodes[n];
        REQUIRE(node.op < SD_LTL_AND || (node.left < n && node.right < n));
        REQUIRE((node.op != SD_LTL_ATOM && node.op != SD_LTL_NOT_ATOM) || node.left < formula.atom_count);
    }
    if (formula.expansion) {
        sd_formula pasted;
        REQUIRE(sd_ltl_parse(arena, formula.expansion, (sd_span){0}, &pasted, err) == SD_OK);
        REQUIRE(!pasted.expansion && pasted.negation == formula.negation && pasted.atom_count == formula.atom_count);
    }

    sd_tableau *tableau;
    sd_random random = {source->length};
    SD_TRY(sd_tableau_new(arena, &formula, &tableau));
    for (uint32_t step = 0, state = SD_TABLEAU_START, count; step < STEPS; step++) {
        const sd_tableau_edge *edges;
        SD_TRY(sd_tableau_edges(tableau, state, sd_random_next(&random), &edges, &count, err));
        REQUIRE(state != SD_TABLEAU_DONE || (count == 1 && edges->target == SD_TABLEAU_DONE && !edges->postponed));
        state = count ? edges[sd_random_below(&random, count)].target : SD_TABLEAU_START;
    }
    return SD_OK;
}
