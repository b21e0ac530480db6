/* A scene is the subgraph of the unified graph that a picture shows. It has a limit, and leaves out what does not fit.
 */
#ifndef SD_VIZ_SCENE_H
#define SD_VIZ_SCENE_H

#include "viz/excerpt.h"

/* A path to a state that has more than SD_LONGEST_PATH steps is shown as a gap and its last steps. */
enum { SD_LONGEST_PATH = 10, SD_STEPS_AFTER_GAP = 2 };

/* Steps that are left out of a path. */
typedef struct {
    const sd_state_row *from, *to;
    uint64_t steps;
} sd_scene_gap;

typedef struct {
    uint64_t states, transitions;
} sd_scene_size;

typedef struct {
    sd_excerpt *excerpt;
    sd_scene_size limit;
    bool hide_matched; /* leaves out the transitions that are the same on both sides, and the paths to states */
    bool overflowed;   /* something did not fit */

    sd_state_rows states; /* in the order in which they came */
    sd_transition_rows transitions;
    SD_VEC(sd_scene_gap) gaps;
    sd_interner state_ids, transition_ids;
} sd_scene;

sd_scene sd_scene_new(sd_excerpt *excerpt, sd_scene_size limit, bool hide_matched);

/* The index in `states` or `transitions`, or SD_NONE. */
uint32_t sd_scene_find_state(const sd_scene *scene, const sd_state_row *state);
uint32_t sd_scene_find_transition(const sd_scene *scene, const sd_transition_row *transition);

sd_status sd_scene_add_state(sd_scene *scene, const sd_state_row *state);
/* With both its ends. */
sd_status sd_scene_add(sd_scene *scene, const sd_transition_row *transition);
sd_status sd_scene_add_gap(sd_scene *scene, sd_scene_gap gap);
/* Adds a state with a shortest path from the initial one, if all of that fits and leaves room for one step more.
 * The path is that side's, if it has one. A long path is cut down to a gap and its last steps. */
sd_status sd_scene_add_path_to(sd_scene *scene, const sd_state_row *state, uint32_t side);

/* Which transitions a scene grows along. */
typedef struct {
    bool backwards;    /* against their direction too */
    bool consequences; /* only those that differ, and leave an unmatched state or need no further state */
    int64_t fragment;  /* only those of this fragment, unless it is 0 */
    uint64_t radius;   /* no farther than this, unless it is 0 */
} sd_growth;

/* Breadth first from all its states. */
sd_status sd_scene_grow(sd_scene *scene, sd_growth growth);

#endif
