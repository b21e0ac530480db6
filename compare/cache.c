#include "compare/cache.h"

#include "gen/generate.h"

#include <assert.h>

sd_status sd_cache_input(sd_arena *arena, sd_input *input) {
    if (!input->language)
        return SD_OK;
    SD_TRY(SD_NEW(arena, input->cache, 1));
    *input->cache = (sd_input_cache){.arena = arena, .processes = {.arena = arena}, .properties = {.arena = arena}};
    return SD_OK;
}

sd_status sd_cached_lts(sd_arena *arena, const sd_input *input, const sd_gen_options *options, const sd_lts **out,
                        sd_error *err) {
    SD_SCRATCH(scratch);
    sd_input_cache *cache = input->cache;
    sd_size size;
    uint32_t id;
    if (!cache)
        return sd_input_plain_lts(arena, input, options, &size, out, err);
    SD_TRY(sd_intern_text(&cache->processes, options->process ? options->process : "", &id));
    while (cache->lts.count <= id)
        SD_TRY(SD_PUSH(cache->arena, cache->lts, NULL));
    if (!cache->lts.at[id]) {
        sd_gen_options lasting = *options;
        lasting.process = options->process ? cache->processes.keys.at[id] : NULL;
        SD_TRY(sd_input_plain_lts(&scratch, input, &lasting, &size, out, err));
        sd_arena_adopt(cache->arena, &scratch);
        cache->lts.at[id] = *out;
    }
    *out = cache->lts.at[id];
    return SD_OK;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static sd_status key_of(sd_arena *arena, const sd_gen_options *gen, const sd_selected *selected, const char **out) {
    const sd_property *p = &selected->property;
    return sd_format(arena, out, "%u %d\n%s\n%s\n%s\n%s", selected->assertion, (int)p->kind, or_empty(gen->process),
                     or_empty(p->process), or_empty(p->text), or_empty(p->argument));
}

sd_status sd_cached_check(sd_arena *arena, const sd_input *input, const sd_gen_options *gen,
                          const sd_check_options *options, sd_results *out, sd_error *err) {
    SD_SCRATCH(scratch);
    SD_SCRATCH(found);
    sd_input_cache *cache = input->cache;
    if (!cache)
        return sd_check(arena, input, gen, options, out, err);
    const sd_selection *all = options->selection;
    sd_selection unknown = {0};
    sd_results results = {0};
    const char **keys;
    sd_names unknown_keys = {0};
    SD_TRY(SD_NEW(&scratch, keys, all->properties.count));
    for (size_t i = 0; i < all->properties.count; i++) {
        SD_TRY(key_of(&scratch, gen, &all->properties.at[i], &keys[i]));
        if (sd_interner_find_text(&cache->properties, keys[i]) == SD_NONE) {
            SD_TRY(SD_PUSH(&scratch, unknown.properties, all->properties.at[i]));
            SD_TRY(SD_PUSH(&scratch, unknown_keys, keys[i]));
        }
    }
    sd_check_options rest = *options;
    rest.selection = &unknown;
    if (unknown.properties.count)
        SD_TRY(sd_check(&found, input, gen, &rest, &results, err));
    sd_arena_adopt(cache->arena, &found);
    assert(results.count == unknown_keys.count);
    for (uint32_t i = 0, id; i < results.count; i++) {
        SD_TRY(SD_RESERVE(cache->arena, cache->results, 1));
        SD_TRY(sd_intern_text(&cache->properties, unknown_keys.at[i], &id));
        if (id == cache->results.count)
            cache->results.at[cache->results.count++] = results.at[i];
    }
    for (size_t i = 0; i < all->properties.count; i++) {
        sd_result result = cache->results.at[sd_interner_find_text(&cache->properties, keys[i])];
        result.property = all->properties.at[i].property; /* the cached one's texts may be gone */
        SD_TRY(SD_PUSH(arena, *out, result));
    }
    return SD_OK;
}
