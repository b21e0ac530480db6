/* Two versions of a model's text, and which of their constructs correspond. */
#ifndef SD_DIFF_SYNTAX_VERSIONS_H
#define SD_DIFF_SYNTAX_VERSIONS_H

#include "diff/syntax/outline.h"

typedef struct {
    sd_outline side[SD_SIDES];
    sd_pairing pairs;
    uint8_t *change[SD_SIDES]; /* an sd_change; a rename alone leaves a construct SD_SAME */
    bool *moved[SD_SIDES];     /* it has another parent than its partner has, and so is SD_CHANGED */
    bool has_renames;          /* some declaration has another name, whether given with --rename or detected */
} sd_versions;

/* A label, term or property of the other side as `side` would spell it; `text` itself if no name in it was renamed. */
sd_status sd_versions_rename(sd_arena *arena, const sd_versions *versions, uint32_t side, const char *text,
                             const char **out);

/* A number that a construct shares with its partner alone; SD_NONE if it has none, or is itself SD_NONE. */
static inline uint32_t sd_versions_pair(const sd_versions *versions, uint32_t side, uint32_t construct) {
    if (construct == SD_NONE || versions->pairs.partner[side][construct] == SD_NONE)
        return SD_NONE;
    return side == SD_OLD ? construct : versions->pairs.partner[side][construct];
}

/* How a name whose declaration has no partner is compared: exactly, or as equal to any other such name of its role,
 * since it may have been renamed. */
typedef enum { SD_EXACT_NAMES, SD_WILDCARD_NAMES } sd_name_mode;

/* Keys that are equal on the two sides if the tokens are equal up to renames. */
uint64_t sd_lexeme_key(const sd_versions *versions, uint32_t side, sd_lexeme token, sd_name_mode names);
uint64_t sd_lexemes_key(const sd_versions *versions, uint32_t side, sd_lexemes tokens, sd_name_mode names);
/* Of a construct's kind and links, and of `text`, which is its text or what is written. */
uint64_t sd_node_key(const sd_versions *versions, uint32_t side, const sd_outline_node *node, sd_lexemes text,
                     sd_name_mode names);

/* Whether a construct that has a partner has moved, or is written differently. */
bool sd_is_rewritten(const sd_versions *versions, uint32_t side, uint32_t construct);
/* An edited constant that a construct is written with, or SD_NONE. */
uint32_t sd_edited_constant(const sd_versions *versions, uint32_t side, uint32_t construct);
/* The macro or the call whose difference accounts for that of a rule which it pasted, or SD_NONE. */
uint32_t sd_edited_paster(const sd_versions *versions, uint32_t side, uint32_t construct);

#endif
