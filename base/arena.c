#include "base/arena.h"

#include <assert.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 2 << 20, HUGE_BLOCK = 2 * HUGE_PAGE, MALLOC_OVERHEAD = 64 };

typedef struct sd_block {
    struct sd_block *newer, *older;
    void (*release)(void *); /* of a deferred call, whose resource is the block's content */
    alignas(max_align_t) char content[];
} block;

static block *block_of(const void *content) {
    return (block *)((const char *)content - offsetof(block, content));
}

/* Rounds a large block up to whole huge pages. Linux aligns such a mapping to huge pages, also when realloc moves it,
 * and would split the huge pages of any other. */
static bool block_size(size_t count, size_t size, size_t *bytes) {
    if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX / 2)
        return false;
    *bytes += sizeof(block);
    if (*bytes >= HUGE_BLOCK)
        *bytes = ((*bytes + MALLOC_OVERHEAD) / HUGE_PAGE + 1) * HUGE_PAGE - MALLOC_OVERHEAD;
    return true;
}

/* Random access to big tables is bound by TLB misses. The advice covers whole pages, so that the block stays one
 * mapping, which realloc can move without copying. */
static void prefer_huge_pages(block *b, size_t bytes) {
    if (bytes < HUGE_BLOCK)
        return;
    size_t into_page = (uintptr_t)b % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)b - into_page, into_page + bytes + sizeof(size_t), MADV_HUGEPAGE);
}

/* Makes the neighbours of a new or moved block point at it. */
static void *link_block(sd_arena *arena, block *b) {
    *(b->newer ? &b->newer->older : &arena->newest) = b;
    if (b->older)
        b->older->newer = b;
    return b->content;
}

void *sd_alloc(sd_arena *arena, size_t count, size_t size) {
    size_t bytes;
    block *b = block_size(count, size, &bytes) ? calloc(1, bytes) : NULL;
    if (!b)
        return NULL;
    prefer_huge_pages(b, bytes);
    b->older = arena->newest;
    return link_block(arena, b);
}

void *sd_resize(sd_arena *arena, void *content, size_t count, size_t size) {
    if (!content)
        return sd_alloc(arena, count, size);
    size_t bytes;
    block *b = block_size(count, size, &bytes) ? realloc(block_of(content), bytes) : NULL;
    if (!b)
        return NULL;
    prefer_huge_pages(b, bytes);
    return link_block(arena, b);
}

void *sd_grow(sd_arena *arena, void *content, size_t *capacity, size_t wanted, size_t size) {
    size_t count = SD_MAX(wanted, *capacity + *capacity / 2 + 8);
    void *grown = sd_resize(arena, content, count, size);
    if (!grown)
        return content;
    *capacity = count;
    return grown;
}

void *sd_trim(sd_arena *arena, void *content, size_t *capacity, size_t count, size_t size) {
    void *trimmed = sd_resize(arena, content, count, size);
    if (!trimmed)
        return content;
    *capacity = count;
    return trimmed;
}

void sd_release(sd_arena *arena, const void *content) {
    if (!content)
        return;
    block *b = block_of(content);
    assert(b->newer || arena->newest == b); /* the newest block of another arena would corrupt both */
    *(b->newer ? &b->newer->older : &arena->newest) = b->older;
    if (b->older)
        b->older->newer = b->newer;
    free(b);
}

sd_status sd_defer(sd_arena *arena, void (*release)(void *), void *resource) {
    void **content = sd_alloc(arena, 1, sizeof resource);
    if (!content) {
        release(resource);
        return SD_NO_MEMORY;
    }
    *content = resource;
    arena->newest->release = release;
    return SD_OK;
}

void sd_arena_free(sd_arena *arena) {
    for (block *b = arena->newest, *older; b; b = older) {
        older = b->older;
        if (b->release)
            b->release(*(void **)b->content);
        free(b);
    }
    arena->newest = NULL;
}

static void free_member(void *member) {
    sd_arena_free(member);
}

sd_status sd_defer_free(sd_arena *arena, sd_arena *member) {
    return sd_defer(arena, free_member, member);
}

void sd_arena_adopt(sd_arena *to, sd_arena *from) {
    assert(to != from);
    block *oldest = from->newest;
    if (!oldest)
        return;
    while (oldest->older)
        oldest = oldest->older;
    oldest->older = to->newest;
    if (to->newest)
        to->newest->newer = oldest;
    to->newest = from->newest;
    from->newest = NULL;
}

char *sd_copy_text(sd_arena *arena, const char *text, size_t length) {
    char *copy = sd_alloc(arena, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

sd_status sd_new_nones(sd_arena *arena, size_t count, uint32_t **out) {
    SD_TRY(SD_NEW(arena, *out, count));
    memset(*out, 0xff, count * sizeof **out);
    return SD_OK;
}
