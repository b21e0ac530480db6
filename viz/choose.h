/* What to show of a diff that is too big to show whole. Each function adds to a scene, as far as it has room. */
#ifndef SD_VIZ_CHOOSE_H
#define SD_VIZ_CHOOSE_H

#include "viz/scene.h"
#include "viz/trails.h"

/* As much as can be taken in at a glance. */
#define SD_GLANCE ((sd_room){.states = 24, .transitions = 32})

/* The room for so many states, with all the transitions that they are likely to have; `otherwise` for 0. */
sd_room sd_room_for(uint64_t states, sd_room otherwise);
/* How many states and transitions the unified graph has. */
sd_room sd_excerpt_size(const sd_excerpt *excerpt);

/* Reachable or not. It reads the whole diff. */
sd_status sd_choose_everything(sd_scene *scene);
/* Everything, if there is little more than the scene has room for. Otherwise the first differences of each kind, the
 * way there and what follows them. */
sd_status sd_choose_overview(sd_scene *scene, bool may_stretch);
/* What such a scene turned out to show; NULL if that is everything. */
const char *sd_overview_title(const sd_scene *scene);
/* A transition of an entry of the summary's `blame`, or NULL. */
sd_status sd_blame_example(sd_excerpt *excerpt, const json_t *blame, const sd_transition_row **out);
/* A transition with the way to it and the others that differ at its source. */
sd_status sd_choose_parting(sd_scene *scene, const sd_transition_row *transition);

sd_status sd_choose_neighbourhood(sd_scene *scene, const sd_state_row *state, uint64_t radius);
/* The rows of `fragments` for an example of each of the commonest patterns; the field `alike` counts its kind. */
sd_status sd_choose_patterns(sd_excerpt *excerpt, int64_t most, json_t **out);
/* `fragment` is a row of the view `fragments`. */
sd_status sd_choose_fragment(sd_scene *scene, const json_t *fragment);
/* A path: of a long one, the steps around its first difference and its end. */
sd_status sd_choose_walk(sd_scene *scene, const sd_row_path *walk);

#endif
