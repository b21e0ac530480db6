#include "check/ltl/formula.h"

/* How often each operator occurs in the formula's negation. */
static sd_status count_operators(const sd_formula *formula, uint32_t counts[SD_LTL_RELEASE + 1]) {
    SD_SCRATCH(scratch);
    bool *occurs;
    SD_TRY(SD_NEW(&scratch, occurs, formula->node_count));
    occurs[formula->negation] = true;
    for (uint32_t n = formula->negation + 1; n-- > 0;) {
        sd_ltl_node node = formula->nodes[n];
        counts[node.op] += occurs[n];
        if (occurs[n] && node.op >= SD_LTL_AND)
            occurs[node.left] = occurs[node.right] = true;
    }
    return SD_OK;
}

sd_status sd_ltl_is_safety(const sd_formula *formula, bool *out) {
    uint32_t counts[SD_LTL_RELEASE + 1] = {0};
    SD_TRY(count_operators(formula, counts));
    *out = !counts[SD_LTL_RELEASE];
    return SD_OK;
}

sd_status sd_ltl_premise_never_holds(sd_arena *arena, const sd_formula *formula, const sd_ltl_premise *premise,
                                     sd_formula *out) {
    sd_ltl_node *nodes;
    SD_TRY(SD_NEW(arena, nodes, formula->node_count + premise->context.count));
    for (uint32_t n = 0; n < formula->node_count; n++)
        nodes[n] = formula->nodes[n];
    *out = *formula;
    out->nodes = nodes;
    out->negation = premise->node;
    out->premise_count = 0;
    for (size_t i = 0; i < premise->context.count; i++) {
        sd_ltl_node outer = premise->context.at[i];
        nodes[out->node_count] = (sd_ltl_node){outer.op, outer.left, out->negation};
        out->negation = out->node_count++;
    }
    uint32_t counts[SD_LTL_RELEASE + 1] = {0};
    SD_TRY(count_operators(out, counts));
    uint32_t temporal = counts[SD_LTL_NEXT] + counts[SD_LTL_UNTIL] + counts[SD_LTL_RELEASE];
    return temporal < SD_LTL_MAX_TEMPORAL ? SD_OK : SD_BAD_INPUT;
}
