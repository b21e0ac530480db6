/* The bisimulation game, which shows why two states are not bisimilar. In each round the attacker takes an arc that
 * the other side lacks, and the defender answers with the same action. */
#ifndef SD_COMPARE_BEHAVIOUR_GAME_H
#define SD_COMPARE_BEHAVIOUR_GAME_H

#include "compare/behaviour/behaviour.h"
#include "compare/result.h"

/* Sets c->play for a minimal graph whose roots differ, unless the game has too many positions. */
sd_status sd_play_game(sd_arena *arena, const sd_behaviour *behaviour, const sd_minimal *minimal, sd_comparison *c);

#endif
