/* Settles a property by a census (gen/census.h): deadlock, a goal, or failing moves. */
#ifndef SD_CHECK_CENSUS_H
#define SD_CHECK_CENSUS_H

#include "check/property/problem.h"
#include "check/search/finding.h"
#include "check/search/options.h"
#include "gen/count.h"

typedef struct sd_census_check sd_census_check;

/* No work is done yet. The census is that of gen->engine, or under `auto` whichever is first with the answer. */
sd_status sd_census_check_new(sd_arena *arena, const sd_problem *problem, const sd_input *input,
                              const sd_gen_options *gen, sd_census_check **out);
/* Its turn beside a breadth-first search, which it overtakes only if that cannot settle the property. */
sd_status sd_census_check_take_turn(sd_census_check *check, const sd_outlook *outlook);
/* Whether its turns have found the answer, if not yet the run. */
bool sd_census_check_is_settled(const sd_census_check *check);
/* Goes on until the property is settled, or else gives SD_GAP_MEMORY. With that gap it may still have found a goal,
 * but not the run to it. A run is a shortest one, of problem->model. Of the extent, only the states are counted unless
 * it is complete. */
sd_status sd_census_check_finish(sd_arena *arena, sd_census_check *check, sd_finding *finding, sd_extent *extent,
                                 sd_error *err);
/* The census's own copy of the model, which has met every label if the extent is complete. */
const sd_model *sd_census_check_model(const sd_census_check *check);

#endif
