/* `stream` takes a census by breadth-first search, with one set of states for both sides. It explores OLD and then
 * NEW, and where NEW comes to a state of OLD it makes OLD's moves again, to compare them. */
#ifndef SD_GEN_STREAM_STREAM_H
#define SD_GEN_STREAM_STREAM_H

#include "gen/census.h"

sd_census_start sd_stream_census;

#endif
