/* The renames that the user gave. */
#ifndef SD_DIFF_OVERRIDES_H
#define SD_DIFF_OVERRIDES_H

#include "diff/result.h"

typedef struct {
    const char *name[SD_SIDES];
    bool used;
} sd_override;

typedef SD_VEC(sd_override) sd_overrides;

/* Each text is "OLD=NEW". Labels can hold `=` too, so the old LTS says where OLD ends. */
sd_status sd_overrides_parse(sd_arena *arena, sd_names texts, const sd_lts *old_lts, sd_overrides *out, sd_error *err);
/* Replaces every OLD that occurs in `text` as whole words by its NEW. Gives `text` itself if there is none. */
sd_status sd_overrides_apply(sd_arena *arena, sd_overrides *overrides, const char *text, const char **out);
/* Whether one of these renames mentions this name, or a name in this label. No rename is then detected for it. */
bool sd_overrides_mention(const sd_overrides *overrides, uint32_t side, const char *text);
/* Warns of those that were never applied. */
void sd_overrides_warn(const sd_overrides *overrides, const sd_observer *observer);

/* Whether a byte can be part of a name or a number. */
static inline bool sd_is_word_byte(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80);
}

#endif
