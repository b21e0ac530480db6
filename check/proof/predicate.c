#include "check/proof/predicate.h"

/* A formula shares its parts, so as a tree it can be far larger than its text. */
enum { LARGEST_INVARIANT = 1 << 16 };

sd_status sd_predicate_new(sd_arena *arena, const sd_model *model, const sd_atom *atom, bool wanted, sd_predicate *out,
                           sd_error *err) {
    sd_parts split = {0};
    sd_predicate *parts;
    if (atom->read_count > 1 && model->ops->split)
        SD_TRY(model->ops->split(arena, atom, &split, err));
    *out = (sd_predicate){.atom = atom, .wanted = wanted};
    if (!split.count)
        return SD_OK;
    wanted ^= split.negated;
    SD_TRY(SD_NEW(arena, parts, split.count));
    *out = (sd_predicate){
        .parts = parts, .part_count = split.count, .needed = wanted ? split.needed : split.count + 1 - split.needed};
    for (uint32_t i = 0; i < split.count; i++)
        SD_TRY(sd_predicate_new(arena, model, &split.at[i], wanted, &parts[i], err));
    return SD_OK;
}

/* ---- Goals ---- */

/* The node p, if the formula's negation is `F p` and p speaks of one state; else SD_NONE. */
static sd_status find_bad_state(const sd_problem *problem, uint32_t *out) {
    SD_SCRATCH(scratch);
    const sd_formula *formula = &problem->formula;
    uint32_t *sizes;
    SD_TRY(SD_NEW(&scratch, sizes, formula->node_count));
    for (uint32_t n = 0; n < formula->node_count; n++) {
        sd_ltl_node node = formula->nodes[n];
        bool is_event = (node.op == SD_LTL_ATOM || node.op == SD_LTL_NOT_ATOM) && problem->atoms[node.left].event;
        sizes[n] = node.op > SD_LTL_OR || is_event ? LARGEST_INVARIANT
                   : node.op < SD_LTL_AND          ? 1
                                                   : SD_MIN(sizes[node.left] + sizes[node.right], LARGEST_INVARIANT);
    }
    sd_ltl_node top = formula->nodes[formula->negation];
    bool is_eventually = top.op == SD_LTL_UNTIL && formula->nodes[top.left].op == SD_LTL_TRUE;
    *out = is_eventually && sizes[top.right] < LARGEST_INVARIANT ? top.right : SD_NONE;
    return SD_OK;
}

/* `node` is SD_NONE unless the goal is a part of a formula. */
static sd_status find_goal(const sd_problem *problem, bool *has_one, uint32_t *node) {
    sd_property_kind kind = problem->property.kind;
    *node = SD_NONE;
    if (kind == SD_LTL)
        SD_TRY(find_bad_state(problem, node));
    *has_one = kind == SD_NEVER || kind == SD_REACHES || *node != SD_NONE;
    return SD_OK;
}

sd_status sd_has_goal_predicate(const sd_problem *problem, bool *out) {
    uint32_t node;
    return find_goal(problem, out, &node);
}

static sd_status from_formula(sd_arena *arena, const sd_problem *problem, uint32_t n, sd_predicate *out,
                              sd_error *err) {
    sd_ltl_node node = problem->formula.nodes[n];
    sd_predicate *parts;
    if (node.op == SD_LTL_ATOM || node.op == SD_LTL_NOT_ATOM)
        return sd_predicate_new(arena, problem->model, &problem->atoms[node.left], node.op == SD_LTL_ATOM, out, err);
    *out = (sd_predicate){.needed = node.op == SD_LTL_FALSE};
    if (node.op < SD_LTL_AND)
        return SD_OK;
    SD_TRY(SD_NEW(arena, parts, 2));
    *out = (sd_predicate){.parts = parts, .part_count = 2, .needed = node.op == SD_LTL_AND ? 2 : 1};
    SD_TRY(from_formula(arena, problem, node.left, &parts[0], err));
    return from_formula(arena, problem, node.right, &parts[1], err);
}

sd_status sd_goal_predicate(sd_arena *arena, const sd_problem *problem, const sd_predicate **out, sd_error *err) {
    sd_predicate *goal;
    uint32_t node;
    bool has_one;
    *out = NULL;
    SD_TRY(find_goal(problem, &has_one, &node));
    if (!has_one)
        return SD_OK;
    SD_TRY(SD_NEW(arena, goal, 1));
    *out = goal;
    if (node == SD_NONE)
        return sd_predicate_new(arena, problem->model, problem->atoms, true, goal, err);
    return from_formula(arena, problem, node, goal, err);
}

/* ---- Using one ---- */

/* Its frame is large, so it stays out of the recursion. */
__attribute__((noinline)) static sd_status leaf_holds(sd_stepper *stepper, const sd_predicate *leaf,
                                                      const int32_t *state, bool *out) {
    sd_error ignored;
    sd_status status = sd_condition_holds(stepper, leaf->atom, state, out, &ignored);
    *out = status == SD_OK && *out == leaf->wanted;
    return status == SD_RUN_ERROR ? SD_OK : status;
}

sd_status sd_predicate_holds(sd_stepper *stepper, const sd_predicate *predicate, const int32_t *state, bool *out) {
    uint32_t count = 0;
    if (predicate->atom)
        return leaf_holds(stepper, predicate, state, out);
    for (uint32_t i = 0; count < predicate->needed && count + predicate->part_count - i >= predicate->needed; i++) {
        SD_TRY(sd_predicate_holds(stepper, &predicate->parts[i], state, out));
        count += *out;
    }
    *out = count == predicate->needed;
    return SD_OK;
}

sd_status sd_predicate_reads(sd_arena *arena, const sd_predicate *predicate, sd_ids *out) {
    if (predicate->atom)
        return sd_ids_append(arena, out, (sd_list){predicate->atom->reads, predicate->atom->read_count});
    for (uint32_t i = 0; i < predicate->part_count; i++)
        SD_TRY(sd_predicate_reads(arena, &predicate->parts[i], out));
    return SD_OK;
}
