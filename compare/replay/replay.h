/* Follows traces on several inputs. */
#ifndef SD_COMPARE_REPLAY_REPLAY_H
#define SD_COMPARE_REPLAY_REPLAY_H

#include "compare/replay/result.h"
#include "model/input.h"

sd_status sd_replay_traces(sd_arena *arena, const sd_label_traces *traces, const sd_input *inputs, uint32_t count,
                           const sd_gen_options *options, sd_replays *out, sd_error *err);

#endif
