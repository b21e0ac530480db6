/* The census of `stream`, with the set of states divided among the ranks of options->cluster. All of them make the same
 * calls, and get the same answers. It differs from other censuses in three ways: it always runs to its end; it ends a
 * level before it stops at a goal or an error; and running out of memory is a failure (ranks.h), not a stage. */
#ifndef SD_CLUSTER_CENSUS_H
#define SD_CLUSTER_CENSUS_H

#include "gen/census.h"

sd_census_start sd_cluster_census;

#endif
