#include "cli/git.h"

#include <string.h>

/* A renamed file has two more words. */
enum { PATH, OLD_FILE, OLD_HASH, OLD_MODE, NEW_FILE, NEW_HASH, NEW_MODE, NEW_PATH, RENAME_NOTE, MOST_WORDS };

/* A side that does not exist has "." for both. */
static bool are_hash_and_mode(const char *hash, const char *mode) {
    if (strcmp(hash, ".") == 0)
        return strcmp(mode, ".") == 0;
    return strspn(hash, "0123456789abcdef") >= 40 && strspn(mode, "01234567") == 6 && !mode[6];
}

sd_status sd_words_from_git(sd_arena *arena, const char *const **words, const char *paths[2]) {
    const char *const *ours = *words;
    size_t count = 0;
    while (ours[count])
        count++;
    for (size_t added = NEW_PATH; added <= MOST_WORDS && added <= count; added += MOST_WORDS - NEW_PATH) {
        const char *const *git = ours + count - added;
        if (!are_hash_and_mode(git[OLD_HASH], git[OLD_MODE]) || !are_hash_and_mode(git[NEW_HASH], git[NEW_MODE]))
            continue;
        const char **out;
        SD_TRY(SD_NEW(arena, out, count));
        *words = out;
        *out++ = "diff";
        for (ours += ours < git && strcmp(*ours, "diff") == 0; ours < git; ours++)
            *out++ = *ours;
        memcpy(out, (const char *[]){"--", git[OLD_FILE], git[NEW_FILE]}, 3 * sizeof *out);
        paths[0] = git[PATH];
        paths[1] = git[added == MOST_WORDS ? NEW_PATH : PATH];
        break;
    }
    return SD_OK;
}
