/* The renames that the user gave. */
#ifndef SD_DIFF_OVERRIDES_H
#define SD_DIFF_OVERRIDES_H

#include "diff/result.h"

/* On the sides that it applies to, `from` is read as `to`. */
typedef struct {
    const char *from, *to;
    bool applies[SD_SIDES];
    bool used;
} sd_override;

typedef SD_VEC(sd_override) sd_overrides;

/* Each text is "FROM=TO". The names that the LTSs have say which sides it applies to and, since labels can hold `=`
 * too, where FROM ends. An LTS may be empty but for its syntax. */
sd_status sd_overrides_parse(sd_arena *arena, sd_names texts, const sd_lts *const lts[SD_SIDES], sd_overrides *out,
                             sd_error *err);
/* Replaces every FROM that occurs as whole words in a text of `side` by its TO. Gives `text` itself if there is none.
 */
sd_status sd_overrides_apply(sd_arena *arena, sd_overrides *overrides, uint32_t side, const char *text,
                             const char **out);
/* Rewrites a text of the other side in the names that `side` has. */
sd_status sd_overrides_translate(sd_arena *arena, const sd_overrides *overrides, uint32_t side, const char *text,
                                 const char **out);
/* Whether one of these renames mentions this name, or a name in this label. No rename is then detected for it. */
bool sd_overrides_mention(const sd_overrides *overrides, uint32_t side, const char *text);
/* Warns of those that were never applied. */
void sd_overrides_warn(const sd_overrides *overrides, const sd_observer *observer);

#endif
