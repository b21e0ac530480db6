#include "check/inequalities/branching.h"

#include "check/inequalities/cuts.h"

#include <math.h>

/* Counts have no upper bound, so branching on them need not end. */
enum { DEEPEST_BRANCH = 1 << 12, LARGEST_COUNT = 1 << 24 };

typedef struct {
    sd_system *system;
    const sd_net *net;
    sd_branching_counts *counts;
} search;

/* A variable with narrower bounds. */
typedef struct {
    uint32_t variable;
    sd_bounds bounds;
} branch;

/* Splits on a variable that is no whole number, among those of 0 or 1 or among the others. The last go first, since
 * they are the goal's. */
static bool split_fraction(const sd_system *system, bool is_count, branch out[2]) {
    for (uint32_t v = (uint32_t)system->variables.count; v-- > 0;) {
        const sd_linear_variable *variable = &system->variables.at[v];
        if (fabs(variable->value - round(variable->value)) < SD_NEARLY_ZERO ||
            (variable->bounds.high > 1) != is_count || variable->value > LARGEST_COUNT)
            continue;
        int32_t below = (int32_t)floor(variable->value);
        out[is_count] = (branch){v, {below + 1, variable->bounds.high}};
        out[!is_count] = (branch){v, {variable->bounds.low, below}};
        return true;
    }
    return false;
}

/* Every run is in one of the two branches, and the solution is in neither. */
static sd_status split(search *s, branch out[2], bool *found) {
    *found = split_fraction(s->system, false, out);
    if (*found)
        return SD_OK;
    out[0] = (branch){.bounds = {0, 0}};
    out[1] = (branch){.bounds = {1, SD_NO_UPPER_BOUND}};
    SD_TRY(sd_add_connection(s->system, s->net, &out[0].variable, &out[1].variable));
    s->counts->connections += out[0].variable != SD_NONE;
    *found = out[0].variable != SD_NONE || split_fraction(s->system, true, out);
    return SD_OK;
}

static sd_status solve(search *s, uint32_t depth, sd_answer *out) {
    sd_system *system = s->system;
    branch branches[2];
    bool found = true;
    while (found) {
        SD_TRY(sd_system_solve(system, out));
        s->counts->certificates += *out == SD_NO;
        if (*out != SD_YES)
            return SD_OK;
        uint64_t known = s->counts->exclusions;
        SD_TRY(sd_add_exclusions(system, s->net, &s->counts->exclusions));
        if (s->counts->exclusions > known)
            continue;
        SD_TRY(sd_add_trap(system, s->net, &found));
        s->counts->traps += found;
    }
    SD_TRY(split(s, branches, &found));
    if (!found)
        return SD_OK;
    *out = depth == DEEPEST_BRANCH ? SD_UNKNOWN : SD_NO;
    for (const branch *b = branches; b < branches + 2 && *out == SD_NO; b++) {
        sd_bounds before = system->variables.at[b->variable].bounds;
        if (b->bounds.low > b->bounds.high) /* the solver's value was out of bounds */
            continue;
        system->variables.at[b->variable].bounds = b->bounds;
        SD_TRY(solve(s, depth + 1, out));
        system->variables.at[b->variable].bounds = before;
    }
    return SD_OK;
}

sd_status sd_solve_in_whole_numbers(sd_system *system, const sd_net *net, sd_branching_counts *counts, sd_answer *out) {
    return solve(&(search){system, net, counts}, 0, out);
}
