/* What to show of a diff that is too big to show whole. Each function adds to a scene, as far as it has room. */
#ifndef SD_VIZ_CHOOSE_H
#define SD_VIZ_CHOOSE_H

#include "viz/scene.h"
#include "viz/trails.h"

/* The default size of each kind of picture, small enough to read at a glance. The report uses them too. */
#define SD_OVERVIEW_LIMIT ((sd_scene_size){.states = 24, .transitions = 32})
#define SD_WHOLE_LIMIT ((sd_scene_size){.states = 36, .transitions = 64}) /* a diff of this size is drawn whole */
#define SD_NEIGHBOURHOOD_LIMIT ((sd_scene_size){.states = 30, .transitions = 45})
#define SD_FRAGMENT_LIMIT ((sd_scene_size){.states = 30, .transitions = 45})
#define SD_TRAIL_LIMIT ((sd_scene_size){.states = 40, .transitions = 80})
enum { SD_DEFAULT_RADIUS = 2, SD_FRONTIER_SAMPLE = 400 };

/* A limit of `states` states, with all the transitions that they are likely to have; `otherwise` if `states` is 0. */
sd_scene_size sd_limit_for(uint64_t states, sd_scene_size otherwise);
/* How many states and transitions the unified graph has. */
sd_scene_size sd_excerpt_size(const sd_excerpt *excerpt);
bool sd_all_fits(const sd_excerpt *excerpt, sd_scene_size limit);

/* Every state and transition, reachable or not. It reads the whole diff. */
sd_status sd_choose_everything(sd_scene *scene);
/* Everything if it fits, for which `may_stretch` lets the limit grow to SD_WHOLE_LIMIT. Otherwise the first differences
 * of each kind, with the paths to them and what follows them. */
sd_status sd_choose_overview(sd_scene *scene, bool may_stretch);
/* Says what an overview shows; NULL if it shows everything. */
const char *sd_overview_title(const sd_scene *scene);
/* A transition of an entry of the summary's `blame`, or NULL. */
sd_status sd_blame_example(sd_excerpt *excerpt, const json_t *blame, const sd_transition_row **out);
/* A transition, with a path to it and some others that differ at its source. */
sd_status sd_choose_difference(sd_scene *scene, const sd_transition_row *transition);

sd_status sd_choose_neighbourhood(sd_scene *scene, const sd_state_row *state, uint64_t radius);
/* The rows of `fragments` for an example of each of the commonest patterns; the field `alike` counts its kind. */
sd_status sd_choose_patterns(sd_excerpt *excerpt, int64_t most, json_t **out);
/* `fragment` is a row of the view `fragments`. */
sd_status sd_choose_fragment(sd_scene *scene, const json_t *fragment);
/* A path: of a long one, its start, the steps around its first difference, and its end. */
sd_status sd_choose_path(sd_scene *scene, const sd_row_path *path);
/* A trail's path, and what the other side does instead: the steps of `other` that branch off it or, if `other` ends
 * before that, the transitions that leave the state where the path first differs. */
sd_status sd_choose_trail(sd_scene *scene, const sd_row_path *path, const sd_row_path *other);

#endif
