#include "lang/expr/footprint.h"

#include <string.h>

static size_t count_below(const sd_ids *sorted, uint32_t slot) {
    size_t low = 0, high = sorted->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sorted->at[middle] < slot)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

sd_status sd_slots_add(sd_arena *arena, sd_ids *sorted, uint32_t first, uint32_t count) {
    size_t start = count_below(sorted, first), end = count_below(sorted, first + count),
           missing = count - (end - start);
    if (!missing)
        return SD_OK;
    SD_TRY(SD_RESERVE(arena, *sorted, missing));
    memmove(sorted->at + end + missing, sorted->at + end, (sorted->count - end) * sizeof *sorted->at);
    sorted->count += missing;
    for (uint32_t i = 0; i < count; i++)
        sorted->at[start + i] = first + i;
    return SD_OK;
}

sd_status sd_slots_join(sd_arena *arena, sd_ids *sorted, sd_list more) {
    for (uint32_t i = 0, run; i < more.count; i += run) {
        for (run = 1; i + run < more.count && more.at[i + run] == more.at[i] + run;)
            run++;
        SD_TRY(sd_slots_add(arena, sorted, more.at[i], run));
    }
    return SD_OK;
}

bool sd_slots_overlap(const sd_ids *sorted, uint32_t first, uint32_t count) {
    return count_below(sorted, first) < count_below(sorted, first + count);
}

static sd_status add_write(sd_arena *arena, const sd_expr *place, sd_footprint *footprint) {
    if (sd_expr_slot(place) != SD_NONE)
        return sd_slots_add(arena, &footprint->writes, sd_expr_slot(place), 1);
    if (place->op == SD_OP_VARIABLE)
        return sd_slots_add(arena, &footprint->writes, place->variable->slot, place->variable->length);
    if (place->op == SD_OP_LOCAL)
        return SD_OK;
    if (!sd_expr_is_slots(place->operands[0]))
        SD_TRY(sd_expr_footprint(arena, place->operands[0], footprint)); /* the other items are copied */
    SD_TRY(sd_expr_footprint(arena, place->operands[1], footprint));
    return add_write(arena, place->operands[0], footprint);
}

sd_status sd_expr_footprint(sd_arena *arena, const sd_expr *expr, sd_footprint *footprint) {
    if (!expr->has_state)
        return SD_OK;
    if (sd_expr_slot(expr) != SD_NONE)
        return sd_slots_add(arena, &footprint->reads, sd_expr_slot(expr), 1);
    if (expr->op == SD_OP_VARIABLE || expr->op == SD_OP_AT)
        return sd_slots_add(arena, &footprint->reads, expr->variable->slot, SD_MAX(expr->variable->length, 1));
    if (sd_expr_assigns(expr))
        SD_TRY(add_write(arena, expr->operands[0], footprint));
    for (uint32_t i = expr->op == SD_OP_ASSIGN; i < expr->count; i++)
        SD_TRY(sd_expr_footprint(arena, expr->operands[i], footprint));
    return SD_OK;
}
