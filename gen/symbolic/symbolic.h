/* The census by decision diagrams. Its cost depends on how regular the state space is, and not on its size. It uses one
 * thread, and knows a model only through its groups (model/groups.h). */
#ifndef SD_GEN_SYMBOLIC_SYMBOLIC_H
#define SD_GEN_SYMBOLIC_SYMBOLIC_H

#include "gen/census.h"

sd_census_start sd_symbolic_census;

#endif
