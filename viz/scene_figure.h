/* Turns a scene into nodes and arrows, with the words for each. */
#ifndef SD_VIZ_SCENE_FIGURE_H
#define SD_VIZ_SCENE_FIGURE_H

#include "viz/figure.h"
#include "viz/scene.h"
#include "viz/trails.h"

typedef struct {
    int64_t fragment; /* if not 0, states outside it are copies */
    /* These are highlighted, and may be NULL. */
    const sd_state_row *focus;
    const sd_scene *found;
    const sd_row_path *path; /* its steps are numbered */
    bool is_whole;           /* the scene has more than the path and its branches */
    const sd_state_row *end; /* is marked with `outcome`, unless that is NULL */
    const char *outcome;
} sd_emphasis;

/* The scene goes in the figure's last panel, if it has any. */
sd_status sd_figure_add_scene(const sd_scene *scene, sd_emphasis emphasis, sd_figure *figure);

#endif
