/* Attributes that are parts of others, as `q[1]` and `q[1].to` are of a variable `q` of TLA+.
 *
 * The whole value decides whether two states are equal, since each side has only the parts that its own values have.
 * The parts are for conditions, and for saying what changed. */
#ifndef SD_LTS_PARTS_H
#define SD_LTS_PARTS_H

#include "lts/lts.h"

/* Sets `to_parent` and `has_parts` in the new attributes of a file. It goes by their names and texts, so that parts
 * survive being written in any format. */
sd_status sd_link_parts(sd_lts *lts);

/* Whether `name` is `whole` and then selectors. */
bool sd_names_part_of(const char *name, const char *whole);
/* Whether `part` lies within `whole`, at any depth. */
bool sd_is_part_of(const sd_attribute *part, const sd_attribute *whole);
/* Whether some value of the attribute has parts; whether some value is a function, but has none. */
bool sd_has_parts(const sd_attribute *attribute);
bool sd_has_unsplit_value(const sd_attribute *attribute);
/* Whether the attribute has parts, and they hold every entry of every function within it. */
bool sd_is_fully_split(const sd_lts *lts, const sd_attribute *whole);

/* If the globs of --ignore name a part, or a value that has some: replaces the LTS by a copy in which those attributes
 * have `is_ignored`, and the values around them are without them. */
sd_status sd_ignore_parts(sd_arena *arena, sd_names globs, const sd_lts **lts);
/* Adds the parts that only `other` has, without a value in any state, so that a condition may name them. */
sd_status sd_add_missing_parts(sd_arena *arena, const sd_lts *other, sd_lts *lts);

/* An attribute in a state. */
typedef struct {
    const sd_lts *lts;
    const sd_attribute *attribute;
    uint32_t state;
} sd_valued;

typedef struct {
    const char *name;
    const sd_value *value[2];
} sd_difference;

typedef SD_VEC(sd_difference) sd_differences;

/* Adds the smallest parts in which two values differ. */
sd_status sd_find_differences(sd_arena *arena, const sd_valued pair[2], sd_differences *out);

#endif
