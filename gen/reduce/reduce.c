/* The entry points of the reductions, and the `local` one. */
#include "gen/reduce/reduce.h"

#include "base/text.h"
#include "gen/reduce/memo.h"

struct sd_reduction {
    sd_por kind;
    sd_analysis analysis;
};

struct sd_reducer {
    const sd_reduction *reduction;
    sd_stepper *stepper;
    sd_memo *stubborn;
    bool *non_local; /* by component: whether it is at a point that is not local */
};

static sd_status new_reduction(sd_arena *arena, const sd_model *model, sd_por kind, sd_visible visible,
                               const sd_reduction **out, sd_error *err) {
    if (!model->ops->rules)
        return sd_fail(err, SD_BAD_INPUT, model->name,
                       "partial-order reduction needs a model's rules, and this has none");
    const sd_rules *rules;
    SD_TRY(model->ops->rules(model, arena, &rules, err));
    if (rules->rule_count > SD_MAX_RULES)
        return sd_fail(err, SD_BAD_INPUT, model->name, "partial-order reduction takes at most %s rules, not %s",
                       sd_grouped(SD_MAX_RULES).text, sd_grouped(rules->rule_count).text);
    sd_reduction *reduction;
    SD_TRY(SD_NEW(arena, reduction, 1));
    reduction->kind = kind;
    *out = reduction;
    return sd_analyse(arena, rules, model->slot_count, visible, &reduction->analysis);
}

sd_status sd_reduction_new(sd_arena *arena, const sd_model *model, sd_por kind, const sd_atom *visible,
                           uint32_t visible_count, const sd_reduction **out, sd_error *err) {
    return new_reduction(arena, model, kind, (sd_visible){.atoms = visible, .atom_count = visible_count}, out, err);
}

sd_status sd_reduction_observing(sd_arena *arena, const sd_model *model, sd_por kind, sd_list slots,
                                 const sd_reduction **out, sd_error *err) {
    return new_reduction(arena, model, kind, (sd_visible){.slots = slots}, out, err);
}

sd_status sd_reducer_new(sd_arena *arena, const sd_reduction *reduction, sd_stepper *stepper, sd_reducer **out) {
    sd_reducer *reducer;
    SD_TRY(SD_NEW(arena, reducer, 1));
    *reducer = (sd_reducer){.reduction = reduction, .stepper = stepper};
    *out = reducer;
    if (reduction->kind == SD_POR_STUBBORN)
        return sd_memo_new(arena, &reduction->analysis, stepper, &reducer->stubborn);
    return SD_NEW(arena, reducer->non_local, reduction->analysis.model->component_count);
}

static void choose_local(sd_reducer *reducer, sd_list points, sd_moves *moves) {
    const sd_analysis *a = &reducer->reduction->analysis;
    for (uint32_t p = 0; p < points.count; p++)
        reducer->non_local[a->model->component[points.at[p]]] |= !a->points[points.at[p]].local;
    sd_move *all = moves->moves.at;
    size_t kept = 0;
    for (size_t m = 0; m < moves->moves.count; m++)
        if (kept ? all[m].component == all[0].component : !reducer->non_local[all[m].component])
            all[kept++] = all[m];
    if (kept)
        moves->moves.count = kept;
    for (uint32_t p = 0; p < points.count; p++)
        reducer->non_local[a->model->component[points.at[p]]] = false;
}

static sd_status choose_stubborn(sd_reducer *reducer, sd_list points, sd_moves *moves) {
    const bool *keeps;
    SD_TRY(sd_memo_choose(reducer->stubborn, points, moves, &keeps));
    if (!keeps)
        return SD_OK;
    size_t kept = 0;
    for (size_t m = 0; m < moves->moves.count; m++)
        if (keeps[moves->moves.at[m].component])
            moves->moves.at[kept++] = moves->moves.at[m];
    moves->moves.count = kept;
    return SD_OK;
}

sd_status sd_reducer_choose(sd_reducer *reducer, const int32_t *state, sd_moves *moves) {
    const sd_reduction *reduction = reducer->reduction;
    const sd_rules *rules = reduction->analysis.model;
    size_t count = moves->moves.count;
    /* Moves are in order of component, and those of a single component cannot be reduced. */
    if (reduction->kind == SD_POR_SLEEP || !count ||
        moves->moves.at[0].component == moves->moves.at[count - 1].component)
        return SD_OK;
    sd_list points;
    SD_TRY(rules->locate(rules, reducer->stepper, state, &points));
    if (reduction->kind == SD_POR_STUBBORN)
        return choose_stubborn(reducer, points, moves);
    choose_local(reducer, points, moves);
    return SD_OK;
}

bool sd_rules_commute(const sd_reduction *reduction, uint32_t a, uint32_t b) {
    const sd_analysis *analysis = &reduction->analysis;
    sd_list these = analysis->model->parts(analysis->model, a), those = analysis->model->parts(analysis->model, b);
    for (uint32_t i = 0; i < these.count; i++) {
        const sd_rule_facts *one = &analysis->rules[these.at[i]];
        for (uint32_t j = 0; j < those.count; j++)
            if (one->component == analysis->rules[those.at[j]].component ||
                (one->visible && analysis->rules[those.at[j]].visible) || sd_rule_set_has(one->conflicts, those.at[j]))
                return false;
    }
    return true;
}
