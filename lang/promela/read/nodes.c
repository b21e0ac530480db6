/* Making statements. */
#include "lang/promela/read/parser.h"

sd_status sd_pml_node_new(pml_parser *p, pml_node_kind kind, pml_range text, pml_node **out) {
    if (++p->statement_count > PML_MAX_STATEMENTS)
        return pml_refuse(p, text.first, "the model has more than %s statements", sd_grouped(PML_MAX_STATEMENTS).text);
    SD_TRY(SD_NEW(p->arena, *out, 1));
    **out = (pml_node){kind, (uint32_t)p->process->nodes.count, p->process, .text = text};
    return SD_PUSH(p->arena, p->process->nodes, *out);
}

sd_status sd_pml_add_node(pml_parser *p, pml_nodes *sequence, pml_node_kind kind, pml_range text, pml_node **out) {
    SD_TRY(sd_pml_node_new(p, kind, text, out));
    return SD_PUSH(p->arena, *sequence, *out);
}

void sd_pml_mark_assigned(const pml_exprs *targets) {
    for (size_t i = 0; i < targets->count; i++)
        if (targets->at[i]->kind == PML_CELL)
            targets->at[i]->leaf->is_assigned = true;
}

sd_status sd_pml_add_assignment(pml_parser *p, pml_nodes *sequence, pml_range text, pml_exprs targets,
                                pml_exprs values) {
    pml_node *node;
    bool runs = values.count == 1 && values.at[0]->kind == PML_START;
    if (targets.count != values.count && !(runs && !targets.count))
        return pml_refuse(p, text.first, "this assigns %zu value%s to %zu cell%s", values.count,
                          sd_plural(values.count), targets.count, sd_plural(targets.count));
    SD_TRY(sd_pml_add_node(p, sequence, runs ? PML_RUN : PML_ASSIGN, text, &node));
    node->targets = targets;
    node->values = runs ? values.at[0]->operands : values;
    node->started = runs ? values.at[0]->process : NULL;
    sd_pml_mark_assigned(&targets);
    return SD_OK;
}

sd_status sd_pml_add_store(pml_parser *p, pml_nodes *sequence, pml_range text, const pml_expr *target,
                           const pml_expr *value) {
    pml_exprs targets = {0}, values = {0};
    if (target)
        SD_TRY(SD_PUSH(p->arena, targets, target));
    SD_TRY(SD_PUSH(p->arena, values, value));
    return sd_pml_add_assignment(p, sequence, text, targets, values);
}

sd_status sd_pml_add_count(pml_parser *p, pml_nodes *sequence, pml_range text, const pml_expr *target, sd_op op) {
    const pml_expr *value;
    SD_TRY(sd_pml_constant(p, 1, text, &value));
    SD_TRY(sd_pml_expr_new(p, (pml_expr){PML_OPERATOR, .op = op, .text = text}, target, value, &value));
    return sd_pml_add_store(p, sequence, text, target, value);
}

sd_status sd_pml_add_condition(pml_parser *p, pml_nodes *sequence, pml_range text, const pml_expr *condition) {
    pml_node *node;
    SD_TRY(sd_pml_add_node(p, sequence, PML_CONDITION, text, &node));
    node->expr = condition;
    return condition ? SD_OK : sd_pml_constant(p, 1, text, &node->expr);
}
