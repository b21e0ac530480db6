/* Some properties are stated by markers all over a model's text: its assert statements, or the labels of its valid
 * ends, accepting states and progress. To edit or remove one restates the property; to add one does not. */
#ifndef SD_COMPARE_VERSIONS_MARKERS_H
#define SD_COMPARE_VERSIONS_MARKERS_H

#include "diff/syntax/versions.h"
#include "model/property.h"

/* The first of OLD's markers of the property that NEW has edited or removed, and what NEW has instead. Each is a
 * construct, or SD_NONE. */
sd_status sd_find_edited_marker(const sd_versions *versions, const sd_property *property, uint32_t out[SD_SIDES]);

#endif
