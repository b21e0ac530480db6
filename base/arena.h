/* The one owner of memory and of everything else that must be given back.
 *
 * A function puts its result in the arena that its caller passes, and its temporaries in an SD_SCRATCH arena, which
 * is freed on every way out of the scope. So no type has a destructor. An arena belongs to one thread at a time.
 * Each block costs one malloc and 32 bytes: allocate arrays, never something per state. */
#ifndef SD_BASE_ARENA_H
#define SD_BASE_ARENA_H

#include "base/error.h"

/* Start from {0}. */
typedef struct {
    struct sd_block *newest;
} sd_arena;

#define SD_SCRATCH(name) __attribute__((cleanup(sd_arena_free))) sd_arena name = {0}

/* Frees every block and runs every deferred call, newest first. The arena can be used again. */
void sd_arena_free(sd_arena *arena);
/* Calls `release(resource)` when the arena is freed, or at once if this fails. */
sd_status sd_defer(sd_arena *arena, void (*release)(void *), void *resource);
/* The same for freeing an arena that is a member of something in `arena`. */
sd_status sd_defer_free(sd_arena *arena, sd_arena *member);
/* Hands all of `from` over to `to`, and leaves it empty. */
void sd_arena_adopt(sd_arena *to, sd_arena *from);

/* Zeroed; NULL only when memory ran out. Large blocks ask for huge pages, and cost nothing until they are touched. */
void *sd_alloc(sd_arena *arena, size_t count, size_t size);
/* As realloc, for NULL or a block of this arena: what is added is not zeroed, and a failure keeps the block. */
void *sd_resize(sd_arena *arena, void *content, size_t count, size_t size);
/* Frees one block early. Accepts NULL. */
void sd_release(sd_arena *arena, const void *content);
/* A terminated copy; NULL only when memory ran out. */
char *sd_copy_text(sd_arena *arena, const char *text, size_t length);

/* Points `pointer` at `count` zeroed elements; has the value of a status: SD_TRY(SD_NEW(arena, depth, n)). */
#define SD_NEW(arena, pointer, count) (((pointer) = sd_alloc(arena, count, sizeof *(pointer))) ? SD_OK : SD_NO_MEMORY)

/* `count` numbers, all SD_NONE. */
sd_status sd_new_nones(sd_arena *arena, size_t count, uint32_t **out);

/* A growing array. Start from {0}, and always grow it in the same arena. The macros take the array itself, not its
 * address, evaluate it more than once, and have the value of a status. */
#define SD_VEC(type)            \
    struct {                    \
        type *at;               \
        size_t count, capacity; \
    }

/* Makes room for `more` elements after the last. */
#define SD_RESERVE(arena, vec, more)                                                                      \
    ((vec).capacity - (vec).count >= (size_t)(more)                                                       \
         ? SD_OK                                                                                          \
         : ((vec).at = sd_grow(arena, (vec).at, &(vec).capacity, (vec).count + (more), sizeof *(vec).at), \
            (vec).capacity - (vec).count >= (size_t)(more) ? SD_OK : SD_NO_MEMORY))
#define SD_PUSH(arena, vec, ...) \
    (SD_RESERVE(arena, vec, 1) == SD_OK ? ((vec).at[(vec).count] = (__VA_ARGS__), (vec).count++, SD_OK) : SD_NO_MEMORY)

/* Gives back the room after the last element. It cannot fail. */
#define SD_TRIM(arena, vec) ((vec).at = sd_trim(arena, (vec).at, &(vec).capacity, (vec).count, sizeof *(vec).at))
void *sd_trim(sd_arena *arena, void *content, size_t *capacity, size_t count, size_t size);

/* For SD_RESERVE: on failure the block and *capacity stay as they were. */
void *sd_grow(sd_arena *arena, void *content, size_t *capacity, size_t wanted, size_t size);

typedef SD_VEC(uint32_t) sd_ids;
typedef SD_VEC(const char *) sd_names;

#endif
