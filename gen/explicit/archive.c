#include "gen/explicit/archive.h"

typedef struct {
    const uint64_t *states;
    uint32_t words, count;
    sd_state_block *blocks;
    uint32_t task_count;
    sd_arena arenas[SD_MAX_THREADS]; /* by task */
    sd_status statuses[SD_MAX_THREADS];
} job;

static void compress_share(void *context, uint32_t task, uint32_t thread) {
    (void)thread;
    job *j = context;
    for (size_t b = task; b < j->count && j->statuses[task] == SD_OK; b += j->task_count)
        j->statuses[task] =
            sd_tree_new(&j->arenas[task], j->states + b * SD_BLOCK_STATES * j->words, j->words, &j->blocks[b].tree);
}

sd_status sd_archive_add(sd_arena *arena, sd_archive *archive, const uint64_t *states, uint32_t words, uint32_t blocks,
                         sd_team *team) {
    SD_SCRATCH(trees);
    SD_TRY(SD_RESERVE(arena, archive->blocks, blocks));
    job j = {states, words, blocks, archive->blocks.at + archive->blocks.count,
             .task_count = SD_MIN(blocks, sd_team_size(team))};
    sd_team_run(team, j.task_count, compress_share, &j);
    for (uint32_t task = 0; task < j.task_count; task++)
        sd_arena_adopt(&trees, &j.arenas[task]);
    for (uint32_t task = 0; task < j.task_count; task++)
        SD_TRY(j.statuses[task]);
    sd_arena_adopt(arena, &trees);
    for (uint32_t b = 0; b < blocks; b++) {
        j.blocks[b].first_change = archive->changes.count;
        archive->bytes += j.blocks[b].tree.bytes;
    }
    archive->blocks.count += blocks;
    return SD_OK;
}

void sd_archive_get(const sd_archive *archive, uint32_t id, size_t words, uint64_t *out) {
    const sd_state_block *block = &archive->blocks.at[id / SD_BLOCK_STATES];
    sd_tree_get(&block->tree, id % SD_BLOCK_STATES, out);
    for (size_t w = block->tree.words; w < words; w++)
        out[w] = 0;
    for (size_t c = block->first_change; c < archive->changes.count; c++)
        sd_widen_states(&archive->changes.at[c], out, 1, words);
}
