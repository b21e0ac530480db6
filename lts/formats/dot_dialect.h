/* Which nodes of a graph are states, which of them are initial, and what their labels mean. */
#ifndef SD_LTS_FORMATS_DOT_DIALECT_H
#define SD_LTS_FORMATS_DOT_DIALECT_H

#include "lts/formats/dot_file.h"

/* Fills in the states, in the order of the text, the dialect and the meaning of the nodes' labels. */
sd_status sd_dot_find_dialect(sd_arena *arena, sd_dot_file *file);

/* The edge by which a node that is no state points at this state, or NULL. It needs `state_of`. */
Agedge_t *sd_dot_start_arrow(const sd_dot_file *file, Agnode_t *node);
bool sd_dot_is_initial(const sd_dot_file *file, Agnode_t *node);

/* Where the output starts in a node's label, with the mark before it; NULL if there is no mark. */
const char *sd_dot_output_mark(sd_dot_node_labels meaning, const char *label);
/* What a node is called: its label, less any output. The text lies in `buffer`. */
sd_status sd_dot_title(const sd_dot_file *file, sd_text *buffer, Agnode_t *node, const char **out);
/* Whether the titles only count the states, as "s0", "s1" and so on do. */
sd_status sd_dot_titles_are_numbers(const sd_dot_file *file, bool *out);

#endif
