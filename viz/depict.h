/* Turns a scene into nodes and arrows, with the words for each. */
#ifndef SD_VIZ_DEPICT_H
#define SD_VIZ_DEPICT_H

#include "viz/figure.h"
#include "viz/scene.h"
#include "viz/trails.h"

typedef struct {
    int64_t fragment;          /* if not 0, the scene goes in the figure's last panel, and other states are copies */
    const sd_state_row *focus; /* highlighted; or NULL */
    const sd_row_path *walk;   /* likewise, and its steps are numbered */
} sd_emphasis;

sd_status sd_depict(const sd_scene *scene, sd_emphasis emphasis, sd_figure *figure);

#endif
