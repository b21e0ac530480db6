/* Shortest paths in what `stream` has explored. A position nearer the front of a queue is no further from the start. */
#ifndef SD_GEN_STREAM_PATHS_H
#define SD_GEN_STREAM_PATHS_H

#include "gen/stream/state.h"

/* The path by which a side first reached a position. It runs the model again on some states for each step. */
sd_status sd_stream_path_to(sd_stream *stream, sd_arena *arena, uint32_t side, uint32_t position, sd_state_path *out,
                            sd_error *err);
/* Puts the path to a position in the census's `failure`, and returns SD_RUN_ERROR. */
sd_status sd_stream_fail_at(sd_stream *stream, uint32_t side, uint32_t position, sd_error *err);
/* As sd_census.find_path. */
sd_status sd_stream_find_path(sd_census *census, sd_arena *arena, const sd_goal *goal, sd_state_path *out,
                              sd_error *err);

#endif
