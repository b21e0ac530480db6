/* Turns a scene into nodes and arrows, with the words for each. */
#ifndef SD_VIZ_SCENE_FIGURE_H
#define SD_VIZ_SCENE_FIGURE_H

#include "viz/figure.h"
#include "viz/scene.h"
#include "viz/trails.h"

typedef struct {
    int64_t fragment;          /* if not 0, the scene goes in the figure's last panel, and other states are copies */
    const sd_state_row *focus; /* highlighted; or NULL */
    const sd_row_path *path;   /* highlighted, with its steps numbered; or NULL */
} sd_emphasis;

sd_status sd_figure_add_scene(const sd_scene *scene, sd_emphasis emphasis, sd_figure *figure);

#endif
