/* Two versions of a model's text, and which of their constructs correspond. */
#ifndef SD_DIFF_SYNTAX_VERSIONS_H
#define SD_DIFF_SYNTAX_VERSIONS_H

#include "diff/syntax/outline.h"

typedef struct {
    sd_outline side[SD_SIDES];
    sd_pairing pairs;
    uint8_t *change[SD_SIDES]; /* an sd_change; a rename alone leaves a construct SD_SAME */
    bool *moved[SD_SIDES];     /* it hangs elsewhere than its partner, and so is SD_CHANGED */
    bool respelt;              /* some declaration has another name, by the user's word or not */
} sd_versions;

/* Gives NULL unless both LTSs come from models in one language. Fills in the diff's constructs and adds its renames;
 * those go in `arena`, and the rest in `scratch`. */
sd_status sd_versions_new(sd_arena *arena, sd_arena *scratch, sd_diff *diff, sd_overrides *overrides,
                          const sd_versions **out);

/* An old label or term as the new version would spell it; `text` itself if no name in it was renamed. */
sd_status sd_versions_respell(sd_arena *arena, const sd_versions *versions, const char *text, const char **out);

/* A number that a construct shares with its partner alone; SD_NONE if it has none, or is itself SD_NONE. */
static inline uint32_t sd_versions_pair(const sd_versions *versions, uint32_t side, uint32_t construct) {
    if (construct == SD_NONE || versions->pairs.partner[side][construct] == SD_NONE)
        return SD_NONE;
    return side == SD_OLD ? construct : versions->pairs.partner[side][construct];
}

/* How to read a name whose declaration has no partner: as itself, or as any name that might have been renamed. */
typedef enum { SD_STRICTLY, SD_BLURRED } sd_name_mode;

/* Keys that are equal across the sides where the tokens are, but for renames. */
uint64_t sd_lexeme_key(const sd_versions *versions, uint32_t side, sd_lexeme token, sd_name_mode reading);
uint64_t sd_lexemes_key(const sd_versions *versions, uint32_t side, sd_lexemes tokens, sd_name_mode reading);
/* Of a construct's kind and links, and of `text`, which is its text or what is written. */
uint64_t sd_node_key(const sd_versions *versions, uint32_t side, const sd_outline_node *node, sd_lexemes text,
                     sd_name_mode reading);

/* The two halves of a round of matching. The first pairs all rules anew, given the pairs of declarations. The second
 * pairs the declarations that stand in each other's places in those rules, and says whether it found any. */
sd_status sd_match_rules(sd_versions *versions);
sd_status sd_match_renamed(sd_versions *versions, bool *found);

#endif
